// The lab's practice games against a built-in player. They are private, and on a connection and under a name of their
// own, so they disturb neither the pupil's games nor those of a bot that is entered.
/** @import {Level, Message, StateMessage, Summary} from "../protocol.js" */
/** @import {Fault} from "./lab_runner.js" */
import { Connection } from "./connection.js";
import { Program } from "./lab_runner.js";
import { randomRoom } from "./rooms.js";
import { ShownGame } from "./shown_game.js";
import { changed } from "./state.js";

/** @type {{name: string, token?: string}} One player for all of a page's trials. */
const player = { name: `practice bot ${randomRoom().slice(0, 4)}` };

export class Trial {
  /** @type {ShownGame | undefined} The game being played, or the last. */ game;
  /** @type {{game: Summary, outcome: "won" | "tied" | "lost"}[]} Oldest first. */ results = [];
  /** @type {Fault | undefined} It ends the trial. */ fault;
  /** Why the server would not go on. */ refusal = "";
  isOver = false;
  room = randomRoom();
  #program = new Program();
  #connection = new Connection({
    hello: () => player,
    receive: (message) => this.#receive(message),
    turnedAway: ({ message }) => ((this.refusal = message), this.stop()),
  });
  #code;

  /** @param {string} code @param {{bot: Level, side: number, games: number}} terms */
  constructor(code, terms) {
    this.#code = code;
    this.terms = terms;
    this.#connection.open();
  }

  stop() {
    this.isOver = true;
    this.#connection.send({ type: "leave" });
    this.#connection.close();
    this.#program.stop();
  }

  /** @param {Message} message */
  #receive(message) {
    if (message.type === "welcome") {
      Object.assign(player, { name: message.name, token: message.token });
      this.#begin(message.game);
    }
    if (message.type === "challenged") this.#connection.send({ type: "decline", player: message.from });
    if (message.type !== "state" || message.room !== this.room) return;
    this.game = new ShownGame({ ...message, players: { ...message.players, [message.you ?? "O"]: "Your bot" } });
    if (message.result) this.#count(!message.more);
    if (message.your_turn) this.#takeTurn(message);
  }

  /** @param {number | null} seatedAt */
  async #begin(seatedAt) {
    if (this.game) return this.#count(seatedAt === null);
    const { bot, side, games } = this.terms;
    this.#connection.send({ type: "leave" }); // An earlier trial may have been cut off.
    this.room = randomRoom();
    const answer = await this.#connection.ask({
      type: "play",
      bot,
      rows: side,
      cols: side,
      games,
      room: this.room,
      private: true,
    });
    if (answer.type !== "error") return this.#receive(answer);
    if (this.#connection.status !== "open") return;
    this.refusal = answer.message;
    this.stop();
  }

  /** From the server's list, which has the games that ended during a drop too. @param {boolean} isLast */
  async #count(isLast) {
    const answer = await this.#connection.ask({ type: "list", room: this.room, finished: true });
    if (answer.type !== "games") return;
    this.results = answer.games.reverse().map((game) => {
      const hasWon = game.result === (game.built_in?.O ? "X" : "O");
      return { game, outcome: game.result === "tie" ? "tied" : hasWon ? "won" : "lost" };
    });
    if (isLast) this.stop();
  }

  /** @param {StateMessage} game */
  async #takeTurn(game) {
    const choice = await this.#program.takeTurn(this.#code, game);
    if (!choice) return;
    if ("move" in choice)
      return this.#connection.send({
        type: "move",
        game: game.game,
        ply: game.ply,
        row: choice.move[0],
        col: choice.move[1],
      });
    this.fault = choice;
    this.stop();
    changed();
  }
}
