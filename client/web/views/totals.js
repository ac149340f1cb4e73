// What a player's games add up to: in all, against each opponent, and against the computer's levels.
/** @import {TotalsMessage} from "../protocol.js" */
import { route } from "../app/address.js";
import { levelText } from "../app/levels.js";
import { dateText, gameName } from "../app/phrases.js";
import { div, h, span } from "./dom.js";
import { table, tableRow, wrapping } from "./tables.js";
import { builtInBadge, card, link, soft } from "./widgets.js";

/** @param {TotalsMessage} totals */
export function totalsView({ wins, ties, losses }) {
  const counts = Object.entries({ Played: wins + ties + losses, Won: wins, Tied: ties, Lost: losses });
  return h(
    "dl",
    { class: "totals" },
    counts.map(([label, count]) => div("card", h("dt", {}, label), h("dd", {}, count))),
  );
}

/** Two opponents who had one name are told apart by when they last played. @param {TotalsMessage} totals */
export function opponentsCard({ opponents }) {
  const rows = opponents.map(({ name, built_in, wins, ties, losses, last_played_at }, index) => {
    const when = span("soft facts", dateText(last_played_at));
    return tableRow(index, wrapping(name, builtInBadge(built_in), when), wins, ties, losses);
  });
  return (
    rows.length > 0 && card("Opponents", table("Record against each opponent", ["Name", "Won", "Tied", "Lost"], rows))
  );
}

/** @param {TotalsMessage} totals @param {boolean} isOwn */
export function levelsCard({ levels_beaten }, isOwn) {
  const rows = levels_beaten.map((beaten, index) =>
    tableRow(index, wrapping(gameName(beaten)), levelText(beaten.level)),
  );
  const none = soft(
    "None yet. ",
    isOwn && [link("Play the computer", route()), ", and the highest level that you beat in each game is kept here."],
  );
  return card(
    "Levels beaten",
    rows.length ? table("Highest level beaten in each game", ["Game", "Highest level"], rows) : none,
  );
}
