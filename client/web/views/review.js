// The parts of a review: the list of moves, what the engine says of the position, and who stood better when.
/** @import {AnalysisMessage, Cell, EvaluationMessage, Mistake, StateMessage} from "../protocol.js" */
/** @import {Review} from "../app/review.js" */
/** @import {Listener} from "./dom.js" */
import { cellText } from "../app/positions.js";
import { moverAt, otherMark } from "../app/shown_game.js";
import { lookOf } from "../app/variants/index.js";
import { div, h, listItem, span } from "./dom.js";
import { markView } from "./game.js";
import { button, soft } from "./widgets.js";

/** An estimate of an advantage that is smaller than this is no lead. */
const LEAST_LEAD = 15;
const GRAPH = { width: 320, height: 64 };

/** @param {Mistake} mistake @param {StateMessage} ending */
function mistakeText({ ply, better, missed_win, proven, lost_from }, { players }) {
  const name = players[moverAt(ply)];
  if (lost_from) return `${name} was lost from here. The best defence was ${cellText(better)}.`;
  const what = missed_win ? (proven ? "threw away a win" : "let a forced win slip") : "allowed a forced win";
  return `${name} ${what}. Better was ${cellText(better)}.`;
}

/** @param {EvaluationMessage} evaluation @param {StateMessage} ending */
function outlookText({ result, advantage }, { players }) {
  if (result)
    return result === "O" || result === "X"
      ? `With best play, ${players[result]} wins.`
      : "With best play, it is a tie.";
  if (Math.abs(advantage) < LEAST_LEAD) return "The position is about even.";
  return `${players[advantage > 0 ? "O" : "X"]} stands better.`;
}

/** All that is said of the position on the board. @param {Review} review */
export function commentText({ tried, mistake, ending, position }) {
  const attempt = tried.at(-1);
  if (mistake) return mistakeText(mistake, ending);
  if (!attempt)
    return position.result
      ? "Step back, and press a free cell to try another move."
      : "Press a free cell to try another move.";
  if (!attempt.evaluation) return "The engine is thinking…";
  const answer = attempt.evaluation.best ? `The engine answers ${cellText(attempt.evaluation.best)}. ` : "";
  const { result } = position;
  if (!result) return answer + outlookText(attempt.evaluation, ending);
  return answer + (result === "O" || result === "X" ? `That wins for ${ending.players[result]}.` : "That is a tie.");
}

/** @type {WeakMap<Element, Element | null>} The move that each list was last scrolled to. */
const scrolledTo = new WeakMap();

/** It scrolls the list alone, so that the board stays in sight. @type {Listener} */
function showCurrentMove(_, list) {
  const current = list.querySelector("[aria-current]");
  if (current === scrolledTo.get(list)) return;
  scrolledTo.set(list, current);
  list.scrollTop = current instanceof HTMLElement ? current.offsetTop - list.clientHeight / 2 : 0;
}

/** On a phone, the board may have been scrolled away to reach the move. @param {Review} review @param {number} ply */
function showMove(review, ply) {
  review.goTo(ply);
  const board = document.querySelector(".board");
  if (board && board.getBoundingClientRect().top < 0) document.querySelector(".game")?.scrollIntoView();
}

/** @param {Review} review */
export function moveList(review) {
  const { played, firstPly, analysis, ending } = review;
  /** @param {Cell} move @param {number} ply */
  function item(move, ply) {
    const isMistake = analysis?.mistakes.some((mistake) => mistake.ply === ply);
    const attributes = {
      type: "button",
      class: isMistake && "mistake",
      title: isMistake ? `A mistake: ${cellText(move)}` : cellText(move),
      "aria-current": ply + 1 === review.ply && "step",
      disabled: ply + 1 < firstPly,
      onclick: () => showMove(review, ply + 1),
    };
    const parts = [
      span("soft", `${ply + 1} `),
      markView(moverAt(ply)),
      ` ${lookOf(ending).shortText(move)}`,
      isMistake && " ?",
    ];
    return listItem(ply, h("button", attributes, parts));
  }
  const attributes = { class: "moves", "aria-label": "Moves", "data-repeats": true, afterDraw: showCurrentMove };
  return played.length > 0 && h("ol", attributes, played.map(item));
}

/** The loser's last mistake, if the game was lost on the board. @param {AnalysisMessage} analysis @param {StateMessage} ending */
function turningPoint({ mistakes, advantage = [] }, { result }) {
  if (advantage.at(-1) !== (result === "O" ? 100 : result === "X" ? -100 : NaN)) return undefined;
  return mistakes.findLast(({ ply }) => moverAt(ply) !== result);
}

/** @param {AnalysisMessage} analysis @param {StateMessage} ending @param {(ply: number) => void} go */
function verdictView(analysis, ending, go) {
  const { result, players } = ending;
  if (result !== "O" && result !== "X") return analysis.mistakes.length === 0 && soft("No move changed the result.");
  const [loser, turn] = [players[otherMark(result)], turningPoint(analysis, ending)];
  if (!turn) return soft(`${loser} had not yet lost on the board.`);
  return button(`${loser} lost the game at move ${turn.ply + 1}`, () => go(turn.ply + 1), { class: "quiet verdict" });
}

/** @param {AnalysisMessage} analysis @param {StateMessage} ending @param {number} ply @param {(ply: number) => void} go */
function graph({ advantage = [], mistakes }, { players }, ply, go) {
  const moves = advantage.length - 1;
  if (moves < 1) return undefined;
  const { width, height } = GRAPH;
  const x = (/** @type {number} */ at) => (width * at) / moves;
  const y = (/** @type {number} */ lead) => (height / 2) * (1 - lead / 110);
  const line = advantage.map((lead, at) => `${x(at)},${y(lead)}`).join(" ");
  const area = `0,${y(0)} ${line} ${width},${y(0)}`;
  // An inner picture shows only its own half of the area.
  const half = (/** @type {string} */ kind, /** @type {number} */ top) => {
    const box = { y: top, width, height: height / 2, viewBox: `0 ${top} ${width} ${height / 2}` };
    return h("svg", box, h("polygon", { class: kind, points: area }));
  };
  const ahead = (/** @type {number} */ sign) => advantage.filter((lead) => lead * sign > 10).length;
  const picture = h(
    "svg",
    {
      role: "img",
      "aria-label": `${players.O} stood better after ${ahead(1)} of the ${moves} moves, and ${players.X} after ${ahead(-1)}.`,
      viewBox: `-5 0 ${width + 10} ${height}`,
      onclick(event, self) {
        const box = self.getBoundingClientRect();
        const { clientX } = /** @type {MouseEvent} */ (event);
        go(Math.round((moves * (clientX - box.left)) / box.width));
      },
    },
    half("nought", 0),
    half("cross", height / 2),
    h("line", { x2: width, y1: y(0), y2: y(0) }),
    h("polyline", { points: line }),
    h("line", { class: "now", x1: x(ply), x2: x(ply), y2: height }),
    mistakes.map(({ ply: at }) => h("circle", { cx: x(at + 1), cy: y(advantage[at + 1]), r: 3.5 })),
  );
  const key = (/** @type {"O" | "X"} */ mark) => soft(markView(mark), `${players[mark]} ahead`);
  return div("advantage", key("O"), picture, key("X"));
}

/** @param {Review} review @param {AnalysisMessage} analysis */
export function analysisView(review, analysis) {
  const go = (/** @type {number} */ ply) => showMove(review, ply);
  return [
    verdictView(analysis, review.ending, go),
    graph(analysis, review.ending, review.ply, go),
    !analysis.complete && soft("There was no time to look at the earliest moves."),
  ];
}
