// #/projector/TOURNAMENT, #/ladder/CLASS/projector and #/league/CLASS/ASSIGNMENT/projector: for the wall of a classroom.
// They show no key, password, code or mark, and no name that was refused.
/** @import {LeagueMessage, StandingsMessage} from "../protocol.js" */
/** @import {Page} from "../types.js" */
/** @import {Child} from "../views/dom.js" */
import { addressText, loadPublicSite, publicLink, route } from "../app/address.js";
import { ClassLadder } from "../app/class_ladder.js";
import { LiveTournament } from "../app/live_tournament.js";
import { takesEntries } from "../app/lobby.js";
import { elapsedSince, query } from "../app/server.js";
import { bold, div, h, paragraph } from "../views/dom.js";
import { progressText } from "../views/league.js";
import { ladderScreen, leagueScreen, roundName, tournamentScreen } from "../views/projector.js";
import { ladderText } from "../views/rating.js";
import { tournamentTitle } from "../views/tournament.js";
import { button, link } from "../views/widgets.js";

const FINISHED_GAME_SHOWN_MS = 2500;

/** @type {Omit<Page, "view">} */
const PROJECTOR = { section: "watch", look: "projecting", asksToSignIn: true, refreshMs: 2000 };

/** @param {string} title @param {Child} aside @param {Child} screen @param {Child} buttons @param {string} back */
const projectorFrame = (title, aside, screen, buttons, back) =>
  div(
    "projector",
    h("header", {}, h("h1", {}, title), aside && paragraph(aside)),
    div("stage", screen),
    div("views", buttons, link("Close", back)),
  );

/** @param {string} className @returns {Page} */
export function ladderProjectorPage(className) {
  const ladder = new ClassLadder();
  function view() {
    const { shown } = ladder;
    const kinds = shown?.ladders ?? [];
    const next = () => ladder.choose(className, kinds[(ladder.index + 1) % kinds.length]);
    const buttons = kinds.length > 1 && button("Next ladder", next);
    const title = `The ladder of ${shown?.class ?? className}`;
    return projectorFrame(title, shown && ladderText(shown), ladderScreen(shown), buttons, route("ladder", className));
  }
  return { ...PROJECTOR, load: () => ladder.load(className), view };
}

/** @param {string} className @param {string} assignment @returns {Page} */
export function leagueProjectorPage(className, assignment) {
  /** @type {LeagueMessage | undefined} */ let shown;
  const load = async () => (shown = (await query({ type: "league", class: className, assignment })) ?? shown);
  function view() {
    const aside = shown && shown.pairings_left > 0 && progressText(shown);
    const back = route("league", className, assignment);
    return projectorFrame(`League: ${shown?.assignment ?? assignment}`, aside, shown && leagueScreen(shown), "", back);
  }
  return { ...PROJECTOR, load, view };
}

/** @param {string} tournament @returns {Page} */
export function projectorPage(tournament) {
  const live = new LiveTournament();
  const ladder = new ClassLadder();
  let chosen = "Live";

  async function load() {
    await Promise.all([loadPublicSite(), live.refresh()]);
    if (chosen === "Ladder" && live.standings?.class) await ladder.load(live.standings.class);
  }

  /** @param {string} name */
  function choose(name) {
    chosen = name;
    return load();
  }

  /** A game stays on the screen for a moment after it has ended. */
  const gamesOnShow = () =>
    [...live.games.values()].filter(({ state, timedAt }) => {
      const hasJustEnded = performance.now() - timedAt < FINISHED_GAME_SHOWN_MS && state.result !== "aborted";
      if (state.result && hasJustEnded) elapsedSince(timedAt); // This has the screen drawn again, to take it off.
      return !state.result || hasJustEnded;
    });

  /** @param {StandingsMessage} standings */
  function title(standings) {
    const { format, status, round, rounds = round } = standings;
    if (chosen === "Ladder") return `The ladder of ${standings.class}`;
    if (format !== "knockout" || status !== "running") return tournamentTitle(standings, live.receivedAt);
    return `${standings.tournament}: ${roundName(round, rounds).toLowerCase()}`;
  }

  function view() {
    const { standings } = live;
    if (!standings) return projectorFrame(tournament, "", "", "", route("watch"));
    const url = publicLink(route("enter", standings.tournament));
    const hasBegun = standings.status !== "open";
    const views = standings.round > 0 ? ["Standings"] : [];
    if (standings.round > 0 && standings.format === "knockout") views.push("Bracket");
    else if (standings.round > 0 && standings.standings[0]?.cross) views.push("Cross table");
    if (standings.class) views.push("Ladder");
    const buttons = ["Live", ...views].map((name) =>
      button(name, () => choose(name), { key: name, "aria-pressed": String(name === chosen) }),
    );
    const joining = hasBegun && takesEntries(standings) && url && ["Join at ", bold(addressText(url))];
    const news = standings.status === "paused" ? bold("Clocks stand still") : joining;
    const frame = (/** @type {Child} */ aside, /** @type {Child} */ screen) =>
      projectorFrame(title(standings), aside, screen, views.length > 0 && buttons, route("watch"));
    if (chosen === "Ladder") return frame(ladder.shown && ladderText(ladder.shown), ladderScreen(ladder.shown));
    return frame(news, tournamentScreen(chosen, standings, gamesOnShow(), url));
  }

  return { ...PROJECTOR, watch: { type: "watch", tournament }, receive: live.receive, load, view };
}
