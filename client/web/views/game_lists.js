// Many games at once: in a list, or as live boards.
/** @import {Mark, StateMessage, Summary} from "../protocol.js" */
import { route } from "../app/address.js";
import { correctionText, dateText, gameName, statusText, summaryText } from "../app/phrases.js";
import { div, h, listItem, span } from "./dom.js";
import { thumbnail } from "./thumbnail.js";
import { builtInBadge, link, soft } from "./widgets.js";

/** @param {Summary} game @param {string} player */
function outcomeBadge({ players, result, corrected_to }, player) {
  const counted = corrected_to ?? result;
  // A tournament may have known the player by another name.
  if (!counted || counted === "aborted" || (players.O === player) === (players.X === player)) return undefined;
  const outcome = counted === "tie" ? "Tied" : players[counted] === player ? "Won" : "Lost";
  return span(`outcome ${outcome.toLowerCase()}`, outcome);
}

/** @param {string} label @param {Summary[]} games @param {string} ifEmpty @param {string} [player] Whose games they are. */
export function gamesList(label, games, ifEmpty, player) {
  const item = (/** @type {Summary} */ game) => {
    const { players, built_in, board, variant } = game;
    const title = [players.O, builtInBadge(built_in?.O), ` v ${players.X}`, builtInBadge(built_in?.X)];
    const text = div(
      {},
      link(title, route("game", game.game, game.room)),
      span("soft facts", summaryText(game)),
      game.corrected_to && span("facts corrected", correctionText(game)),
      span("soft facts", dateText(game.started_at)),
    );
    return listItem(game.game, board && thumbnail({ board, variant }), text, player && outcomeBadge(game, player));
  };
  return games.length ? h("ul", { class: "games", "aria-label": label }, games.map(item)) : soft(ifEmpty);
}

/** @param {string} label @param {StateMessage[]} states */
export function liveBoards(label, states) {
  /** @param {StateMessage} state */
  function tile(state) {
    const { game, room, players, turn, result } = state;
    const player = (/** @type {Mark} */ mark) =>
      span(
        mark === (result ?? turn) ? "who leads" : "who",
        h("span", { class: "mark", "data-mark": mark }),
        span("name", players[mark]),
      );
    const about = span("soft about", result ? statusText({ ...state, you: null }) : gameName(state));
    const parts = [thumbnail(state), player("O"), span("unseen", " v "), player("X"), about];
    return listItem(game, link(parts, route("game", game, room)));
  }
  return h("ul", { class: "live", "aria-label": label }, states.map(tile));
}
