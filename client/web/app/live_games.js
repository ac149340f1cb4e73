// A few of the games that are being played, each kept up to date by a watch of its own.
/** @import {Message, StateMessage} from "../protocol.js" */
import { listeners, query, server } from "./server.js";

const FINISHED_GAME_SHOWN_MS = 4000;

export class LiveGames {
  /** @type {Map<number, {state?: StateMessage, endedAt?: number}>} A game keeps its place until it is over. */
  #watched = new Map();
  #isClosed = false;
  #most;

  /** @param {number} most */
  constructor(most) {
    this.#most = most;
    listeners.add(this.#receive);
  }

  get states() {
    return [...this.#watched.values()].flatMap(({ state }) => state ?? []);
  }

  /** @param {Message} message */
  #receive = (message) => {
    if (message.type === "welcome") this.#watched.clear(); // A new connection has no watches.
    if (message.type !== "state" || !this.#watched.has(message.game)) return;
    this.#watched.set(message.game, { state: message, endedAt: message.result ? performance.now() : undefined });
  };

  /** Fills any free places with the newest games. */
  async load() {
    const running = await query({ type: "list", finished: false, limit: this.#most });
    if (running) this.follow(running.games.map(({ game }) => game));
  }

  /** @param {number[]} games Those that may take a free place. */
  follow(games) {
    for (const [game, { endedAt = Infinity }] of this.#watched)
      if (performance.now() - endedAt > FINISHED_GAME_SHOWN_MS) this.#watched.delete(game);
    for (const game of games) {
      if (this.#isClosed || this.#watched.has(game) || this.#watched.size >= this.#most) continue;
      this.#watched.set(game, {});
      server
        .ask({ type: "watch", game })
        .then((answer) => (answer.type === "error" ? this.#watched.delete(game) : this.#receive(answer)));
    }
  }

  /** Ends every watch. More may be followed afterwards. */
  clear() {
    for (const game of this.#watched.keys()) server.ask({ type: "leave", game });
    this.#watched.clear();
  }

  close() {
    this.clear();
    this.#isClosed = true;
    listeners.delete(this.#receive);
  }
}
