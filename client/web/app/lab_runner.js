// A pupil's program, run in the sandbox with a time limit.
/** @import {Cell, StateMessage} from "../protocol.js" */
import { changed, state } from "./state.js";

/** @typedef {{problem: string, line?: number, code: string}} Fault What went wrong, and in which code. */
/** @typedef {Pick<StateMessage, "game" | "board" | "you" | "k">} Position */

const MOVE_MS = 2000;
const TICK_MS = 250;
const RETRY_MS = 1000;
const MOST_LINES_KEPT = 300;

/** @param {string} line */
function print(line) {
  state.labOutput.push(line);
  state.labOutput.splice(0, state.labOutput.length - MOST_LINES_KEPT);
  changed();
}

/** @param {unknown} move @param {string} returned @param {string[]} board @returns {{move: Cell} | {problem: string}} */
function judged(move, returned, board) {
  if (!Array.isArray(move) || !Number.isInteger(move[0]) || !Number.isInteger(move[1]))
    return { problem: `chooseMove returned ${returned}. It must return [row, col], two whole numbers.` };
  const held = board[move[0]]?.[move[1]];
  if (held === ".") return { move: [move[0], move[1]] };
  return { problem: `chooseMove returned ${returned}, which is ${held ? "taken" : "off the board. Count from 0"}.` };
}

/** One worker serves game after game, so a server that is slow or down costs no move. */
export class Program {
  /** @type {Worker | undefined} */ #worker;
  /** @type {{game: number, code: string} | undefined} What the worker has loaded. */ #loaded;
  /** @type {Promise<unknown>} Settles when the worker is ready, and has answered all that it was asked. */
  #free = this.#start();
  #isStopped = false;
  #thinkingAt = "";

  /**
   * Each game starts `code` afresh. A move is legal.
   * @param {string} code @param {Position} position @returns {Promise<{move: Cell} | Fault>}
   */
  choose(code, position) {
    const choice = this.#free.then(() => this.#ask(code, position));
    this.#free = choice.then(() => this.#worker ?? this.#start());
    return choice;
  }

  /** Nothing if a reconnection has only repeated the state, or the game has moved on. @param {string} code @param {StateMessage} game */
  async takeTurn(code, game) {
    const position = `${game.game} ${game.ply}`;
    if (this.#thinkingAt === position) return undefined;
    this.#thinkingAt = position;
    const choice = await this.choose(code, game);
    if (this.#thinkingAt !== position) return undefined;
    this.#thinkingAt = "";
    return choice;
  }

  stop() {
    this.#isStopped = true;
    this.#worker?.terminate();
  }

  /** @returns {Promise<unknown>} */
  #start() {
    return new Promise((resolve) => {
      const worker = (this.#worker = new Worker("sandbox.js"));
      worker.onmessage = () => ((worker.onerror = null), resolve(undefined));
      worker.onerror = () => setTimeout(() => this.#isStopped || resolve(this.#start()), RETRY_MS);
    });
  }

  /** @param {string} latestCode @param {Position} position @returns {Promise<{move: Cell} | Fault>} */
  #ask(latestCode, { game, board, you, k }) {
    const isNewGame = this.#loaded?.game !== game;
    const { code } = (this.#loaded = this.#loaded && !isNewGame ? this.#loaded : { game, code: latestCode });
    return new Promise((resolve) => {
      const worker = this.#worker;
      if (!worker || this.#isStopped) return;
      // Counted in ticks, so that a page that was busy or asleep does not blame the program.
      let waitedMs = 0;
      const timer = setInterval(() => {
        if ((waitedMs += TICK_MS) <= MOVE_MS && !this.#isStopped) return;
        clearInterval(timer);
        worker.terminate();
        this.#worker = this.#loaded = undefined;
        const problem = `chooseMove took over ${MOVE_MS / 1000} seconds. Does it loop for ever?`;
        if (!this.#isStopped) resolve({ problem, code });
      }, TICK_MS);

      // The program can send anything.
      worker.onmessage = (/** @type {MessageEvent<Record<string, unknown> | null>} */ { data }) => {
        if (data?.printed !== undefined) return print(String(data.printed));
        clearInterval(timer);
        if (!data?.problem) return resolve({ ...judged(data?.move, String(data?.returned), board), code });
        this.#loaded = undefined;
        const line = Math.min(Number(data.line), code.trimEnd().split("\n").length) || undefined;
        resolve({ problem: String(data.problem), line, code });
      };
      worker.postMessage({ code: isNewGame ? code : undefined, board, me: you, k });
    });
  }
}
