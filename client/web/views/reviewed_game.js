// A finished game under review: its numbered board, on which other moves can be tried, and its controls.
/** @import {Review} from "../app/review.js" */
/** @import {Child} from "./dom.js" */
import { signIn } from "../app/account.js";
import { changeGameOptions, gameOptions, privateRoom } from "../app/game_options.js";
import { LEVEL_CHOICES, levelOf } from "../app/levels.js";
import { boardOf } from "../app/presets.js";
import { isOwnDevice } from "../app/remembering.js";
import { startPlaying } from "../app/seating.js";
import { ShownGame } from "../app/shown_game.js";
import { changed, notify, state } from "../app/state.js";
import { isLegal, lookOf } from "../app/variants/index.js";
import { aimedCell, playableBoard } from "./board.js";
import { div, h, span } from "./dom.js";
import { bound, select } from "./forms.js";
import { gameView } from "./game.js";
import { analysisView, commentText, moveList } from "./review.js";
import { button, soft } from "./widgets.js";

/** @param {Review} review @param {KeyboardEvent} event */
export function stepByKey(review, event) {
  /** @type {Record<string, () => void>} */
  const steps = {
    ArrowLeft: () => review.back(),
    ArrowRight: () => review.forward(),
    Home: () => review.goTo(0),
    End: () => review.goTo(Infinity),
  };
  if (!steps[event.key]) return;
  event.preventDefault();
  steps[event.key]();
  notify("");
}

/** @param {Review} review */
function stepper(review) {
  const step = (/** @type {string} */ label, /** @type {() => void} */ go, /** @type {boolean} */ isPossible) =>
    button(label, go, { "aria-disabled": !isPossible && "true" });
  const [isOffTheGame, hasEarlier, hasLater] = [
    review.tried.length > 0,
    review.ply > review.firstPly,
    review.ply < review.played.length,
  ];
  return div(
    { class: "stepper", "data-repeats": true },
    step("Start", () => review.goTo(0), isOffTheGame || hasEarlier),
    step("Back", () => review.back(), isOffTheGame || hasEarlier),
    step("Next", () => review.forward(), !isOffTheGame && hasLater),
    step("End", () => review.goTo(Infinity), isOffTheGame || hasLater),
  );
}

/** A position from a private game stays private. @param {Review} review */
async function playOn({ ending, moves }) {
  if (!state.account && !(await signIn({ isUnnamed: true, keep: isOwnDevice() }))) return;
  const privacy = (ending.private || gameOptions().private) && privateRoom();
  startPlaying({ type: "play", bot: levelOf(gameOptions().level), ...boardOf(ending), moves, ...privacy });
}

/** @param {Review} review */
function playOnView(review) {
  const level = bound(gameOptions().level, (value) => changeGameOptions({ level: value }));
  const isBusy = state.seat?.isPlaying || state.seat?.entered;
  const start = button("Play the computer from here", () => playOn(review), { disabled: !review.position.your_turn });
  return !isBusy && div("row joined", start, select(span("unseen", "Its level"), level, LEVEL_CHOICES));
}

/** @param {Review} review */
function commentView(review) {
  const { mistake, position } = review;
  /** @type {(() => unknown) | undefined} */
  const tryBetter =
    mistake &&
    (() => {
      review.goTo(mistake.ply);
      return review.tryMove(mistake.better);
    });
  const text = aimedCell(position) ? "Tap the same cell again to try it." : commentText(review);
  const look = { class: mistake || review.tried.length ? "comment" : "comment soft", role: "status" };
  return h("p", look, text, tryBetter && [" ", button("Try it", tryBetter, { class: "quiet" })]);
}

/** @param {Review} review @param {{analysisNews: string, first: Child, last: Child}} parts `first` and `last` go beside the board. */
export function reviewedGame(review, { analysisNews, first, last }) {
  const { ending, position, played, ply, tried, analysis } = review;
  /** @param {number} row @param {number} col */
  async function pick(row, col) {
    if (!position.your_turn) return;
    if (!isLegal(position, [row, col])) return notify(lookOf(position).whyNot(position, [row, col]));
    await review.tryMove([row, col]);
    changed();
  }
  const isAtTheEnd = tried.length === 0 && ply === played.length;
  const place = ply === 0 ? "The start" : `Move ${ply} of ${played.length}`;
  const status = isAtTheEnd ? undefined : tried.length ? "Trying another move" : place;
  const turn = isAtTheEnd || position.result ? null : position.turn;
  const side = [
    first,
    playOnView(review),
    div("card stack tight", moveList(review), analysis ? analysisView(review, analysis) : soft(analysisNews)),
    last,
  ];
  return gameView(new ShownGame({ ...ending, turn, time_ms: undefined }), {
    board: playableBoard(position, { hint: review.mistake?.better }, pick, { moves: review.moves, played: ply }),
    status,
    next: [stepper(review), commentView(review)],
    side,
  });
}
