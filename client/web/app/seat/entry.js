// The part of the seat's state machine that follows the player's tournament.
/** @import {Message, PairingLine, PlacingMessage, StateMessage, Status, TournamentOverMessage, WelcomeMessage} from "../../protocol.js" */
/** @import {NotConnected} from "../../types.js" */
/** @import {Emit} from "./types.js" */

/**
 * A tournament is "remembered" after a reload or a drop, until the server has said what became of it.
 * @typedef {{is: "none", tournament?: undefined}
 *   | {is: "remembered", tournament: string}
 *   | {is: "entered", tournament: string, status?: Status, placing?: PlacingMessage}
 *   | {is: "over", tournament: string, ending: TournamentOverMessage}} EntryState
 */

export class Entry {
  /** @type {EntryState} */ state;
  /** @type {PairingLine | undefined} The player's latest knockout pairing, which says how it was decided. */ pairing;
  #emit;

  /** @param {string | undefined} tournament @param {Emit} emit */
  constructor(tournament, emit) {
    this.state = tournament ? { is: "remembered", tournament } : { is: "none" };
    this.#emit = emit;
  }

  /** @param {string} tournament */
  #enteredIn(tournament) {
    return this.state.is === "entered" && this.state.tournament === tournament ? this.state : undefined;
  }

  leave() {
    if (this.state.is === "entered") this.#emit({ send: { type: "leave", tournament: this.state.tournament } });
    this.state = { is: "none" };
  }

  forgetIfOver() {
    if (this.state.is !== "entered") this.state = { is: "none" };
    this.pairing = undefined;
  }

  /** @param {StateMessage} game @param {boolean} isFirst Whether it is the first position that is shown of its game. */
  followGame(game, isFirst) {
    if (isFirst) this.pairing = undefined;
    if (isFirst && this.state.is === "over" && game.tournament !== this.state.tournament) this.state = { is: "none" };
    if (this.state.is !== "entered") return;
    if (this.state.status === "open" && game.tournament) this.state.status = "running";
    if (!game.result) this.state.placing = undefined;
  }

  /** @param {Message} message @param {string} name The player's name in the tournament. */
  receive(message, name) {
    if (message.type === "welcome") {
      this.#resume(message);
    } else if (message.type === "entered") {
      this.state = this.#enteredIn(message.tournament) ?? { is: "entered", tournament: message.tournament };
    } else if (message.type === "class_tournaments") {
      for (const { tournament, status } of message.tournaments) {
        const entry = this.#enteredIn(tournament);
        if (entry) entry.status = status;
      }
    } else if (message.type === "placing" && this.#enteredIn(message.tournament)) {
      this.state = { is: "entered", tournament: message.tournament, status: message.status, placing: message };
      if (message.format === "knockout" && message.round > 0) this.#findPairing(message.tournament, name);
      this.#emit({ news: message });
    } else if (message.type === "tournament_over" && message.tournament === this.state.tournament) {
      this.state = { is: "over", tournament: message.tournament, ending: message };
      this.#findPairing(message.tournament, name);
      this.#emit({ news: message });
    }
  }

  /** @param {WelcomeMessage} welcome */
  #resume({ tournament, tournament_status: status }) {
    if (tournament) {
      this.state = { ...this.#enteredIn(tournament), is: "entered", tournament, status };
    } else if (this.state.is === "entered" || this.state.is === "remembered") {
      this.state = { is: "remembered", tournament: this.state.tournament };
      this.#findEnding(this.state.tournament);
    }
  }

  /** @param {string} tournament It ended, or the player was removed from it, while they were away. */
  #findEnding(tournament) {
    const onAnswer = (/** @type {Message | NotConnected} */ answer) => {
      if ("notConnected" in answer || this.state.is !== "remembered") return;
      this.state = {
        is: "over",
        tournament,
        ending: { type: "tournament_over", tournament, standings: [], rank: null },
      };
      // Entering a finished tournament makes the server repeat its ending. Entering any other would undo a withdrawal.
      if (answer.type === "standings" && answer.status === "finished")
        this.#emit({ ask: { type: "enter", tournament } });
    };
    this.#emit({ ask: { type: "standings", tournament }, onAnswer });
  }

  /** @param {string} tournament @param {string} name */
  #findPairing(tournament, name) {
    const onAnswer = (/** @type {Message} */ answer) => {
      if (answer.type === "standings" && tournament === this.state.tournament)
        this.pairing = answer.pairings.findLast(({ players }) => players.includes(name));
    };
    this.#emit({ ask: { type: "standings", tournament }, onAnswer });
  }
}
