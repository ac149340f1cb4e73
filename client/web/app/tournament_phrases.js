// Tournaments, their standings and their results in words.
/** @import {Format, ResultLine, Standing, TieBreak, TournamentHeading} from "../protocol.js" */
import { counted, WAYS_TO_LOSE } from "./phrases.js";

/** @type {Record<Format, string>} */
export const FORMAT_NAMES = { swiss: "Swiss", round_robin: "Round robin", knockout: "Knockout", arena: "Arena" };

/** @param {TournamentHeading} tournament */
export function stageText({ status, round, rounds }) {
  if (status === "open") return "Not started";
  if (status === "finished") return "Over";
  if (status === "paused") return rounds ? `Paused in round ${round} of ${rounds}` : "Paused";
  return rounds ? `Playing round ${round} of ${rounds}` : "Being played";
}

/** Says who won if the server has told that, and otherwise how far the tournament is. @param {TournamentHeading} tournament */
export function outcomeOf(tournament) {
  const { winners, winner_count: count = 0 } = tournament;
  if (!winners) return stageText(tournament);
  if (count === 0) return "Ended without a winner";
  const names = count > winners.length ? [...winners, counted(count - winners.length, "other")] : winners;
  return `${count === 1 ? "Won" : "Shared"} by ${new Intl.ListFormat("en-GB").format(names)}`;
}

/** Writes 4.25 as "4¼". @param {number} value */
const quartersText = (value) => `${Math.floor(value) || ""}${["", "¼", "½", "¾"][Math.round(value * 4) % 4]}` || "0";

/**
 * Every format applies its tie-breaks in this order.
 * @type {{id: TieBreak, name: string, meaning?: string, value: (line: Standing) => number}[]}
 */
const TIE_BREAKS = [
  {
    id: "buchholz",
    name: "opponents' points",
    meaning: "the points of everyone they met, added up",
    value: (line) => line.buchholz,
  },
  {
    id: "sonneborn_berger",
    name: "beaten opponents' points",
    meaning: "an opponent's points for each win, and half of them for each tie",
    value: (line) => line.sonneborn_berger,
  },
  { id: "wins", name: "most wins", value: (line) => line.wins },
  { id: "losses", name: "fewest losses", value: (line) => line.losses },
];

/** The tie-breaks that decided a rank of any of these rows. @param {Standing[]} rows */
const tieBreaksIn = (rows) => TIE_BREAKS.filter(({ id }) => rows.some((line) => line.ranked_by?.includes(id)));

/** What ranked one row among those on the same points, such as "opponents' points 7½". @param {Standing} line */
export const tieBreakText = (line) =>
  tieBreaksIn([line])
    .map(({ id, name, value }) => {
      if (id === "wins") return counted(line.wins, "win");
      if (id === "losses") return `${line.losses} ${line.losses === 1 ? "loss" : "losses"}`;
      return `${name} ${quartersText(value(line))}`;
    })
    .join(", ");

/**
 * Returns a function that gives a row's tie-breaks as bare numbers. They are in the order in which `tieBreakRule` names
 * them, and stop at the last one that decided the row's rank.
 * @param {Standing[]} rows
 */
export function tieBreakNumbers(rows) {
  const used = tieBreaksIn(rows);
  return (/** @type {Standing} */ line) =>
    used
      .slice(0, used.findLastIndex(({ id }) => line.ranked_by?.includes(id)) + 1)
      .map(({ value }) => quartersText(value(line)))
      .join(" · ");
}

/** Explains the ranks that points alone do not. It is empty if there are none. @param {Standing[]} rows @param {boolean} isBrief */
export function tieBreakRule(rows, isBrief) {
  if (rows.some((line) => line.rounds_won))
    return "Players are ranked by the rounds that they won, and then by points.";
  const names = tieBreaksIn(rows).map(({ name, meaning }) => (meaning && !isBrief ? `${name} (${meaning})` : name));
  return names.length > 0 ? `Players on the same points are ranked by ${names.join(", then by ")}.` : "";
}

/** Names the tie-break that put the first row above the second, if one did. @param {Standing} first @param {Standing | undefined} second */
export function decidingTieBreak(first, second) {
  if (first.points !== second?.points) return undefined;
  return tieBreaksIn([first]).find(({ value }) => value(first) !== value(second))?.name;
}

/** @param {Pick<ResultLine, "players" | "result">} game */
export function resultText({ players, result }) {
  if (result === "O" || result === "X") return `${players[result]} won`;
  return result === "tie" ? "Tie" : result ? "Both lost" : "Being played";
}

/** A game's result, and anything unusual about it. @param {ResultLine} line */
export function resultWithNote(line) {
  const { players, result, corrected, forfeit, fault } = line;
  if (fault) return `${resultText(line)}, ${players[result === "O" ? "X" : "O"]} ${WAYS_TO_LOSE[fault] ?? "failed"}`;
  return resultText(line) + (corrected ? ", corrected" : forfeit ? " by forfeit" : "");
}
