// The built-in players. common/game/level.hpp has the same list, and offers the same levels after a game.
/** @import {Level, StateMessage} from "../protocol.js" */

const NUMBERED = Array.from({ length: 10 }, (_, index) => /** @type {Level} */ (`level${index + 1}`));

/** @type {Level[]} */
const LEVELS = ["random", "easy", "medium", "hard", ...NUMBERED];

/** Writes "level4" as "level 4". @param {Level} level */
export const levelText = (level) => level.replace(/\d+/, " $&");

/** For a list to choose from. */
export const LEVEL_CHOICES = LEVELS.map((level) => [
  level,
  levelText(level).replace(/^./, (first) => first.toUpperCase()),
]);

/** @param {string | undefined} text */
export const levelOf = (text) => LEVELS.find((level) => level === text);

/** @typedef {{easier?: Level, harder?: Level}} Neighbours */

/** On a small board, `easy` and `medium` stand higher among the levels. @param {boolean} isSmall @returns {Partial<Record<Level, Neighbours>>} */
const besideTheNamed = (isSmall) => ({
  random: { harder: "level1" },
  easy: { harder: isSmall ? "level4" : "level2" },
  medium: isSmall ? { easier: "level7", harder: "level10" } : { easier: "level4", harder: "level8" },
  hard: { easier: "level10" },
});

/** The opponents to offer after a game against `level`. @param {Level} level @param {StateMessage} game @returns {Neighbours} */
export function levelsBeside(level, { rows, cols, variant }) {
  const index = NUMBERED.indexOf(level);
  const named = besideTheNamed(!variant && rows * cols <= 16)[level];
  return named ?? { easier: NUMBERED[index - 1], harder: NUMBERED[index + 1] ?? "hard" };
}
