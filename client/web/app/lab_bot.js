// The lab's bot in a tournament: a second player, with a connection of its own.
// It plays on while its author practises, edits or is on other pages.
/** @import {Message, RefusedMessage, StateMessage} from "../protocol.js" */
/** @import {Code} from "./lab_languages.js" */
/** @import {Adapter, Fault} from "./lab_runner.js" */
/** @import {News} from "./seat/types.js" */
import { Connection } from "./connection.js";
import { CodeRunner } from "./lab_runner.js";
import { randomName } from "./random_name.js";
import { Seat } from "./seat/seat.js";
import { holdSeat, isHeldByAnotherTab, releaseSeat } from "./seat_lock.js";
import { changed, state } from "./state.js";
import { credentialsOf, nameKey, personal, perTab, saveToken } from "./storage.js";

/** @typedef {{code: Code, adapter?: Adapter}} BotProgram */

const ELSEWHERE = "Your bot is playing somewhere else now, perhaps in another tab.";

export class LabBot {
  /** @type {(Fault & {printed: string, position: StateMessage}) | undefined} Why it gave up its last game. */ fault;
  /** What it printed for its latest move. */ printed = "";
  /** Why it is not connected, if the server turned it away. */ rejection = "";
  /** It has the code as it was when the bot was entered, so that a half-typed edit costs no game. */ #runner;
  /** @type {CodeRunner | undefined} It takes over from the next game. */ #nextRunner;
  /** @type {StateMessage | undefined} The last position that it was asked about. */ #asked;
  #isThinking = false;
  #program;
  #id;

  /** @param {{id: string, name: string, program: BotProgram}} who For a member's bot, the server gives the name. */
  constructor({ id, name, program }) {
    this.#id = id;
    this.name = name;
    this.#program = program;
    this.#runner = new CodeRunner(program.code, program.adapter);
    this.connection = new Connection({
      hello: () => this.#hello(),
      receive: (message) => this.#receive(message),
      rejected: (error) => this.#rejected(error),
    });
    this.seat = new Seat("botSeat", this.connection, (news) => this.#takeTurn(news));
    this.#save();
    holdSeat(id);
    this.connection.open();
  }

  /** Disconnects. A place in a tournament is kept. */
  stop() {
    this.connection.close();
    this.#runner.stop();
    this.#nextRunner?.stop();
    state.bot = undefined;
    releaseSeat(this.#id);
    perTab.set("bot", undefined);
    perTab.set("botSeat", undefined);
  }

  /** The code that it will play its next game with. */
  get code() {
    return this.#program.code;
  }

  /** The new code is used from the next game on. @param {BotProgram} program */
  useCode(program) {
    if (program === this.#program) return;
    this.#program = program;
    this.#nextRunner?.stop();
    this.#nextRunner = new CodeRunner(program.code, program.adapter);
    this.fault = undefined;
    this.#save();
  }

  #save() {
    perTab.set("bot", { id: this.#id, name: this.name, program: this.#program });
  }

  #hello() {
    if (isHeldByAnotherTab(this.#id)) {
      this.rejection = ELSEWHERE;
      return undefined;
    }
    const code = state.account?.code;
    return { ...credentialsOf({ name: this.name, code }), as_bot: code ? true : undefined };
  }

  /** @param {Message} message */
  #receive(message) {
    if (message.type === "welcome" || message.type === "renamed") {
      saveToken(this.name, message.name, message.type === "welcome" ? message.token : undefined);
      if (!state.account?.code) personal.set("botName", message.name);
      this.name = message.name;
      this.#save();
    }
    if (message.type === "state" && message.result && message.game === this.#asked?.game) this.#endGame(message);
    this.seat.receive(message);
  }

  /** A move that it is still thinking about must not hold up its next game. @param {StateMessage} ending */
  #endGame(ending) {
    const isOwnFault = ending.reason === "time" && ending.result !== ending.you;
    if (!isOwnFault) this.#asked = undefined;
    this.#runner.interrupt("It ran out of time. Does it loop for ever?");
    this.#runner.tellResult(ending);
  }

  /** @param {RefusedMessage} error */
  #rejected({ code, message }) {
    this.rejection = code === "replaced" ? ELSEWHERE : message;
    if (code === "name_taken") this.rejection = "Someone else has that name. Choose another for your bot.";
    perTab.set("bot", undefined);
  }

  /** @param {News} news */
  async #takeTurn(news) {
    if (news.type !== "your_turn") return;
    const position = news.state;
    const isSameGame = this.#asked?.game === position.game;
    if (this.#isThinking && isSameGame && this.#asked?.ply === position.ply) return;
    if (!isSameGame && this.#nextRunner) {
      this.#runner.stop();
      [this.#runner, this.#nextRunner] = [this.#nextRunner, undefined];
    }
    this.#asked = position;
    this.#isThinking = true;
    const choice = await this.#runner.choose(position, position.time_ms?.[position.you ?? "O"]);
    this.printed = choice.printed;
    const isStillWanted = this.#asked === position;
    if (isStillWanted) this.#isThinking = false;
    if ("move" in choice) return isStillWanted ? this.seat.move(position, choice.move) : undefined;
    if (this.#asked) this.fault = { ...choice, position };
    if (isStillWanted && this.seat.isPlaying) this.seat.resign(position);
    changed();
  }
}

/** @param {string} name Ignored for a member's bot. @param {string} tournament @param {BotProgram} program */
export function enterBot(name, tournament, program) {
  const earlier = state.bot;
  const isSame = earlier && !earlier.rejection && (state.account?.code || nameKey(earlier.name) === nameKey(name));
  if (!isSame) {
    earlier?.seat.leave();
    earlier?.stop();
  }
  state.bot ??= new LabBot({ id: randomName(), name, program });
  state.bot.useCode(program);
  state.bot.seat.start({ type: "enter", tournament });
}

/** After a reload, a bot that is in a tournament carries on. */
export function resumeBot() {
  const [who, plan] = [perTab.get("bot"), perTab.get("botSeat")];
  const isEntered = plan?.tournament || plan?.wish?.type === "enter";
  if (who?.program && isEntered && !isHeldByAnotherTab(who.id)) state.bot = new LabBot(who);
  else perTab.set("botSeat", undefined);
}

// The bot runs in this tab, so the browser asks before closing it.
addEventListener("beforeunload", (event) => {
  if (!state.bot?.seat.entered || state.bot.rejection) return;
  event.preventDefault();
  event.returnValue = true; // For Chrome before 119.
});
