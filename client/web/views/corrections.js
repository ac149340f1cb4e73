// The teacher's list of a tournament's games, in which one is found, corrected or played again.
/** @import {Result, ResultLine, StandingsMessage} from "../protocol.js" */
/** @import {Listener} from "./dom.js" */
/** @import {Change} from "./entrants.js" */
import { route } from "../app/address.js";
import { allResults } from "../app/admin.js";
import { counted } from "../app/phrases.js";
import { query } from "../app/server.js";
import { askUser, ifConfirmed } from "../app/state.js";
import { resultText, resultWithNote } from "../app/tournament_phrases.js";
import { div, h, span } from "./dom.js";
import { bound, input } from "./forms.js";
import { table, tableRow, wrapping } from "./tables.js";
import { IN_A_NEW_TAB } from "./teacher_forms.js";
import { buttonFor, details, link, soft } from "./widgets.js";

const MOST_GAMES_LISTED = 200;

/** Without accents, apostrophes or capitals. @param {string} text */
const plain = (text) =>
  text
    .normalize("NFKD")
    .replace(/[\p{M}'’]/gu, "")
    .toLowerCase();

/** A knockout's later rounds depend on its earlier ones. @param {StandingsMessage} standings @param {ResultLine} line */
const isSettled = ({ format, round }, line) => format === "knockout" && line.round !== round;

/** A player who has left would only forfeit the game, and an arena starts none once its time is up. @param {StandingsMessage} standings @param {ResultLine} line */
function canPlayAgain({ status, standings, ends_in_ms }, { players }) {
  const isIn = (/** @type {string} */ player) => standings.some(({ name, withdrawn }) => name === player && !withdrawn);
  return status !== "finished" && ends_in_ms !== 0 && isIn(players.O) && isIn(players.X);
}

export class Corrections {
  /** @type {ResultLine[] | undefined} */ #games;
  #isOpen = false;
  #sought = "";

  /** @param {string} tournament @param {Change} change */
  constructor(tournament, change) {
    this.tournament = tournament;
    this.change = change;
  }

  /** The games can be many, so they are asked for only while the list is open. */
  async load() {
    if (this.#isOpen) this.#games = (await allResults(this.tournament, query))?.games ?? this.#games;
  }

  /**
   * A level pairing of a knockout plays extra games, which it cannot once the knockout is over.
   * @param {StandingsMessage} standings @param {ResultLine} line @param {Result} result
   */
  #wouldNeedExtraGames({ format, status, terms }, line, result) {
    if (format !== "knockout" || status !== "finished") return false;
    const games = (this.#games ?? [])
      .filter(({ pairing }) => pairing === line.pairing)
      .map((each) => (each.number === line.number ? { ...each, result, forfeit: false } : each));
    const winners = games.map((each) => (each.result === "O" || each.result === "X") && each.players[each.result]);
    const winsOf = (/** @type {string} */ name) => winners.filter((winner) => winner === name).length;
    return (
      games.length === (terms.games ?? 1) && !games.at(-1)?.forfeit && winsOf(line.players.O) === winsOf(line.players.X)
    );
  }

  /** @param {StandingsMessage} standings @param {ResultLine} line */
  #row(standings, line) {
    const { tournament } = this;
    const { round, players, game, pairing, number } = line;
    const label = `${players.O} v ${players.X}`;
    const at = game ? { tournament, game } : { tournament, pairing, number };
    /** @type {[string, Result][]} */
    const outcomes = [
      [`${players.O} (O) wins`, "O"],
      [`${players.X} (X) wins`, "X"],
      ["Tie", "tie"],
      ["Both lose", "aborted"],
    ];
    const correct = async () => {
      const possible = new Map(
        outcomes.filter(([, result]) => result !== line.result && !this.#wouldNeedExtraGames(standings, line, result)),
      );
      const text = line.result ? `The right result of ${label}` : `Stop ${label} now, and give it this result`;
      const result = possible.get((await askUser({ text, choices: ["Leave it as it is", ...possible.keys()] })) ?? "");
      if (!result) return;
      const news = `The result of ${label} is now: ${resultText({ players, result })}.`;
      await this.change({ type: "correct_result", ...at, result }, news);
    };
    const again = () =>
      ifConfirmed(`Have ${label} played again? This game will not count.`, "Yes, play it again", () =>
        this.change({ type: "play_again", ...at }, `${label} will be played again.`),
      );
    const buttons = !isSettled(standings, line) && [
      buttonFor("Correct", label, correct),
      canPlayAgain(standings, line) && buttonFor("Play again", label, again),
    ];
    const title = wrapping(game ? link(label, route("game", game), IN_A_NEW_TAB) : label);
    const cells = [title, wrapping(resultWithNote(line)), div("buttons", buttons)];
    return tableRow(`${pairing}.${number}`, ...(standings.format === "arena" ? [] : [round]), ...cells);
  }

  /** @param {StandingsMessage} standings @param {ResultLine[]} games */
  #list(standings, games) {
    const words = plain(this.#sought).split(/[\s,]+/);
    const found = games.filter(({ players }) =>
      words.every((word) => plain(`${players.O} v ${players.X}`).includes(word)),
    );
    const shown = found.slice(-MOST_GAMES_LISTED).reverse();
    const count =
      found.length > shown.length
        ? `The latest ${shown.length} of ${found.length} games. Type a name to find an earlier one.`
        : found.length > 0 || games.length === 0
          ? `${counted(found.length, "game")}, with the latest first.`
          : `No game has a player called “${this.#sought.trim()}”.`;
    const headings = [...(standings.format === "arena" ? [] : ["Round"]), "Game", "Result", span("unseen", "Change")];
    const rows = shown.map((line) => this.#row(standings, line));
    return [
      h("p", { class: "soft", role: "status" }, count),
      shown.length > 0 && table("Games", headings, rows),
      shown.some((line) => isSettled(standings, line)) &&
        soft("A knockout's earlier rounds cannot be changed, because the later ones depend on them."),
    ];
  }

  /** @param {StandingsMessage} standings */
  view(standings) {
    /** @type {Listener} */
    const ontoggle = (_, self) => {
      this.#isOpen = self.hasAttribute("open");
      return this.load();
    };
    const field = { type: "search", autocomplete: "off", ...bound(this.#sought, (text) => (this.#sought = text)) };
    return details(
      standings.status === "finished" ? "Correct a result" : "Correct a result, or have a game played again",
      { class: "card corrections", ontoggle },
      input("Find a game by a player's name", field),
      this.#games ? this.#list(standings, this.#games) : soft("Loading…"),
    );
  }
}
