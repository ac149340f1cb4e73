// The tab's one connection: the two ways in which a page asks the server for something, and the time on its clocks.
/** @import {Message, RefusedMessage, Request} from "../protocol.js" */
/** @import {AnswerTo, RequestOf} from "../types.js" */
import { Connection } from "./connection.js";
import { errorText } from "./error_text.js";
import { clearNoticeAbout, notify, notifyError, pause, state } from "./state.js";

const CLOCK_TICK_MS = 250;

export const server = new Connection();

/** @type {Set<(message: Message) => void>} They get each event, and each welcome once the admin key has been checked. */
export const listeners = new Set();

/** Waits for a welcome, after which `isWanted` holds. @param {() => boolean} [isWanted] */
export const nextWelcome = (isWanted = () => true) =>
  new Promise((resolve) => {
    listeners.add(function untilWelcome({ type }) {
      if (type === "welcome" && isWanted()) resolve(listeners.delete(untilWelcome));
    });
  });

/**
 * Sends a request that the user has made. If it is refused, this shows why and returns nothing.
 * @template {Request["type"]} Type
 * @param {RequestOf<Type>} request
 * @returns {Promise<AnswerTo<Type> | undefined>}
 */
export async function command(request) {
  notify("");
  const answer = await server.ask(request);
  if (!isError(answer)) return answer;
  notifyError(answer);
}

/**
 * Sends a request that a page makes by itself. Unlike `command`, it says nothing of a lost connection.
 * @template {Request["type"]} Type
 * @param {RequestOf<Type>} request
 * @returns {Promise<AnswerTo<Type> | undefined>}
 */
export async function query(request) {
  const { visit } = state;
  const answer = await server.ask(request);
  if (!isError(answer)) {
    clearNoticeAbout(request.type);
    return answer;
  }
  if (server.status === "open" && visit === state.visit && !lockPageIfForbidden(answer))
    notify(errorText(answer), request.type);
}

/** @param {Message} message @returns {message is RefusedMessage} */
const isError = (message) => message.type === "error";

/** Returns whether the page will ask for the admin key or a code, in place of the error. @param {RefusedMessage} error */
export function lockPageIfForbidden({ code }) {
  if (code !== "forbidden" || !state.page?.asksToSignIn) return false;
  state.isForbidden = true;
  server
    .ask({ type: "lobby" })
    .then((lobby) => (state.hasClasses = lobby.type === "lobby" && Boolean(lobby.has_classes)));
  return true;
}

/** @type {Promise<unknown> | undefined} */
let nextTick;

/**
 * Returns the time since `moment` for a running clock, and has the screen drawn again soon. Clocks stand still while
 * the server is silent, since it may have stopped them too. @param {number} moment
 */
export function elapsedSince(moment) {
  nextTick ??= pause(CLOCK_TICK_MS).then(() => (nextTick = undefined));
  return Math.max(0, (server.silentSince ?? performance.now()) - moment);
}
