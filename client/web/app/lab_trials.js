// What the lab shows beside the editor, other than practice games: puzzles, one position, and a lost game of the league.
/** @import {Cell, LostGame, StateMessage, TermsFields, Theme} from "../protocol.js" */
/** @import {Choice, CodeRunner, Fault} from "./lab_runner.js" */
import { WAYS_TO_LOSE } from "./phrases.js";
import { cellText, positionAfter, positionOf } from "./positions.js";
import { query } from "./server.js";
import { changed } from "./state.js";

/** A position that the bot was asked about, and the moves that are right there, if those are known. @typedef {{position: StateMessage, right?: Cell[], task?: string}} Question */

/**
 * One board of a replay.
 * @typedef {{shown: StateMessage, caption: string, printed?: string, question?: Question, hint?: Cell, isWrong?: boolean}} Step
 */

/** What they all have, and Practice too. */
export class Trial {
  /** @type {Step[]} */ steps = [];
  /** @type {number | undefined} The step on show. Without one, it is the latest. */ place;
  /** @type {Fault | undefined} It ends the trial. */ fault;
  summary = "";
  isOver = false;
  #end = () => {};
  /** @type {Promise<void>} */ ended = new Promise((resolve) => (this.#end = resolve));

  /** @param {string} title @param {CodeRunner} [runner] */
  constructor(title, runner) {
    this.title = title;
    this.runner = runner;
  }

  stop() {
    this.isOver = true;
    this.runner?.stop();
    this.#end();
    changed();
  }
}

/** @param {Question} question @param {Choice} choice @returns {Step} */
export function stepFor(question, choice) {
  const { position, right, task } = question;
  const { printed } = choice;
  const start = task ? `${position.you} must ${task}. ` : "";
  if (!("move" in choice))
    return {
      shown: position,
      caption: `${start}It went wrong here, as ${position.you}.`,
      printed,
      question,
      isWrong: true,
    };
  const played = `${start}Your bot (${position.you}) played ${cellText(choice.move)}.`;
  const shown = positionAfter(position, choice.move);
  if (!right?.length) return { shown, caption: played, printed, question };
  if (right.some((cell) => String(cell) === String(choice.move)))
    return { shown, caption: `${played} Right!`, printed, question };
  return {
    shown,
    caption: `${played} Better is ${cellText(right[0])}.`,
    printed,
    question,
    hint: right[0],
    isWrong: true,
  };
}

export class PositionTrial extends Trial {
  /** @param {CodeRunner} runner @param {Question} question @param {number} [clockMs] */
  constructor(runner, question, clockMs) {
    super("One position", runner);
    runner.choose(question.position, clockMs).then((choice) => {
      this.steps = [stepFor(question, choice)];
      if (!("move" in choice)) this.fault = choice;
      this.stop();
    });
  }
}

export class PuzzleTrial extends Trial {
  /** @param {CodeRunner} runner @param {TermsFields} terms @param {Theme[]} [themes] */
  constructor(runner, terms, themes) {
    super("Puzzles", runner);
    this.#run(runner, terms, themes);
  }

  /** @param {CodeRunner} runner @param {TermsFields} terms @param {Theme[]} [themes] */
  async #run(runner, terms, themes) {
    const { rows, cols, k, exact, variant, clock } = terms;
    this.summary = "Finding the puzzles…";
    const found = await query({ type: "puzzles", rows, cols, k, exact, variant });
    const puzzles = found?.puzzles.filter(({ theme }) => !themes || themes.includes(theme)) ?? [];
    this.summary = found ? "This board has no puzzles." : "The server did not send the puzzles. Try again.";
    for (const { board, last, solutions, task } of puzzles) {
      this.summary = `Puzzle ${this.steps.length + 1} of ${puzzles.length}…`;
      const question = { position: positionOf(terms, board, last), right: solutions, task };
      const choice = await runner.choose(question.position, clock?.move_ms ?? clock?.initial_ms);
      this.steps.push(stepFor(question, choice));
      const solved = this.steps.filter(({ isWrong }) => !isWrong).length;
      this.summary = `Solved ${solved} of ${puzzles.length}`;
      if ("move" in choice) continue;
      this.fault = choice;
      this.summary = "Stopped by an error";
      return this.stop();
    }
    const firstWrong = this.steps.findIndex(({ isWrong }) => isWrong);
    if (firstWrong >= 0) this.place = firstWrong;
    this.stop();
  }
}

export class LostLeagueGame extends Trial {
  /** @param {TermsFields} terms @param {LostGame} game */
  constructor(terms, { opponent, you, moves, opening, reason, fault }) {
    super(`League game against ${opponent}`);
    let position = positionOf(terms);
    for (const cell of moves.slice(0, opening)) position = positionAfter(position, cell);
    this.steps.push({ shown: position, caption: `The game starts from here. Your bot is ${you}.` });
    for (const cell of moves.slice(opening)) {
      const isOwn = position.you === you;
      const caption = `${isOwn ? "Your bot" : opponent} (${position.you}) played ${cellText(cell)}.`;
      const question = isOwn ? { position } : undefined;
      position = positionAfter(position, cell);
      this.steps.push({ shown: position, caption, question });
    }
    const failure = fault ?? WAYS_TO_LOSE[reason];
    if (failure)
      this.steps.push({ shown: position, caption: `Your bot ${failure}.`, question: { position }, isWrong: true });
    this.summary = `${opponent} won`;
    this.place = 0;
    this.isOver = true;
  }
}
