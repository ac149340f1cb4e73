// #/projector/TOURNAMENT and #/ladder/CLASS/projector: for the wall of a classroom. They show no key, password or code,
// and no name that was refused.
/** @import {LadderMessage, StandingsMessage} from "../protocol.js" */
/** @import {Page} from "../types.js" */
/** @import {Child} from "../views/dom.js" */
import { addressText, loadPublicSite, publicLink, route } from "../app/address.js";
import { ClassLadder } from "../app/class_ladder.js";
import { LiveTournament } from "../app/live_tournament.js";
import { takesEntries } from "../app/lobby.js";
import { listedName } from "../app/phrases.js";
import { shortener } from "../app/short_names.js";
import { elapsedSince } from "../app/state.js";
import { h } from "../views/dom.js";
import {
  bracketScreen,
  crossScreen,
  joiningScreen,
  ladderScreen,
  playingScreen,
  podiumScreen,
  roundName,
  standingsScreen,
} from "../views/projector.js";
import { ladderText } from "../views/rating.js";
import { tournamentTitle } from "../views/tournament.js";
import { button, link } from "../views/widgets.js";

const FINAL_POSITION_MS = 2500;
const REFRESH_MS = 2000;

/** @param {string} title @param {Child} aside @param {Child} screen @param {Child} buttons @param {string} back */
const wall = (title, aside, screen, buttons, back) =>
  h(
    "div",
    { class: "projector" },
    h("header", {}, h("h1", {}, title), aside && h("p", {}, aside)),
    h("div", { class: "stage" }, screen),
    h("div", { class: "views" }, buttons, link("Close", back)),
  );

/** @param {string} label @param {boolean} isOn @param {() => unknown} choose */
const viewButton = (label, isOn, choose) => button(label, choose, { key: label, "aria-pressed": String(isOn) });

/** @param {LadderMessage | undefined} ladder */
const ladderOnWall = (ladder) => ladder && ladderScreen(ladder, shortener(ladder.ladder.map(listedName)));

/** @param {string} className @returns {Page} */
export function ladderProjectorPage(className) {
  const ladder = new ClassLadder();
  function view() {
    const { shown } = ladder;
    const kinds = shown?.ladders ?? [];
    const index = kinds.findIndex((kind) => shown && ladderText(kind) === ladderText(shown));
    const next = () => ladder.choose(className, kinds[(index + 1) % kinds.length]);
    return wall(
      `The ladder of ${shown?.class ?? className}`,
      shown && ladderText(shown),
      ladderOnWall(shown),
      kinds.length > 1 && button("Next ladder", next),
      route("ladder", className),
    );
  }
  return {
    section: "watch",
    look: "projecting",
    asksToSignIn: true,
    load: () => ladder.load(className),
    refreshMs: REFRESH_MS,
    view,
  };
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

  /** Those being played, and for a moment those that have just ended. */
  const gamesOnShow = () =>
    [...live.games.values()].filter(({ state, timedAt }) => {
      const hasJustEnded = performance.now() - timedAt < FINAL_POSITION_MS && state.result !== "aborted";
      if (state.result && hasJustEnded) elapsedSince(timedAt); // To be drawn again.
      return !state.result || hasJustEnded;
    });

  /** @param {StandingsMessage} standings @param {URL | undefined} url */
  function screenOf(standings, url) {
    const shorten = shortener([...standings.standings.map(({ name }) => name), ...standings.not_joined]);
    if (chosen === "Ladder") return ladderOnWall(ladder.shown);
    if (standings.status === "open") return joiningScreen(standings, url, shorten);
    if (chosen === "Standings") return standingsScreen(standings, shorten);
    if (chosen === "Cross table") return crossScreen(standings, shorten);
    if (chosen === "Bracket") return bracketScreen(standings, shorten);
    const games = gamesOnShow();
    if (games.length > 0) return playingScreen(standings, games, shorten);
    if (standings.status === "finished") return podiumScreen(standings, shorten);
    return (standings.format === "knockout" ? bracketScreen : standingsScreen)(standings, shorten);
  }

  /** @param {StandingsMessage} standings */
  function title(standings) {
    const { format, status, round, rounds = round } = standings;
    if (chosen === "Ladder") return `The ladder of ${standings.class}`;
    if (format !== "knockout" || status !== "running") return tournamentTitle(standings, live.receivedAt);
    return `${standings.tournament}: ${roundName(round, rounds).toLowerCase()}`;
  }

  function view() {
    const { standings } = live;
    if (!standings) return wall(tournament, "", "", "", route("watch"));
    const url = publicLink(route("enter", standings.tournament));
    const hasBegun = standings.status !== "open";
    const views = [
      ...(hasBegun ? ["Standings", standings.format === "knockout" ? "Bracket" : "Cross table"] : []),
      ...(standings.class ? ["Ladder"] : []),
    ];
    const buttons = ["Live", ...views].map((name) =>
      viewButton(name, name === chosen, () => ((chosen = name), load())),
    );
    const news =
      standings.status === "paused"
        ? h("b", {}, "Clocks stand still")
        : hasBegun && takesEntries(standings) && url && ["Join at ", h("b", {}, addressText(url))];
    const aside = chosen === "Ladder" ? ladder.shown && ladderText(ladder.shown) : news;
    return wall(title(standings), aside, screenOf(standings, url), views.length > 0 && buttons, route("watch"));
  }

  return {
    section: "watch",
    look: "projecting",
    asksToSignIn: true,
    watch: { type: "watch", tournament },
    receive: (message, isFirst) => live.receive(message, isFirst),
    load,
    refreshMs: REFRESH_MS,
    view,
  };
}
