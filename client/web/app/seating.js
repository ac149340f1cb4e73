// Takes and gives up the player's seat. Only one tab has it at a time, and the others look on as guests.
/** @import {News, Wish} from "./seat/types.js" */
/** @import {Account} from "./state.js" */
import { goTo } from "./address.js";
import { forgetInvitationTo } from "./game_options.js";
import { routeFor } from "./seat/routing.js";
import { Seat } from "./seat/seat.js";
import { newsText } from "./seat/wording.js";
import { holdSeat, isHeldByAnotherTab, releaseSeat } from "./seat_lock.js";
import { listeners, server } from "./server.js";
import { chimeFor } from "./sound.js";
import { announce, state } from "./state.js";
import { perTab } from "./storage.js";

/** Makes this tab the one that plays, whichever did before. */
export function takeSeat() {
  if (!state.account || state.seat) return;
  sit(state.account);
  server.open();
}

/** Takes the seat unless that would take it from another tab, or back from another computer. */
export function takeSeatIfFree() {
  if (!state.account || state.seat) return;
  if (isHeldByAnotherTab(state.account.id)) state.seatIsElsewhere = true;
  if (!state.seatIsElsewhere) takeSeat();
}

/** Takes the seat, and waits until the server knows. */
export async function takeSeatAndWait() {
  takeSeat();
  if (server.status === "open") return;
  await new Promise((resolve) => {
    listeners.add(function untilWelcome({ type }) {
      if (type === "welcome") resolve(listeners.delete(untilWelcome));
    });
  });
}

/** Asks for a game or a place in a tournament, and opens the page that shows it. @param {Wish} wish */
export function startPlaying(wish) {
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
  if (state.account) releaseSeat(state.account.id);
  perTab.set("seated", undefined);
  perTab.set("seat", undefined);
  state.seat = state.classTournaments = undefined;
  state.seatIsElsewhere = true;
}

/** @param {News} news */
function tellPlayer(news) {
  announce(newsText(news, state.seat?.game?.state));
  chimeFor(news);
  routeFor(news);
  if (news.type === "game_began") forgetInvitationTo(news.state.room);
}
