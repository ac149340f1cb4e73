// The lab's two languages, and the code that each starts with. tools/runner/languages/starter_code.cpp reads the samples.
/** @import {LabLanguage} from "../protocol.js" */

/** @typedef {{language: LabLanguage, text: string}} Code */

const JAVASCRIPT_SAMPLE = `// board is an array of strings, one for each row,
// such as ["O..", ".X.", "..."]. board[row][col] is
// "." for a free cell, "O" or "X".
// You are \`me\`, and k in a row wins. O moves first.
// Return one of the [row, col] in game.legal.
function chooseMove(board, me, k, game) {
  const moves = game.legal;
  return moves[Math.floor(Math.random() * moves.length)];
}
`;

const PYTHON_SAMPLE = `import random

# board is a list of strings, one for each row,
# such as ["O..", ".X.", "..."]. board[row][col] is
# "." for a free cell, "O" or "X".
# You are \`me\`, and k in a row wins. O moves first.
# Return one of the [row, col] in game["legal"].
def choose_move(board, me, k, game):
    return random.choice(game["legal"])
`;

/** `patienceMs` is how long a move may take with no clock. It is what the grader allows in a browser. */
export const LANGUAGES = {
  python: {
    label: "Python",
    file: "bot.py",
    sample: PYTHON_SAMPLE,
    indent: 4,
    patienceMs: 61_000,
    words: { function: "choose_move", legal: 'game["legal"]', print: "print", copy: "[list(row) for row in board]" },
  },
  javascript: {
    label: "JavaScript",
    file: "bot.js",
    sample: JAVASCRIPT_SAMPLE,
    indent: 2,
    patienceMs: 31_000,
    words: { function: "chooseMove", legal: "game.legal", print: "console.log", copy: "board.map((row) => [...row])" },
  },
};

/** @param {LabLanguage} language @returns {Code} */
export const sampleIn = (language) => ({ language, text: LANGUAGES[language].sample });

/** @param {Code | undefined} one @param {Code | undefined} other */
export const isSameCode = (one, other) => one?.language === other?.language && one?.text === other?.text;

/** @param {string} name @returns {LabLanguage | undefined} */
export function languageOfFile(name) {
  if (/\.pyw?(\.txt)?$/i.test(name)) return "python";
  return /\.[cm]?js(\.txt)?$/i.test(name) ? "javascript" : undefined;
}
