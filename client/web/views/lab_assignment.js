// An assignment as its pupil has it beside the editor: the task, what they have handed in, and the league.
/** @import {AssignmentMessage, LeagueMessage, LostGamesMessage} from "../protocol.js" */
/** @import {Code} from "../app/lab_languages.js" */
/** @import {Question, Trial} from "../app/lab_trials.js" */
/** @import {Child} from "./dom.js" */
import { route } from "../app/address.js";
import { dueText, gameText } from "../app/assignment_phrases.js";
import { LANGUAGES } from "../app/lab_languages.js";
import { LostLeagueGame } from "../app/lab_trials.js";
import { dateText } from "../app/phrases.js";
import { positionOf } from "../app/positions.js";
import { PupilsWork } from "../app/pupils_work.js";
import { query } from "../app/server.js";
import { state } from "../app/state.js";
import { div, h, paragraph } from "./dom.js";
import { feedbackView } from "./feedback.js";
import { EMPTY_LEAGUE, leagueTable, progressText } from "./league.js";
import { markView } from "./marks.js";
import { button, link, soft, warning } from "./widgets.js";

/** A word between backticks is code. @param {string} text */
const withCode = (text) => text.split(/`([^`\n]+)`/).map((part, place) => (place % 2 ? h("code", {}, part) : part));

export class LabAssignment {
  /** @type {"Task" | "Mark" | "League"} */ #tab = "Task";
  /** @type {LeagueMessage | undefined} */ #league;
  /** @type {LostGamesMessage | undefined} */ #lost;
  /** The pupil's line of the league when the lost games were loaded. */ #lostAreFor = "";

  /** @param {string} name @param {{tryOn: (question: Question) => unknown, show: (trial: Trial) => void}} lab */
  constructor(name, lab) {
    this.work = new PupilsWork({ assignment: name });
    this.lab = lab;
  }

  /** Nothing until it has loaded. */
  get facts() {
    return this.work.assignment;
  }

  get takesWork() {
    return Boolean(this.facts && !this.facts.closed && state.account?.code);
  }

  async load() {
    await this.work.load();
    if (this.#tab !== "League" || !this.facts) return;
    this.#league = (await query({ type: "league", ...this.work.whose })) ?? this.#league;
    const own = JSON.stringify([this.#league?.standings.find(({ you }) => you), this.#league?.pairings_left]);
    if (own === this.#lostAreFor || !state.account?.code) return;
    this.#lost = await query({ type: "lost_games", ...this.work.whose });
    if (this.#lost) this.#lostAreFor = own;
  }

  /** @param {Code} code */
  handInCode({ language, text }) {
    this.#tab = "Mark";
    return this.work.handIn(LANGUAGES[language].file, new Blob([text]));
  }

  /** @param {HTMLInputElement} field */
  async #handInFile(field) {
    const [file] = field.files ?? [];
    if (file) await this.work.handIn(file.name, file);
    field.value = "";
  }

  /** @param {AssignmentMessage} facts */
  #markTab(facts) {
    const { work } = this;
    const { receipt, feedback } = work;
    const late = receipt?.late ? " It is late." : "";
    /** @type {import("./feedback.js").RunAgain} */
    const runAgain = (board, last, right) => this.lab.tryOn({ position: positionOf(facts.terms, board, last), right });
    return [
      h(
        "p",
        { class: receipt || work.isSending ? "receipt" : "unseen", role: "status" },
        work.isSending
          ? "Handing in…"
          : receipt && `Handed in. The server stored version ${receipt.version}: ${dateText(receipt.at)}.${late}`,
      ),
      facts.closed && warning("Your teacher has closed this assignment."),
      facts.versions.length === 0 &&
        !work.isSending &&
        soft("You have handed in nothing yet. You may hand in many times, and the last one counts."),
      markView(work, (version) => work.pick(version), "your teacher"),
      this.takesWork &&
        div(
          "row small",
          button("Hand in a file or a zip instead", () => document.getElementById("hand-in-file")?.click()),
          h("input", {
            id: "hand-in-file",
            type: "file",
            hidden: true,
            onchange: (_, field) => this.#handInFile(field),
          }),
        ),
      feedback && [h("h2", {}, "Feedback"), feedbackView(feedback, facts.task === "bot" ? runAgain : undefined)],
    ];
  }

  /** @param {AssignmentMessage} facts */
  #leagueTab(facts) {
    const league = this.#league;
    if (!league) return soft("Loading…");
    if (league.standings.length === 0) return soft(EMPTY_LEAGUE);
    const { version, games = [] } = this.#lost ?? {};
    const lostTo = (/** @type {string} */ opponent) =>
      games
        .filter((game) => game.opponent === opponent)
        .map((game, place) =>
          button(`${place + 1}`, () => this.lab.show(new LostLeagueGame(facts.terms, game)), {
            "aria-label": `Game ${place + 1} against ${opponent}`,
          }),
        );
    const winners = [...new Set(games.map(({ opponent }) => opponent))];
    const lost = winners.map((opponent) => div("row small lost-to", h("span", {}, opponent), lostTo(opponent)));
    return [
      soft(version && `Your version ${version} plays. `, `${progressText(league)}.`),
      leagueTable(league, true),
      link("The whole table", route("league", facts.class, facts.assignment)),
      lost.length > 0 && [h("h2", {}, "Step through a lost game"), lost],
    ];
  }

  /** @param {Child} underTask */
  view(underTask) {
    const { facts } = this;
    if (!facts) return undefined;
    /** @type {("Task" | "Mark" | "League")[]} */
    const names = facts.task === "bot" ? ["Task", "Mark", "League"] : ["Task", "Mark"];
    const choose = (/** @type {(typeof names)[number]} */ name) => {
      this.#tab = name;
      return this.load();
    };
    const tabs = names.map((name) => button(name, () => choose(name), { "aria-pressed": String(name === this.#tab) }));
    const task = [
      paragraph(h("b", {}, gameText(facts)), h("br"), dueText(facts)),
      facts.text && h("p", { class: "task-text" }, withCode(facts.text)),
    ];
    return [
      div("row small tabs", tabs),
      this.#tab === "Task" && [div("card stack", task), underTask],
      this.#tab === "Mark" && div("card stack", this.#markTab(facts)),
      this.#tab === "League" && div("card stack", this.#leagueTab(facts)),
    ];
  }
}
