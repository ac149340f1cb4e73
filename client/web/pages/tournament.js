// #/teacher/TOURNAMENT: the teacher's controls for one tournament.
/** @import {Message, Request, Result, ResultLine, Standing, StandingsMessage} from "../protocol.js" */
/** @import {Page} from "../types.js" */
import { route } from "../app/address.js";
import { allResults, download } from "../app/admin.js";
import { CAUSES } from "../app/phrases.js";
import { RosterImport } from "../app/roster_import.js";
import { order, query } from "../app/session.js";
import { h } from "../views/dom.js";
import { addNamesForm, askToRename, csvStyleField, reseat } from "../views/teaching.js";
import { levelOf, LEVELS } from "../views/terms.js";
import { titleText } from "../views/tournament.js";
import {
  builtInBadge,
  button,
  buttonFor,
  card,
  chosen,
  form,
  link,
  options,
  PRIMARY,
  row,
  select,
  soft,
  split,
  stack,
  table,
  tableRow,
  wrapping,
} from "../views/widgets.js";

const MOST_GAMES_LISTED = 200;

/** The one thing to do next, for each status. */
const NEXT_STEP = /** @type {const} */ ({
  open: ["Start", "start_tournament"],
  running: ["Pause", "pause_tournament"],
  paused: ["Resume", "resume_tournament"],
});

/** @param {StandingsMessage} standings */
function attemptsCard({ attempts = [] }) {
  const rows = attempts.map(({ name, entered_as }) =>
    tableRow(name, wrapping(name), wrapping(entered_as ?? "Not entered")),
  );
  return (
    rows.length > 0 &&
    card("Names that were not on the list", table("Attempts to enter", ["Typed", "Then picked"], rows))
  );
}

/** @param {StandingsMessage} standings */
function roundCard({ pairings }) {
  const rows = pairings
    .filter((each) => each.waiting_for)
    .map((each) => tableRow(each.pairing, wrapping(each.players.join(" v ")), wrapping(each.waiting_for)));
  return card(
    "Being played",
    rows.length ? table("Games being played", ["Game", "Waiting for"], rows) : soft("No game is going on."),
  );
}

/** @param {ResultLine} line */
function outcomeText({ players, result, corrected, forfeit, fault }) {
  const outcome = result === "O" || result === "X" ? `${players[result]} won` : (result ?? "playing");
  if (fault) return `${outcome}, ${players[result === "O" ? "X" : "O"]} ${CAUSES[fault] ?? "failed"}`;
  return outcome + (corrected ? ", corrected" : forfeit ? ", forfeit" : "");
}

/** @param {string} tournament @returns {Page} */
export function tournamentPage(tournament) {
  const additions = new RosterImport();
  /** @type {StandingsMessage | undefined} */ let standings;
  /** @type {ResultLine[]} */ let results = [];
  let resultsAreShown = false;
  let receivedAt = 0;

  async function loadResults() {
    if (resultsAreShown) results = (await allResults(tournament, query))?.games ?? results;
  }

  /** @param {Message} message @param {boolean} isFirst */
  function receive(message, isFirst) {
    if (message.type !== "standings" || (!isFirst && message.tournament !== standings?.tournament)) return;
    [standings, receivedAt] = [message, performance.now()];
  }

  /** @param {Request} request */
  async function change(request) {
    const answer = await order(request);
    if (answer) receive(answer, false);
    await loadResults();
    return answer;
  }

  /** @param {"standings" | "games"} what @param {"csv" | "json"} format */
  async function save(what, format) {
    const message = await (what === "games" ? allResults(tournament) : order({ type: "standings", tournament }));
    await download(`${tournament}-${what}`, format, message);
  }

  /** @param {StandingsMessage} standings */
  function actions({ status, class: className }) {
    const end = () =>
      confirm("End the tournament? Games being played will not count.") &&
      change({ type: "end_tournament", tournament });
    return row(
      status === "finished"
        ? button("Download the results", () => save("standings", "csv"), PRIMARY)
        : button(NEXT_STEP[status][0], () => change({ type: NEXT_STEP[status][1], tournament }), PRIMARY),
      link("Open the projector", route("projector", tournament), { class: "button", target: "_blank" }),
      status !== "finished" && button("End", end),
      className && link(`Class ${className}`, route("class", className), { class: "button" }),
    );
  }

  /** @param {StandingsMessage} standings */
  function playersCard({ standings: rows, not_joined, status, class: className }) {
    const over = status === "finished";
    const remove = (/** @type {string} */ player) =>
      confirm(`Remove ${player} from the tournament?`) && change({ type: "remove_player", tournament, player });
    const line = (/** @type {Standing} */ { rank, name, points, built_in, withdrawn, online, tiebreak }) => {
      const note = withdrawn ? "withdrawn" : online || over ? (tiebreak ?? "") : "not connected";
      const buttons = [
        !withdrawn && !built_in && buttonFor("Rename", name, () => askToRename(name)),
        !className && !built_in && buttonFor("Reseat", name, () => reseat(name)),
        !withdrawn && buttonFor("Remove", name, () => remove(name)),
      ];
      return tableRow(
        name,
        rank,
        wrapping(name, builtInBadge(built_in), h("span", { class: "soft" }, ` ${note}`)),
        points,
        !over && buttons,
      );
    };
    return card(
      `Players (${rows.length})`,
      not_joined.length > 0 && soft(`Not joined yet: ${not_joined.join(", ")}`),
      table("Standings", ["Rank", "Name", "Points", "Manage"], rows.map(line)),
    );
  }

  /** @param {ResultLine} line */
  function resultRow(line) {
    const { round, players, game, pairing, number } = line;
    const label = `${players.O} v ${players.X}`;
    const at = { tournament, pairing, number };
    const correct = (/** @type {string} */ result) =>
      change({ type: "correct_result", ...at, result: /** @type {Result} */ (result) });
    const choices = [
      ["", "Correct…"],
      ["O", `${players.O} wins`],
      ["X", `${players.X} wins`],
      ["tie", "Tie"],
      ["aborted", "Both lose"],
    ];
    return tableRow(
      `${pairing}.${number}`,
      round,
      wrapping(game ? link(label, route("game", game), { target: "_blank" }) : label),
      wrapping(outcomeText(line)),
      [
        h("select", { "aria-label": `Correct ${label}`, ...chosen("", correct) }, options(choices)),
        standings?.status !== "finished" && button("Play again", () => change({ type: "play_again", ...at })),
      ],
    );
  }

  const resultsView = () =>
    h(
      "details",
      { class: "card", ontoggle: (_, self) => ((resultsAreShown = self.hasAttribute("open")), loadResults()) },
      h("summary", {}, "Correct a result, or have a game played again"),
      stack(
        table(
          "Games",
          ["Round", "Game", "Result", "Change"],
          results.slice(-MOST_GAMES_LISTED).reverse().map(resultRow),
        ),
      ),
    );

  const botForm = () =>
    form(
      "card row",
      ({ bot }) => change({ type: "add_bot", tournament, bot: levelOf(bot) ?? "easy" }),
      select(
        "Built-in bot",
        { name: "bot" },
        LEVELS.map((level) => [level]),
      ),
      h("button", {}, "Add"),
    );

  const exportCard = () =>
    card(
      "Export",
      csvStyleField(),
      row(
        button("Standings CSV", () => save("standings", "csv")),
        button("Games CSV", () => save("games", "csv")),
        button("Standings JSON", () => save("standings", "json")),
        button("Games JSON", () => save("games", "json")),
      ),
    );

  function view() {
    if (!standings) return stack(h("h1", {}, tournament));
    const over = standings.status === "finished";
    const addToRoster = (/** @type {string[]} */ names) => change({ type: "add_to_roster", tournament, names });
    return stack(
      h("h1", {}, titleText(standings, receivedAt)),
      actions(standings),
      split(
        stack(
          playersCard(standings),
          !over && !standings.class && addNamesForm("Add to the list of who may enter", additions, addToRoster),
        ),
        stack(attemptsCard(standings), !over && [roundCard(standings), botForm()], exportCard()),
      ),
      resultsView(),
    );
  }

  return {
    section: "teacher",
    forTeacher: true,
    watch: { type: "watch", tournament },
    receive,
    load: loadResults,
    refreshMs: 5000,
    view,
  };
}
