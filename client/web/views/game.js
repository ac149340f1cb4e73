// Games on show: one with its players, clocks and board, or many in a table.
/** @import {Mark, Summary} from "../protocol.js" */
/** @import {ShownGame} from "../app/shown_game.js" */
/** @import {Child} from "./dom.js" */
import { route } from "../app/address.js";
import { clockText, rulesText, statusText } from "../app/phrases.js";
import { elapsedSince } from "../app/state.js";
import { boardPicture } from "./board.js";
import { h } from "./dom.js";
import { builtInBadge, link, table, tableRow, wrapping } from "./widgets.js";

/** @param {ShownGame} game @param {Mark} mark */
function playerView({ state, away, clockStopped, timedAt }, mark) {
  const { players, built_in, turn, you, your_turn, time_ms, pace_ms = 0, series } = state;
  const waited = time_ms && mark === turn && !clockStopped ? elapsedSince(timedAt) : 0;
  // Another player may have moved already, and be waiting for the pace.
  const thinking = your_turn ? waited : Math.max(0, waited - pace_ms);
  return h(
    "div",
    { class: mark === turn ? "player turn" : "player" },
    h("span", { class: "mark", "data-mark": mark, role: "img", "aria-label": mark }),
    h("span", { class: "name", title: players[mark] }, players[mark]),
    builtInBadge(built_in?.[mark]),
    (mark === you || away.has(mark)) && h("span", { class: "soft" }, mark === you ? "you" : "away"),
    series && h("b", { title: "Score" }, series.score[mark]),
    time_ms && h("span", { class: "clock" }, clockText(time_ms[mark] - thinking)),
  );
}

/** @param {ShownGame} game @param {Child} [board] */
export const gameView = (game, board = boardPicture(game.state)) =>
  h(
    "div",
    { class: "game" },
    h("div", { class: "players" }, playerView(game, "O"), playerView(game, "X")),
    board,
    h("p", { class: "status" }, statusText(game.state)),
  );

/** @param {string} label @param {Summary[]} games */
export function gamesTable(label, games) {
  const title = (/** @type {Summary} */ { players, built_in }) =>
    wrapping(players.O, builtInBadge(built_in?.O), ` v ${players.X}`, builtInBadge(built_in?.X));
  const rows = games.map((game) =>
    tableRow(
      game.game,
      link(title(game), route("game", game.game, game.room)),
      wrapping(statusText(game)),
      rulesText(game),
    ),
  );
  return table(label, ["Game", "State", "Board"], rows);
}
