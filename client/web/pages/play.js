// #/play: a person's game. While they wait for one, the lobby is beside it.
/** @import {Seat} from "../app/seat/machine.js" */
/** @import {Page} from "../types.js" */
import { loadPublicSite, route } from "../app/address.js";
import { wishToChallenge } from "../app/game_options.js";
import { Lobby, LOBBY_REFRESH_MS } from "../app/lobby.js";
import { server } from "../app/session.js";
import { state } from "../app/state.js";
import { elsewhereView, leftoversView } from "../views/account.js";
import { h } from "../views/dom.js";
import { joinWaiter, lobbyCard } from "../views/lobby.js";
import { seatView } from "../views/seat.js";
import { button, link, PRIMARY, soft, stack } from "../views/widgets.js";

const goHome = () => location.replace(route());

function withoutSeat() {
  const leftovers = !state.account && leftoversView();
  const isSettled = server.status === "open" || !state.account;
  const nothing = soft("You have no game. ", link("Find one", route()), ".");
  return h("div", { key: "none", class: "stack narrow" }, leftovers || elsewhereView() || (isSettled && nothing));
}

/** Whether the player waits for just anyone. @param {Seat | undefined} seat */
const isInTheLobby = (seat) => seat?.plan.wish?.type === "play" && !seat.plan.wish.room && !seat.plan.wish.bot;

/** @returns {Page} */
export function playPage() {
  const lobby = new Lobby();
  if (state.seat) state.seat.hasUnseenResult = false;

  async function load() {
    const wish = state.seat?.plan.wish;
    if (wish?.type === "play" && wish.room) await loadPublicSite();
    if (isInTheLobby(state.seat)) await lobby.load();
  }

  /** For a pupil who pressed Play and was meant to enter. @param {Seat} seat */
  const tournamentButtons = (seat) =>
    lobby.enterable(state.account?.class).map(({ tournament }) =>
      button(`Enter the tournament ${tournament}`, () => seat.start({ type: "enter", tournament }), {
        key: tournament,
        ...PRIMARY,
      }),
    );

  /** @param {Seat} seat */
  function seated(seat) {
    const own = seatView(seat, { onLeave: goHome, byHand: true });
    if (seat.game && !(seat.refusal && !seat.isPlaying)) return own;
    if (!isInTheLobby(seat)) return h("div", { key: "alone", class: "narrow" }, own);
    const others = lobbyCard(lobby, {
      join: (waiter) => joinWaiter(seat, waiter),
      challenge: (name) => seat.start(wishToChallenge(name)),
    });
    return h("div", { key: "lobby", class: "halves" }, stack(own, tournamentButtons(seat)), others);
  }

  const view = () => [
    h("h1", { class: "unseen" }, "Your game"),
    state.seat && !state.seat.isIdle ? seated(state.seat) : withoutSeat(),
  ];
  return { section: "", plays: true, load, refreshMs: LOBBY_REFRESH_MS, view };
}
