// The projector's two tables: the standings, and everyone's score against everyone else.
/** @import {Standing, StandingsMessage} from "../protocol.js" */
/** @import {Shorten} from "./projector_parts.js" */
import { pointsText, rankText } from "../app/phrases.js";
import { tieBreakNumbers, tieBreakRule } from "../app/tournament_phrases.js";
import { bold, div, h, span } from "./dom.js";
import { currentPage, evenGroups, nameView } from "./projector_parts.js";
import { table, tableRow } from "./tables.js";
import { soft } from "./widgets.js";

const MOST_IN_ONE_COLUMN = 10;
const MOST_ROWS = 16;

/** The cross table's widths, in em. */
const NAME_WIDTH = 11;
const SCORE_WIDTH = 1.8;
const DIGIT_WIDTH = 0.65;

/** @param {string} number @param {Standing} line @param {Shorten} shorten */
const entrantView = (number, { name, built_in }, shorten) =>
  div("entrant", span("rank", number), nameView(name, shorten, built_in));

/** @param {StandingsMessage} standings @param {Shorten} shorten */
export function standingsScreen({ standings, format }, shorten) {
  const rule = tieBreakRule(standings, true);
  const [lastHeading, lastCell] =
    format === "knockout"
      ? ["Rounds", (/** @type {Standing} */ line) => line.rounds_won]
      : ["Tie-break", tieBreakNumbers(standings)];
  const headings = ["Player", "Pts", "Won", "Tied", "Lost", ...(rule ? [lastHeading] : [])];
  const row = (/** @type {Standing} */ line) => {
    const numbers = [bold(pointsText(line.points)), line.wins, line.ties, line.losses];
    return tableRow(
      line.name,
      entrantView(rankText(line), line, shorten),
      ...numbers,
      ...(rule ? [lastCell(line)] : []),
    );
  };
  const [page = []] = currentPage(evenGroups(standings, 2 * MOST_ROWS), 1);
  const columns = evenGroups(page, page.length > MOST_IN_ONE_COLUMN ? Math.ceil(page.length / 2) : MOST_IN_ONE_COLUMN);
  const tables = columns.map((lines, index) =>
    table(index === 0 ? "Standings" : "Standings, continued", headings, lines.map(row)),
  );
  return div(
    { class: "wall-standings", "--columns": columns.length, "--lines": columns[0]?.length ?? 1 },
    div("sides", tables),
    rule && soft(rule),
  );
}

/** How many opponents fit across the screen. A phone scrolls instead. @param {number} scoreWidth */
function columnsThatFit(scoreWidth) {
  const stage = document.querySelector(".projector .stage");
  if (!stage || matchMedia("(max-width: 50rem)").matches) return Infinity;
  const room = stage.clientWidth / parseFloat(getComputedStyle(stage).fontSize) - NAME_WIDTH;
  return Math.max(1, Math.floor(room / scoreWidth));
}

/** A table that is too large for the screen is shown a block at a time. @param {StandingsMessage} standings @param {Shorten} shorten */
export function crossScreen({ standings }, shorten) {
  const scores = standings.map(({ cross = [] }) => cross.map((points) => (points === null ? "·" : pointsText(points))));
  const longest = Math.max(2, ...scores.flat().map((text) => text.length));
  const scoreWidth = SCORE_WIDTH + DIGIT_WIDTH * (longest - 2);
  const places = standings.map((_, index) => index);
  const across = evenGroups(places, Math.min(places.length, columnsThatFit(scoreWidth)));
  const blocks = evenGroups(places, MOST_ROWS).flatMap((rows) => across.map((columns) => ({ rows, columns })));
  const [{ rows, columns }] = currentPage(blocks, 1);
  const row = (/** @type {number} */ own) =>
    h(
      "tr",
      { key: own },
      h("td", {}, entrantView(String(own + 1), standings[own], shorten)),
      columns.map((other) => (other === own ? h("td", { class: "self" }) : h("td", {}, scores[own][other]))),
    );
  return div(
    { class: "cross-table", "--columns": columns.length, "--score-width": `${scoreWidth}em` },
    table("Cross table", ["Player", ...columns.map((place) => place + 1)], rows.map(row)),
  );
}
