// A player's place at the server: asks for a game, and after a reload or a reconnection picks up where it was.
/** @import {Message, State} from "./types.js" */
import { Connection } from "./connection.js";

/**
 * What a tab is doing. It is kept in sessionStorage, which outlasts a reload and is not shared with other tabs.
 * @typedef {{name: string, wish: Message, game?: number, mark?: string | null}} Plan
 */

/** @param {string} slot @returns {Plan | null} */
export const savedPlan = (slot) => JSON.parse(sessionStorage.getItem(slot) ?? "null");

/** @param {string} slot @param {Plan | null} plan */
export const savePlan = (slot, plan) => sessionStorage.setItem(slot, JSON.stringify(plan));

export class Seat {
  #tab = String(Math.random());
  #recovering = false;
  #slot;
  #plan;
  #listener;
  #key;

  /** @param {string} slot @param {Plan} plan @param {(message: Message) => void} listener @param {AbortSignal} signal */
  constructor(slot, plan, listener, signal) {
    this.#slot = slot;
    this.#plan = plan;
    this.#listener = listener;
    this.#key = plan.name.trim().normalize("NFKC").toLowerCase();
    savePlan(slot, plan);
    localStorage.setItem(`tab:${this.#key}`, this.#tab);
    this.connection = new Connection(
      () => this.#hello(),
      (message) => this.#receive(message),
      signal,
    );
  }

  /** @param {State} state @param {number} row @param {number} col */
  move(state, row, col) {
    this.connection.send({ type: "move", game: state.game, ply: state.ply, row, col });
  }

  /** Gives up the wait, the game or the tournament. */
  leave() {
    this.connection.send({ type: "leave", tournament: this.#plan.wish.tournament });
    this.connection.close();
    savePlan(this.#slot, null);
  }

  // A tab that was asleep when another took the seat never heard "replaced", and must not take it back.
  #hello() {
    if (localStorage.getItem(`tab:${this.#key}`) === this.#tab) {
      return { name: this.#plan.name, token: localStorage.getItem(`token:${this.#key}`) };
    }
    this.#listener({ type: "error", code: "replaced" });
    return null;
  }

  /** @param {Message} message */
  #receive(message) {
    const plan = this.#plan;
    if (message.type === "welcome") {
      localStorage.setItem(`token:${this.#key}`, message.token);
      if (message.tournament) plan.wish = { type: "enter", tournament: message.tournament };
      this.#recovering = !message.game && plan.wish.type === "play" && plan.game !== undefined;
      if (this.#recovering) this.connection.send({ type: "watch", game: plan.game });
      else if (!message.game || plan.wish.type === "enter") this.connection.send(plan.wish);
    } else if (message.type === "state") {
      if (this.#recovering) Object.assign(message, { you: plan.mark, more: false, recovered: true });
      this.#recovering = false;
      // A game that ended during an earlier visit is not what this one came for.
      if (message.result && plan.game === undefined)
        return void (plan.wish.type === "play" && this.connection.send(plan.wish));
      savePlan(this.#slot, Object.assign(plan, { game: message.game, mark: message.you }));
    } else if (message.type === "tournament_over" && plan.wish.type !== "enter") {
      return;
    }
    this.#listener(message);
  }
}
