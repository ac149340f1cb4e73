// #/watch[/PLAYER]: the server's tournaments and games, or one player's, a page at a time.
/** @import {GamesMessage, ScoreMessage, TournamentHeading} from "../protocol.js" */
/** @import {Page} from "../types.js" */
import { goTo, route } from "../app/address.js";
import { LiveGames } from "../app/live_games.js";
import { recordText } from "../app/phrases.js";
import { query } from "../app/server.js";
import { nameKey } from "../app/storage.js";
import { div, h } from "../views/dom.js";
import { form, nameInput, options } from "../views/forms.js";
import { gamesList, liveBoards } from "../views/game_lists.js";
import { tournamentsCard } from "../views/tournament.js";
import { button, card, link, row, soft, split, stack } from "../views/widgets.js";

const GAMES_A_PAGE = 15;
const MOST_SUGGESTIONS = 8;

/** @type {Set<string>} The server finds only a whole name, so a part of one is looked for among those seen so far. */
const namesSeen = new Set();

/** A list of games that is shown a page at a time. @param {string} player @param {LiveGames} [live] For running games. */
function gamePages(player, live) {
  const filter = { finished: !live, with_boards: !live, player: player || undefined };
  /** @type {GamesMessage | undefined} */ let shown;
  /** @type {number[]} The `before` of each page that has been turned to. */ const turns = [];

  async function load() {
    const before = turns.at(-1);
    const page = await query({ type: "list", ...filter, before, limit: GAMES_A_PAGE });
    if (!page || before !== turns.at(-1)) return;
    shown = page;
    live?.follow(page.games.map(({ game }) => game));
    for (const { players } of page.games) namesSeen.add(players.O).add(players.X);
  }

  function newer() {
    turns.pop();
    live?.clear();
    return load();
  }

  function older() {
    if (shown?.next && shown.next !== turns.at(-1)) turns.push(shown.next);
    live?.clear();
    return load();
  }

  /** @param {string} label @param {string} ifEmpty */
  function view(label, ifEmpty) {
    if (!shown) return undefined;
    const { games, next } = shown;
    const turner = div(
      { class: "row apart", "data-repeats": true },
      button("Newer", newer, { disabled: turns.length === 0 }),
      soft(`Page ${turns.length + 1}`),
      button("Older", older, { disabled: !next }),
    );
    const all = live?.states.length
      ? liveBoards(label, live.states)
      : gamesList(label, live ? [] : games, games.length ? "…" : ifEmpty, player);
    return card(label, (next || turns.length > 0) && turner, all);
  }

  return { load, view };
}

/** @param {string} player Empty for everyone's games. @returns {Page} */
export function watchPage(player) {
  const live = new LiveGames(GAMES_A_PAGE);
  const running = gamePages(player, live);
  const finished = gamePages(player);
  /** @type {TournamentHeading[] | undefined} */ let tournaments;
  /** @type {ScoreMessage | undefined} */ let score;

  async function load() {
    const [all, lobby] = await Promise.all([
      query({ type: "tournaments", details: true }),
      query({ type: "lobby" }),
      running.load(),
      finished.load(),
    ]);
    tournaments = all?.tournaments ?? tournaments;
    for (const { name } of lobby?.people ?? []) namesSeen.add(name);
    if (player) score = (await query({ type: "score", player })) ?? score;
  }

  function searchForm() {
    const alike = [...namesSeen].filter(
      (name) => nameKey(name).includes(nameKey(player)) && nameKey(name) !== nameKey(player),
    );
    return form(
      "card stack",
      ({ name }) => goTo("watch", name.trim()),
      row(
        nameInput("Find a player's games", "name", { required: false, value: player, list: "names", type: "search" }),
        h("button", {}, "Find"),
      ),
      h("datalist", { id: "names" }, options([...namesSeen].sort())),
      score && soft(`${recordText(score)}.`),
      player &&
        row(
          link("Everyone's games", route("watch")),
          alike.slice(0, MOST_SUGGESTIONS).map((name) => link(name, route("watch", name), { key: name })),
        ),
    );
  }

  const noneFinished = player ? "None under that name. It must be the whole name." : "No game has finished yet.";
  const view = () =>
    stack(
      h("h1", {}, player ? `Games of ${player}` : "Watch"),
      running.view("Being played", player ? "None now." : "Nobody is playing now."),
      split(
        finished.view("Finished", noneFinished),
        stack(searchForm(), tournaments?.length ? tournamentsCard(tournaments, "projector") : undefined),
      ),
    );

  return { section: "watch", load, refreshMs: 2000, close: () => live.close(), view };
}
