// Where the review of a finished game stands: at one of its moves, and perhaps some way down another line from there.
/** @import {AnalysisMessage, Cell, EvaluationMessage, StateMessage} from "../protocol.js" */
import { boardOf } from "./presets.js";
import { command } from "./server.js";
import { moverAt } from "./shown_game.js";
import { lookOf } from "./variants/index.js";

/** @typedef {{move: Cell, evaluation?: EvaluationMessage, ending?: EvaluationMessage}} Attempt A move that was tried, and what came of it. */

export class Review {
  /** @type {AnalysisMessage | undefined} */ analysis;
  /** @type {Attempt[]} */ tried = [];
  /** Whether the user has moved from the end of the game. */ isInUse = false;

  /** @param {StateMessage} ending @param {Cell[]} played */
  constructor(ending, played) {
    this.ending = ending;
    this.played = played;
    /** The opening's moves are nobody's, so the review starts after them. */
    this.firstPly = Math.min(ending.openings ?? 0, played.length);
    /** How many of the game's own moves are on the board. */
    this.ply = played.length;
    this.position = this.#position();
  }

  /** All that are on the board. The engine's answer follows each move that was tried. */
  get moves() {
    const other = this.tried.flatMap(({ move, evaluation }) => (evaluation?.best ? [move, evaluation.best] : [move]));
    return [...this.played.slice(0, this.ply), ...other];
  }

  /** What the analysis says of the last move on the board. */
  get mistake() {
    return this.tried.length ? undefined : this.analysis?.mistakes.find(({ ply }) => ply + 1 === this.ply);
  }

  get isThinking() {
    return this.tried.some(({ evaluation }) => !evaluation);
  }

  /** It is a state as the side to move would be sent it, if the board still allows a move. @returns {StateMessage} */
  #position() {
    const { ending, moves } = this;
    const cells = ending.board.map((line) => [...line].fill("."));
    moves.forEach(([row, col], ply) => (cells[row][col] = moverAt(ply)));
    const [board, last, turn] = [cells.map((line) => line.join("")), moves.at(-1) ?? null, moverAt(moves.length)];
    const isAtTheEnd = this.tried.length === 0 && this.ply === this.played.length;
    const end =
      isAtTheEnd && (ending.reason === "line" || ending.reason === "full") ? ending : this.tried.at(-1)?.ending;
    const legal = ending.variant && !end ? lookOf(ending).legalIn({ board, last }) : undefined;
    const outcome = { result: end?.result ?? null, line: end?.line, your_turn: !end && !this.isThinking };
    return { ...ending, ...outcome, board, legal, ply: moves.length, last, turn, you: turn };
  }

  #changed() {
    this.isInUse = true;
    this.position = this.#position();
  }

  /** Goes to a move of the game itself. @param {number} ply */
  goTo(ply) {
    this.ply = Math.max(this.firstPly, Math.min(this.played.length, ply));
    this.tried = [];
    this.#changed();
  }

  back() {
    if (this.tried.pop()) this.#changed();
    else this.goTo(this.ply - 1);
  }

  forward() {
    if (this.tried.length === 0) this.goTo(this.ply + 1);
  }

  /** Plays a legal move, and then the engine's answer. @param {Cell} move */
  async tryMove(move) {
    if (this.tried.length === 0 && String(move) === String(this.played[this.ply])) return this.forward();
    /** @type {Attempt} */
    const attempt = { move };
    this.tried.push(attempt);
    this.#changed();
    const { moves } = this;
    const evaluate = (/** @type {Cell[]} */ all) => command({ type: "evaluate", ...boardOf(this.ending), moves: all });
    const evaluation = await evaluate(moves);
    // An answer can end the game only if the engine knows how the game ends.
    const latest = evaluation?.best && evaluation.result ? await evaluate([...moves, evaluation.best]) : evaluation;
    if (this.tried.at(-1) !== attempt) return;
    if (latest) Object.assign(attempt, { evaluation, ending: latest.best ? undefined : latest });
    else this.tried.pop();
    this.#changed();
  }
}
