// The lab's bot in a tournament: a second player, with a connection of its own.
// It plays on while its author practises, edits or is on other pages.
/** @import {Message, RefusedMessage, StateMessage} from "../protocol.js" */
/** @import {Fault, Position} from "./lab_runner.js" */
import { Connection } from "./connection.js";
import { labCode } from "./lab_code.js";
import { Program } from "./lab_runner.js";
import { Seat } from "./seat/machine.js";
import { holdSeat, isHeldByAnotherTab, randomId, releaseSeat } from "./seat_lock.js";
import { credentialsOf } from "./session.js";
import { changed, state } from "./state.js";
import { nameKey, ofTab, personal, saveToken } from "./storage.js";

const ELSEWHERE = "Your bot is playing somewhere else now, perhaps in another tab.";

/** @type {Position} */
const FIRST_POSITION = { game: 0, board: ["...", "...", "..."], you: "O", k: 3 };

export class LabBot {
  /** @type {Fault | undefined} Why it resigned its last game. */ fault;
  /** Why it is not connected, if the server turned it away. */ dismissal = "";
  #program = new Program();
  #id;

  /** @param {{id: string, name: string, code?: string}} who For a member's bot, the server gives the name. */
  constructor({ id, name, code = labCode() }) {
    this.#id = id;
    this.name = name;
    /** As it was handed over, so that a half-typed edit costs no game. */
    this.code = code;
    this.connection = new Connection({
      hello: () => this.#hello(),
      receive: (message) => this.#receive(message),
      turnedAway: (error) => this.#turnedAway(error),
    });
    this.seat = new Seat("botSeat", this.connection, (game) => this.#takeTurn(game));
    this.#save();
    holdSeat(id);
    this.connection.open();
  }

  /** Disconnects. A place in a tournament is kept. */
  stop() {
    this.connection.close();
    this.#program.stop();
    state.bot = undefined;
    releaseSeat(this.#id);
    ofTab.set("bot", undefined);
    ofTab.set("botSeat", undefined);
  }

  /** It counts from the next game. @param {string} code */
  useCode(code) {
    [this.code, this.fault] = [code, undefined];
    this.#save();
  }

  #save() {
    ofTab.set("bot", { id: this.#id, name: this.name, code: this.code });
  }

  #hello() {
    if (isHeldByAnotherTab(this.#id)) return void (this.dismissal = ELSEWHERE);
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
    this.seat.receive(message);
  }

  /** @param {RefusedMessage} error */
  #turnedAway({ code, message }) {
    this.dismissal = code === "replaced" ? ELSEWHERE : message;
    if (code === "name_taken") this.dismissal = "Someone else has that name. Choose another for your bot.";
    ofTab.set("bot", undefined);
  }

  /** @param {StateMessage} game */
  async #takeTurn(game) {
    const choice = await this.#program.takeTurn(this.code, game);
    if (!choice) return;
    if ("move" in choice) return this.seat.move(game, ...choice.move);
    this.fault = choice;
    this.seat.resign(game);
    changed();
  }
}

/** Has the code make one move, so that a slip is found before it costs a game. @param {string} code */
export async function faultIn(code) {
  const program = new Program();
  const choice = await program.choose(code, FIRST_POSITION);
  program.stop();
  return "move" in choice ? undefined : choice;
}

/** @param {string} name Ignored for a member's bot. @param {string} tournament @param {string} code */
export function enterBot(name, tournament, code) {
  const earlier = state.bot;
  const isSame = earlier && !earlier.dismissal && (state.account?.code || nameKey(earlier.name) === nameKey(name));
  if (!isSame) earlier?.seat.leave();
  if (!isSame) earlier?.stop();
  state.bot ??= new LabBot({ id: randomId(), name, code });
  state.bot.useCode(code);
  state.bot.seat.start({ type: "enter", tournament });
}

/** After a reload, a bot that is in a tournament carries on. */
export function resumeBot() {
  const [who, plan] = [ofTab.get("bot"), ofTab.get("botSeat")];
  const isEntered = plan?.tournament || plan?.wish?.type === "enter";
  if (who && isEntered && !isHeldByAnotherTab(who.id)) state.bot = new LabBot(who);
  else ofTab.set("botSeat", undefined);
}

// The bot runs in this tab, so the browser asks before closing it.
addEventListener("beforeunload", (event) => {
  if (!state.bot?.seat.entry || state.bot.dismissal) return;
  event.preventDefault();
  event.returnValue = true; // For Chrome before 119.
});
