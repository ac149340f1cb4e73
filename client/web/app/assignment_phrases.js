// Assignments and marks in words.
/** @import {GradeStatus} from "../protocol.js" */
import { dateText, termsText } from "./phrases.js";

/** @typedef {Pick<import("../protocol.js").AssignmentLine, "task" | "terms" | "due" | "closed">} Facts */

/** @type {Record<GradeStatus, string>} */
export const STATUS_WORDS = {
  ok: "Marked",
  no_program: "No program in it",
  build_failed: "Does not compile",
  failed: "Cannot finish a game",
  not_graded: "Waiting",
  missing: "Not handed in",
  waiting: "Waiting",
};

/** @param {Facts} assignment */
export const gameText = ({ task, terms }) =>
  task === "game" ? "The console game" : termsText({ ...terms, games: undefined, openings: undefined });

/** @param {Facts} assignment */
export function dueText({ due, closed }) {
  if (closed) return "Closed";
  if (due === null) return "No due date";
  return `${due < Date.now() ? "Was due" : "Due"}: ${dateText(due)}`;
}

/** A share of the games, as a percentage. @param {number} score */
export const scoreText = (score) => `${(100 * score).toFixed(1)}%`;
