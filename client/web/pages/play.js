// #/play: a person's game. While they wait for one, the lobby is beside it.
/** @import {Seat} from "../app/seat/seat.js" */
/** @import {Page} from "../types.js" */
import { loadPublicSite, route } from "../app/address.js";
import { Lobby, LOBBY_REFRESH_MS, takesEntries } from "../app/lobby.js";
import { server } from "../app/server.js";
import { state } from "../app/state.js";
import { elsewhereView } from "../views/account.js";
import { div, h } from "../views/dom.js";
import { enterButton, lobbyCard } from "../views/lobby.js";
import { seatView } from "../views/seat.js";
import { link, soft, stack } from "../views/widgets.js";

const goHome = () => location.replace(route());

function withoutSeat() {
  const isSettled = server.status === "open" || !state.account;
  const nothing = soft("You have no game. ", link("Find one", route()), ".");
  return div({ key: "none", class: "stack narrow" }, elsewhereView() || (isSettled && nothing));
}

/** Whether the player waits for just anyone. @param {Seat | undefined} seat */
const isInTheLobby = (seat) => seat?.wish?.type === "play" && !seat.wish.room && !seat.wish.bot;

/** @returns {Page} */
export function playPage() {
  const lobby = new Lobby();
  state.hasUnseenResult = false;

  async function load() {
    const wish = state.seat?.wish;
    if (wish?.type === "play" && wish.room) await loadPublicSite();
    if (isInTheLobby(state.seat)) await lobby.load();
  }

  /** @param {Seat} seat */
  function seated(seat) {
    const own = seatView(seat, { onLeave: goHome, byHand: true });
    if (seat.game && (seat.isPlaying || seat.wishState.is !== "refused")) return own;
    if (!isInTheLobby(seat)) return div({ key: "alone", class: "narrow" }, own);
    const others = lobbyCard(lobby, (action) => action());
    // A pupil may have pressed Play when they were meant to enter a tournament.
    const tournaments = lobby.ownTournaments.filter(takesEntries).map(enterButton);
    return div({ key: "lobby", class: "halves" }, stack(own, tournaments), others);
  }

  const view = () => [
    h("h1", { class: "unseen" }, "Your game"),
    state.seat && !state.seat.isIdle ? seated(state.seat) : withoutSeat(),
  ];
  return { section: "", look: "at-the-board", plays: true, load, refreshMs: LOBBY_REFRESH_MS, view };
}
