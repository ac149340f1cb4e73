// What the engine made of a finished game: its verdict, who stood better when, and the moves that mattered.
/** @import {AnalysisMessage, Mistake, StateMessage} from "../protocol.js" */
import { moverAt, otherMark } from "../app/shown_game.js";
import { div, h } from "./dom.js";
import { markView } from "./game.js";
import { button, list, soft } from "./widgets.js";

const GRAPH = { width: 320, height: 90 };

/** @param {Mistake} mistake @param {StateMessage} ending */
export function findingText({ ply, better, missed_win, proven, lost_from }, { players }) {
  const [name, cell] = [players[moverAt(ply)], `row ${better[0]}, column ${better[1]}`];
  if (lost_from) return `Move ${ply + 1}: ${name} was lost from here. The best defence was ${cell}.`;
  const what = missed_win ? (proven ? "threw away a win" : "let a forced win slip") : "allowed a forced win";
  return `Move ${ply + 1}: ${name} ${what}. Better was ${cell}.`;
}

/** The loser's last mistake, if the game was lost on the board. @param {AnalysisMessage} analysis @param {StateMessage} ending */
function turningPoint({ mistakes, advantage = [] }, { result }) {
  if (advantage.at(-1) !== (result === "O" ? 100 : result === "X" ? -100 : NaN)) return undefined;
  return mistakes.findLast(({ ply }) => moverAt(ply) !== result);
}

/** @param {AnalysisMessage} analysis @param {StateMessage} ending */
function verdictText(analysis, ending) {
  const { result, players } = ending;
  if (result !== "O" && result !== "X") return analysis.mistakes.length ? "" : "No move changed the result.";
  const [loser, turn] = [players[otherMark(result)], turningPoint(analysis, ending)];
  return turn ? `${loser} lost the game at move ${turn.ply + 1}.` : `${loser} had not yet lost on the board.`;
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
  const key = (/** @type {"O" | "X"} */ mark) => soft(markView(mark), `${players[mark]} stands better`);
  return div("advantage", key("O"), picture, key("X"));
}

/**
 * @param {AnalysisMessage} analysis @param {StateMessage} ending @param {number} ply The position on show.
 * @param {(ply: number, finding?: Mistake) => void} go
 */
export function analysisView(analysis, ending, ply, go) {
  const turn = turningPoint(analysis, ending);
  const buttons = analysis.mistakes.map((mistake) =>
    button(findingText(mistake, ending), () => go(mistake.ply + 1, mistake), { class: mistake === turn && "decisive" }),
  );
  return [
    h("p", { class: "verdict" }, verdictText(analysis, ending)),
    graph(analysis, ending, ply, go),
    buttons.length > 0 && list("plain", buttons),
    !analysis.complete && soft("There was no time to look at the earliest moves."),
  ];
}
