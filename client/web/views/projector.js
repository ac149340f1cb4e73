// The projector's screens, one for each phase of a tournament. What does not fit is shown a page at a time.
/** @import {LadderMessage, PairingLine, Standing, StandingsMessage} from "../protocol.js" */
/** @import {ShownGame} from "../app/shown_game.js" */
/** @import {Child} from "./dom.js" */
import { addressText } from "../app/address.js";
import { listedName, pointsText, rankText, termsText } from "../app/phrases.js";
import { elapsedSince } from "../app/state.js";
import { boardPicture } from "./board.js";
import { h } from "./dom.js";
import { markView } from "./game.js";
import { qrCode, table, tableRow } from "./widgets.js";

/** @typedef {(name: string) => string} Shorten */

const PAGE_MS = 8000;
const MOST_BOARDS = 15;
const RANKS_A_COLUMN = 10;
const RANKS_BESIDE_BOARDS = 16;
const PAIRINGS_A_COLUMN = 8;
const MOST_ON_A_STEP = 2;
const PLACES = ["1st", "2nd", "3rd"];

/** @type {Record<string, string>} */
const DECIDED = { time: "on time", forfeit: "by forfeit", entry_order: "by entry" };

/** The page of `items` whose turn it is. @template Item @param {Item[]} items @param {number} size */
function inTurn(items, size) {
  const pages = Math.ceil(items.length / size);
  const page = pages > 1 ? Math.floor(elapsedSince(0) / PAGE_MS) % pages : 0;
  return items.slice(page * size, (page + 1) * size);
}

/** @param {string} name @param {Shorten} shorten @param {string} [level] For a built-in player. */
const nameView = (name, shorten, level) => [
  h("span", { class: "name", title: name }, shorten(name)),
  level && h("span", { class: "badge", role: "img", "aria-label": "built-in" }, "⚙︎"),
];

/** @param {StandingsMessage} standings @param {URL | undefined} url @param {Shorten} shorten */
export function joiningScreen({ standings, not_joined, class: className, terms }, url, shorten) {
  const chips = [
    ...standings.map(({ name, online, built_in }) =>
      h(
        "li",
        { key: name, class: online ? "joined" : "joined away" },
        nameView(name, shorten, built_in),
        !online && "away",
      ),
    ),
    ...not_joined.map((name) => h("li", { key: name, "aria-label": `${name}, not here yet` }, nameView(name, shorten))),
  ];
  const count = `${standings.length} joined${not_joined.length ? `, ${not_joined.length} to come` : ""}`;
  return h(
    "div",
    { class: "joining" },
    h(
      "div",
      { class: "how" },
      h("p", {}, className ? "Scan your card, or type its code at" : "Go to this address, and type your name"),
      url && [h("p", { class: "address", "--letters": addressText(url).length }, addressText(url)), qrCode(url)],
      h("p", { class: "soft" }, termsText(terms)),
    ),
    h("div", {}, h("h2", {}, count), h("ul", { class: "names" }, inTurn(chips, 36))),
  );
}

/** @param {{rank: number, unplaced?: boolean, name: string, built_in?: string}} line @param {Child} value @param {Shorten} shorten */
const rankLine = ({ name, built_in, ...place }, value, shorten) =>
  h(
    "li",
    { key: name },
    h("span", { class: "rank" }, rankText(place)),
    nameView(name, shorten, built_in),
    h("b", {}, value),
  );

/** @param {Child[]} lines @param {number} aColumn @param {number} mostColumns */
function ranks(lines, aColumn, mostColumns) {
  const columns = Math.max(1, Math.min(mostColumns, Math.ceil(lines.length / aColumn)));
  const rows = Math.min(aColumn, Math.ceil(lines.length / columns));
  return h("ol", { class: "ranks", "--columns": columns, "--lines": rows }, inTurn(lines, aColumn * mostColumns));
}

/** @param {Standing[]} rows @param {Shorten} shorten */
const standingLines = (rows, shorten) => rows.map((line) => rankLine(line, pointsText(line.points), shorten));

/** @param {StandingsMessage} standings @param {Shorten} shorten */
export const standingsScreen = ({ standings }, shorten) =>
  h("div", { class: "large" }, ranks(standingLines(standings, shorten), RANKS_A_COLUMN, 3));

/** @param {LadderMessage} ladder @param {Shorten} shorten */
export function ladderScreen({ ladder }, shorten) {
  if (ladder.length === 0) return h("p", { class: "large" }, "Nobody has a rating yet.");
  const lines = ladder.map((line) => rankLine({ ...line, name: listedName(line) }, line.rating, shorten));
  return h("div", { class: "large" }, ranks(lines, RANKS_A_COLUMN, 3));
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
      away.has(mark) && h("span", { class: "soft" }, "away"),
    );
  return h("div", { class: "tile" }, player("O"), player("X"), boardPicture(state));
}

/** @param {StandingsMessage} standings @param {ShownGame[]} games @param {Shorten} shorten */
export function playingScreen(standings, games, shorten) {
  const count = Math.min(games.length, MOST_BOARDS);
  const down = count <= 3 ? 1 : count <= 8 ? 2 : 3;
  const round = standings.pairings.filter((pairing) => pairing.round === standings.round && pairing.players.length > 1);
  const side =
    standings.format === "knockout"
      ? h(
          "ol",
          { class: "pairings" },
          inTurn(round, PAIRINGS_A_COLUMN).map((pairing) => pairingCard(pairing, shorten)),
        )
      : ranks(standingLines(standings.standings, shorten), RANKS_BESIDE_BOARDS, 1);
  const tiles = inTurn(games, MOST_BOARDS).map((game) => tile(game, shorten));
  return h(
    "div",
    { class: "playing" },
    h("div", { class: "boards", "--across": Math.ceil(count / down), "--down": down }, tiles),
    side,
  );
}

/** @param {PairingLine} pairing @param {Shorten} shorten */
function pairingCard({ pairing, players, score, winner, decided_by }, shorten) {
  const line = (/** @type {string} */ name, /** @type {number} */ i) => {
    const points = players.length > 1 ? pointsText(score[i]) : "bye";
    return h(
      "p",
      { class: name === winner && "won" },
      nameView(name, shorten),
      h("span", {}, name === winner ? `✓ ${DECIDED[decided_by ?? ""] ?? points}` : points),
    );
  };
  return h("li", { key: pairing }, players.map(line));
}

/** From the quarter-finals on, a tree. Before them, the present round alone. @param {StandingsMessage} standings @param {Shorten} shorten */
export function bracketScreen({ pairings, round, rounds = round }, shorten) {
  const inRound = (/** @type {number} */ number) => pairings.filter((pairing) => pairing.round === number);
  const cards = (/** @type {PairingLine[]} */ list) => list.map((pairing) => pairingCard(pairing, shorten));
  const shown = [rounds - 2, rounds - 1, rounds].filter((each) => each > 0 && each <= round);
  if (shown.length === 0)
    return h("ol", { class: "pairings wide" }, cards(inTurn(inRound(round), 3 * PAIRINGS_A_COLUMN)));
  const column = (/** @type {number} */ number) =>
    h(
      "section",
      { key: number },
      h("h2", {}, roundName(number, rounds)),
      h("ol", { class: "pairings" }, cards(inRound(number))),
    );
  return h("div", { class: "bracket large" }, shown.map(column));
}

/** @param {number} round @param {number} rounds */
export const roundName = (round, rounds) =>
  ["Final", "Semi-finals", "Quarter-finals"][rounds - round] ?? `Round ${round}`;

/** @param {StandingsMessage} standings @param {Shorten} shorten */
export function crossScreen({ standings }, shorten) {
  if (!standings[0]?.cross) return h("p", {}, "A cross table is kept for up to 64 entrants.");
  const rows = standings.map(({ name, cross = [] }, i) =>
    tableRow(i, `${i + 1}. ${shorten(name)}`, ...cross.map((points) => (points === null ? "·" : pointsText(points)))),
  );
  return table("Cross table", ["Name", ...standings.map((_, i) => i + 1)], inTurn(rows, RANKS_BESIDE_BOARDS));
}

/** @param {StandingsMessage} standings @param {Shorten} shorten */
export function podiumScreen({ standings, format, pairings }, shorten) {
  if (standings.every(({ wins, ties, losses }) => wins + ties + losses === 0))
    return h("p", { class: "large" }, "It ended before any game was finished.");
  const placed = standings.filter(({ unplaced }) => !unplaced);
  const winners = placed.filter(({ rank }) => rank === 1);
  if (winners.length === 0) {
    const lines = ranks(standingLines(standings, shorten), 8, 4);
    return h("div", { class: "ending" }, h("h2", {}, "It ended before there was a winner"), lines);
  }
  const how = format === "knockout" && DECIDED[pairings.at(-1)?.decided_by ?? ""];
  const sole = winners.length === 1 && `${winners[0].name} wins${how ? ` ${how}` : ""}!`;
  // Those who share a place stand on its step together, or if they are too many, none of them does.
  const steps = PLACES.map((_, index) => placed.filter(({ rank }) => rank === index + 1));
  const tooMany = steps.findIndex((sharers) => sharers.length > MOST_ON_A_STEP);
  const taken = steps.slice(0, tooMany < 0 ? undefined : tooMany).filter((sharers) => sharers.length > 0);
  const step = (/** @type {Standing[]} */ sharers) =>
    h(
      "li",
      { "--rank": sharers[0].rank },
      sharers.map(({ name, built_in }) => h("p", {}, nameView(name, shorten, built_in))),
      h(
        "p",
        { class: "step" },
        h("b", {}, PLACES[sharers[0].rank - 1]),
        format !== "knockout" && `${pointsText(sharers[0].points)} pt`,
      ),
    );
  const others = standings.filter((line) => !taken.flat().includes(line));
  return h(
    "div",
    { class: "ending" },
    h("h2", {}, sole || `${winners.length} share first place`),
    taken.length > 0 && h("ol", { class: "podium" }, taken.map(step)),
    others.length > 0 && ranks(standingLines(others, shorten), taken.length > 1 ? 7 : 8, 4),
  );
}
