// Asks the lab's code for moves, in the sandbox and within a time limit. It asks as the grader does: the code is loaded
// once, keeps its variables from game to game, and is told each result.
/** @import {AssignmentMessage, Cell, StateMessage} from "../protocol.js" */
/** @import {Code} from "./lab_languages.js" */
import { languageOfFile, LANGUAGES } from "./lab_languages.js";
import { NoPython, NotLoaded, pythonDownload, SandboxedCode } from "./sandboxed_code.js";
import { changed, pause } from "./state.js";
import { setSteadyTimer, startTicking } from "./steady_timer.js";
import { isLegal, legalMoves } from "./variants/index.js";

/** @typedef {{problem: string, line?: number}} Fault What went wrong, and where. */
/** @typedef {({move: Cell} | Fault) & {printed: string}} Choice */
/** @typedef {Pick<AssignmentMessage, "adapter" | "adapter_name">} Adapter */

const ROOT = "/tmp/bot/";
const LOAD_MS = 60_000;
const RETRY_MS = 1000;
const TIME_TOLD_MS = 1000;
const MOST_PRINTED_A_MOVE = 10_000;

export const NO_PYTHON =
  "This server was built without Python. To add it, install npm, run scripts/build, and start the server again.";

pythonDownload.onProgress = changed;

/** Ends a question that will get no answer. */
class Unanswered extends Error {}

/** @param {Code} code @param {Adapter} [teachers] */
function programOf({ language, text }, { adapter, adapter_name = "" } = {}) {
  const { file } = LANGUAGES[language];
  const hasAdapter = adapter !== undefined && languageOfFile(adapter_name) === language;
  const entry = hasAdapter ? file.replace("bot", "ttt_adapter") : file;
  const words = language === "python" ? [ROOT, ROOT + entry, entry.split(".")[0], ROOT + file] : [ROOT + entry];
  return { language, root: ROOT, files: { [file]: text, ...(hasAdapter && { [entry]: adapter }) }, words };
}

/** Reads the harness's "error TRACEBACK". @param {string} answer @param {Code["language"]} language @returns {Fault} */
function faultIn(answer, language) {
  const { file, words } = LANGUAGES[language];
  const lines = answer.slice("error ".length).split("\x1f");
  const numbers = lines.flatMap((line) => new RegExp(`${ROOT}${file}(?:", line |:)(\\d+)`).exec(line)?.[1] ?? []);
  const said = lines.filter((line) => /^\S/.test(line) && !line.startsWith("Traceback")).join(" ");
  if (/no attribute 'choose_move'|^ReferenceError: chooseMove is not defined/.test(said))
    return { problem: `Define a function called ${words.function}.` };
  return { problem: said.replaceAll(ROOT, ""), line: Number(numbers.at(language === "python" ? -1 : 0)) || undefined };
}

/** @param {string} answer @param {StateMessage} position @param {Code["language"]} language @returns {{move: Cell} | Fault} */
function moveIn(answer, position, language) {
  if (answer.startsWith("error ")) return faultIn(answer, language);
  const { function: name, legal } = LANGUAGES[language].words;
  const [, row, col] = /^move (-?\d+) (-?\d+)$/.exec(answer)?.map(Number) ?? [];
  if (row === undefined)
    return { problem: `${name} ${answer}. It must return a row and a column, as two whole numbers.` };
  if (isLegal(position, [row, col])) return { move: [row, col] };
  const held = position.board[row]?.[col];
  const advice = `Give ${name} a fourth parameter, game, and return one of the moves in ${legal}.`;
  if (held === ".") return { problem: `${name} returned [${row}, ${col}], which this game does not allow. ${advice}` };
  return { problem: `${name} returned [${row}, ${col}], which is ${held ? "taken" : "off the board. Count from 0"}.` };
}

/** @param {StateMessage} position @param {number} timeMs */
function questionAbout(position, timeMs) {
  const { board, you, k, exact, variant = "-", last } = position;
  const legal = legalMoves(position).map(String);
  return ["move", board.join("/"), you, k, Number(exact), timeMs, variant, last ?? "-", ...legal].join(" ");
}

export class CodeRunner {
  /** @type {number | undefined} When it was asked for the move that it is thinking about. */ thinkingSince;
  isLoaded = false;
  #program;
  #printed = "";
  #isStopped = false;
  /** @type {SandboxedCode | undefined} */ #sandbox;
  /** @type {((why: string) => void) | undefined} Ends the question that is being waited for. */ #giveUp;
  /** @type {Promise<Fault | undefined>} Settles once the code has loaded, with why it could not. */ #loading;
  /** @type {Promise<unknown>} Settles once all that it was asked is answered. */ #free = Promise.resolve();

  /** @param {Code} code @param {Adapter} [adapter] */
  constructor(code, adapter) {
    this.code = code;
    this.#program = programOf(code, adapter);
    this.#loading = this.#load();
  }

  /** The move that it returns is legal. @param {StateMessage} position @param {number} [clockMs] The time that it has left. @returns {Promise<Choice>} */
  choose(position, clockMs) {
    const choice = this.#free.then(async () => {
      const chosen = (await this.#loading) ?? (await this.#askForMove(position, clockMs));
      const printed = this.#printed.replaceAll(ROOT, "");
      this.#printed = "";
      changed();
      return { ...chosen, printed };
    });
    this.#free = choice;
    return choice;
  }

  /** Calls the code's own `game_over`, if it has one. @param {StateMessage} ending */
  tellResult({ board, you, result }) {
    if (result === "aborted") return;
    const question = `over ${board.join("/")} ${you} ${result === "tie" ? 0 : result === you ? 1 : -1}`;
    this.#free = this.#free.then(async () => {
      const answer = (await this.#loading) ? "" : await this.#ask(question, LOAD_MS, "").catch(() => this.#restart());
      if (answer?.startsWith("error "))
        this.#print(`When it was told the last game's result: ${faultIn(answer, this.code.language).problem}\n`);
    });
  }

  /** If it is thinking, it is stopped, and that move's choice is a fault with these words. @param {string} problem */
  interrupt(problem) {
    if (this.thinkingSince !== undefined) this.#giveUp?.(problem);
  }

  /** Whatever has been asked is never answered. */
  stop() {
    this.#isStopped = true;
    this.thinkingSince = undefined;
    this.#sandbox?.stop();
  }

  /** @param {string} text */
  #print(text) {
    if (this.#printed.length < MOST_PRINTED_A_MOVE) this.#printed += text;
  }

  /** @param {StateMessage} position @param {number | undefined} clockMs @returns {Promise<{move: Cell} | Fault>} */
  async #askForMove(position, clockMs) {
    const { patienceMs, words } = LANGUAGES[this.code.language];
    const limitMs = Math.min(clockMs ?? Infinity, patienceMs);
    const told = clockMs === undefined ? TIME_TOLD_MS : Math.floor(clockMs - Math.min(clockMs / 4, 250));
    const tooSlow = `${words.function} took over ${Math.round(limitMs / 100) / 10} s. Does it loop for ever?`;
    this.thinkingSince = performance.now();
    try {
      return moveIn(await this.#ask(questionAbout(position, told), limitMs, tooSlow), position, this.code.language);
    } catch (error) {
      this.#restart();
      return faultOf(error);
    } finally {
      this.thinkingSince = undefined;
    }
  }

  /** @param {string} question @param {number} limitMs @param {string} ifLate @returns {Promise<string>} */
  #ask(question, limitMs, ifLate) {
    return new Promise((resolve, reject) => {
      const giveUp = (/** @type {string} */ why) => {
        cancel();
        if (!this.#isStopped) reject(new Unanswered(why));
      };
      const cancel = setSteadyTimer(limitMs, () => giveUp(ifLate));
      this.#giveUp = giveUp;
      this.#sandbox?.ask(question).then(resolve, reject).finally(cancel);
    });
  }

  #restart() {
    this.#sandbox?.stop();
    this.#loading = this.#load();
    return undefined;
  }

  /** A server that is slow or down only makes this take longer. @returns {Promise<Fault | undefined>} */
  async #load() {
    this.isLoaded = false;
    try {
      while (!(await this.#start())) await pause(RETRY_MS);
      const tooSlow = "Your code did not finish starting. Does a loop outside its functions run for ever?";
      for (const question of ["check", `load ${LOAD_MS}`]) {
        const answer = await this.#ask(question, LOAD_MS + 2 * RETRY_MS, tooSlow);
        if (answer !== "ready") return faultIn(answer, this.code.language);
      }
    } catch (error) {
      this.#sandbox?.stop();
      return faultOf(error);
    } finally {
      this.isLoaded = true;
      changed();
    }
  }

  /** Returns false if it must be tried again. */
  async #start() {
    if (this.#isStopped) return new Promise(() => {});
    const sandbox = (this.#sandbox = new SandboxedCode((text) => this.#print(text)));
    try {
      const ticking = startTicking().catch(() => Promise.reject(new NotLoaded()));
      await Promise.all([ticking, sandbox.start(this.#program, Infinity)]);
      return true;
    } catch (error) {
      sandbox.stop();
      if (error instanceof NotLoaded) return false;
      throw error;
    }
  }
}

/** @param {unknown} error @returns {Fault} */
function faultOf(error) {
  if (error instanceof NoPython) return { problem: NO_PYTHON };
  const { message } = /** @type {Error} */ (error);
  return { problem: error instanceof Unanswered ? message : `Your code could not be run in this browser. ${message}` };
}
