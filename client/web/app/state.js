// All that the client knows. Messages and the user's actions change it, and the screen is then drawn from it.
/** @import {TournamentHeading} from "../protocol.js" */
/** @import {Page} from "../types.js" */
/** @import {LabBot} from "./lab_bot.js" */
/** @import {Trial} from "./lab_practice.js" */
/** @import {Seat} from "./seat/machine.js" */

/**
 * Who is signed in: a member of a class, who has a `code`, or someone who typed a name.
 * @typedef {{id: string, name: string, code?: string, class?: string}} Account
 */

/**
 * What a dialog asks. With `choices` one is picked, and with `action` that is agreed to; otherwise a line of the input
 * `type` is typed. It goes away once it `isMoot`.
 * @typedef {{text: string, type?: string, value?: string, choices?: string[], action?: string,
 *   isMoot?: () => boolean}} Question
 */

export const state = {
  /** @type {Page | undefined} */ page: undefined,
  /** How many pages have been opened, which tells one visit from the next. */ visit: 0,
  /** @type {Account | undefined} */ account: undefined,
  /** @type {Account | undefined} A sign-in that the server has yet to answer. */ attempt: undefined,
  /** @type {Seat | undefined} Absent while this tab only looks on. */ seat: undefined,
  /** Whether the account's seat is known to be in another tab or on another computer. */ seatIsElsewhere: false,
  /** Whether the name had an earlier owner, whose games are not this player's. */ isNewPlayer: false,
  /** Whether the server has accepted this tab's admin key. */ isTeacher: false,
  /** Whether the page is about a class or a roster that this tab is not on. */ isShutOut: false,
  /** Whether a sign-in link's ticket is being swapped for the admin key. */ isRedeeming: false,
  /** @type {TournamentHeading[] | undefined} The unfinished ones of a seated member's class. */
  classTournaments: undefined,
  /** @type {LabBot | undefined} The lab's bot, once it is entered in a tournament. */ bot: undefined,
  /** @type {Trial | undefined} The lab's latest practice games. */ trial: undefined,
  /** @type {string[]} What the lab's code has printed. */ labOutput: [],
  /** Whether CSV files are for a spreadsheet with decimal commas. */
  semicolons: (1.5).toLocaleString(navigator.language).includes(","),
  notice: "",
  announcement: "",
  /** @type {(Question & {answer: (text: string | undefined) => void}) | undefined} */ question: undefined,
};

const CLOCK_TICK_MS = 250;

let draw = () => {};
let drawIsDue = false;
let tickIsDue = false;
/** @type {{silentSince?: number}} */
let clockSource = {};

/** Clocks stand still while the server is silent, since it may have stopped them too. @param {typeof clockSource} connection */
export function stopClocksWith(connection) {
  clockSource = connection;
}

/** @param {() => void} drawAll */
export function drawOnChange(drawAll) {
  draw = drawAll;
  changed();
}

/** Has the screen drawn again. Each message and each of the user's actions does this already. */
export function changed() {
  if (drawIsDue) return;
  drawIsDue = true;
  requestAnimationFrame(() => {
    drawIsDue = false;
    if (state.question?.isMoot?.()) state.question.answer(undefined);
    draw();
  });
}

/** For a view that shows a running clock: the time since `moment`. It will be drawn again soon. @param {number} moment */
export function elapsedSince(moment) {
  if (!tickIsDue) {
    tickIsDue = true;
    setTimeout(() => ((tickIsDue = false), changed()), CLOCK_TICK_MS);
  }
  return Math.max(0, (clockSource.silentSince ?? performance.now()) - moment);
}

/** Shows a message until the user does something else; an empty one takes it away. @param {string} text */
export function notify(text) {
  state.notice = text;
  changed();
}

/** Says something to a screen reader only. @param {string} text */
export function announce(text) {
  state.announcement = text;
  changed();
}

/** @param {Question} question @returns {Promise<string | undefined>} Nothing if the user backs out. */
export function askUser(question) {
  state.question?.answer(undefined);
  changed();
  return new Promise((resolve) => {
    /** @param {string | undefined} text */
    function answer(text) {
      if (state.question?.answer === answer) state.question = undefined;
      resolve(text);
    }
    state.question = { ...question, answer };
  });
}

/** Unlike the browser's own `confirm`, it lets games go on meanwhile. @param {string} text @param {string} action @param {() => boolean} [isMoot] */
export const confirmed = async (text, action, isMoot) => (await askUser({ text, action, isMoot })) !== undefined;
