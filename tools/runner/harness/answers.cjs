// Answers ttt's questions with a pupil's chooseMove. tools/runner/bots/function_bot.cpp has the lines.
// function.cjs uses this in Node, and browser_javascript.cjs in a browser.
const { inspect } = require("node:util");

/** @typedef {import("./scope.cjs").Scope} Scope */

/** A fourth parameter with another name and a default, such as `depth = 0`, is the pupil's own. @param {Function} f */
const takesGame = (f) => f.length >= 4 || /^[^(]*\((?:[^,)]*,){3}\s*game\b/.test(String(f));

/** @param {string} text */
const cellIn = (text) => (text === "-" ? null : text.split(",").map(Number));

/** @param {Scope} scope @param {string[]} words @returns {Promise<string>} */
async function answer(scope, [request, board, me, ...rest]) {
  if (request === "over") {
    const gameOver = scope("gameOver");
    // With fewer parameters, it is the pupil's own test of whether a game is over.
    if (typeof gameOver === "function" && gameOver.length === 3) await gameOver(board.split("/"), me, Number(rest[0]));
    return "done";
  }
  const [k, exact, time, variant, last, ...legal] = rest;
  const game = {
    legal: legal.map(cellIn),
    last: cellIn(last),
    variant: variant === "-" ? null : variant,
    exact: exact === "1",
    time_ms: Number(time),
  };
  const chooseMove = scope("chooseMove");
  const move = await chooseMove(board.split("/"), me, Number(k), ...(takesGame(chooseMove) ? [game] : []));
  const [row, col] = Array.from(move ?? []);
  if (Number.isInteger(row) && Number.isInteger(col)) return `move ${row} ${col}`;
  return `returned ${inspect(move).slice(0, 80)}`;
}

/**
 * Returns a function that gives the line which answers a question.
 * @param {{load: (deadline: number) => Promise<Scope>, describe: (error: unknown) => string, errorsInLoading: unknown[]}} loader
 */
function makePlayer({ load, describe, errorsInLoading }) {
  /** @type {Scope} */
  let scope;

  /** @param {string[]} words */
  async function answerOrThrow(words) {
    if (words[0] !== "load") return answer(scope, words);
    scope = await load(Date.now() + Math.max(Number(words[1]), 500));
    if (typeof scope("chooseMove") !== "function") throw new ReferenceError("chooseMove is not defined");
    return "ready";
  }

  /** A name that is missing is most likely one whose definition failed. @param {unknown} error */
  function report(error) {
    const isMissingName = error instanceof ReferenceError || / is not a function/.test(String(error));
    return `error ${describe(isMissingName ? (errorsInLoading[0] ?? error) : error)}`;
  }

  return async (/** @type {string} */ question) =>
    (await answerOrThrow(question.split(" ")).catch(report)).replace(/\r?\n|\r/g, "\x1f");
}

module.exports = { makePlayer };
