// The lab's practice games against a built-in player. They are private, and on a connection and under a name of their
// own, so they disturb neither the pupil's games nor those of a bot that is entered.
/** @import {Level, Message, RefusedMessage, StateMessage, TermsFields} from "../protocol.js" */
/** @import {CodeRunner} from "./lab_runner.js" */
/** @import {Step} from "./lab_trials.js" */
import { Connection } from "./connection.js";
import { stepFor, Trial } from "./lab_trials.js";
import { counted } from "./phrases.js";
import { cellText } from "./positions.js";
import { randomName } from "./random_name.js";
import { moverAt } from "./shown_game.js";

/** @type {{name: string, token?: string}} One player for all of a page's practices. */
const player = { name: `practice bot ${randomName().slice(0, 4)}` };

/** @param {StateMessage} state */
const outcomeText = ({ result, you }) =>
  result === "tie" ? "It's a tie." : `Your bot ${result === you ? "wins" : "loses"}.`;

export class Practice extends Trial {
  /** @type {{game: number, outcome: "won" | "tied" | "lost"}[]} Oldest first. */ results = [];
  /** @type {number | undefined} The game whose steps are on show. */ game;
  room = randomName();
  /** @type {Map<number, Step[]>} By the game's number. */ #games = new Map();
  /** @type {Map<string, Step>} What the bot made of each position that it was asked, by game and ply. */ #own =
    new Map();
  #thinkingAt = "";
  #runner;
  #connection = new Connection({
    hello: () => player,
    receive: (message) => this.#receive(message),
    rejected: (error) => this.#refused(error),
  });

  /** @param {CodeRunner} runner @param {{bot: Level, terms: TermsFields, games: number}} wanted */
  constructor(runner, wanted) {
    super(`Against the ${wanted.bot} bot`, runner);
    this.#runner = runner;
    this.wanted = wanted;
    this.#connection.open();
  }

  stop() {
    this.#connection.send({ type: "leave" });
    this.#connection.close();
    super.stop();
    this.#sumUp();
  }

  /** Shows a game from its start. @param {number} game */
  replay(game) {
    this.game = game;
    this.steps = this.#games.get(game) ?? [];
    this.place = 0;
  }

  #sumUp() {
    const count = (/** @type {string} */ wanted) => this.results.filter(({ outcome }) => outcome === wanted).length;
    const played = this.isOver
      ? counted(this.results.length, "game")
      : `${this.results.length} of ${this.wanted.games}`;
    const tally = `${count("won")} won, ${count("tied")} tied, ${count("lost")} lost`;
    this.summary = this.fault && this.results.length === 0 ? "Stopped by an error" : `${played}: ${tally}`;
  }

  /** @param {RefusedMessage} error */
  #refused({ message }) {
    this.stop();
    this.summary = message;
  }

  /** @param {Message} message */
  #receive(message) {
    if (message.type === "welcome") {
      Object.assign(player, { name: message.name, token: message.token });
      this.#begin(message.game);
    }
    if (message.type === "challenged") this.#connection.send({ type: "decline", player: message.from });
    if (message.type !== "state" || message.room !== this.room) return;
    this.#addStep(message);
    if (message.result) {
      this.#runner.tellResult(message);
      this.#count(!message.more);
    }
    if (message.your_turn) this.#takeTurn(message);
  }

  /** @param {StateMessage} state */
  #addStep(state) {
    const { game, ply, last, you, result } = state;
    const steps = this.#games.get(game) ?? [];
    this.#games.set(game, steps);
    const played = last && `The ${this.wanted.bot} bot (${moverAt(ply - 1)}) played ${cellText(last)}.`;
    const step = this.#own.get(`${game} ${ply - 1}`) ?? { caption: played ?? `Your bot is ${you}. O moves first.` };
    if (steps.at(-1)?.shown.ply === ply) steps.pop();
    steps.push({ ...step, shown: state, caption: result ? `${step.caption} ${outcomeText(state)}` : step.caption });
    if (this.place === undefined) Object.assign(this, { game, steps });
  }

  /** @param {number | null} runningGame */
  async #begin(runningGame) {
    if (this.game) return this.#count(runningGame === null);
    const { bot, terms, games } = this.wanted;
    const { rows, cols, k, exact, variant } = terms;
    this.#connection.send({ type: "leave" }); // An earlier practice may have been cut off.
    this.room = randomName();
    const place = { games, room: this.room, private: true };
    const answer = await this.#connection.ask({ type: "play", bot, rows, cols, k, exact, variant, ...place });
    if (answer.type !== "error") this.#receive(answer);
    else if (this.#connection.status === "open") this.#refused(answer);
  }

  /** Takes the results from the server's list, which includes games that ended during a drop. @param {boolean} isLast */
  async #count(isLast) {
    const answer = await this.#connection.ask({ type: "list", room: this.room, finished: true });
    if (answer.type !== "games") return;
    this.results = answer.games.reverse().map(({ game, result, built_in }) => {
      const hasWon = result === (built_in?.O ? "X" : "O");
      return { game, outcome: result === "tie" ? "tied" : hasWon ? "won" : "lost" };
    });
    this.#sumUp();
    if (isLast) this.stop();
  }

  /** @param {StateMessage} position */
  async #takeTurn(position) {
    const { game, ply } = position;
    const at = `${game} ${ply}`;
    if (this.#thinkingAt === at) return;
    this.#thinkingAt = at;
    const { clock } = this.wanted.terms;
    const choice = await this.#runner.choose(position, clock?.move_ms ?? clock?.initial_ms);
    if (this.#thinkingAt !== at) return;
    this.#thinkingAt = "";
    const step = stepFor({ position }, choice);
    if ("move" in choice) {
      this.#own.set(at, step);
      return this.#connection.send({ type: "move", game, ply, row: choice.move[0], col: choice.move[1] });
    }
    this.replay(game);
    this.steps.push(step);
    this.place = undefined;
    this.fault = choice;
    this.stop();
  }
}
