// All that the client knows. Messages and the user's actions change it, and the screen is then drawn from it.
/** @import {RefusedMessage, Request, TournamentHeading} from "../protocol.js" */
/** @import {NotConnected, Page} from "../types.js" */
/** @import {LabBot} from "./lab_bot.js" */
/** @import {Trial} from "./lab_trials.js" */
/** @import {Seat} from "./seat/seat.js" */
import { errorText } from "./error_text.js";

/**
 * Who is signed in: a member of a class, who has a `code`; someone who typed a name; or someone who `isUnnamed`, and
 * goes by a name that the server gave. `wasAsked` is about being remembered on the device.
 * @typedef {{id: string, name: string, code?: string, class?: string, isUnnamed?: boolean, wasAsked?: boolean}} Account
 */

/**
 * A sign-in. It may bring a `token` that the tab does not have, or the code of a `transfer` from another
 * device. With `keep`, the device remembers the account.
 * @typedef {Account & {keep?: boolean, token?: string, transfer?: string}} Attempt
 */

/**
 * What a dialog asks. With `choices` one is picked, and with `action` that is agreed to. Some kinds have a `form` of their
 * own. Otherwise a line of the input `type` is typed. It goes away once it `isObsolete`.
 * @typedef {{text: string, type?: string, value?: string, choices?: string[], action?: string,
 *   form?: "remember" | "game", isObsolete?: () => boolean}} Question
 */

export const state = {
  /** @type {Page | undefined} */ page: undefined,
  /** How many pages have been opened, which tells one visit from the next. */ visit: 0,
  /** @type {Account | undefined} */ account: undefined,
  /** @type {Attempt | undefined} A sign-in that the server has yet to answer. */ attempt: undefined,
  /** @type {Seat | undefined} Absent while this tab only looks on. */ seat: undefined,
  /** Whether the account's seat is known to be in another tab or on another computer. */ seatIsElsewhere: false,
  /** Whether that other place has gone, and left a game or a tournament waiting. */ seatIsWaiting: false,
  /** Whether the name had an earlier owner, whose games are not this player's. */ isNewPlayer: false,
  /** Whether the server has accepted this tab's admin key. */ isTeacher: false,
  /** Whether the page is about a class or a roster, and its user is not in it. */ isForbidden: false,
  /** Whether such a page can be unlocked by a class code. */ hasClasses: false,
  /** Whether a sign-in link's ticket is being swapped for the admin key. */ isRedeeming: false,
  /** @type {TournamentHeading[] | undefined} The unfinished ones of a seated member's class. */
  classTournaments: undefined,
  /** @type {LabBot | undefined} The lab's bot, once it is entered in a tournament. */ bot: undefined,
  /** @type {Trial | undefined} What the lab's code was last tried on. */ trial: undefined,
  /** Whether the page is being loaded afresh on purpose. */ isRestarting: false,
  /** Whether CSV files are for a spreadsheet with decimal commas. */
  semicolons: (1.5).toLocaleString(navigator.language).includes(","),
  /** Whether a game has ended while its player was on another page. */ hasUnseenResult: false,
  notice: "",
  announcement: "",
  /** @type {(Question & {answer: (text: string | undefined) => void}) | undefined} */ question: undefined,
};

const LONGEST_WAIT_TO_DRAW_MS = 200;

let draw = () => {};
let drawIsDue = false;
/** @type {Request["type"] | undefined} */
let noticeIsAbout;

/** @param {() => void} drawAll */
export function drawOnChange(drawAll) {
  draw = drawAll;
  changed();
}

/** Has the screen drawn again. Each message and each of the user's actions does this already. */
export function changed() {
  if (drawIsDue) return;
  drawIsDue = true;
  // A hidden tab gets no animation frames, and its title must still say when it is the player's turn.
  const timer = setTimeout(drawNow, LONGEST_WAIT_TO_DRAW_MS);
  const frame = requestAnimationFrame(drawNow);
  function drawNow() {
    clearTimeout(timer);
    cancelAnimationFrame(frame);
    drawIsDue = false;
    if (state.question?.isObsolete?.()) state.question.answer(undefined);
    draw();
  }
}

/** Waits, and then has the screen drawn again. @param {number} ms */
export const pause = (ms) => new Promise((resolve) => setTimeout(resolve, ms)).then(changed);

/**
 * Shows a message until the user does something else. An empty one takes it away.
 * @param {string} text @param {Request["type"]} [about] The request whose next success also takes it away.
 */
export function notify(text, about) {
  state.notice = text;
  noticeIsAbout = about;
  changed();
}

/** @param {RefusedMessage | NotConnected} error */
export const notifyError = (error) => notify(errorText(error), "notConnected" in error ? "hello" : undefined);

/** @param {Request["type"]} request */
export function clearNoticeAbout(request) {
  if (noticeIsAbout === request) notify("");
}

/** Says something to a screen reader only. Without a text, the last announcement stands. */
export function announce(text = state.announcement) {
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

/** Unlike the browser's own `confirm`, it lets games go on meanwhile. @param {string} text @param {string} action @param {() => boolean} [isObsolete] */
export const confirmed = async (text, action, isObsolete) =>
  (await askUser({ text, action, isObsolete })) !== undefined;

/** Does `then` if the user agrees. @param {string} text @param {string} action @param {() => unknown} then @param {() => boolean} [isObsolete] */
export async function ifConfirmed(text, action, then, isObsolete) {
  if (await confirmed(text, action, isObsolete)) await then();
}
