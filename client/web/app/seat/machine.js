// A player's place at the server, as a state machine with no I/O. The player's wishes and the server's messages go in
// through its methods, and effects come out through `emit`. It recovers its place after a reload or a drop.
//
//   wishState     none → asking → waiting → none, when the game begins; or → refused
//   gameState     none or remembered → playing → finished → playing, in a series or after a rematch
//   entry.state   none or remembered → entered → over
//   rematch       possible → asked, offered or opponent_left
/** @import {AcceptRequest, Cell, ChallengedMessage, DeclinedMessage, JoinRequest, Mark, Message, Request, ScoreMessage, StateMessage, WelcomeMessage} from "../../protocol.js" */
/** @import {NotConnected} from "../../types.js" */
/** @import {Emit, News, Plan, Refusal, Wish} from "./types.js" */
import { sameTerms } from "../presets.js";
import { FINAL_POSITION_MS, opponentIn, ShownGame } from "../shown_game.js";
import { Entry } from "./entry.js";
import { Offers } from "./offers.js";

/**
 * @typedef {{is: "none", wish?: undefined}
 *   | {is: "asking" | "waiting", wish: Wish}
 *   | {is: "refused", wish: Wish, refusal: Refusal}} WishState
 */

export class SeatMachine {
  /** @type {WishState} */ wishState;
  /** @type {"possible" | "asked" | "offered" | "opponent_left" | undefined} */ rematch;
  /** @type {ShownGame | undefined} */ game;
  /** @type {StateMessage | undefined} The end of the game before, if another followed at once or it was missed. */ last;
  /** Whether `last` is still on the board, in place of the game that has begun. */ showsLast = false;
  /** @type {{game: number, ply: number, cell: Cell} | undefined} A move that the server has yet to confirm. */ pending;
  /** @type {ScoreMessage | undefined} The record and the running score against the present opponent. */ record;
  /** @type {News | undefined} Why the last thing that was asked for in this position did not happen. */ remark;
  /** The game that the player walked out of. Its result is not shown. */ #leftGame = 0;
  #name = "";
  #mark;
  #host;

  /** @param {Plan} plan The last that was saved. @param {{emit: Emit, now: () => number, isBot: boolean}} host */
  constructor({ wish, tournament, game, mark }, host) {
    this.wishState = wish ? { is: "asking", wish } : { is: "none" };
    this.entry = new Entry(tournament, host.emit);
    this.offers = new Offers(host.emit);
    this.gameNumber = game;
    this.#mark = mark;
    this.#host = host;
  }

  /** A game is "remembered" while only its number is known. */
  get gameState() {
    if (!this.game) return this.gameNumber ? "remembered" : "none";
    return this.game.state.result ? "finished" : "playing";
  }

  get isPlaying() {
    return this.gameState === "playing";
  }

  get isIdle() {
    return this.wishState.is === "none" && this.gameState === "none" && this.entry.state.is === "none";
  }

  /** The wish that has been neither granted nor refused. */
  get wish() {
    return this.wishState.is === "refused" ? undefined : this.wishState.wish;
  }

  /** The unfinished tournament that the player is in. */
  get entered() {
    return this.entry.state.is === "entered" ? this.entry.state : undefined;
  }

  /** The tournament in which the player has a place, or may have one that the server has yet to confirm. */
  get possibleTournament() {
    const { wish, entry } = this;
    if (wish?.type === "enter") return wish.tournament;
    return entry.state.is === "over" ? undefined : entry.state.tournament;
  }

  /** A tournament may know the player by another name than the server does. */
  get nameInPlay() {
    const { players, you } = this.game?.state ?? {};
    return players && you ? players[you] : this.#name;
  }

  /** Asks for a game or a place in a tournament, at once or when connected. @param {Wish} wish */
  start(wish) {
    if (this.isPlaying && wish.type !== "enter") {
      this.remark = { type: "still_playing" };
      return;
    }
    // Leaving would tell the opponent that the player has gone, when they are being offered another game.
    const changesOffer = wish.type === "challenge" && this.rematch === "asked";
    if (this.#awaitsOpponent() && !changesOffer) this.#host.emit({ send: { type: "leave" } });
    if (wish.type === "challenge" && this.#mayPlayAgain(wish.player)) {
      // The last result stays on the board, and is there to go back to if the offer is declined.
      [this.rematch, this.remark] = ["possible", undefined];
      this.#askForWish(wish);
      return this.#save();
    }
    this.#startAfresh({ is: "asking", wish });
    this.#askForWish(wish);
  }

  /** Takes back the offer of another game. */
  withdrawChallenge() {
    this.#host.emit({ send: { type: "leave" } });
    this.wishState = { is: "none" };
    this.#save();
  }

  declineRematch() {
    if (this.game) this.offers.declineChallenge(opponentIn(this.game.state));
    this.rematch = "possible";
  }

  /** Whether the game on the board is a finished casual one against that player. @param {string} player */
  #mayPlayAgain(player) {
    return Boolean(this.rematch && this.game && opponentIn(this.game.state) === player);
  }

  /** Takes up someone's game. If that fails, the player's own wait goes on. @param {AcceptRequest | JoinRequest} request */
  agree(request) {
    this.offers.forgetChallenge(request.player);
    this.#ask(request, (answer) => {
      if (answer.type === "state") {
        this.#show(answer);
        this.#tell({ type: "agreed" });
      } else if (answer.type === "error" && !this.isPlaying) {
        this.#tell({ type: "not_agreed", error: answer });
      }
    });
  }

  /** Gives up the wait, the game and the tournament. */
  leave() {
    const { wish } = this;
    // The server may grant an entry that is on its way. If it refuses that, it may refuse this too, which is no news.
    if (wish?.type === "enter" && wish.tournament !== this.entered?.tournament)
      this.#host.emit({ ask: { type: "leave", tournament: wish.tournament } });
    this.entry.leave();
    this.#host.emit({ send: { type: "leave" } });
    if (this.rematch === "offered" && this.game) this.offers.declineChallenge(opponentIn(this.game.state));
    this.#leftGame = this.game?.state.game ?? 0;
    this.game = undefined;
    this.#startAfresh({ is: "none" });
    this.#tell({ type: "left" });
  }

  dismissRefusal() {
    if (this.wishState.is === "refused") this.wishState = { is: "none" };
  }

  skipLastGame() {
    this.showsLast = false;
  }

  /** The move is sent again after a drop, until the server has answered. @param {StateMessage} state @param {Cell} cell */
  move({ game, ply }, [row, col]) {
    this.pending = { game, ply, cell: [row, col] };
    this.#host.emit({ send: { type: "move", game, ply, row, col } });
  }

  /** @param {StateMessage} state */
  resign({ game }) {
    this.#host.emit({ send: { type: "resign", game } });
  }

  askForRematch() {
    if (this.wish) this.withdrawChallenge();
    this.remark = undefined;
    this.#ask({ type: "rematch", game: this.gameNumber }, (answer) => {
      if (answer.type !== "error") this.rematch = "asked";
      this.#handle(answer);
    });
  }

  /** @param {Message} message Any message but the answer to an `ask`. */
  receive(message) {
    this.#handle(message);
    this.#save();
  }

  /** @param {Message} message */
  #handle(message) {
    this.offers.receive(message);
    this.entry.receive(message, this.nameInPlay);
    switch (message.type) {
      case "welcome":
        return this.#resume(message);
      case "state":
        if (message.you) this.#show(message);
        return;
      case "challenged":
        return this.#challenged(message);
      case "declined":
        return this.#declined(message);
      case "hint":
        return this.#tell(message);
      case "renamed":
        this.#name = message.name;
        return;
      case "presence":
      case "clocks":
        if (message.game !== this.game?.state.game) return;
        this.game.update(message, this.#host.now());
        return this.#tell(message);
      case "challenge_withdrawn":
        if (this.rematch === "offered" && this.game && message.from === opponentIn(this.game.state))
          this.rematch = "possible";
        return;
      case "rematch_offered":
        this.rematch &&= "offered";
      // falls through
      case "offered":
        this.remark = undefined;
        return this.#tell(message);
      case "opponent_left":
        if (this.game && this.offers.isChallengedBy(opponentIn(this.game.state))) {
          this.rematch &&= "possible"; // They want another game, and have not gone.
          return;
        }
        this.rematch &&= "opponent_left";
        return this.#tell(message);
      case "error":
        this.pending = undefined;
        if (message.code === "stale" || message.code === "not_playing") return;
        this.remark = message;
        return this.#tell(message);
    }
  }

  /** @param {News} news */
  #tell(news) {
    this.#host.emit({ news });
  }

  /** @param {Request} request @param {(answer: Message | NotConnected) => void} handle */
  #ask(request, handle) {
    const onAnswer = (/** @type {Message | NotConnected} */ answer) => {
      handle(answer);
      if (!("notConnected" in answer)) this.#save();
    };
    this.#host.emit({ ask: request, onAnswer });
  }

  #save() {
    const { wish, entry, gameNumber } = this;
    this.#host.emit({ save: { wish, tournament: entry.state.tournament, game: gameNumber, mark: this.#mark } });
  }

  #awaitsOpponent() {
    return this.wishState.is === "waiting" || this.rematch === "asked";
  }

  /** Forgets everything that is over. @param {WishState} wishState */
  #startAfresh(wishState) {
    if (!this.isPlaying) this.game = undefined;
    this.gameNumber = this.game?.state.game;
    this.entry.forgetIfOver();
    this.wishState = wishState;
    this.rematch = this.last = this.remark = undefined;
    this.showsLast = false;
    this.#save();
  }

  /** @param {WelcomeMessage} welcome */
  #resume({ name, game }) {
    const { wish, gameNumber } = this;
    this.#name = name;
    this.remark = undefined;
    this.rematch &&= "possible";
    this.game?.forgetAbsences();
    if (gameNumber && gameNumber !== game && this.gameState !== "finished") this.#findResult(gameNumber, this.#mark);
    if (wish) this.#askForWish(wish);
    else if (game) this.gameNumber = game;
  }

  /** @param {Wish} wish */
  #askForWish(wish) {
    this.wishState = { is: "asking", wish };
    const ask = () => this.#ask(wish, (answer) => this.#wishAnswered(wish, answer));
    if (wish.type !== "play" || !wish.room || wish.bot) return ask();
    // A request without a clock matches a game with any clock, so the terms of whoever waits there are checked first.
    this.#ask({ type: "lobby", room: wish.room }, (answer) => {
      if (wish !== this.wish || "notConnected" in answer) return;
      const terms = answer.type === "lobby" && answer.waiting[0]?.terms;
      if (terms && !sameTerms(terms, { ...wish, private: false })) this.#refuse(wish, { type: "terms_differ", terms });
      else ask();
    });
  }

  /** @param {Wish} wish @param {Message | NotConnected} answer */
  #wishAnswered(wish, answer) {
    if (answer.type === "state") return this.#show(answer);
    if (wish !== this.wish || "notConnected" in answer) return;
    if (answer.type === "error" && answer.cause === "already_waiting") {
      this.#host.emit({ send: { type: "leave" } }); // A rematch that went as a challenge must be withdrawn.
      return this.#askForWish(wish);
    }
    if (answer.type === "error") return this.#refuse(wish, answer);
    this.wishState = answer.type === "waiting" ? { is: "waiting", wish } : { is: "none" };
    this.entry.receive(answer, this.nameInPlay);
    this.#tell(answer);
  }

  /** @param {Wish} wish @param {Refusal} refusal */
  #refuse(wish, refusal) {
    const keepsResult = wish.type === "challenge" && this.#mayPlayAgain(wish.player);
    this.wishState = keepsResult ? { is: "none" } : { is: "refused", wish, refusal };
    if (keepsResult) this.remark = refusal;
    this.#tell({ type: "wish_refused", refusal });
  }

  /** Two players who have challenged each other to the same game need not be asked. @param {ChallengedMessage} challenge */
  #challenged(challenge) {
    const { wish } = this;
    const { from, terms, rematch } = challenge;
    if (this.#host.isBot) return this.offers.declineChallenge(from);
    if (wish?.type === "challenge" && wish.player === from && sameTerms(wish, { ...terms, private: challenge.private }))
      return this.agree({ type: "accept", player: from, ...terms });
    if (rematch && rematch === this.gameNumber) this.rematch = "offered";
    else if (this.rematch === "offered" && this.#mayPlayAgain(from)) this.rematch = "possible";
    this.remark = undefined;
    this.#tell(challenge);
  }

  /** @param {DeclinedMessage} declined */
  #declined(declined) {
    if (this.rematch === "asked") this.rematch = "possible";
    if (this.wish?.type === "challenge") return this.#refuse(this.wish, declined);
    this.remark = declined;
    this.#tell(declined);
  }

  /** Asks how a game ended while the player was away. @param {number} game @param {Mark | null | undefined} mark */
  #findResult(game, mark) {
    this.#ask({ type: "watch", game }, (answer) => {
      if ("notConnected" in answer) return;
      if (answer.type !== "state" || !answer.result) {
        this.#host.emit({ send: { type: "leave", game } });
        if (game === this.gameNumber) this.game = this.gameNumber = undefined;
        return;
      }
      const ending = { ...answer, you: mark ?? null };
      if (game === this.gameNumber) return this.#show({ ...ending, more: false });
      this.#keepAsLast(ending, 0);
    });
  }

  /** @param {StateMessage} state */
  #findRecord(state) {
    const opponent = opponentIn(state);
    if (this.record?.opponent !== opponent) this.record = undefined;
    this.#ask({ type: "score", player: this.#name, opponent, running: true }, (answer) => {
      if (answer.type === "score" && state.game === this.gameNumber) this.record = answer;
    });
  }

  /** Leaves a final position on the board for a little of the next game's time. @param {StateMessage} ending @param {number} shownMs */
  #keepAsLast(ending, shownMs) {
    const waitMs = Math.min(FINAL_POSITION_MS - shownMs, (this.game?.state.time_ms?.O ?? Infinity) / 5);
    const onTime = () => {
      if (this.last === ending) this.skipLastGame();
    };
    this.last = ending;
    this.showsLast = !this.#host.isBot && this.isPlaying && waitMs > 0;
    if (this.showsLast) this.#host.emit({ waitMs, onTime });
  }

  /** @param {StateMessage} state */
  #show(state) {
    if (state.game === this.#leftGame) return;
    if (state.result && state.game !== this.gameNumber && this.wish) {
      this.last = state; // It ended while the player was away, and is not the game that they are asking for.
      return;
    }
    const before = state.game === this.game?.state.game ? this.game.state : undefined;
    const isFirst = !before;
    if (isFirst) this.#begin(state);
    else this.game?.update(state, this.#host.now());
    this.entry.followGame(state, isFirst);
    this.offers.followGame(state, before);
    if (this.wish && this.wish.type !== "enter" && !state.result) this.wishState = { is: "none" };
    this.rematch = state.result && !state.tournament && !state.more ? "possible" : undefined;
    this.remark = before && state.ply < before.ply ? { type: "taken_back" } : undefined;
    this.gameNumber = state.game;
    this.#mark = state.you;
    if ((isFirst || state.result) && !state.tournament) this.#findRecord(state);
    this.#tell({ type: "position", state, isFirst });

    const { pending } = this;
    this.pending = undefined;
    if (!state.your_turn) return;
    if (pending?.game === state.game && pending.ply === state.ply) this.move(state, pending.cell);
    else this.#tell({ type: "your_turn", state, isRepeat: before?.ply === state.ply && !before.result });
  }

  /** @param {StateMessage} state The first position that is shown of its game. */
  #begin(state) {
    const [earlier, now] = [this.game, this.#host.now()];
    this.game = new ShownGame(state, now);
    this.dismissRefusal();
    if (earlier?.state.result && (earlier.state.more || earlier.state.tournament))
      this.#keepAsLast(earlier.state, now - earlier.timedAt);
    else if (earlier) this.last = undefined;
    this.#tell({ type: "game_began", state, wasAwaited: this.#awaitsOpponent() });
  }
}
