// A small picture of a board. It is a few paths, however many cells the board has, so a page can have dozens.
/** @import {Cell} from "../protocol.js" */
import { lookOf, strokeOf } from "../app/variants/index.js";
import { h } from "./dom.js";

/** @typedef {{board: string[], variant?: string, last?: Cell | null, line?: Cell[]}} Pictured */

/** The path of a mark that fills a square. @param {string} mark @param {Cell} corner @param {number} side */
function markPath(mark, [row, col], side) {
  const [x, y, reach] = [col + side / 2, row + side / 2, side * (mark === "O" ? 0.28 : 0.25)];
  const across = 2 * reach;
  if (mark === "O")
    return `M${x - reach} ${y}a${reach} ${reach} 0 1 0 ${across} 0a${reach} ${reach} 0 1 0 ${-across} 0`;
  return `M${x - reach} ${y - reach}l${across} ${across}m0 ${-across}l${-across} ${across}`;
}

/** @param {number} rows @param {number} cols @param {number} step */
function gridPath(rows, cols, step) {
  const inner = (/** @type {number} */ length) => Array.from({ length: length / step - 1 }, (_, i) => (i + 1) * step);
  return [...inner(rows).map((y) => `M0 ${y}h${cols}`), ...inner(cols).map((x) => `M${x} 0v${rows}`)].join("");
}

/** It is only decoration, so whatever is beside it must say what the game is. @param {Pictured} game */
export function thumbnail(game) {
  const { board, last = null } = game;
  const [rows, cols] = [board.length, board[0].length];
  const smallBoards = lookOf(game).overlays({ board, last: null });
  const path = (/** @type {string} */ kind, /** @type {string[]} */ parts) =>
    h("path", { class: kind, d: parts.join("") });
  const marks = (/** @type {string} */ mark) =>
    board.flatMap((line, row) => [...line].map((cell, col) => (cell === mark ? markPath(mark, [row, col], 1) : "")));
  const won = smallBoards.filter(({ mark }) => mark === "O" || mark === "X");
  const wonBy = (/** @type {string} */ mark) =>
    won.map((each) => (each.mark === mark ? markPath(mark, each.corner, each.side) : ""));
  const stroke = strokeOf(game);
  return h(
    "svg",
    {
      class: Math.max(rows, cols) > 9 ? "thumbnail fine" : "thumbnail",
      viewBox: `0 0 ${cols} ${rows}`,
      "aria-hidden": "true",
    },
    h("rect", { class: "ground", width: cols, height: rows }),
    last && h("rect", { class: "last", x: last[1], y: last[0], width: 1, height: 1 }),
    path("grid", [gridPath(rows, cols, 1)]),
    path("nought", marks("O")),
    path("cross", marks("X")),
    smallBoards.length > 0 && [
      path(
        "veil",
        won.map(({ corner, side }) => `M${corner[1]} ${corner[0]}h${side}v${side}h${-side}z`),
      ),
      path("grid heavy", [gridPath(rows, cols, smallBoards[0].side)]),
      path("nought large", wonBy("O")),
      path("cross large", wonBy("X")),
    ],
    stroke && h("line", stroke),
  );
}
