// The name, tokens and lab code that version 1.0 stored in a browser, with no record of whose they are. They are used
// only once someone claims them.
import { signIn } from "./account.js";
import { goTo } from "./address.js";
import { browserStorage } from "./site_storage.js";
import { state } from "./state.js";
import { isKept, nameKey, personal, saveToken } from "./storage.js";

/** Removes a value from the browser's storage, and returns it. @param {string} key */
function take(key) {
  const value = browserStorage.getItem(key) ?? undefined;
  browserStorage.removeItem(key);
  return value;
}

/** @param {string} name */
export function removeUnclaimedToken(name) {
  take(`tab:${nameKey(name)}`);
  return take(`token:${nameKey(name)}`);
}

/** @param {string} name */
function claimToken(name) {
  const token = removeUnclaimedToken(name);
  if (token) saveToken(name, name, token);
}

/** @param {string} name */
export const hasUnclaimedToken = (name) => browserStorage.getItem(`token:${nameKey(name)}`) !== null;

/** Says who last played here and whether there is lab code, or returns nothing if there is neither. */
export function unclaimedData() {
  const [name, botName, code] = ["name", "botName", "code"].map((key) => browserStorage.getItem(key));
  return name || botName || code !== null ? { name, botName, hasCode: code !== null } : undefined;
}

function claimLab() {
  const [code, botName, newer] = [take("code"), take("botName"), personal.get("labCode")];
  // Both programs are kept. The newer goes last, so that its functions are the ones that count.
  if (code !== undefined) personal.set("labCode", newer === undefined ? code : `${code}\n${newer}`);
  if (!botName) return;
  personal.set("botName", botName);
  claimToken(botName);
}

/** Signs in with the token of `name`. The lab's code goes to the name that was used last. @param {string} name */
export function claimName(name) {
  if (nameKey(name) === nameKey(unclaimedData()?.name ?? "")) {
    take("name");
    claimLab();
  }
  claimToken(name);
  return signIn({ name, keep: isKept() });
}

/** Carries on as whoever was here last, and goes to their game if they have one. */
export async function claimAll() {
  const name = unclaimedData()?.name;
  if (!name || state.account) claimLab();
  else if ((await claimName(name)) && !state.seat?.isIdle && state.page?.plays) goTo("play");
}

export function discardUnclaimedData() {
  for (const key of Object.keys(browserStorage)) if (/^(name$|botName$|code$|token:|tab:)/.test(key)) take(key);
}
