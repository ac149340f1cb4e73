// Games and tournaments in words, for the screen and for screen readers.
/** @import {Reason, StateMessage, Summary, TermsFields} from "../protocol.js" */
import { boardOf, PRESETS, sameTerms, termsOf, withDefaults } from "./presets.js";
import { moverAt, otherMark } from "./shown_game.js";
import { lookOf } from "./variants/index.js";

/** @type {Partial<Record<Reason, string>>} */
export const WAYS_TO_LOSE = {
  resign: "resigned",
  time: "ran out of time",
  abandoned: "left the game",
  crash: "crashed",
  flood: "flooded its output",
  illegal: "made an illegal move",
};

/** Joins the facts that are present into one line. @param {(string | false | null | undefined)[]} facts */
const factsText = (facts) => facts.filter((fact) => fact).join(" · ");

/** Writes 2.5 as "2½". @param {number} points */
export const pointsText = (points) => (points % 1 ? `${Math.floor(points) || ""}½` : String(points));

/** @param {number} count @param {string} thing */
export const counted = (count, thing) => `${count} ${thing}${count === 1 ? "" : "s"}`;

/** @param {number} ms */
export function clockText(ms) {
  const seconds = Math.max(0, Math.ceil(ms / 1000));
  return `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
}

/** A KB is 1024 bytes here, as Windows shows it. @param {number} bytes */
export function sizeText(bytes) {
  if (bytes < 1024) return counted(bytes, "byte");
  const kilobytes = Math.round(bytes / 1024);
  return kilobytes < 1000 ? `${kilobytes} KB` : `${(bytes / 1024 ** 2).toFixed(1)} MB`;
}

/** @param {Pick<Summary, "rows" | "cols" | "k" | "exact" | "variant" | "openings" | "chosen_opening">} rules */
export function rulesText(rules) {
  const { openings, chosen_opening } = rules;
  const start =
    openings && (chosen_opening ? `played on from move ${openings}` : `from ${counted(openings, "random move")}`);
  return lookOf(rules).name(rules) + (start ? `, ${start}` : "");
}

/** A board's name on the first page, if it has one. @param {Pick<Summary, "rows" | "cols" | "k" | "exact" | "variant">} rules */
export const gameName = (rules) =>
  PRESETS.find(({ values }) => sameTerms(termsOf(values), boardOf(rules)))?.name ?? lookOf(rules).name(rules);

/** @param {number} ms */
const timeText = (ms) => (ms > 0 && ms % 60_000 === 0 ? `${ms / 60_000} min` : `${ms / 1000} s`);

/** @param {TermsFields & {private?: boolean, chosen_opening?: boolean}} terms */
export function termsText(terms) {
  const { move_ms, initial_ms, increment_ms, games, isPrivate, ...rules } = withDefaults(terms);
  const increment = increment_ms ? `+ ${timeText(increment_ms)}` : "each";
  const clock = move_ms ? `${timeText(move_ms)} a move` : `${timeText(initial_ms)} ${increment}`;
  const board = rulesText({ ...rules, chosen_opening: terms.chosen_opening });
  const parts = [board, terms.clock && clock, games > 1 && `${games} games`, isPrivate && "private"];
  return parts.filter((part) => part).join(", ");
}

/** Names a game's terms, its tournament and its place in a series. @param {StateMessage} game @param {string} [more] */
export function aboutGameText(game, more) {
  const { tournament, series } = game;
  return factsText([termsText(game), tournament, series && `game ${series.number} of ${series.of}`, more]);
}

/** Gives the time of day, after the date or "Today". @param {number} unixMs */
export function dateText(unixMs) {
  const date = new Date(unixMs);
  const time = date.toLocaleTimeString([], { hour: "2-digit", minute: "2-digit" });
  if (date.toDateString() === new Date().toDateString()) return `Today, ${time}`;
  return `${date.toLocaleDateString([], { dateStyle: "medium" })}, ${time}`;
}

/** @param {StateMessage} state */
function lastMoveText({ last, ply, openings = 0, board }) {
  if (!last) return "";
  if (ply > openings) return `${moverAt(ply - 1)} played row ${last[0]}, column ${last[1]}. `;
  const marks = board.flatMap((line, row) =>
    [...line].flatMap((mark, col) => (mark === "." ? [] : `${mark} in row ${row}, column ${col}`)),
  );
  return `The game starts with ${marks.join("; ")}. `;
}

/** @typedef {Pick<Summary, "result" | "reason" | "players"> & Partial<StateMessage>} Standing */

/** How one game stands or ended, and then why, if the board does not show that. @param {Standing} game @returns {[string, string?]} */
export function statusParts({ result, reason, players, turn, you, your_turn, series }) {
  if (!result) return [your_turn ? "Your turn" : turn ? `${players[turn]} to move` : "Playing"];
  const decided = reason === "cancelled" && "The organiser decided the result.";
  if (result === "tie" && decided) return ["It's a tie.", decided];
  if (result === "tie") return [reason === "agreed" ? "A draw was agreed" : "It's a tie"];
  if (result === "aborted")
    return [reason === "cancelled" ? "The game was called off" : "A player left, so the game does not count"];
  const loser = otherMark(result);
  const cause = reason && WAYS_TO_LOSE[reason];
  const what = series ? ` game ${series.number}.` : "!";
  const victory = result === you ? `You win${what}` : `${players[result]} wins${what}`;
  if (decided) return [victory, decided];
  return cause ? [victory, `${loser === you ? "You" : players[loser]} ${cause}.`] : [victory];
}

/** @param {Standing} game */
export const statusText = (game) => statusParts(game).join(" ");

/** @param {Pick<Summary, "corrected_to" | "players">} game */
export function correctionText({ corrected_to: result, players }) {
  if (!result) return "";
  const outcome =
    result === "tie" ? "a tie" : result === "aborted" ? "a loss for both" : `a win for ${players[result]}`;
  return `Corrected: it counts as ${outcome}.`;
}

/** Sums up a game for a list. @param {Summary} game */
export const summaryText = (game) =>
  factsText([game.result && statusText(game), rulesText(game), game.tournament, game.private && "private"]);

/** @param {{wins: number, ties: number, losses: number}} record */
export const recordText = ({ wins, ties, losses }) => `${wins} won, ${ties} tied, ${losses} lost`;

/** Who won a series, once its last game is over. @param {StateMessage} state */
export function matchText({ series, result, players, you }) {
  if (!series || !result || result === "aborted" || series.number < series.of) return "";
  const { O, X } = series.score;
  const score = `${pointsText(Math.max(O, X))}–${pointsText(Math.min(O, X))}`;
  if (O === X) return `The match is level, ${score}.`;
  const winner = O > X ? "O" : "X";
  return `${winner === you ? "You win" : `${players[winner]} wins`} the match, ${score}.`;
}

/** @param {boolean} paused */
export const pauseText = (paused) =>
  paused ? "The tournament is paused, and the clocks stand still." : "The clocks are running again.";

/** @param {StateMessage} state @param {boolean} isNew Whether it is the first that is shown of its game. */
export function moveText(state, isNew) {
  const opening = isNew ? `${state.players.O} is O and ${state.players.X} is X. ` : "";
  return `${opening}${lastMoveText(state)}${statusText(state)} ${matchText(state)}`.trim();
}

/** @param {{rank: number, unplaced?: boolean}} line */
export const rankText = ({ rank, unplaced }) => (unplaced ? "–" : String(rank));

/** A member's name as the class's list has it. @param {{name: string, listed_name?: string}} member */
export const listedName = ({ name, listed_name }) => listed_name ?? name;
