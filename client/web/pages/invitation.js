// #/room/NAME[/PRIVACY/TERMS] and #/enter/TOURNAMENT: what a link leads to, and a name and one button to join it.
/** @import {PlayRequest, StandingsMessage, Summary, Waiter} from "../protocol.js" */
/** @import {Wish} from "../app/seat/types.js" */
/** @import {Page} from "../types.js" */
/** @import {Child} from "../views/dom.js" */
import { route } from "../app/address.js";
import { LOBBY_REFRESH_MS } from "../app/lobby.js";
import { termsText } from "../app/phrases.js";
import { termsFromAddress } from "../app/presets.js";
import { startPlaying } from "../app/seating.js";
import { query, server } from "../app/server.js";
import { state } from "../app/state.js";
import { nameKey } from "../app/storage.js";
import { div, h, paragraph } from "../views/dom.js";
import { form } from "../views/forms.js";
import { gamesList } from "../views/game_lists.js";
import { SignIn } from "../views/sign_in.js";
import { card, link, PRIMARY, soft, warning } from "../views/widgets.js";

const LISTED_GAMES = 20;

/**
 * @typedef {object} Invitation
 * @property {string} title
 * @property {() => Wish} wish
 * @property {() => Promise<unknown>} load
 * @property {() => Child} about
 * @property {() => "needed" | "possible" | undefined} classCode Whether someone may join with one.
 * @property {() => Child} [more]
 */

/** @param {Invitation} invitation @returns {Page} */
function invitationPage({ title, wish, load, about, classCode, more }) {
  const join = () => startPlaying(wish());
  const signIn = new SignIn(join);
  function view() {
    const needsCode = classCode() === "needed" && !state.account?.code;
    const byName = form(
      "stack card",
      () => signIn.andThen(join),
      about(),
      signIn.nameField(),
      h("button", PRIMARY, "Join"),
    );
    return div(
      "stack narrow",
      h("h1", {}, title),
      signIn.questions(),
      needsCode
        ? signIn.codeForm("It is for a class. Type the class code on your card", true)
        : [byName, classCode() && signIn.codeForm()],
      signIn.progress(),
      more?.(),
      link("Play something else", route()),
    );
  }
  return { section: "", plays: true, load, refreshMs: LOBBY_REFRESH_MS, view };
}

/** A link that gives no privacy is taken to be private. @param {string} room @param {string} [privacy] @param {string} [terms] */
export function roomPage(room, privacy, terms = "") {
  /** @type {Waiter | undefined} */ let waiter;
  /** @type {Summary[]} */ let games = [];
  let hasClasses = false;
  let isLoaded = false;
  const isPrivate = () => (privacy ? privacy !== "public" : waiter?.private !== false);

  /** This asks for the terms that the page shows, so the server refuses any others. @returns {PlayRequest} */
  const wish = () => ({
    type: "play",
    room,
    ...(waiter?.terms ?? termsFromAddress(terms)),
    private: waiter?.private ?? isPrivate(),
  });

  async function load() {
    const [answer, listed] = await Promise.all([
      query({ type: "lobby", room }),
      query({ type: "list", room, limit: LISTED_GAMES, with_boards: true }),
    ]);
    games = listed?.games ?? games;
    if (answer) [waiter, hasClasses] = [answer.waiting[0], Boolean(answer.has_classes)];
    isLoaded ||= Boolean(answer);
  }

  function about() {
    const game = games.find(({ result }) => !result);
    if (game) {
      const watch = link("Watch them", route("game", game.game, room));
      return paragraph(`${game.players.O} and ${game.players.X} are playing there now. `, watch);
    }
    const host = waiter?.name === state.account?.name ? "You are" : `${waiter?.name} is`;
    const nobody = "Nobody is waiting there now. If you join, the game starts when your friend comes.";
    const isExposed = waiter?.private === false && isPrivate();
    return [
      h("p", { class: "terms" }, termsText(wish())),
      isLoaded && soft(waiter ? `${host} waiting.` : nobody),
      isExposed && warning("Your link is for a private game, but this one would be public."),
    ];
  }

  const more = () =>
    games.length > 0 && card("Games at this link", gamesList("Games at this link", games, "", state.account?.name));
  const classCode = () => (hasClasses ? "possible" : undefined);
  return invitationPage({ title: "A game with a friend", wish, load, about, classCode, more });
}

/** @param {string} tournament */
export function entryPage(tournament) {
  /** @type {StandingsMessage | undefined} */ let standings;
  let needsCode = false;
  let hasClasses = false;

  /** Only entrants see a tournament that has a roster, but it is listed for all. A class's tournament is not listed. */
  async function load() {
    if (standings) return;
    hasClasses = Boolean((await query({ type: "lobby" }))?.has_classes);
    const answer = await server.ask({ type: "standings", tournament });
    if (answer.type === "error" && answer.code === "forbidden") {
      const listed = await query({ type: "tournaments" });
      needsCode = listed?.tournaments.every((each) => nameKey(each.tournament) !== nameKey(tournament)) ?? false;
    } else {
      // Asking again through `query` shows any other refusal, and takes it away once the request succeeds.
      standings = answer.type === "standings" ? answer : await query({ type: "standings", tournament });
    }
  }

  return invitationPage({
    title: `Tournament ${tournament}`,
    wish: () => ({ type: "enter", tournament }),
    load,
    about: () => standings && h("p", { class: "terms" }, termsText(standings.terms)),
    classCode: () => (needsCode || standings?.class ? "needed" : hasClasses ? "possible" : undefined),
  });
}
