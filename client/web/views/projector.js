// The projector's screens, one for each phase of a tournament. What does not fit is shown a page at a time.
/** @import {LadderMessage, LeagueMessage, PairingLine, Standing, StandingsMessage} from "../protocol.js" */
/** @import {ShownGame} from "../app/shown_game.js" */
/** @import {Shorten} from "./projector_parts.js" */
import { scoreText } from "../app/assignment_phrases.js";
import { addressText } from "../app/address.js";
import { listedName, pointsText, termsText } from "../app/phrases.js";
import { decidingTieBreak, tieBreakRule } from "../app/tournament_phrases.js";
import { boardPicture } from "./board.js";
import { bold, div, h, listItem, paragraph, span } from "./dom.js";
import { markView } from "./game.js";
import { EMPTY_LEAGUE } from "./league.js";
import { currentPage, nameView, rankLine, ranks, shortenerFor } from "./projector_parts.js";
import { crossScreen, standingsScreen } from "./projector_tables.js";
import { qrCode, soft } from "./widgets.js";

const MOST_BOARDS = 15;
const RANKS_A_COLUMN = 10;
const RANKS_BESIDE_BOARDS = 16;
const PAIRINGS_A_COLUMN = 8;
const MOST_ON_A_STEP = 2;
const PLACES = ["1st", "2nd", "3rd"];

/** @type {Record<string, string>} */
const DECIDED = { time: "on time", forfeit: "by forfeit", entry_order: "by entry" };

/** @param {string} chosen The view's name. @param {StandingsMessage} standings @param {ShownGame[]} games @param {URL} [url] */
export function tournamentScreen(chosen, standings, games, url) {
  const shorten = shortenerFor([...standings.standings.map(({ name }) => name), ...standings.not_joined]);
  if (standings.status === "open") return joiningScreen(standings, url, shorten);
  if (chosen === "Standings") return standingsScreen(standings, shorten);
  if (chosen === "Cross table" && standings.standings[0]?.cross) return crossScreen(standings, shorten);
  if (chosen === "Bracket") return bracketScreen(standings, shorten);
  if (games.length > 0) return playingScreen(standings, games, shorten);
  if (standings.status === "finished") return podiumScreen(standings, shorten);
  return (standings.format === "knockout" ? bracketScreen : standingsScreen)(standings, shorten);
}

/** @param {StandingsMessage} standings @param {URL | undefined} url @param {Shorten} shorten */
function joiningScreen({ standings, not_joined, class: className, terms }, url, shorten) {
  const joined = standings.map(({ name, online, built_in }) => {
    const look = { key: name, class: online ? "joined" : "joined away" };
    return h("li", look, nameView(name, shorten, built_in), !online && "away");
  });
  const awaited = not_joined.map((name) =>
    h("li", { key: name, "aria-label": `${name}, not here yet` }, nameView(name, shorten)),
  );
  const count = `${standings.length} joined${not_joined.length ? `, ${not_joined.length} to come` : ""}`;
  return div(
    "joining",
    div(
      "how",
      paragraph(className ? "Scan your card, or type its code at" : "Go to this address, and type your name"),
      url && [h("p", { class: "address", "--letters": addressText(url).length }, addressText(url)), qrCode(url)],
      soft(termsText(terms)),
    ),
    div({}, h("h2", {}, count), h("ul", { class: "names" }, currentPage([...joined, ...awaited], 36))),
  );
}

/** @param {Standing[]} rows @param {Shorten} shorten */
const standingLines = (rows, shorten) => rows.map((line) => rankLine(line, pointsText(line.points), shorten));

/** @param {LadderMessage | undefined} message */
export function ladderScreen(message) {
  if (!message?.ladder.length) return message && h("p", { class: "large" }, "Nobody has a rating yet.");
  const shorten = shortenerFor(message.ladder.map(listedName));
  const lines = message.ladder.map((line) => rankLine({ ...line, name: listedName(line) }, line.rating, shorten));
  return div("large", ranks(lines, RANKS_A_COLUMN, 3));
}

/** @param {LeagueMessage} league */
export function leagueScreen({ standings }) {
  if (standings.length === 0) return h("p", { class: "large" }, EMPTY_LEAGUE);
  const shorten = shortenerFor(standings.map(({ name }) => name));
  const lines = standings.map(({ rank, name, built_in, score }) =>
    rankLine({ rank: rank ?? 0, unplaced: rank === null, name, built_in }, scoreText(score), shorten),
  );
  return div("large", ranks(lines, RANKS_A_COLUMN, 3));
}

/** @param {ShownGame} game @param {Shorten} shorten */
function tile({ state, away }, shorten) {
  const player = (/** @type {"O" | "X"} */ mark) =>
    h(
      "p",
      { class: ["seat", state.turn === mark && "turn", state.result === mark && "won"].filter(Boolean).join(" ") },
      markView(mark),
      nameView(state.players[mark], shorten, state.built_in?.[mark]),
      state.result === mark && "✓",
      state.result === "tie" && "½",
      away.has(mark) && span("soft", "away"),
    );
  return div("tile", player("O"), player("X"), boardPicture(state));
}

/** @param {StandingsMessage} standings @param {ShownGame[]} games @param {Shorten} shorten */
function playingScreen(standings, games, shorten) {
  const count = Math.min(games.length, MOST_BOARDS);
  const down = count <= 3 ? 1 : count <= 8 ? 2 : 3;
  const round = standings.pairings.filter((pairing) => pairing.round === standings.round && pairing.players.length > 1);
  const side =
    standings.format === "knockout"
      ? pairingList("pairings", currentPage(round, PAIRINGS_A_COLUMN), shorten)
      : ranks(standingLines(standings.standings, shorten), RANKS_BESIDE_BOARDS, 1);
  const tiles = currentPage(games, MOST_BOARDS).map((game) => tile(game, shorten));
  return div("playing", div({ class: "boards", "--across": Math.ceil(count / down), "--down": down }, tiles), side);
}

/** @param {string} classes @param {PairingLine[]} pairings @param {Shorten} shorten */
function pairingList(classes, pairings, shorten) {
  /** @param {PairingLine} pairing */
  function item({ pairing, players, score, winner, decided_by }) {
    const lines = players.map((name, i) => {
      const points = players.length > 1 ? pointsText(score[i]) : "bye";
      const outcome = name === winner ? `✓ ${DECIDED[decided_by ?? ""] ?? points}` : points;
      return h("p", { class: name === winner && "won" }, nameView(name, shorten), h("span", {}, outcome));
    });
    return listItem(pairing, lines);
  }
  return h("ol", { class: classes }, pairings.map(item));
}

/** Draws a tree from the quarter-finals on, and before them only the present round. @param {StandingsMessage} standings @param {Shorten} shorten */
function bracketScreen({ pairings, round, rounds = round }, shorten) {
  const inRound = (/** @type {number} */ number) => pairings.filter((pairing) => pairing.round === number);
  const shown = [rounds - 2, rounds - 1, rounds].filter((each) => each > 0 && each <= round);
  if (shown.length === 0)
    return pairingList("pairings wide", currentPage(inRound(round), 3 * PAIRINGS_A_COLUMN), shorten);
  const column = (/** @type {number} */ number) => {
    const heading = h("h2", {}, roundName(number, rounds));
    return h("section", { key: number }, heading, pairingList("pairings", inRound(number), shorten));
  };
  return div("bracket large", shown.map(column));
}

/** @param {number} round @param {number} rounds */
export const roundName = (round, rounds) =>
  ["Final", "Semi-finals", "Quarter-finals"][rounds - round] ?? `Round ${round}`;

/** @param {StandingsMessage} standings @param {Shorten} shorten */
function podiumScreen({ standings, format, pairings }, shorten) {
  if (standings.every(({ wins, ties, losses }) => wins + ties + losses === 0))
    return h("p", { class: "large" }, "It ended before any game was finished.");
  const placed = standings.filter(({ unplaced }) => !unplaced);
  const winners = placed.filter(({ rank }) => rank === 1);
  if (winners.length === 0) {
    const lines = ranks(standingLines(standings, shorten), 8, 4);
    return div("ending", h("h2", {}, "It ended before there was a winner"), lines);
  }
  const tieBreak = decidingTieBreak(placed[0], placed[1]);
  const how = format === "knockout" ? DECIDED[pairings.at(-1)?.decided_by ?? ""] : tieBreak && `on ${tieBreak}`;
  const sole = winners.length === 1 && `${winners[0].name} wins${how ? ` ${how}` : ""}!`;
  // Those who share a place stand on its step together, or if they are too many, none of them does.
  const steps = PLACES.map((_, index) => placed.filter(({ rank }) => rank === index + 1));
  const tooMany = steps.findIndex((sharers) => sharers.length > MOST_ON_A_STEP);
  const taken = steps.slice(0, tooMany < 0 ? undefined : tooMany).filter((sharers) => sharers.length > 0);
  const step = (/** @type {Standing[]} */ sharers) => {
    const [{ rank, points }] = sharers;
    const names = sharers.map(({ name, built_in }) => paragraph(nameView(name, shorten, built_in)));
    const [{ wins, losses }] = sharers;
    const isCommon = sharers.every((line) => line.wins === wins && line.losses === losses);
    const record = isCommon && span("record", `${wins} won, ${losses} lost`);
    const label = [bold(PLACES[rank - 1]), format !== "knockout" && `${pointsText(points)} pt`];
    return h("li", { "--rank": rank }, names, div("step", paragraph(label), record));
  };
  const rule = tieBreakRule(standings, true);
  const others = standings.filter((line) => !taken.flat().includes(line));
  return div(
    "ending",
    h("h2", {}, sole || `${winners.length} share first place`),
    taken.length > 0 && h("ol", { class: "podium" }, taken.map(step)),
    others.length > 0 && ranks(standingLines(others, shorten), taken.length > 1 ? 7 : 8, 4),
    rule && soft(rule),
  );
}
