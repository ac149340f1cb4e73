// The plain game, as the browser names and draws it. Each variant has a file beside this one that changes what it must,
// and one line in index.js.
/** @import {Cell, StateMessage} from "../../protocol.js" */

/** @typedef {Pick<StateMessage, "rows" | "cols" | "k" | "exact">} Size */
/** @typedef {Pick<StateMessage, "board" | "last">} Marks */
/** @typedef {{kind: string, corner: Cell, side: number, mark?: string}} Overlay A square that is drawn over the cells. */

/**
 * @typedef {object} VariantLook
 * @property {string} label
 * @property {boolean} [hasFixedSize]
 * @property {(size: Size) => string} name
 * @property {(size: Size) => string[]} rules Three sentences.
 * @property {(position: Marks) => Cell[]} legalIn For a position that the server has not sent, such as one in a review.
 * @property {(state: StateMessage, pressed: Cell) => Cell} cellMeant
 * @property {boolean} [alwaysAims] Whether a first tap only shows what a move would do, however large the cells are.
 * @property {(position: Marks & Pick<StateMessage, "legal" | "line">, aimed?: Cell) => Overlay[]} overlays
 * @property {(line: Cell[]) => Cell[]} strokeThrough The cells that the stroke through a winning line joins.
 * @property {(move: Cell) => string} shortText A move, as a list of moves has it.
 * @property {(state: StateMessage, aimed: Cell) => string} effectOf What a move would do, if the board alone does not say.
 * @property {(state: StateMessage, cell: Cell) => string} whyNot
 */

/** @param {Size} size */
const countToWin = ({ k, exact }) => `${exact ? "exactly " : ""}${k}`;

/** @param {Marks} position @returns {Cell[]} */
export const freeCells = ({ board }) =>
  board.flatMap((cells, row) =>
    [...cells].flatMap((cell, col) => (cell === "." ? [/** @type {Cell} */ ([row, col])] : [])),
  );

/** @type {VariantLook} */
export const plain = {
  label: "Plain",
  name: (size) => `${size.rows}×${size.cols}, ${countToWin(size)} in a row`,
  rules: (size) => [
    "Take turns to put your mark in a free cell.",
    `The first to have ${countToWin(size)} in a row, across, down or diagonally, wins.`,
    "A full board with no such row is a tie.",
  ],
  legalIn: freeCells,
  cellMeant: (_, pressed) => pressed,
  overlays: () => [],
  strokeThrough: (line) => line,
  shortText: ([row, col]) => `${row},${col}`,
  effectOf: () => "",
  whyNot: () => "That cell is taken.",
};
