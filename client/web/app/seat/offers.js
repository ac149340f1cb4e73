// What a player has been asked and has yet to answer: challenges, draws and take-backs. And the hint, if one has come.
/** @import {Cell, ChallengedMessage, Message, OfferedMessage, Offering, StateMessage} from "../../protocol.js" */
/** @import {Connection} from "../connection.js" */
import { moverAt, opponentIn } from "../shown_game.js";

export class Offers {
  /** @type {ChallengedMessage[]} */ challenges = [];
  /** @type {Map<Offering, OfferedMessage>} */ theirs = new Map();
  /** @type {Set<Offering>} */ mine = new Set();
  /** @type {Cell | "thinking" | undefined} */ hint;
  #connection;

  /** @param {Connection} connection */
  constructor(connection) {
    this.#connection = connection;
  }

  /** It accepts, if the opponent has offered the same. @param {StateMessage} state @param {Offering} what */
  offer({ game, ply }, what) {
    this.mine.add(what);
    this.#connection.send({ type: "offer", what, game, ply });
  }

  /** @param {StateMessage} state */
  declineOffers(state) {
    this.theirs.clear();
    this.#connection.ask({ type: "decline", player: opponentIn(state) });
  }

  /** @param {string} player */
  declineChallenge(player) {
    this.forgetChallenge(player);
    this.#connection.ask({ type: "decline", player });
  }

  /** @param {string} player */
  forgetChallenge(player) {
    this.challenges = this.challenges.filter(({ from }) => from !== player);
  }

  /** @param {StateMessage} state */
  askForHint({ game }) {
    this.hint = "thinking";
    this.#connection.send({ type: "hint", game });
  }

  /** Only a draw offer outlasts a position: until the other player moves. @param {StateMessage} state @param {number} plyBefore */
  moveOn({ ply, you }, plyBefore) {
    if (ply > plyBefore) (moverAt(ply - 1) === you ? this.theirs : this.mine).delete("draw");
    this.theirs.delete("takeback");
    this.mine.delete("takeback");
    this.hint = undefined;
  }

  clear() {
    this.challenges = [];
    this.theirs.clear();
    this.mine.clear();
    this.hint = undefined;
  }

  /** @param {Message} message */
  receive(message) {
    if (message.type === "welcome") this.clear();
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
