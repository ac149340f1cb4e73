// The tab's one connection, and who it is for: a player, or a guest who only looks on; and perhaps the teacher too.
/** @import {Message, RefusedMessage, Request, WelcomeMessage} from "../protocol.js" */
/** @import {AnswerTo, RequestOf} from "../types.js" */
/** @import {Account} from "./state.js" */
import { route } from "./address.js";
import { Connection, NOT_CONNECTED } from "./connection.js";
import { Seat } from "./seat/machine.js";
import { holdSeat, isHeldByAnotherTab, randomId, releaseSeat } from "./seat_lock.js";
import { channelToOtherTabs, keysOf, storageIsBlocked, tabStorage } from "./site_storage.js";
import { askUser, changed, drawOnChange, notify, state, stopClocksWith } from "./state.js";
import { forgetPersonal, nameKey, ofTab, personal, saveToken, switchLabCode, tokenOf } from "./storage.js";

const NAME_TAKEN =
  "Someone else has that name. Choose another. If it is yours, sign in with your code, or ask your teacher to reseat you.";
const CODE_ENDED = "Your code no longer works, so you have been signed out. Ask your teacher for your new one.";

export const server = new Connection({ hello, receive, turnedAway });
stopClocksWith(server);

/** @type {Set<(message: Message) => void>} They get each event, and each welcome once the admin key has been checked. */
export const listeners = new Set();

/** Tells the browser's other tabs who has signed out. */
const otherTabs = channelToOtherTabs("signed out");

/** @type {(accepted: boolean) => void} */
let settleAttempt = () => {};
let isRestarting = false;
/** @type {Request["type"] | undefined} What was asked, if the notice is its refusal. */
let refusedQuery;

export function startSession() {
  state.account = personal.get("account");
  state.notice = ofTab.get("notice") ?? "";
  ofTab.set("notice", undefined);
  otherTabs?.addEventListener("message", (/** @type {MessageEvent<{id?: string, isTeacher?: boolean}>} */ { data }) => {
    const teacherLeft = data.isTeacher && state.isTeacher;
    if (teacherLeft) tabStorage.removeItem("adminKey");
    if (data.id && data.id === state.account?.id) forgetTab();
    else if (teacherLeft) restart();
  });
  // An account that is kept is shared with the other tabs, which may rename it, replace it or stop keeping it.
  addEventListener("storage", () => {
    const stored = personal.get("account");
    if (stored?.id === state.account?.id) state.account = stored;
    else forgetTab();
    changed();
  });
  server.open();
  if (ofTab.get("seated")) takeSeatIfFree();
}

/**
 * @template {Request["type"]} Type
 * @param {RequestOf<Type>} request
 * @returns {Promise<AnswerTo<Type> | undefined>} Nothing, once its error has been shown.
 */
export async function order(request) {
  notify("");
  refusedQuery = undefined;
  const answer = await server.ask(request);
  if (answer.type !== "error") return /** @type {AnswerTo<Type>} */ (answer);
  notify(/** @type {RefusedMessage} */ (answer).message);
}

/**
 * Like `order`, for what a page asks by itself. It leaves notices be, and says nothing of a lost connection.
 * @template {Request["type"]} Type
 * @param {RequestOf<Type>} request
 * @returns {Promise<AnswerTo<Type> | undefined>}
 */
export async function query(request) {
  const { visit } = state;
  const answer = await server.ask(request);
  if (answer.type !== "error") {
    if (refusedQuery === request.type) [state.notice, refusedQuery] = ["", undefined];
    return /** @type {AnswerTo<Type>} */ (answer);
  }
  if (server.status !== "open" || visit !== state.visit || shutsOut(/** @type {RefusedMessage} */ (answer))) return;
  notify(/** @type {RefusedMessage} */ (answer).message);
  refusedQuery = request.type;
}

/** Whether the page now asks for the key or a code instead. @param {RefusedMessage} error */
function shutsOut({ code }) {
  if (code !== "forbidden" || !state.page?.asksToSignIn) return false;
  state.isShutOut = true;
  changed();
  return true;
}

/** @param {string} code */
const codeKey = (code) => code.replace(/[\s-]/g, "").toUpperCase();

/** @param {{name: string} | {code: string}} who @returns {Promise<boolean>} Whether this tab now has their seat. */
export function signIn(who) {
  const { account } = state;
  const isSame =
    "code" in who
      ? account?.code === codeKey(who.code)
      : !account?.code && nameKey(account?.name ?? "") === nameKey(who.name);
  notify("");
  settleAttempt(false);
  if (account && isSame) {
    if (state.attempt) server.open();
    state.attempt = undefined;
    takeSeat();
    return Promise.resolve(true);
  }
  state.attempt =
    "code" in who ? { id: randomId(), name: "", code: codeKey(who.code) } : { id: randomId(), name: who.name };
  server.open();
  return new Promise((resolve) => (settleAttempt = resolve));
}

/** Makes this tab the one that plays, whichever did before. */
export function takeSeat() {
  if (!state.account || state.seat) return;
  sit(state.account);
  server.open();
}

/** Takes the seat unless that would take it from another tab, or back from another computer. */
export function takeSeatIfFree() {
  if (!state.account || state.seat) return;
  if (isHeldByAnotherTab(state.account.id)) state.seatIsElsewhere = true;
  if (!state.seatIsElsewhere) takeSeat();
}

/** Takes the seat, and waits until the server knows. */
export async function beSeated() {
  takeSeat();
  if (server.status === "open") return;
  await new Promise((resolve) => {
    const listener = (/** @type {Message} */ { type }) => type === "welcome" && resolve(listeners.delete(listener));
    listeners.add(listener);
  });
}

/** @param {string} key */
export function unlock(key) {
  notify("");
  tabStorage.setItem("adminKey", key);
  server.open();
}

/** Shows what a member may see, without taking their seat. It lasts as long as the page. @param {string | undefined} code */
export function lookOnWith(code) {
  if (code === undefined && ofTab.get("projectorCode") === undefined) return;
  notify("");
  ofTab.set("projectorCode", code && codeKey(code));
  server.open();
}

/** Leaves nothing of the user or the teacher in the browser. */
export function signOut() {
  otherTabs?.postMessage({ id: state.account?.id, isTeacher: state.isTeacher });
  forgetPersonal();
  tabStorage.removeItem("adminKey");
  history.replaceState(null, "", route());
  forgetTab();
}

/** Only the server's own secrets stay. */
function forgetTab() {
  for (const key of keysOf(tabStorage)) if (key !== "password" && key !== "adminKey") tabStorage.removeItem(key);
  restart();
}

/** A fresh page is the surest way to keep nothing of who was there. */
function restart() {
  if (isRestarting) return;
  isRestarting = true;
  drawOnChange(() => {});
  server.close();
  stopLab();
  location.reload();
}

function stopLab() {
  state.bot?.stop();
  state.trial?.stop();
  state.trial = undefined;
  state.labOutput = [];
}

/** @param {Account} account */
function sit(account) {
  holdSeat(account.id);
  ofTab.set("seated", true);
  state.seat = new Seat("seat", server);
  state.seatIsElsewhere = false;
}

function loseSeat() {
  if (state.account) releaseSeat(state.account.id);
  ofTab.set("seated", undefined);
  ofTab.set("seat", undefined);
  state.seat = state.classTournaments = undefined;
  state.seatIsElsewhere = true;
}

/**
 * With a code, the token spares someone in a game the wait that follows wrong guesses from their address.
 * @param {{name: string, code?: string}} player
 */
export const credentialsOf = ({ name, code }) =>
  code ? { code, token: tokenOf(name) } : { name, token: tokenOf(name) };

function hello() {
  // A tab that was asleep when another took the seat never heard "replaced", and must not take it back.
  if (state.seat && state.account && isHeldByAnotherTab(state.account.id)) loseSeat();

  const player = state.attempt ?? (state.seat && state.account);
  if (player) return credentialsOf(player);
  if (state.account?.code) return { guest: true, code: state.account.code };
  const code = ofTab.get("projectorCode");
  return { guest: true, ...(code ? { code } : credentialsOf(state.account ?? { name: "guest" })) };
}

/** @param {Message} message */
function receive(message) {
  if (message.type === "welcome") return void welcomed(message);
  if (message.type === "error" && shutsOut(message)) return;
  if (message.type === "renamed" && state.account) {
    saveToken(state.account.name, message.name);
    updateAccount({ name: message.name });
    state.isNewPlayer = false;
  }
  if (message.type === "class_tournaments") {
    state.classTournaments = message.tournaments;
    updateAccount({ class: message.class });
  }
  state.seat?.receive(message);
  for (const listener of listeners) listener(message);
}

/** @param {Partial<Account>} changes */
function updateAccount(changes) {
  if (state.account) personal.set("account", Object.assign(state.account, changes));
}

/** @param {Account} account The server has accepted it. */
function changeAccount(account) {
  const former = state.account;
  if (former) {
    loseSeat();
    otherTabs?.postMessage({ id: former.id });
  }
  // A member's lab code and bot are theirs alone. Someone who typed a name may well be the one who now signs in.
  if (former?.code) forgetPersonal();
  else switchLabCode(account.code ? undefined : former?.name, account.name);
  if (account.code || former) stopLab();
  state.account = account;
  state.attempt = undefined;
  state.isNewPlayer = false;
  sit(account);
}

/** @param {WelcomeMessage} welcome */
async function welcomed(welcome) {
  if (state.attempt) changeAccount(state.attempt);
  if (state.account && (state.seat || state.account.code)) {
    saveToken(state.account.name, welcome.name, welcome.token);
    updateAccount({ name: welcome.name, class: welcome.class });
  }
  if (NOT_CONNECTED.includes(state.notice)) notify("");
  state.isShutOut = false;
  if (welcome.new_player) state.isNewPlayer = true;
  state.classTournaments = state.seat && welcome.class_tournaments;
  state.seat?.receive(welcome);
  settleAttempt(true);

  if (tabStorage.getItem("adminKey")) {
    const answer = await server.ask({ type: "who" });
    if (server.status !== "open") return;
    state.isTeacher = answer.type === "people";
    if (!state.isTeacher) forgetWrongKey();
  }
  for (const listener of listeners) listener(welcome);
}

function forgetWrongKey() {
  tabStorage.removeItem("adminKey");
  state.isTeacher = false;
  notify("That is not this server's admin key.");
}

/** @param {RefusedMessage} error */
async function turnedAway({ code, message }) {
  if (code === "bad_password" && tabStorage.getItem("adminKey")) {
    forgetWrongKey();
  } else if (code === "bad_password") {
    if (state.isRedeeming) return;
    const password = await askUser({ text: message, type: "password" });
    if (password === undefined) return;
    tabStorage.setItem("password", password);
  } else if (state.attempt) {
    state.attempt = undefined;
    notify(code === "name_taken" ? NAME_TAKEN : message);
    settleAttempt(false);
  } else if (!state.seat && !state.account?.code && ofTab.get("projectorCode")) {
    ofTab.set("projectorCode", undefined);
    notify(message);
  } else if (code === "replaced") {
    loseSeat();
  } else if (state.account && ["bad_code", "signed_out", "name_taken"].includes(code)) {
    return endAccount(state.account.code ? CODE_ENDED : NAME_TAKEN);
  } else {
    return notify(message);
  }
  server.open();
}

/** The server no longer knows the account. The lab's code stays, since its author is probably still there. @param {string} why */
function endAccount(why) {
  loseSeat();
  personal.set("account", undefined);
  if (state.account?.code) personal.set("tokens", undefined);
  ofTab.set("notice", why);
  state.account = undefined;
  if (storageIsBlocked) alert(why);
  restart();
}
