// What a tab does as it opens: it goes back to a game that a closed tab left, and it drops a class code that the
// browser has restored from long ago.
/** @import {WhereaboutsMessage} from "../protocol.js" */
/** @import {HeldSeat} from "./held_seats.js" */
import { signIn } from "./account.js";
import { Connection } from "./connection.js";
import { forgetHeldSeat, heldSeats } from "./held_seats.js";
import { isHeldByAnotherTab } from "./seat_lock.js";
import { goToRunningGame } from "./seating.js";
import { nextWelcome, server } from "./server.js";
import { notify, state } from "./state.js";
import { forgetPersonal, hasUnsavedDraft, isKept, personal, perTab } from "./storage.js";

// A tournament holds a place for much longer, and so does a server that has been restarted. But by then the next person
// may have the computer.
const TOURNAMENT_NOTE_MS = 3 * 60_000;
const GAME_NOTE_MS = 15 * 60_000;
/** After this long, whoever opens the page may not be the one who closed it. */
const SURELY_THE_SAME_PERSON_MS = 60_000;
const RESTORED_CODE_MS = 5 * 60_000;
const HEARTBEAT_MS = 5000;

/** A browser brings a closed tab's storage back with it, perhaps for the next person. Call this before reading any. */
export function dropRestoredCode() {
  const wasClosed = Date.now() - (perTab.get("aliveAt") ?? Infinity) > RESTORED_CODE_MS;
  if (wasClosed && !Reflect.get(document, "wasDiscarded") && !hasUnsavedDraft()) {
    perTab.set("projectorCode", undefined);
    if (personal.get("account")?.code && !isKept()) {
      forgetPersonal();
      for (const key of /** @type {const} */ (["seated", "seat", "bot", "botSeat"])) perTab.set(key, undefined);
    }
  }
  const beat = () => state.isRestarting || perTab.set("aliveAt", Date.now());
  beat();
  setInterval(beat, HEARTBEAT_MS);
  addEventListener("pagehide", beat);
}

/** Asks as a guest, which takes nothing from anyone. @param {HeldSeat} note @returns {Promise<WhereaboutsMessage | undefined>} */
function whereaboutsOf({ account, token }) {
  return new Promise((resolve) => {
    const connection = new Connection({
      hello: () => ({ guest: true, name: account.name, token }),
      rejected: () => resolve(undefined),
      async receive() {
        const answer = await connection.ask({ type: "whereabouts" });
        connection.close();
        resolve(answer.type === "whereabouts" ? answer : undefined);
      },
    });
    connection.open();
  });
}

/** Removes the notes of seats that have been given up, and returns the latest that no open tab is using. @param {HeldSeat[]} notes */
async function seatToResume(notes) {
  /** @type {HeldSeat | undefined} */ let found;
  for (const note of notes) {
    const where = await whereaboutsOf(note);
    if (!where || (where.connected && isHeldByAnotherTab(note.account.id))) continue;
    const isTooOld = Date.now() - note.at > (note.inTournament ? TOURNAMENT_NOTE_MS : GAME_NOTE_MS);
    if (where.playing && !isTooOld) found ??= note;
    else forgetHeldSeat(note.account.id);
  }
  return found;
}

/** Becomes the player of a closed tab, if their seat is still held. */
async function resumeAnothersSeat() {
  const { account } = state;
  const notes = heldSeats().filter((note) => note.account.id !== account?.id);
  if (notes.length === 0) return;
  if (server.status !== "open") await nextWelcome(); // By then the server's password is known.
  const note = await seatToResume(notes);
  const isBusy = state.attempt || state.account?.id !== account?.id || account?.code || state.seat?.gameNumber;
  if (!note || isBusy || state.isTeacher || state.page?.look === "projecting") return;
  if (!(await signIn({ ...note.account, token: note.token, keep: false }))) return;
  await goToRunningGame();
  if (note.inTournament || Date.now() - note.at > SURELY_THE_SAME_PERSON_MS)
    notify(`You are back as ${note.account.name}. If that is not you, sign out.`);
}

/** Call it before the tab takes its seat. A tab that was only reloaded stays where it is. */
export function resumeHeldSeat() {
  // This tab may have been open behind the one that is closed.
  document.addEventListener("visibilitychange", () => document.hidden || state.account || resumeAnothersSeat());
  if (perTab.get("seated")) return;
  if (state.account) nextWelcome(() => Boolean(state.seat)).then(goToRunningGame);
  resumeAnothersSeat();
}
