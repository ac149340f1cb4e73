// What a player can do besides moving: during a game, and after it.
/** @import {Level, Offering, StateMessage} from "../protocol.js" */
/** @import {Seat} from "../app/seat/seat.js" */
import { route } from "../app/address.js";
import { changeGameOptions, chooseTerms, gameOptions } from "../app/game_options.js";
import { levelsBeside, levelText } from "../app/levels.js";
import { boardOf, termsOf, valuesOf } from "../app/presets.js";
import { newsText } from "../app/seat/wording.js";
import { levelAgainst, opponentIn, otherMark } from "../app/shown_game.js";
import { askUser, confirmed, ifConfirmed } from "../app/state.js";
import { div, paragraph } from "./dom.js";
import { button, buttonLink, PRIMARY, row } from "./widgets.js";

/** @param {Seat} seat */
const isOffline = (seat) => seat.connection.status !== "open";

/** @param {Seat} seat @param {StateMessage} state */
export const offersView = (seat, state) =>
  [...seat.offers.theirs].map(([what, offer]) =>
    div(
      { key: what, class: "asking" },
      paragraph(newsText(offer, state)),
      button("Accept", () => seat.offers.offer(state, what), { ...PRIMARY, disabled: isOffline(seat) }),
      button("Decline", () => seat.offers.declineOffers(state), { disabled: isOffline(seat) }),
    ),
  );

/** @param {Seat} seat @param {StateMessage} state */
export function playingActions(seat, state) {
  const { offers } = seat;
  const disabled = isOffline(seat) || seat.showsLast;
  const isOver = () => seat.game?.state.game !== state.game || !seat.isPlaying;
  const hasMoved = state.ply - (state.turn === state.you ? 2 : 1) >= (state.openings ?? 0);
  const offer = (/** @type {string} */ label, /** @type {Offering} */ what, isPossible = true) =>
    button(label, () => offers.offer(state, what), {
      disabled: disabled || !isPossible || offers.mine.has(what) || offers.theirs.has(what),
    });
  const resign = () => ifConfirmed("Give up this game?", "Yes, resign", () => seat.resign(state), isOver);
  const hint = button("Hint", () => offers.askForHint(state), {
    disabled: disabled || !state.your_turn || Boolean(offers.hint),
  });
  const takeBack = offer(levelAgainst(state) ? "Undo" : "Take back", "takeback", hasMoved);
  return row(
    !state.tournament && [takeBack, levelAgainst(state) ? hint : offer("Offer a draw", "draw")],
    button("Resign", resign, { disabled }),
  );
}

/** The terms of the same game again, from the start. @param {StateMessage} state */
const termsOfGame = (state) => ({
  ...boardOf(state),
  clock: state.clock,
  openings: state.chosen_opening ? undefined : state.openings,
  games: state.series?.of,
});

/** The new game has the same opponent and room, is private if the last one was, and swaps the marks. @param {Seat} seat @param {StateMessage} state */
async function changeGame(seat, state) {
  const [player, bot] = [opponentIn(state), levelAgainst(state)];
  chooseTerms(valuesOf(termsOfGame(state)));
  const isObsolete = () => seat.game?.state.game !== state.game;
  const picked = await askUser({
    text: `Play ${player} at`,
    form: "game",
    action: bot ? "Play" : "Offer it",
    isObsolete,
  });
  if (picked === undefined) return;
  const terms = { ...termsOf(gameOptions()), room: state.room, private: state.private };
  seat.start(
    bot ? { type: "play", bot, ...terms } : { type: "challenge", player, mark: otherMark(state.you ?? "X"), ...terms },
  );
}

/** @param {Seat} seat */
export const rematchButton = (seat) =>
  seat.rematch &&
  button("Rematch", () => seat.askForRematch(), { ...PRIMARY, disabled: isOffline(seat) || seat.rematch === "asked" });

/** @param {StateMessage} state */
export const reviewLink = ({ game, room }) => buttonLink("Review", route("game", game, room));

/** The same game again, against the next level down or up. @param {Seat} seat @param {StateMessage} state */
export function otherLevels(seat, state) {
  const level = levelAgainst(state);
  if (!level || !seat.rematch) return undefined;
  const terms = { ...termsOfGame(state), room: state.room, private: state.private };
  /** @param {Level} bot */
  function play(bot) {
    changeGameOptions({ level: bot });
    seat.start({ type: "play", bot, ...terms });
  }
  const offer = (/** @type {string} */ label, /** @type {Level | undefined} */ bot) =>
    bot && button(`${label}: ${levelText(bot)}`, () => play(bot), { disabled: isOffline(seat) });
  const { easier, harder } = levelsBeside(level, state);
  return row(offer("Easier", easier), offer("Harder", harder));
}

/** These go with the result. @param {Seat} seat @param {StateMessage} state */
export const finishedActions = (seat, state) =>
  row(
    rematchButton(seat),
    reviewLink(state),
    seat.rematch && button("Change the game", () => changeGame(seat, state), { disabled: isOffline(seat) }),
  );

/** Asks first, if there is anything to lose. @param {Seat} seat @param {() => void} [onLeave] */
export async function leaveSeat(seat, onLeave) {
  const { entered: entry, isPlaying, game } = seat;
  const { ply = 0, openings = 0, series } = game?.state ?? {};
  const cost = entry || ply >= openings + 2 ? "You lose this game" : "This game will not count";
  const loss = isPlaying ? ` ${cost}${series && !entry ? ", and the match ends" : ""}.` : "";
  const question = `Leave${entry ? ` ${entry.tournament}` : ""}?${loss}`;
  const isObsolete = () => seat.entered?.tournament !== entry?.tournament || (!entry && !seat.isPlaying);
  if ((entry || isPlaying) && !(await confirmed(question, "Yes, leave", isObsolete))) return;
  seat.leave();
  onLeave?.();
}

/** @param {Seat} seat @param {() => void} onLeave */
export const leaveButton = (seat, onLeave) =>
  button(seat.entered ? "Leave the tournament" : "Leave", () => leaveSeat(seat, onLeave), {
    class: "quiet",
    disabled: isOffline(seat) && (seat.isPlaying || Boolean(seat.entered)),
  });
