// Positions that the server has not sent as states: a puzzle, a mistake in some feedback, or a step of a stored game.
/** @import {Cell, StateMessage, TermsFields} from "../protocol.js" */
import { withDefaults } from "./presets.js";
import { moverAt } from "./shown_game.js";
import { lookOf } from "./variants/index.js";

/**
 * It is a state as the side to move would be sent it.
 * @param {TermsFields} terms @param {string[]} [board] By default, it is empty. @param {Cell | null} [last]
 * @returns {StateMessage}
 */
export function positionOf(terms, board, last = null) {
  const { rows, cols, k, exact } = withDefaults(terms);
  board ??= Array.from({ length: rows }, () => ".".repeat(cols));
  const ply = board.join("").replaceAll(".", "").length;
  const variant = terms.variant === "plain" ? undefined : terms.variant;
  const legal = variant && lookOf(terms).legalIn({ board, last });
  const turn = moverAt(ply);
  const heading = { game: 0, rows, cols, k, exact, variant, players: { O: "O", X: "X" }, ply, result: null };
  return { type: "state", ...heading, board, legal, last, turn, you: turn, your_turn: true };
}

/** The position after a move by the side to move. @param {StateMessage} position @param {Cell} cell */
export function positionAfter(position, [row, col]) {
  const mark = moverAt(position.ply);
  const board = position.board.map((line, at) => (at === row ? line.slice(0, col) + mark + line.slice(col + 1) : line));
  return positionOf(position, board, [row, col]);
}

/** @param {Cell} cell */
export const cellText = ([row, col]) => `row ${row}, column ${col}`;
