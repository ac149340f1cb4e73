// The form fields for a game's terms, and the request fields that they mean.
import { checkbox, h, input, select } from "./dom.js";

export const LEVELS = ["random", "easy", "medium", "hard"];

/** @param {string} noClock What to call the default clock. @param {number} games */
export function termsFields(noClock, games) {
  const number = (/** @type {string} */ label, /** @type {string} */ name, /** @type {object} */ more) =>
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
  return [
    h(
      "div",
      { class: "row" },
      number("Rows", "rows", { placeholder: 3 }),
      number("Columns", "cols", { placeholder: "same" }),
    ),
    h(
      "div",
      { class: "row" },
      number("In a row to win", "k", { placeholder: "up to 5" }),
      number("Games", "games", { min: 1, max: 1000, placeholder: games }),
    ),
    select("Clock", "clock", clocks),
    checkbox("A longer run does not win", "exact"),
  ];
}

/** Only what was filled in, so that a room's own terms can stand. @param {Record<string, any>} values */
export function termsOf({ rows, cols, k, games, clock, exact }) {
  const [first, increment] = clock.split("+").map(Number);
  const control =
    increment === undefined ? { move_ms: first } : { initial_ms: first * 60_000, increment_ms: increment * 1000 };
  const number = (/** @type {string} */ text) => (text ? Number(text) : null);
  return {
    rows: number(rows),
    cols: number(cols || rows),
    k: number(k),
    games: number(games),
    clock: clock ? control : null,
    exact: exact ? true : null,
  };
}
