// The form fields for a game's terms, and the request fields that they mean.
/** @import {Level, TermsFields} from "../protocol.js" */
/** @import {Attributes} from "./dom.js" */
import { checkbox, input, row, select } from "./widgets.js";

/** @type {Level[]} */
export const LEVELS = ["random", "easy", "medium", "hard"];

/** @param {string | undefined} text */
export const levelOf = (text) => LEVELS.find((level) => level === text);

/** Nothing for a field that was left empty. @param {string | undefined} text */
export const numberOf = (text) => (text ? Number(text) : undefined);

/** @param {string} noClock What to call the default clock. @param {number} games */
export function termsFields(noClock, games) {
  const number = (/** @type {string} */ label, /** @type {string} */ name, /** @type {Attributes} */ more) =>
    input(label, { name, type: "number", min: 3, max: 32, ...more });
  const clocks = [
    ["", noClock],
    ["1000", "1 s a move"],
    ["10000", "10 s a move"],
    ["60000", "1 min a move"],
    ["1+0", "1 min each"],
    ["3+2", "3 min + 2 s"],
    ["10+5", "10 min + 5 s"],
  ];
  const openings = [["", "An empty board"], ...[2, 4, 6, 10].map((plies) => [`${plies}`, `${plies} random moves`])];
  return [
    row(number("Rows", "rows", { placeholder: 3 }), number("Columns", "cols", { placeholder: "same" })),
    row(
      number("In a row to win", "k", { placeholder: "up to 5" }),
      number("Games", "games", { min: 1, max: 1000, placeholder: games }),
    ),
    row(select("Clock", { name: "clock" }, clocks), select("Start from", { name: "openings" }, openings)),
    checkbox("A longer run does not win", { name: "exact" }),
  ];
}

/** Only what was filled in, so that a room's own terms can stand. @param {Record<string, string>} values @returns {TermsFields} */
export function termsOf({ rows, cols, k, games, openings, clock, exact }) {
  const [first, increment] = clock.split("+").map(Number);
  const control =
    increment === undefined ? { move_ms: first } : { initial_ms: first * 60_000, increment_ms: increment * 1000 };
  return {
    rows: numberOf(rows),
    cols: numberOf(cols || rows),
    k: numberOf(k),
    games: numberOf(games),
    openings: numberOf(openings),
    clock: clock ? control : undefined,
    exact: exact ? true : undefined,
  };
}
