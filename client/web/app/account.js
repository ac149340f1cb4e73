// Signs a person in and out, and keeps the browser's other tabs in step.
/** @import {WelcomeMessage} from "../protocol.js" */
/** @import {Account, Attempt} from "./state.js" */
import { route } from "./address.js";
import { forgetHeldSeat } from "./held_seats.js";
import { randomName } from "./random_name.js";
import { rememberOnDevice } from "./remembering.js";
import { loseSeat, sit, takeSeat } from "./seating.js";
import { server } from "./server.js";
import { channelToOtherTabs, storageIsBlocked, tabStorage } from "./site_storage.js";
import { changed, confirmed, drawOnChange, notify, state } from "./state.js";
import {
  forgetPersonal,
  isKept,
  keptPersonal,
  leaveKeptDataAlone,
  leaveTokensInTab,
  nameKey,
  personal,
  perTab,
  setKept,
  switchLabCode,
} from "./storage.js";
import { anyTabHasUnsavedDraft } from "./unsaved_tabs.js";

const GIVEN_BY_THE_SERVER = /^Guest \d+$/;

/** It tells the other tabs who has signed out. */
const otherTabs = channelToOtherTabs("signed out");

/** @type {(accepted: boolean) => void} */
let settleAttempt = () => {};

export function loadAccount() {
  state.account = personal.get("account");
  state.notice = perTab.get("notice") ?? "";
  perTab.set("notice", undefined);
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
}

/** @param {string} code */
const codeKey = (code) => code.replace(/[\s-]/g, "").toUpperCase();

/** @param {Partial<Attempt>} who @returns {Promise<boolean>} Whether this tab has got their seat. */
export async function signIn(who) {
  const { account } = state;
  const [name, code] = [who.name ?? "", who.code && codeKey(who.code)];
  notify("");
  settleAttempt(false);
  if (account && account.code === code && (code || (!who.id && nameKey(account.name) === nameKey(name)))) {
    if (state.attempt) server.open();
    state.attempt = undefined;
    takeSeat();
    return true;
  }
  if (account?.code && anyTabHasUnsavedDraft()) {
    const question = `${account.name}'s latest changes in the lab are not saved yet, and will be lost. Change player?`;
    if (!(await confirmed(question, "Yes, change player"))) return false;
  }
  state.attempt = { id: randomName(), ...who, name, code };
  server.open();
  return new Promise((resolve) => (settleAttempt = resolve));
}

/** @param {Attempt} attempt @param {WelcomeMessage} welcome */
export function acceptSignIn({ id, code, isUnnamed, wasAsked, keep, transfer }, { name }) {
  const former = state.account;
  const account = { id, name, code, isUnnamed: transfer ? GIVEN_BY_THE_SERVER.test(name) : isUnnamed, wasAsked };
  if (former) {
    loseSeat();
    otherTabs?.postMessage({ id: former.id });
  }
  if (former?.code) forgetPersonal();
  const leavesKeptData = isKept() && !keep;
  if (leavesKeptData) leaveKeptDataAlone();
  if (keep && former && !isKept()) leaveTokensInTab();
  if (keep) rememberOnDevice(name);
  // A member's lab code and bot are theirs alone. Someone who typed a name may well be the one who signs in with a
  // code, so the lab asks whether the code is theirs.
  const author = former?.code || code || leavesKeptData ? undefined : former?.name;
  if (!code && nameKey(author ?? "") !== nameKey(name)) switchLabCode(author, name);
  if (former?.code) perTab.set("unsavedCode", undefined);
  if (account.code || former) stopLab();
  state.account = account;
  state.attempt = undefined;
  state.isNewPlayer = false;
  sit(account);
  settleAttempt(true);
}

/** @param {string} why */
export function refuseSignIn(why) {
  state.attempt = undefined;
  notify(why);
  settleAttempt(false);
}

/** @param {Partial<Account>} changes */
export function updateAccount(changes) {
  if (state.account) personal.set("account", Object.assign(state.account, changes));
}

/** The player's answer to whether this device is to remember them. @param {boolean} keep */
export function setRemembered(keep) {
  updateAccount({ wasAsked: true });
  if (keep) rememberOnDevice(state.account?.name ?? "");
  else setKept(false);
}

/** Shows what a member may see, without taking their seat, until another page opens. @param {string | undefined} code */
export function watchWithCode(code) {
  if (code === undefined && perTab.get("projectorCode") === undefined) return;
  notify("");
  perTab.set("projectorCode", code && codeKey(code));
  server.open();
}

/** Leaves nothing of the user or the teacher in the browser. */
export function signOut() {
  otherTabs?.postMessage({ id: state.account?.id, isTeacher: state.isTeacher });
  if (state.account) forgetHeldSeat(state.account.id);
  forgetPersonal();
  tabStorage.removeItem("adminKey");
  history.replaceState(null, "", route());
  forgetTab();
  if (keptPersonal.get("account")) perTab.set("hasSignedOut", true);
}

/** Ends an account that the server rejects. The lab's code stays, as its author is probably still there. @param {string} why */
export function endAccount(why) {
  loseSeat();
  personal.set("account", undefined);
  if (state.account?.code) personal.set("tokens", undefined);
  perTab.set("notice", why);
  state.account = undefined;
  if (storageIsBlocked) alert(why);
  restart();
}

/** Removes all that the tab has stored, except the server's password and admin key. */
function forgetTab() {
  for (const key of Object.keys(tabStorage)) if (key !== "password" && key !== "adminKey") tabStorage.removeItem(key);
  restart();
}

/** Reloading the page is the surest way to keep nothing of the last user in memory. */
function restart() {
  if (state.isRestarting) return;
  state.isRestarting = true;
  drawOnChange(() => {});
  server.close();
  stopLab();
  location.reload();
}

function stopLab() {
  state.bot?.stop();
  state.trial?.stop();
  state.trial = undefined;
}
