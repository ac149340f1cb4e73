// One game on show: its players and their clocks, its board, and how it stands.
/** @import {Mark, StateMessage} from "../protocol.js" */
/** @import {ShownGame} from "../app/shown_game.js" */
/** @import {Child} from "./dom.js" */
import { clockText, matchText, pauseText, pointsText, statusParts, statusText } from "../app/phrases.js";
import { elapsedSince } from "../app/server.js";
import { lowTimeMs, otherMark } from "../app/shown_game.js";
import { lookOf } from "../app/variants/index.js";
import { boardPicture } from "./board.js";
import { bold, div, h, paragraph, span } from "./dom.js";
import { builtInBadge, details, warning } from "./widgets.js";

/** @param {Mark} mark */
export const markView = (mark) => h("span", { class: "mark", "data-mark": mark, role: "img", "aria-label": mark });

/** @param {{since: number, graceMs?: number}} absence */
const awayText = ({ since, graceMs }) =>
  graceMs === undefined ? "away" : `away, ${clockText(graceMs - elapsedSince(since))} to come back`;

/** @param {ShownGame} game @param {Mark} mark */
function clockView({ state, clockStopped, timedAt }, mark) {
  const { turn, your_turn, time_ms, pace_ms = 0 } = state;
  if (!time_ms) return undefined;
  const waited = mark === turn && !clockStopped && !state.paused ? elapsedSince(timedAt) : 0;
  // Another player may have moved already, and be waiting for the pace.
  const left = time_ms[mark] - (your_turn ? waited : Math.max(0, waited - pace_ms));
  const isLow = left < lowTimeMs(state);
  return h("span", { class: isLow ? "clock low" : "clock", title: isLow && "Time is short" }, clockText(left));
}

/** @param {ShownGame} game @param {Mark} mark */
function playerView(game, mark) {
  const { players, built_in, turn, you } = game.state;
  const absence = game.away.get(mark);
  const about = [builtInBadge(built_in?.[mark]), mark === you ? "you" : absence && awayText(absence)];
  return div(
    mark === turn ? "player turn" : "player",
    markView(mark),
    h("span", { class: "name", title: players[mark] }, players[mark]),
    span(absence ? "about soft away" : "about soft", about),
    clockView(game, mark),
  );
}

/** @param {string} label @param {[string, number]} left A name and its points. @param {[string, number]} right */
export const scoreView = (label, left, right) =>
  h(
    "p",
    { class: "score", title: label },
    span("unseen", `${label}: `),
    span("name", left[0]),
    " ",
    bold(`${pointsText(left[1])} – ${pointsText(right[1])}`),
    " ",
    span("name", right[0]),
  );

/** @param {StateMessage} state */
function matchScore({ series, players, you }) {
  const first = you ?? "O";
  const second = otherMark(first);
  return (
    series &&
    scoreView(
      "This match",
      [you ? "You" : players[first], series.score[first]],
      [players[second], series.score[second]],
    )
  );
}

/** @param {StateMessage} state */
function statusView(state) {
  const match = matchText(state);
  const [headline, more] = match ? [match, statusText(state)] : statusParts(state);
  const look = { key: state.result ? "result" : "turn", class: state.result ? "status" : "status running" };
  return h("p", look, headline, more && [" ", h("small", {}, more)]);
}

/**
 * The panel has how the game stands, the score, and `next`, which is what the user can do about it. It is under the
 * board on a phone, and beside it on a wide screen. It stays in view if it `asks` for an answer. If it
 * `needsRoom` for a question at the end, the board is smaller from the start.
 * @param {ShownGame} game
 * @param {{board?: Child, status?: string, score?: Child, next?: Child, asks?: boolean, needsRoom?: boolean, side?: Child}} [parts]
 */
export function gameView(game, { board = boardPicture(game.state), status, score, next, asks, needsRoom, side } = {}) {
  const { state } = game;
  const rules = state.variant && details("How to play", {}, paragraph(lookOf(state).rules(state).join(" ")));
  const outcome = !status && state.result && (state.result === state.you ? "over won" : "over");
  const headline = status ? h("p", { class: "status running" }, status) : statusView(state);
  return div(
    needsRoom ? "game crowded" : "game",
    div(state.time_ms ? "players timed" : "players", playerView(game, "O"), playerView(game, "X")),
    board,
    div(`panel ${outcome || (asks ? "asks" : "")}`, div("standing", headline, matchScore(state) || score), next),
    div("side stack", state.paused && warning(pauseText(true)), side, rules),
  );
}
