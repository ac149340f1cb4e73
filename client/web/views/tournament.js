// A tournament in tables.
/** @import {Standing, StandingsMessage, TournamentHeading} from "../protocol.js" */
import { route } from "../app/address.js";
import { clockText, rankText } from "../app/phrases.js";
import { elapsedSince } from "../app/server.js";
import { table, tableRow, wrapping } from "./tables.js";
import { builtInBadge, card, link } from "./widgets.js";

/** @param {StandingsMessage} standings @param {number} receivedAt */
export function tournamentTitle({ tournament, status, round, rounds, ends_in_ms = 0 }, receivedAt) {
  if (status === "open") return `${tournament}: open for entries`;
  if (status === "finished") return `${tournament}: final standings`;
  const paused = status === "paused" ? ", paused" : "";
  if (rounds) return `${tournament}: round ${round} of ${rounds}${paused}`;
  return `${tournament}: ${clockText(ends_in_ms - (paused ? 0 : elapsedSince(receivedAt)))} left${paused}`;
}

/** @param {TournamentHeading[]} tournaments @param {"teacher" | "projector"} page Where each leads. */
export function tournamentsCard(tournaments, page) {
  const rows = tournaments.map(({ tournament, status }) =>
    tableRow(tournament, link(wrapping(tournament), route(page, tournament)), status),
  );
  return card("Tournaments", table("List of tournaments", ["Name", "Status"], rows, "There are none yet."));
}

/** @param {Standing[]} standings */
export function standingsTable(standings) {
  const rows = standings.map(({ name, built_in, points, wins, ties, losses, ...place }) =>
    tableRow(name, rankText(place), wrapping(name, builtInBadge(built_in)), points, wins, ties, losses),
  );
  return table("Standings", ["Rank", "Name", "Points", "Won", "Tied", "Lost"], rows);
}
