// #/games and #/pupil: the totals, ratings and games of whoever is signed in. #/pupil/NAME shows the teacher those of any
// member.
/** @import {GamesMessage, RatingsMessage, TotalsMessage} from "../protocol.js" */
/** @import {Page} from "../types.js" */
import { route } from "../app/address.js";
import { command, query } from "../app/server.js";
import { state } from "../app/state.js";
import { rememberCard } from "../views/account.js";
import { div, h } from "../views/dom.js";
import { gamesList } from "../views/game_lists.js";
import { ratingCard } from "../views/rating.js";
import { levelsCard, opponentsCard, totalsView } from "../views/totals.js";
import { button, card, link, row, soft, stack } from "../views/widgets.js";

const GAMES_A_PAGE = 20;

/** @param {string} member Empty for one's own page. @returns {Page} */
export function pupilPage(member) {
  /** @type {RatingsMessage | undefined} */ let ratings;
  /** @type {GamesMessage | undefined} */ let games;
  /** @type {TotalsMessage | undefined} */ let totals;
  let totalledAfter = "";
  const nameShown = () => member || state.account?.name;

  async function load() {
    const player = nameShown();
    if (!player) return;
    if (member || state.account?.code)
      ratings = (await query({ type: "ratings", player: member || undefined })) ?? ratings;
    const latest = await query({ type: "list", player, limit: GAMES_A_PAGE, with_boards: true });
    // Totals read every game of the player's, so they are asked for only when a result has changed.
    const results = String(latest?.games.map(({ game, result, corrected_to }) => [game, result, corrected_to]));
    const newTotals = (!totals || results !== totalledAfter) && (await query({ type: "totals", player }));
    if (newTotals) [totals, totalledAfter] = [newTotals, results];
    // Once earlier pages have been asked for, they stay, under the latest games.
    const earlier = games?.games.filter(({ game }) => game < (latest?.games.at(-1)?.game ?? 0)) ?? [];
    if (latest) games = games && earlier.length ? { ...games, games: [...latest.games, ...earlier] } : latest;
  }

  /** @param {number} before */
  async function loadEarlier(before) {
    const page = await command({ type: "list", player: nameShown(), limit: GAMES_A_PAGE, with_boards: true, before });
    if (page && games?.next === before) games = { ...page, games: [...games.games, ...page.games] };
  }

  function ratingsView() {
    if (!ratings) return undefined;
    const none = card("Rating", soft("None yet. It starts with the first game against a classmate."));
    return [
      row(
        link(`The ladder of ${ratings.class}`, route("ladder", ratings.class)),
        member && link("Back to the class", route("class", ratings.class)),
      ),
      div("tiles", ratings.ratings.length ? ratings.ratings.map(ratingCard) : none),
    ];
  }

  function view() {
    const name = nameShown();
    if (!name) return stack(h("h1", {}, "My games"), soft(link("Play a game", route()), ", and it appears here."));
    const next = games?.next;
    const more = next && row(button("Earlier games", () => loadEarlier(next)));
    const list = games && card("Games", gamesList("List of games", games.games, "There are none yet.", name), more);
    const records = totals && stack(opponentsCard(totals), levelsCard(totals, !member));
    return stack(
      h("h1", {}, name),
      !member && rememberCard(),
      totals && totalsView(totals),
      ratingsView(),
      div("split records", records, list),
    );
  }

  return { section: member ? "teacher" : "games", forTeacher: Boolean(member), load, refreshMs: 3000, view };
}
