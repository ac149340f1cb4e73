// Every variant that the browser can draw.
/** @import {Cell, StateMessage, Variant} from "../../protocol.js" */
/** @import {VariantLook} from "./plain.js" */
import { variantNamed } from "../presets.js";
import { gravity } from "./gravity.js";
import { freeCells, plain } from "./plain.js";
import { ultimate } from "./ultimate.js";

/** @type {Record<Variant, VariantLook>} */
export const VARIANTS = { plain, gravity, ultimate };

/** @param {{variant?: string}} game */
export const lookOf = ({ variant }) => VARIANTS[variantNamed(variant) ?? "plain"];

/** The server lists them in a variant. @param {Pick<StateMessage, "board" | "last" | "legal">} state */
export const legalMoves = (state) => state.legal ?? freeCells(state);

/** @param {Pick<StateMessage, "board" | "legal">} state @param {Cell} cell */
export const isLegal = ({ board, legal }, [row, col]) =>
  legal ? legal.some((move) => move[0] === row && move[1] === col) : board[row]?.[col] === ".";

/**
 * Where the stroke through a winning line starts and ends, in cells from the board's top left corner.
 * @param {{variant?: string, line?: Cell[]}} game
 */
export function strokeOf({ variant, line }) {
  if (!line?.length) return undefined;
  const cells = [...lookOf({ variant }).strokeThrough(line)].sort((a, b) => a[0] - b[0] || a[1] - b[1]);
  const [from, to] = [cells[0], cells[cells.length - 1]];
  const beyond = [0, 1].map((axis) => 0.3 * Math.sign(to[axis] - from[axis]));
  return {
    x1: from[1] + 0.5 - beyond[1],
    y1: from[0] + 0.5 - beyond[0],
    x2: to[1] + 0.5 + beyond[1],
    y2: to[0] + 0.5 + beyond[0],
  };
}
