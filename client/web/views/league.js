// An assignment's league.
/** @import {LeagueMessage} from "../protocol.js" */
import { scoreText } from "../app/assignment_phrases.js";
import { counted } from "../app/phrases.js";
import { h } from "./dom.js";
import { table, wrapping } from "./tables.js";
import { builtInBadge } from "./widgets.js";

export const EMPTY_LEAGUE = "The league begins when someone hands in a bot that can play.";

/** @param {LeagueMessage} league */
export const progressText = ({ pairings, pairings_left }) =>
  pairings_left > 0
    ? `${counted(pairings_left, "pairing")} of ${pairings} still to play`
    : "Every pairing has been played";

/** @param {LeagueMessage} league @param {boolean} isBrief Whether there is room only for the scores. */
export function leagueTable({ standings }, isBrief) {
  const rows = standings.map(({ rank, name, built_in, score, wins, ties, losses, you }) => {
    const played = wins + ties + losses > 0;
    const cells = [rank ?? "", wrapping(name, builtInBadge(built_in)), played ? scoreText(score) : "–"];
    const look = { key: `${built_in} ${name}`, class: you ? "own" : built_in && "landmark" };
    return h(
      "tr",
      look,
      [...cells, ...(isBrief ? [] : [wins, ties, losses])].map((cell) => h("td", {}, cell)),
    );
  });
  return table(
    "League table",
    ["Rank", "Name", "Score", ...(isBrief ? [] : ["Won", "Tied", "Lost"])],
    rows,
    EMPTY_LEAGUE,
  );
}
