// #/teacher/TOURNAMENT: the teacher's controls for one tournament.
/** @import {PairingLine, StandingsMessage, WatchRequest} from "../protocol.js" */
/** @import {Page} from "../types.js" */
/** @import {Change} from "../views/entrants.js" */
import { route } from "../app/address.js";
import { allResults, download } from "../app/admin.js";
import { LiveTournament } from "../app/live_tournament.js";
import { termsText } from "../app/phrases.js";
import { RosterImport } from "../app/roster_import.js";
import { canRunAgain, runAgain } from "../app/run_again.js";
import { command } from "../app/server.js";
import { ifConfirmed, notify, state } from "../app/state.js";
import { FORMAT_NAMES } from "../app/tournament_phrases.js";
import { Corrections } from "../views/corrections.js";
import { div, h, span } from "../views/dom.js";
import { attemptsCard, botForm, playersCard, rosterForm } from "../views/entrants.js";
import { table, tableRow, wrapping } from "../views/tables.js";
import { askToDelete, csvStyleField, IN_A_NEW_TAB } from "../views/teacher_forms.js";
import { tournamentTitle } from "../views/tournament.js";
import { button, buttonLink, card, link, PRIMARY, row, soft, stack, warning } from "../views/widgets.js";

/** Standings are not sent after each move, so whose turn it is comes from the game's state. @param {LiveTournament} live @param {PairingLine} pairing */
function waitingFor(live, pairing) {
  const game = live.game(pairing.game);
  if (!game?.state.turn) return pairing.waiting_for;
  const [absent] = game.away.keys();
  return absent ? `${game.state.players[absent]}, who is away` : game.state.players[game.state.turn];
}

/** @param {LiveTournament} live @param {StandingsMessage} standings */
function roundCard(live, { pairings }) {
  const rows = pairings
    .filter((each) => each.waiting_for)
    .map((each) => tableRow(each.pairing, wrapping(each.players.join(" v ")), wrapping(waitingFor(live, each))));
  const games = table("Games being played", ["Game", "Waiting for"], rows, "No game is going on.");
  return card("Being played", div("being-played", games));
}

/** @param {string} tournament @returns {Page} */
export function tournamentPage(tournament) {
  const additions = new RosterImport();
  const live = new LiveTournament();
  let latestNews = "";

  /** @type {Change} */
  async function change(request, news) {
    const answer = await command(request);
    if (answer?.type !== "standings") return undefined;
    live.receive(answer, false);
    latestNews = news;
    notify(news);
    await corrections.load();
    return answer;
  }
  const corrections = new Corrections(tournament, change);

  /** @param {"standings" | "games"} what @param {"csv" | "json"} format */
  async function save(what, format) {
    const message = await (what === "games" ? allResults(tournament) : command({ type: "standings", tournament }));
    await download(`${tournament}-${what}`, format, message);
  }

  /** Start and Pause have places of their own, so that a second press of one never lands on the other. @param {StandingsMessage} standings */
  function runButtons({ status, standings }) {
    const start = () => change({ type: "start_tournament", tournament }, "The tournament has started.");
    const pause = () => change({ type: "pause_tournament", tournament }, "The tournament is paused.");
    const resume = () => change({ type: "resume_tournament", tournament }, "The tournament is running again.");
    const look = { class: "primary steady" };
    if (status === "open") return button("Start", start, { ...look, disabled: standings.length < 2 });
    if (status === "paused") return [button("Resume", resume, look), span("stage-badge steady", "Paused")];
    return [span("stage-badge steady running", "Running"), button("Pause", pause, { class: "steady" })];
  }

  /** @param {StandingsMessage} standings */
  function actions(standings) {
    const projector = buttonLink("Open the projector", route("projector", tournament), IN_A_NEW_TAB);
    if (standings.status === "finished") {
      return row(
        standings.round > 0 && button("Download the results", () => save("standings", "csv"), PRIMARY),
        canRunAgain(standings) && button("Run again", () => runAgain(standings)),
        standings.round > 0 && projector,
      );
    }
    const cost = standings.status === "open" ? "It has not been played." : "Games being played will not count.";
    const end = () => change({ type: "end_tournament", tournament }, "The tournament has ended.");
    const askToEnd = () => ifConfirmed(`End the tournament? ${cost}`, "Yes, end it", end);
    return row(runButtons(standings), projector, button("End", askToEnd));
  }

  const deletion = `Delete ${tournament} for good? Its games are deleted too, and no longer count for any rating.`;
  const deleteTournament = () => askToDelete({ type: "delete_tournament", tournament }, tournament, deletion);

  const exportCard = () =>
    card(
      "Download",
      csvStyleField(),
      div(
        "row small",
        button("Standings CSV", () => save("standings", "csv")),
        button("Games CSV", () => save("games", "csv")),
        button("Standings JSON", () => save("standings", "json")),
        button("Games JSON", () => save("games", "json")),
      ),
    );

  function view() {
    const { standings, receivedAt } = live;
    if (!standings) return stack(h("h1", {}, tournament), link("All tournaments", route("teacher")));
    const { status, round, format, terms, class: className } = standings;
    return stack(
      h("h1", {}, tournamentTitle(standings, receivedAt)),
      soft(
        className && [link(`Class ${className}`, route("class", className)), " · "],
        `${FORMAT_NAMES[format]} · ${termsText(terms)}`,
      ),
      actions(standings),
      status === "open" && standings.standings.length < 2 && soft("It can start once two players have joined."),
      status === "paused" && warning("The clocks stand still, and no game starts until you resume."),
      round > 0 && corrections.view(standings),
      div(
        "desk",
        stack(playersCard(standings, change), rosterForm(standings, additions, change)),
        stack(
          attemptsCard(standings),
          (status === "running" || status === "paused") && roundCard(live, standings),
          botForm(standings, change),
          round > 0 && exportCard(),
          row(button("Delete the tournament", deleteTournament)),
        ),
      ),
    );
  }

  /** News such as "The tournament has started" must not outlast the round that it was about. @type {Page["receive"]} */
  const receive = (message, isFirst) => {
    const before = live.standings;
    live.receive(message, isFirst);
    const hasMovedOn = live.standings?.status !== before?.status || live.standings?.round !== before?.round;
    if (hasMovedOn && latestNews && state.notice === latestNews) notify("");
  };

  const load = () => Promise.all([corrections.load(), live.refresh()]);
  /** @type {WatchRequest} */
  const watch = { type: "watch", tournament };
  return { section: "teacher", forTeacher: true, watch, receive, load, refreshMs: 2000, view };
}
