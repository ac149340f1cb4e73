// A game as a screen knows it: its latest state, when that came, and who is away.
/** @import {ClocksMessage, Mark, PresenceMessage, StateMessage} from "../protocol.js" */

/** How long a game's final position stays on the board when another game follows. */
export const FINAL_POSITION_MS = 3000;

export class ShownGame {
  /** @type {Map<Mark, {since: number, graceMs?: number}>} */ away = new Map();
  clockStopped = false;

  /** @param {StateMessage} state */
  constructor(state, now = performance.now()) {
    this.state = state;
    /** When the times in `state` were right. */
    this.timedAt = now;
  }

  /** @param {StateMessage | PresenceMessage | ClocksMessage} message A message about this game. */
  update(message, now = performance.now()) {
    if (message.type !== "presence" || this.clockStopped) this.timedAt = now;
    if (message.type === "presence") {
      if (message.online) this.away.delete(message.mark);
      else this.away.set(message.mark, { since: now, graceMs: message.grace_ms });
      this.clockStopped = Boolean(message.clock_stopped);
    } else {
      this.state =
        message.type === "state" ? message : { ...this.state, paused: message.paused, time_ms: message.time_ms };
      if (this.state.result) this.away.clear();
    }
  }

  /** On a new connection the server says again who is away, but not who has come back. */
  forgetAbsences() {
    this.away.clear();
    this.clockStopped = false;
  }
}

const MOST_LOW_TIME_MS = 20_000;

/** A player with less time than this is warned. It is a third of a short clock. @param {StateMessage} state */
export const lowTimeMs = ({ clock }) => Math.min(MOST_LOW_TIME_MS, (clock?.move_ms ?? clock?.initial_ms ?? 0) / 3);

/** @param {Mark} mark */
export const otherMark = (mark) => (mark === "O" ? "X" : "O");

/** @param {StateMessage} state As one of its players sees it. */
export const opponentIn = ({ players, you }) => players[otherMark(you ?? "O")];

/** The opponent's level, if it is a built-in player. @param {StateMessage} state */
export const levelAgainst = ({ built_in, you }) => built_in?.[otherMark(you ?? "O")];

/** Two players have the same key whichever of them is O. @param {StateMessage["players"]} players */
export const pairKey = ({ O, X }) => JSON.stringify([O, X].sort());

/** @param {number} ply The moves before it. @returns {Mark} */
export const moverAt = (ply) => (ply % 2 ? "X" : "O");
