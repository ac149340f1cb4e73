// What a tab does as it opens: it goes back to a game that a closed tab left, and it drops a class code that the
// browser has restored from long ago.
/** @import {WhereaboutsMessage} from "../protocol.js" */
/** @import {HeldSeat} from "./held_seats.js" */
import { signIn } from "./account.js";
import { Connection } from "./connection.js";
import { forgetHeldSeat, heldSeats } from "./held_seats.js";
import { goToRunningGame } from "./seating.js";
import { nextWelcome, server } from "./server.js";
import { notify, pause, state } from "./state.js";
import { forgetPersonal, hasUnsavedDraft, isKept, personal, perTab } from "./storage.js";

// A tournament holds a place for much longer, and so does a server that has been restarted. But by then the next person
// may have the computer.
const TOURNAMENT_NOTE_MS = 3 * 60_000;
const GAME_NOTE_MS = 15 * 60_000;
/** After this long, whoever opens the page may not be the one who closed it. */
const SURELY_THE_SAME_PERSON_MS = 60_000;
/** Together, they are longer than the server takes to drop a connection that has gone silent. */
const WAITS_FOR_A_DROP_MS = [300, 1000, 3000, 8000, 12_000];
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

/** @param {HeldSeat} note */
const isTooOld = ({ at, inTournament }) => Date.now() - at > (inTournament ? TOURNAMENT_NOTE_MS : GAME_NOTE_MS);

/**
 * Removes the notes of seats that have been given up, and returns the latest that nobody is using. A seat that is in
 * use is asked about a few more times, since the server may not yet have noticed that its tab has gone.
 * @param {HeldSeat[]} notes @param {number[]} waitsMs @returns {Promise<HeldSeat | undefined>}
 */
async function seatToResume(notes, [waitMs, ...later]) {
  /** @type {HeldSeat[][]} */ const [free, inUse] = [[], []];
  for (const note of notes) {
    const where = isTooOld(note) ? { playing: false, connected: false } : await whereaboutsOf(note);
    if (where?.playing === false) forgetHeldSeat(note.account.id);
    else (where?.connected === false ? free : inUse).push(note);
  }
  if (free.length > 0 || inUse.length === 0 || waitMs === undefined) return free[0];
  await pause(waitMs);
  return seatToResume(inUse, later);
}

/** Becomes the player of a closed tab, if their seat is still held. */
async function resumeAnothersSeat() {
  const { account } = state;
  const notes = heldSeats().filter((note) => note.account.id !== account?.id);
  if (notes.length === 0) return;
  if (server.status !== "open") await nextWelcome(); // By then the server's password is known.
  const note = await seatToResume(notes, WAITS_FOR_A_DROP_MS);
  const isBusy = state.attempt || state.account?.id !== account?.id || account?.code || state.seat?.isIdle === false;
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
