// The games that have names, and terms as a form or an address holds them. common/protocol/presets.cpp has the same list.
/** @import {TermsFields, Variant} from "../protocol.js" */

/** @typedef {Record<string, string>} Values A form's fields. One that is missing or empty has its default. */

/** @type {Record<Variant, {rows: number, cols: number, k: number}>} The server's defaults. A short side lowers `k`. */
const USUAL_BOARDS = {
  plain: { rows: 3, cols: 3, k: 5 },
  gravity: { rows: 6, cols: 7, k: 4 },
  ultimate: { rows: 9, cols: 9, k: 3 },
};

/** Returns nothing for the plain game, whose messages name no variant. @param {string | undefined} text */
export const variantNamed = (text) =>
  /** @type {Variant[]} */ (Object.keys(USUAL_BOARDS)).find((name) => name === text && name !== "plain");

export const TERM_FIELDS = ["rows", "cols", "k", "games", "openings", "clock", "exact", "variant"];

/** @type {{name: string, about: string, values: Values}[]} */
export const PRESETS = [
  { name: "Classic", about: "3×3", values: {} },
  { name: "Four in a row", about: "6×6", values: { rows: "6", k: "4" } },
  { name: "Gomoku", about: "15×15, five", values: { rows: "15" } },
  { name: "Blitz", about: "Gomoku, 3 min", values: { rows: "15", clock: "3+2" } },
  { name: "Connect Four", about: "Marks fall, 6×7", values: { variant: "gravity" } },
  { name: "Ultimate", about: "Nine boards", values: { variant: "ultimate" } },
];

/** @param {Values} values */
export const presetOf = (values) =>
  PRESETS.find((preset) => TERM_FIELDS.every((field) => (preset.values[field] ?? "") === (values[field] ?? "")));

/** Returns nothing for a field that was left empty. @param {string | undefined} text */
export const numberOf = (text) => (text ? Number(text) : undefined);

/** A clock is "MINUTES+SECONDS", or the milliseconds for each move. @param {Values} values @returns {TermsFields} */
export function termsOf({ rows, cols, k, games, openings, clock = "", exact, variant }) {
  const [first, increment] = clock.split("+").map(Number);
  const control =
    increment === undefined
      ? { move_ms: first }
      : { initial_ms: Math.round(first * 60_000), increment_ms: Math.round(increment * 1000) };
  return {
    rows: numberOf(rows || cols),
    cols: numberOf(cols || rows),
    k: numberOf(k),
    games: numberOf(games),
    openings: numberOf(openings),
    clock: clock ? control : undefined,
    exact: exact ? true : undefined,
    variant: variantNamed(variant),
  };
}

/** Fills in the server's defaults. @param {TermsFields & {private?: boolean}} terms */
export function withDefaults(terms) {
  const { exact = false, openings = 0, games = 1, variant = "plain" } = terms;
  const { move_ms = 0, initial_ms = 0, increment_ms = 0 } = terms.clock ?? {};
  const usual = USUAL_BOARDS[variant];
  const { rows = usual.rows, cols = usual.cols } = terms;
  const rules = { rows, cols, k: terms.k ?? Math.min(rows, cols, usual.k), exact, variant };
  return { ...rules, openings, games, move_ms, initial_ms, increment_ms, isPrivate: Boolean(terms.private) };
}

/** @param {TermsFields & {private?: boolean}} one @param {TermsFields & {private?: boolean}} other */
export const sameTerms = (one, other) => JSON.stringify(withDefaults(one)) === JSON.stringify(withDefaults(other));

/** The form's fields that give these terms. @param {TermsFields} terms @returns {Values} */
export function valuesOf(terms) {
  const preset = PRESETS.find(({ values }) => sameTerms(termsOf(values), { ...terms, private: false }));
  return preset?.values ?? valuesFromAddress(termsInAddress(terms));
}

/** The board alone, without the clock or the length of a match. @param {TermsFields} terms */
export const boardOf = ({ rows, cols, k, exact, variant }) => ({ rows, cols, k, exact, variant });

/** Writes terms for a link, such as "rows15_clock3+2" or "gravity1". @param {TermsFields} terms */
export function termsInAddress({ rows, cols, k, games, openings, clock, exact, variant }) {
  const time = clock && (clock.move_ms ?? `${(clock.initial_ms ?? 0) / 60_000}+${(clock.increment_ms ?? 0) / 1000}`);
  const fields = { rows, cols: cols !== rows && cols, k, games: games !== 1 && games, openings, clock: time, exact };
  return Object.entries({ ...fields, ...(variant && { [variant]: true }) })
    .filter(([, value]) => value)
    .map(([name, value]) => name + (value === true ? 1 : value))
    .join("_");
}

/** They always name a board, so that a room with another is refused. @param {string} text @returns {Values} */
function valuesFromAddress(text) {
  const fields = Object.fromEntries([...text.matchAll(/([a-z]+)([\d.+]+)/g)].map(([, name, value]) => [name, value]));
  const variant = Object.keys(USUAL_BOARDS).find((name) => name in fields);
  return variant ? { ...fields, variant } : { rows: "3", ...fields };
}

/** @param {string} text */
export const termsFromAddress = (text) => termsOf(valuesFromAddress(text));
