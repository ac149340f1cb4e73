// A player's place at the server: what they asked for, their game and their tournament. It outlasts a reload or a drop.
/** @import {AcceptRequest, Cell, ChallengedMessage, ChallengeRequest, EnterRequest, JoinRequest, Mark, Message, PlacingMessage, PlayRequest, RefusedMessage, ScoreMessage, StateMessage, Status, TournamentOverMessage, WelcomeMessage} from "../../protocol.js" */
/** @import {Connection} from "../connection.js" */
/** @import {RunningScore} from "./running_score.js" */
import { partsOfAddress, route } from "../address.js";
import { choice, choose } from "../game_options.js";
import {
  decisionText,
  declinedText,
  endingText,
  moveText,
  offerText,
  pauseText,
  placingText,
  presenceText,
  termsText,
} from "../phrases.js";
import { levelAgainst, opponentIn, ShownGame } from "../shown_game.js";
import { chime } from "../sound.js";
import { announce, changed, notify } from "../state.js";
import { ofTab } from "../storage.js";
import { Offers } from "./offers.js";
import { scoreAfter } from "./running_score.js";

/** @typedef {PlayRequest | EnterRequest | ChallengeRequest} Wish */

/**
 * What a tab must remember across a reload. The `wish` stays until it is granted or refused.
 * @typedef {{wish?: Wish, tournament?: string, game?: number, mark?: Mark | null, score?: RunningScore}} Plan
 */

const FINAL_POSITION_MS = 3000;

export class Seat {
  /** @type {ShownGame | undefined} */ game;
  /** @type {StateMessage | undefined} How the game before ended, if another followed at once or it was missed. */ last;
  /** Whether `last` is still on the board, in place of the game that has begun. */ showsLast = false;
  /** Whether a game has ended while its player was on another page. */ hasUnseenResult = false;
  /** @type {{game: number, ply: number, cell: Cell} | undefined} A move that the server has yet to confirm. */ pending;
  /** @type {{tournament: string, status?: Status} | undefined} The unfinished tournament that the player is in. */ entry;
  /** @type {PlacingMessage | undefined} */ placing;
  /** @type {TournamentOverMessage | undefined} */ ending;
  /** How the player's last knockout pairing was settled, if it ended level. */ decision = "";
  /** @type {{wish: Wish, error: RefusedMessage} | undefined} */ refusal;
  /** @type {"possible" | "asked" | "offered" | "opponent_left" | undefined} */ rematch;
  /** @type {ScoreMessage | undefined} Against the present opponent. */ record;
  /** Whether the server has the player waiting for an opponent. */ waiting = false;
  /** Why the last thing that was asked for in this position did not happen. */ remark = "";
  #name = "";
  /** The game that the player walked out of, whose result is no news. */ #leftGame = 0;
  #slot;
  #onTurn;

  /**
   * @param {"seat" | "botSeat"} slot Where the plan is kept.
   * @param {Connection} connection
   * @param {(state: StateMessage) => void} [onTurn] With this a program moves, and nothing is announced.
   */
  constructor(slot, connection, onTurn) {
    this.#slot = slot;
    this.#onTurn = onTurn;
    this.connection = connection;
    this.offers = new Offers(connection);
    /** @type {Plan} */
    this.plan = ofTab.get(slot) ?? {};
  }

  get isPlaying() {
    return this.game?.state.result === null;
  }

  /** A tournament may know the player by another name than the server does. */
  get #nameInPlay() {
    const { players, you } = this.game?.state ?? {};
    return players && you ? players[you] : this.#name;
  }

  /** Whether there is nothing to show or to wait for. */
  get isIdle() {
    const { wish, tournament, game } = this.plan;
    return !wish && !tournament && !game && !this.refusal;
  }

  /** Asks for a game or a place in a tournament: now, or once connected. @param {Wish} wish */
  start(wish) {
    if (this.waiting || this.rematch === "asked") this.connection.send({ type: "leave" });
    this.#clear();
    this.#save({ wish });
    this.#request();
  }

  /** Takes up someone's game. If that fails, any wait of the player's own goes on. @param {AcceptRequest | JoinRequest} request */
  async agree(request) {
    this.offers.forgetChallenge(request.player);
    const answer = await this.connection.ask(request);
    if (answer.type === "error") return this.isPlaying ? undefined : notify(answer.message);
    this.#show(answer);
    location.hash = route("play");
  }

  /** Gives up the wait, the game and the tournament. */
  leave() {
    if (this.entry) this.connection.send({ type: "leave", tournament: this.entry.tournament });
    this.connection.send({ type: "leave" });
    if (this.rematch === "offered" && this.game) this.offers.declineChallenge(opponentIn(this.game.state));
    this.#say("");
    this.#leftGame = this.game?.state.game ?? 0;
    this.game = this.entry = undefined;
    this.#clear();
  }

  /** Takes a refusal off the screen. */
  dismissRefusal() {
    this.refusal = undefined;
  }

  /** It is sent again after a drop, until the server has answered. @param {StateMessage} state @param {number} row @param {number} col */
  move({ game, ply }, row, col) {
    this.pending = { game, ply, cell: [row, col] };
    this.connection.send({ type: "move", game, ply, row, col });
  }

  /** @param {StateMessage} state */
  resign({ game }) {
    this.connection.send({ type: "resign", game });
  }

  async askForRematch() {
    this.remark = "";
    const answer = await this.connection.ask({ type: "rematch", game: this.plan.game });
    if (answer.type !== "error") this.rematch = "asked";
    if (answer.type !== "waiting") this.receive(answer);
  }

  /** @param {Message} message */
  receive(message) {
    this.offers.receive(message);
    switch (message.type) {
      case "welcome":
        return this.#resume(message);
      case "renamed":
        return void (this.#name = message.name);
      case "state":
        return message.you ? this.#show(message) : undefined;
      case "presence":
        if (message.game !== this.game?.state.game) return;
        this.game.update(message);
        return this.#say(presenceText(message, this.game.state));
      case "clocks":
        if (message.game !== this.game?.state.game) return;
        this.game.update(message);
        return this.#say(pauseText(message.paused));
      case "entered": // The teacher has undone a removal.
        this.ending = undefined;
        return this.#entered(message.tournament);
      case "offered":
        return this.game && this.#alert(offerText(message, opponentIn(this.game.state)));
      case "hint":
        return this.#say(`Try row ${message.cell[0]}, column ${message.cell[1]}.`);
      case "challenged":
        if (this.#onTurn) return this.offers.declineChallenge(message.from);
        if (this.#isAlsoMine(message)) return this.agree({ type: "accept", player: message.from, ...message.terms });
        if (message.rematch && message.rematch === this.plan.game) this.rematch = "offered";
        return this.#alert(`${message.from} challenges you.`);
      case "challenge_withdrawn":
        if (this.rematch === "offered" && this.game && message.from === opponentIn(this.game.state))
          this.rematch = "possible";
        return;
      case "declined":
        return this.#declined(declinedText(message));
      case "rematch_offered":
        if (this.rematch) this.rematch = "offered";
        return this.#alert("Your opponent offers a rematch.");
      case "opponent_left":
        if (this.rematch) this.rematch = "opponent_left";
        return this.#say("Your opponent has left.");
      case "placing":
        if (message.tournament !== this.entry?.tournament) return;
        this.placing = message;
        this.entry.status = message.status;
        if (message.format === "knockout" && message.round > 0) this.#findDecision(message.tournament);
        return this.#say(placingText(message));
      case "class_tournaments":
        for (const { tournament, status } of message.tournaments)
          if (tournament === this.entry?.tournament) this.entry.status = status;
        return;
      case "tournament_over":
        if (message.tournament !== this.plan.tournament) return;
        this.ending = message;
        this.entry = this.placing = undefined;
        this.#findDecision(message.tournament);
        return this.#say(endingText(message));
      case "error":
        this.pending = undefined;
        if (message.code === "stale" || message.code === "not_playing") return;
        this.remark = message.message;
        return this.#say(message.message);
    }
  }

  /** Whether the two have challenged each other to the same game. @param {ChallengedMessage} challenge */
  #isAlsoMine({ from, terms, private: isPrivate }) {
    const { wish } = this.plan;
    return (
      wish?.type === "challenge" &&
      wish.player === from &&
      termsText(wish) === termsText({ ...terms, private: isPrivate })
    );
  }

  /** @param {string} text */
  #say(text) {
    if (!this.#onTurn) announce(text);
  }

  /** @param {string} text */
  #alert(text) {
    this.remark = "";
    this.#say(text);
    if (!this.#onTurn) chime();
  }

  /** @param {string} text */
  #declined(text) {
    const { wish } = this.plan;
    this.#say(text);
    if (this.rematch === "asked") this.rematch = "possible";
    if (wish?.type !== "challenge") return void (this.remark = text);
    this.waiting = false;
    this.refusal = { wish, error: { type: "error", code: "other", cause: "other", message: text } };
    this.#save({ wish: undefined });
    if (partsOfAddress()[0] !== "play") notify(text);
  }

  /** @param {Plan} changes */
  #save(changes) {
    ofTab.set(this.#slot, Object.assign(this.plan, changes));
  }

  /** Forgets all that is over. */
  #clear() {
    if (!this.isPlaying) this.game = undefined;
    if (!this.entry) this.placing = undefined;
    this.ending = this.refusal = this.rematch = this.last = undefined;
    this.waiting = this.showsLast = this.hasUnseenResult = false;
    this.remark = this.decision = "";
    this.#save({ wish: undefined, tournament: this.entry?.tournament, game: this.game?.state.game });
  }

  /** @param {WelcomeMessage} welcome */
  #resume({ name, game, tournament, tournament_status }) {
    this.#name = name;
    this.waiting = false;
    this.remark = "";
    this.rematch &&= "possible";
    // Presence is told afresh, and only of those who are away.
    if (this.game) Object.assign(this.game, { away: new Map(), clockStopped: false });
    if (this.placing?.tournament !== tournament) this.placing = undefined;
    this.entry = tournament ? { tournament, status: tournament_status } : undefined;
    if (tournament) this.ending = undefined;
    if (tournament) this.#save({ tournament });
    else if (this.plan.tournament && !this.ending) this.#findEnding(this.plan.tournament);

    const { game: known, mark, wish } = this.plan;
    if (known && known !== game && !this.game?.state.result) this.#findResult(known, mark);
    if (game && !wish) this.#save({ game });
    this.#request();
  }

  async #request() {
    const { wish } = this.plan;
    if (!wish) return;
    const answer = (await this.#otherTermsIn(wish)) ?? (wish === this.plan.wish && (await this.connection.ask(wish)));
    if (!answer) return;
    if (this.connection.status !== "open") return;
    if (answer.type === "state") return this.#show(answer);
    if (wish !== this.plan.wish) return;
    if (answer.type === "waiting") {
      this.waiting = true;
      return this.#say("Waiting for an opponent.");
    }
    this.#save({ wish: undefined });
    if (answer.type === "error") {
      this.refusal = { wish, error: answer };
      return this.#say(answer.message);
    }
    this.#entered(answer.tournament);
  }

  /**
   * The server cannot be told to refuse a clock, so the terms of whoever waits in a room are looked at first.
   * @param {Wish} wish @returns {Promise<RefusedMessage | undefined>}
   */
  async #otherTermsIn(wish) {
    if (wish.type !== "play" || !wish.room || wish.bot) return;
    const lobby = await this.connection.ask({ type: "lobby", room: wish.room });
    const terms = lobby.type === "lobby" && lobby.waiting[0]?.terms;
    if (terms && termsText(terms) !== termsText({ ...wish, private: false }))
      return {
        type: "error",
        code: "terms_differ",
        cause: "terms_differ",
        message: `That room plays ${termsText(terms)}.`,
      };
  }

  /** @param {string} tournament */
  #entered(tournament) {
    if (tournament === this.entry?.tournament) return;
    this.entry = { tournament };
    this.placing = undefined;
    this.#save({ tournament });
  }

  /** The game ended during a drop, or before a reload. @param {number} game @param {Mark | null | undefined} mark */
  async #findResult(game, mark) {
    const answer = await this.connection.ask({ type: "watch", game });
    if (this.connection.status !== "open") return;
    if (answer.type === "state" && answer.result) {
      const ending = { ...answer, you: mark ?? null };
      if (game === this.plan.game) return this.#show({ ...ending, more: false });
      this.#save({ score: scoreAfter(this.plan.score, ending) });
      return this.#keepAsLast(ending);
    }
    this.connection.send({ type: "leave", game });
    if (game !== this.plan.game) return;
    this.game = undefined;
    this.#save({ game: undefined });
  }

  /** Entering a finished tournament gives its ending again. In any other, it would undo a withdrawal. @param {string} tournament */
  async #findEnding(tournament) {
    const answer = await this.connection.ask({ type: "standings", tournament });
    if (tournament !== this.plan.tournament || this.entry || this.ending || this.connection.status !== "open") return;
    this.ending = { type: "tournament_over", tournament, standings: [], rank: null };
    if (answer.type === "standings" && answer.status === "finished") this.connection.ask({ type: "enter", tournament });
  }

  /** @param {string} tournament */
  async #findDecision(tournament) {
    const answer = await this.connection.ask({ type: "standings", tournament });
    if (answer.type === "standings" && tournament === this.plan.tournament)
      this.decision = decisionText(answer, this.#nameInPlay);
  }

  /** @param {StateMessage} state */
  async #findRecord(state) {
    const opponent = opponentIn(state);
    if (this.record?.opponent !== opponent) this.record = undefined;
    const answer = await this.connection.ask({ type: "score", player: this.#name, opponent });
    if (answer.type === "score" && state.game === this.plan.game) this.record = answer;
  }

  /** The final position stays on the board for a little of the next game's time. @param {StateMessage} ending */
  #keepAsLast(ending, shownForMs = 0) {
    this.last = ending;
    const clockMs = this.game?.state.time_ms?.O ?? Infinity;
    const holdMs = Math.min(FINAL_POSITION_MS - shownForMs, clockMs / 5);
    this.showsLast = !this.#onTurn && this.isPlaying && holdMs > 0;
    if (this.showsLast) setTimeout(() => (this.last === ending && (this.showsLast = false), changed()), holdMs);
  }

  /** @param {StateMessage} state */
  #show(state) {
    if (state.game === this.#leftGame) return;
    // It ended during an earlier visit or a drop, and is not what the player is asking for now.
    if (state.result && state.game !== this.plan.game && this.plan.wish) return void (this.last = state);
    const isNew = state.game !== this.game?.state.game;
    const before = this.game?.state;
    const isRepeat = !isNew && before?.ply === state.ply && before.result === state.result;
    if (isNew) this.#begin(state);
    else this.game?.update(state);
    if (this.entry?.status === "open" && state.tournament) this.entry.status = "running";

    this.rematch = state.result && !state.tournament && !state.more ? "possible" : undefined;
    this.hasUnseenResult = Boolean(state.result) && !["play", "game"].includes(partsOfAddress()[0]);
    if (!state.result && isNew) this.offers.clear();
    else if (!state.result && before) this.offers.moveOn(state, before.ply);
    if (!state.result) this.placing = undefined;
    this.remark = !isNew && before && state.ply < before.ply ? "The move was taken back." : "";
    if (this.plan.wish?.type !== "enter") this.#save({ wish: undefined });
    this.#save({ game: state.game, mark: state.you, score: scoreAfter(this.plan.score, state) });
    if ((isNew || state.result) && !state.tournament) this.#findRecord(state);
    this.#say(moveText(state, isNew));
    this.#takeTurn(state, isRepeat);
  }

  /** @param {StateMessage} state The first that is shown of its game. */
  #begin(state) {
    const earlier = this.game;
    const wasExpected = this.waiting || this.rematch === "asked";
    this.game = new ShownGame(state);
    this.ending = this.refusal = undefined;
    this.waiting = false;
    this.decision = "";
    if (state.room && state.room === choice().invited) choose({ invited: "" });
    if (earlier?.state.result && (earlier.state.more || earlier.state.tournament))
      this.#keepAsLast(earlier.state, performance.now() - earlier.timedAt);
    else if (earlier) this.last = undefined;
    // Whoever is typing in the lab is only reminded.
    if (wasExpected && !this.#onTurn && partsOfAddress()[0] !== "lab") location.hash = route("play");
  }

  /** @param {StateMessage} state @param {boolean} isRepeat Whether a new connection has given the same position again. */
  #takeTurn(state, isRepeat) {
    const { pending } = this;
    this.pending = undefined;
    if (!state.your_turn) return;
    if (pending?.game === state.game && pending.ply === state.ply) return this.move(state, ...pending.cell);
    if (this.#onTurn) return this.#onTurn(state);
    const isAgainstComputer = !state.tournament && levelAgainst(state);
    if (!isRepeat && !isAgainstComputer) chime();
  }
}
