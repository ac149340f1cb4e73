// Entering the lab's bot in a tournament, and what it is doing there.
/** @import {TermsFields} from "../protocol.js" */
/** @import {BotProgram} from "../app/lab_bot.js" */
/** @import {Question} from "../app/lab_trials.js" */
import { enterBot } from "../app/lab_bot.js";
import { isSameCode } from "../app/lab_languages.js";
import { Lobby, takesEntries } from "../app/lobby.js";
import { termsText } from "../app/phrases.js";
import { positionOf } from "../app/positions.js";
import { confirmed, notify, state } from "../app/state.js";
import { nameKey, personal } from "../app/storage.js";
import { bold, h, paragraph } from "./dom.js";
import { bound, form, nameInput, options } from "./forms.js";
import { faultView, printedView } from "./lab_results.js";
import { seatView } from "./seat.js";
import { startersView } from "./starters.js";
import { button, card, row, soft, warning } from "./widgets.js";

/** These are kept while the pupil is on another page. @type {Record<string, string | undefined>} */
const typed = {};
const NUMBER = Math.floor(Math.random() * 9000) + 1000;

/** @param {string} kind Such as "bot". */
const nameForOwn = (kind) =>
  state.account ? `${[...state.account.name].slice(0, 46).join("")}'s ${kind}` : `${kind} ${NUMBER}`;

/** The empty board, and one on which a bot that knows only 3×3 finds no free cell. @param {TermsFields} terms */
function positionsToTry(terms) {
  const empty = positionOf(terms);
  if (empty.variant === "gravity" || empty.rows * empty.cols === 9) return [empty];
  const tie = ["OXO", "OXX", "XOO"];
  return [
    empty,
    positionOf(
      terms,
      empty.board.map((line, at) => (at < 3 ? tie[at] + line.slice(3) : line)),
      [0, 0],
    ),
  ];
}

export class LabEntry {
  #lobby = new Lobby();

  /**
   * @param {() => BotProgram | undefined} program The editor's.
   * @param {(question: Question, terms?: TermsFields) => Promise<boolean>} tryOn Has it move there, shows that, and says whether it could.
   */
  constructor(program, tryOn) {
    this.program = program;
    this.tryOn = tryOn;
  }

  load() {
    return this.#lobby.loadTournaments();
  }

  get #tournament() {
    return typed.tournament ?? this.#lobby.ownTournaments.find(takesEntries)?.tournament ?? "";
  }

  get #botName() {
    return typed.name ?? personal.get("botName") ?? nameForOwn("bot");
  }

  /** @param {string} name @returns {TermsFields | undefined} */
  #termsOf(name) {
    return this.#lobby.unfinished.find(({ tournament }) => nameKey(tournament) === nameKey(name))?.terms;
  }

  /** The editor's program, if it can make a move in that tournament. @param {string} name */
  async #checkedProgram(name) {
    await this.load();
    const [program, terms] = [this.program(), this.#termsOf(name)];
    if (!terms)
      return notify(`No tournament called ${name} is open to you. Check its spelling, or sign in with your code.`);
    for (const position of positionsToTry(terms)) {
      if (await this.tryOn({ position }, terms)) continue;
      return notify(
        `Your code could not make a move in ${termsText({ ...terms, games: undefined })}, so it was not handed over.`,
      );
    }
    return program;
  }

  async #enter() {
    const [name, tournament, entry] = [this.#botName.trim(), this.#tournament.trim(), state.bot?.seat.entered];
    if (!state.account?.code && nameKey(name) === nameKey(state.account?.name ?? ""))
      return notify("Your bot needs a name other than yours.");
    const isAnother = entry && state.bot && !state.account?.code && nameKey(state.bot.name) !== nameKey(name);
    const question = `${state.bot?.name} is playing in ${entry?.tournament}. Take it out, and enter ${name}?`;
    if (isAnother && !(await confirmed(question, "Yes, take it out"))) return;
    const program = await this.#checkedProgram(tournament);
    if (program) enterBot(name, tournament, program);
  }

  async #handOver() {
    const program = await this.#checkedProgram(state.bot?.seat.entered?.tournament ?? "");
    if (program) state.bot?.useCode(program);
  }

  #enteredView() {
    const { bot } = state;
    if (!bot) return undefined;
    const { fault } = bot;
    return card(
      `Entered: ${bot.name}`,
      fault && [
        warning("It gave up a game. ", faultView(fault)),
        row(button("Run that position again", () => this.tryOn({ position: fault.position }))),
      ],
      bot.seat.entered &&
        !isSameCode(bot.code, this.program()?.code) && [
          soft("It plays the code as it was when you entered."),
          row(button("Use my new code from the next game", () => this.#handOver())),
        ],
      bot.rejection || seatView(bot.seat, { onLeave: () => bot.stop(), byHand: false }),
      printedView(bot.printed, "Printed for its latest move"),
    );
  }

  #form() {
    const field = (/** @type {string} */ name, /** @type {string} */ shown) =>
      bound(shown, (value) => (typed[name] = value));
    const terms = this.#termsOf(this.#tournament);
    return form(
      "card stack",
      () => this.#enter(),
      h("h2", {}, "Enter a tournament"),
      state.account?.code && paragraph("Your bot plays as ", bold(`${state.account.name} (bot)`), "."),
      row(
        !state.account?.code && nameInput("Bot's name", "name", field("name", this.#botName)),
        nameInput("Tournament", "tournament", { list: "tournaments", ...field("tournament", this.#tournament) }),
      ),
      h("datalist", { id: "tournaments" }, options(this.#lobby.ownTournaments.map((each) => each.tournament))),
      terms && h("p", { class: "terms" }, termsText(terms)),
      row(h("button", {}, "Enter it")),
      soft("It plays while this tab is open. You can go on editing and practising."),
    );
  }

  view() {
    return [this.#enteredView(), this.#form(), startersView(nameForOwn, this.#tournament.trim())];
  }
}
