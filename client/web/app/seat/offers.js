// The part of the seat's state machine that keeps unanswered challenges, draw offers and take-backs, and the hint.
/** @import {Cell, ChallengedMessage, Message, OfferedMessage, Offering, StateMessage} from "../../protocol.js" */
/** @import {Emit} from "./types.js" */
import { moverAt, opponentIn } from "../shown_game.js";

export class Offers {
  /** @type {ChallengedMessage[]} */ challenges = [];
  /** @type {Map<Offering, OfferedMessage>} */ theirs = new Map();
  /** @type {Set<Offering>} */ mine = new Set();
  /** @type {Cell | "thinking" | undefined} */ hint;
  #emit;

  /** @param {Emit} emit */
  constructor(emit) {
    this.#emit = emit;
  }

  /** Offering what the opponent has offered accepts it. @param {StateMessage} state @param {Offering} what */
  offer({ game, ply }, what) {
    this.mine.add(what);
    this.#emit({ send: { type: "offer", what, game, ply } });
  }

  /** @param {StateMessage} state */
  declineOffers(state) {
    this.theirs.clear();
    this.#emit({ ask: { type: "decline", player: opponentIn(state) } });
  }

  /** @param {string} player */
  declineChallenge(player) {
    this.forgetChallenge(player);
    this.#emit({ ask: { type: "decline", player } });
  }

  /** @param {string} player */
  isChallengedBy(player) {
    return this.challenges.some(({ from }) => from === player);
  }

  /** @param {string} player */
  forgetChallenge(player) {
    this.challenges = this.challenges.filter(({ from }) => from !== player);
  }

  /** @param {StateMessage} state */
  askForHint({ game }) {
    this.hint = "thinking";
    this.#emit({ send: { type: "hint", game } });
  }

  /** Only a draw offer outlasts a position, until the other player moves. @param {StateMessage} state @param {StateMessage} [before] */
  followGame({ ply, you, result }, before) {
    if (result) return;
    if (!before) return this.#clear();
    const offersToMover = moverAt(ply - 1) === you ? this.theirs : this.mine;
    if (ply > before.ply) offersToMover.delete("draw");
    this.theirs.delete("takeback");
    this.mine.delete("takeback");
    this.hint = undefined;
  }

  #clear() {
    this.challenges = [];
    this.theirs.clear();
    this.mine.clear();
    this.hint = undefined;
  }

  /** @param {Message} message */
  receive(message) {
    if (message.type === "welcome") this.#clear();
    if (message.type === "challenged") this.challenges.push(message);
    if (message.type === "challenge_withdrawn") this.forgetChallenge(message.from);
    if (message.type === "offered") this.theirs.set(message.what, message);
    if (message.type === "declined" && message.what) this.mine.delete(message.what);
    if (message.type === "hint") this.hint = message.cell;
    if (message.type !== "error") return;
    this.mine.clear();
    this.hint = undefined;
  }
}
