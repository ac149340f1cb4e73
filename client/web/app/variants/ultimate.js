// Ultimate. The open boards stand out, a won board carries one large mark, and a frame shows where a move sends the
// opponent. Small boards, and the places in each, are numbered from 0 to 8, row by row.
/** @import {Cell} from "../../protocol.js" */
/** @import {Marks, Overlay, VariantLook} from "./plain.js" */
import { moverAt } from "../shown_game.js";
import { freeCells, plain } from "./plain.js";

const NAMES = [
  "top left",
  "top middle",
  "top right",
  "middle left",
  "centre",
  "middle right",
  "bottom left",
  "bottom middle",
  "bottom right",
];
const LINES = ["012", "345", "678", "036", "147", "258", "048", "246"];

/** @param {Cell} cell */
const smallBoardOf = ([row, col]) => Math.floor(row / 3) * 3 + Math.floor(col / 3);

/** @param {Cell} move */
const smallBoardAfter = ([row, col]) => (row % 3) * 3 + (col % 3);

/** @param {number} smallBoard @returns {Cell} */
const cornerOf = (smallBoard) => [Math.floor(smallBoard / 3) * 3, (smallBoard % 3) * 3];

/** Returns its winner, "-" if it is full, or "." if it is open. @param {string[]} board @param {number} smallBoard */
function stateOf(board, smallBoard) {
  const [row, col] = cornerOf(smallBoard);
  const cells = board
    .slice(row, row + 3)
    .map((line) => line.slice(col, col + 3))
    .join("");
  const hasLine = (/** @type {string} */ mark) =>
    LINES.some((line) => [...line].every((place) => cells[Number(place)] === mark));
  return ["O", "X"].find(hasLine) ?? (cells.includes(".") ? "." : "-");
}

/** The small boards that may be played in. @param {string[]} board @param {Cell | null} last */
function openBoards(board, last) {
  const open = [...NAMES.keys()].filter((smallBoard) => stateOf(board, smallBoard) === ".");
  return last && open.includes(smallBoardAfter(last)) ? [smallBoardAfter(last)] : open;
}

/** A move may itself close the board that it points at. @param {Marks} position @param {Cell} move */
function openBoardsAfter({ board }, [row, col]) {
  const turn = moverAt(board.join("").replaceAll(".", "").length);
  const next = board.map((line, at) => (at === row ? line.slice(0, col) + turn + line.slice(col + 1) : line));
  return openBoards(next, [row, col]);
}

/** @type {VariantLook} */
export const ultimate = {
  ...plain,
  label: "Ultimate",
  hasFixedSize: true,
  alwaysAims: true,
  name: () => "Ultimate",
  rules: () => [
    "Three in a row win a small board, and three small boards in a row win the game.",
    "The cell that you pick sends your opponent to the small board in the same place.",
    "If that board is won or full, they may play in any open one.",
  ],

  legalIn(position) {
    const open = openBoards(position.board, position.last);
    return freeCells(position).filter((cell) => open.includes(smallBoardOf(cell)));
  },

  overlays(state, aimed) {
    const open = state.legal?.map(smallBoardOf) ?? [];
    const winning = state.line?.map(smallBoardOf) ?? [];
    const targets = aimed ? openBoardsAfter(state, aimed) : [];
    const smallBoards = NAMES.map((_, smallBoard) => {
      const mark = stateOf(state.board, smallBoard);
      const kinds = {
        open: open.includes(smallBoard),
        target: targets.includes(smallBoard),
        winning: winning.includes(smallBoard),
        closed: mark !== ".",
      };
      const kind = Object.entries(kinds).flatMap(([name, applies]) => (applies ? name : []));
      return /** @type {Overlay} */ ({
        kind: ["small-board", ...kind].join(" "),
        corner: cornerOf(smallBoard),
        side: 3,
        mark,
      });
    });
    // The last move says where the next must go, so it stays in sight even if it closed its board.
    return state.last ? [...smallBoards, { kind: "last-move", corner: state.last, side: 1 }] : smallBoards;
  },

  strokeThrough: (line) =>
    line
      .map(smallBoardOf)
      .map(cornerOf)
      .map(([row, col]) => [row + 1, col + 1]),

  effectOf(state, aimed) {
    const targets = openBoardsAfter(state, aimed);
    return targets.length === 1
      ? `sends your opponent to the ${NAMES[targets[0]]} board`
      : "lets your opponent choose any open board";
  },

  whyNot({ board, last }, [row, col]) {
    const open = openBoards(board, last);
    if (open.includes(smallBoardOf([row, col]))) return "That cell is taken.";
    return open.length === 1 ? `Play in the ${NAMES[open[0]]} board.` : "That board is closed. Play in an open one.";
  },
};
