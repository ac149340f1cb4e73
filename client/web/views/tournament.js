// A tournament as every page shows it: its title, its line in a list, and its standings.
/** @import {Standing, StandingsMessage, TournamentHeading} from "../protocol.js" */
/** @import {Child} from "./dom.js" */
import { route } from "../app/address.js";
import { clockText, dateText, pointsText, rankText } from "../app/phrases.js";
import { canRunAgain, runAgain } from "../app/run_again.js";
import { elapsedSince } from "../app/server.js";
import { FORMAT_NAMES, outcomeOf, tieBreakRule, tieBreakText } from "../app/tournament_phrases.js";
import { bold, div, h, listItem, paragraph, span } from "./dom.js";
import { table, tableRow } from "./tables.js";
import { builtInBadge, buttonFor, card, details, link, soft } from "./widgets.js";

const FINISHED_IN_SIGHT = 5;

/** @param {StandingsMessage} standings @param {number} receivedAt */
export function tournamentTitle({ tournament, status, round, rounds, ends_in_ms = 0 }, receivedAt) {
  if (status === "open") return `${tournament}: open for entries`;
  if (status === "finished") return `${tournament}: final standings`;
  const paused = status === "paused" ? ", paused" : "";
  if (rounds) return `${tournament}: round ${round} of ${rounds}${paused}`;
  return `${tournament}: ${clockText(ends_in_ms - (paused ? 0 : elapsedSince(receivedAt)))} left${paused}`;
}

/** @param {TournamentHeading} heading @param {"teacher" | "projector"} page */
function tournamentItem(heading, page) {
  const { tournament, created_at, class: className, class_deleted, format, status } = heading;
  const audience = className ? `Class ${className}` : class_deleted && "A deleted class";
  const facts = [created_at && dateText(created_at), audience, FORMAT_NAMES[format]].filter(Boolean);
  return listItem(
    tournament,
    div(
      {},
      link(tournament, route(page, tournament)),
      h("p", { class: status !== "finished" && "unfinished" }, outcomeOf(heading)),
      soft(facts.map((fact, index) => [index > 0 && " · ", span("fact", fact)])),
    ),
    page === "teacher" && canRunAgain(heading) && buttonFor("Run again", tournament, () => runAgain(heading)),
  );
}

/**
 * The unfinished ones come first. Dates and winners are shown if the list was asked for with `details`.
 * @param {TournamentHeading[]} tournaments @param {"teacher" | "projector"} page Where each leads.
 */
export function tournamentsCard(tournaments, page) {
  const unfinished = tournaments.filter(({ status }) => status !== "finished");
  const finished = tournaments.filter(({ status }) => status === "finished");
  const older = finished.splice(FINISHED_IN_SIGHT);
  const list = (/** @type {TournamentHeading[]} */ some, /** @type {string} */ label) =>
    h(
      "ul",
      { class: "tournament-list small", "aria-label": label },
      some.map((each) => tournamentItem(each, page)),
    );
  return card(
    "Tournaments",
    tournaments.length > 0 ? list([...unfinished, ...finished], "List of tournaments") : soft("There are none yet."),
    older.length > 0 && details(`Earlier tournaments (${older.length})`, {}, list(older, "Earlier tournaments")),
  );
}

/** A heading that is abbreviated where the table is narrow. @param {string} word @param {string} abbreviation */
const heading = (word, abbreviation) => [
  span("word", word),
  h("span", { class: "abbreviation", "aria-hidden": "true" }, abbreviation),
];

/**
 * @param {Standing[]} standings
 * @param {{note: (line: Standing) => Child, buttons?: (line: Standing) => Child}} [more] What the teacher's page adds to a row.
 */
export function standingsTable(standings, more) {
  const hasResults = standings.some(({ points, losses }) => points + losses > 0);
  const row = (/** @type {Standing} */ line) => {
    const { name, built_in, points, wins, ties, losses, tiebreak } = line;
    const decided = tiebreak ?? tieBreakText(line);
    const player = [
      paragraph(name, builtInBadge(built_in), more?.note(line)),
      decided && h("p", { class: "soft decided" }, decided),
    ];
    const buttons = more?.buttons ? [div("buttons", more.buttons(line))] : [];
    return tableRow(
      name,
      hasResults ? rankText(line) : "–",
      player,
      bold(pointsText(points)),
      wins,
      ties,
      losses,
      ...buttons,
    );
  };
  const numbers = [heading("Points", "Pts"), heading("Won", "W"), heading("Tied", "T"), heading("Lost", "L")];
  const headings = [heading("Rank", "#"), "Name", ...numbers, ...(more?.buttons ? [span("unseen", "Manage")] : [])];
  const rule = tieBreakRule(standings, false);
  return div(
    more?.buttons ? "standings with-buttons" : "standings",
    table("Standings", headings, standings.map(row)),
    rule && h("p", { class: "soft rule" }, rule),
  );
}
