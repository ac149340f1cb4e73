// Takes and gives up the player's seat. Only one tab has it at a time, and the others look on as guests.
/** @import {News, Wish} from "./seat/types.js" */
/** @import {Account} from "./state.js" */
import { goTo } from "./address.js";
import { forgetInvitationTo } from "./game_options.js";
import { forgetHeldSeat, noteHeldSeat } from "./held_seats.js";
import { routeFor } from "./seat/routing.js";
import { Seat } from "./seat/seat.js";
import { newsText } from "./seat/wording.js";
import { holdSeat, isHeldByAnotherTab, releaseSeat } from "./seat_lock.js";
import { nextWelcome, query, server } from "./server.js";
import { levelAgainst } from "./shown_game.js";
import { chimeFor } from "./sound.js";
import { announce, changed, confirmed, state } from "./state.js";
import { perTab } from "./storage.js";

const CHECK_ELSEWHERE_MS = 3000;

/** Makes this tab the one that plays, whichever did before. */
export function takeSeat() {
  if (!state.account || state.seat) return;
  sit(state.account);
  server.open();
}

/** Takes the seat unless that would take it from another tab, or back from another computer. */
export async function takeSeatIfFree() {
  if (!state.account || state.seat || state.seatIsElsewhere) return;
  if (!isHeldByAnotherTab(state.account.id)) return takeSeat();
  // A browser that is quit leaves its locks behind, so only the server knows whether that tab is still there.
  if (server.status !== "open") await nextWelcome();
  const answer = await server.ask({ type: "whereabouts" });
  if (answer.type === "whereabouts" && !answer.connected) takeSeat();
  else state.seatIsElsewhere = !state.seat;
  changed();
}

/** Stops saying that the player is somewhere else once they are not. It never takes the seat back unasked. */
export function followSeatElsewhere() {
  setInterval(async () => {
    const answer = state.seatIsElsewhere && (await server.ask({ type: "whereabouts" }));
    if (!answer || answer.type !== "whereabouts" || state.seat) return;
    state.seatIsElsewhere = answer.connected || answer.playing;
    state.seatIsWaiting = !answer.connected;
  }, CHECK_ELSEWHERE_MS);
}

/** Takes the seat, and waits until the server knows. */
export async function takeSeatAndWait() {
  takeSeat();
  if (server.status !== "open") await nextWelcome();
}

/** A finished or paused game is passed over, since it would hide this lesson's tournament. */
export async function goToRunningGame() {
  if (!state.seat?.gameNumber) return;
  await query({ type: "ping" }); // The game's state follows the welcome.
  if (state.page?.plays && state.seat?.isPlaying && state.seat.entered?.status !== "paused") goTo("play");
}

export const agreesToLeaveTheComputer = () =>
  confirmed("You are still playing the computer. Leave that game?", "Yes, leave");

/** Asks for a game or a place in a tournament, and opens the page that shows it. @param {Wish} wish */
export async function startPlaying(wish) {
  const game = state.seat?.isPlaying ? state.seat.game?.state : undefined;
  if (game && !game.tournament && levelAgainst(game)) {
    if (!(await agreesToLeaveTheComputer())) return;
    state.seat?.leave();
  }
  takeSeat();
  state.seat?.start(wish);
  goTo("play");
}

export const enterTournament = (/** @type {string} */ tournament) => startPlaying({ type: "enter", tournament });

/** @param {Account} account */
export function sit(account) {
  holdSeat(account.id);
  perTab.set("seated", true);
  state.seat = new Seat("seat", server, tellPlayer);
  state.seatIsElsewhere = false;
}

export function loseSeat() {
  // Another tab that has taken the seat keeps the note of it.
  if (state.account && !isHeldByAnotherTab(state.account.id)) forgetHeldSeat(state.account.id);
  if (state.account) releaseSeat(state.account.id);
  perTab.set("seated", undefined);
  perTab.set("seat", undefined);
  state.seat = state.classTournaments = undefined;
  state.seatIsElsewhere = true;
  state.seatIsWaiting = false;
}

/** @param {News} news */
function tellPlayer(news) {
  announce(newsText(news, state.seat?.game?.state));
  chimeFor(news);
  routeFor(news);
  noteHeldSeat();
  if (news.type === "game_began") forgetInvitationTo(news.state.room);
}
