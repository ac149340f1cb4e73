// A game as a screen knows it: its latest state, when that came, and who is away.
/** @import {ClocksMessage, Mark, PresenceMessage, StateMessage} from "../protocol.js" */

export class ShownGame {
  /** @type {Map<Mark, {since: number, graceMs?: number}>} */ away = new Map();
  clockStopped = false;
  /** When the times in `state` were right. */ timedAt = performance.now();

  /** @param {StateMessage} state */
  constructor(state) {
    this.state = state;
  }

  /** @param {StateMessage | PresenceMessage | ClocksMessage} message About this game. @returns {void} */
  update(message) {
    if (message.type === "clocks")
      return this.update({ ...this.state, paused: message.paused, time_ms: message.time_ms });
    if (message.type === "state" || this.clockStopped) this.timedAt = performance.now();
    if (message.type === "state") {
      this.state = message;
      if (message.result) this.away.clear();
      return;
    }
    if (message.online) this.away.delete(message.mark);
    else this.away.set(message.mark, { since: performance.now(), graceMs: message.grace_ms });
    this.clockStopped = Boolean(message.clock_stopped);
  }
}

/** @param {Mark} mark */
export const otherMark = (mark) => (mark === "O" ? "X" : "O");

/** @param {StateMessage} state As one of its players sees it. */
export const opponentIn = ({ players, you }) => players[otherMark(you ?? "O")];

/** The opponent's level, if it is a built-in player. @param {StateMessage} state */
export const levelAgainst = ({ built_in, you }) => built_in?.[otherMark(you ?? "O")];

/** The same for two players whichever of them is O. @param {StateMessage["players"]} players */
export const pairKey = ({ O, X }) => JSON.stringify([O, X].sort());

/** @param {number} ply The moves before it. @returns {Mark} */
export const moverAt = (ply) => (ply % 2 ? "X" : "O");
