// What the browser remembers. It all goes when the tab is closed, unless the user says that the computer is their own.
/** @import {Plan} from "./seat/types.js" */
/** @import {SiteStorage} from "./site_storage.js" */
/** @import {Account} from "./state.js" */
import { browserStorage, tabStorage } from "./site_storage.js";

/**
 * What is the user's, and may be kept on their own computer.
 * @typedef {{account: Account, tokens: [string, string][], labCode: string, botName: string,
 *   shelvedCode: [string, string][]}} Personal
 */

/**
 * What is one tab's, and is never kept.
 * @typedef {{seat: Plan, botSeat: Plan, bot: {id: string, name: string, code?: string}, seated: boolean, tab: string,
 *   notice: string, projectorCode: string, choice: Record<string, string>}} PerTab
 */

const PERSONAL_KEYS = ["account", "tokens", "labCode", "botName", "shelvedCode"].map((key) => `user:${key}`);

const hasPersonal = (/** @type {SiteStorage} */ storage) => PERSONAL_KEYS.some((key) => storage.getItem(key) !== null);

let home = !hasPersonal(tabStorage) && hasPersonal(browserStorage) ? browserStorage : tabStorage;

/** @template Values */
class Store {
  #storage;
  #prefix;

  /** @param {() => SiteStorage} storage @param {string} prefix */
  constructor(storage, prefix) {
    this.#storage = storage;
    this.#prefix = prefix;
  }

  /** @template {keyof Values & string} Key @param {Key} key @returns {Values[Key] | undefined} */
  get(key) {
    return JSON.parse(this.#storage().getItem(this.#prefix + key) ?? "null") ?? undefined;
  }

  /** @template {keyof Values & string} Key @param {Key} key @param {Values[Key] | undefined} value */
  set(key, value) {
    if (value === undefined) this.#storage().removeItem(this.#prefix + key);
    else this.#storage().setItem(this.#prefix + key, JSON.stringify(value));
  }
}

/** @type {Store<Personal>} */
export const personal = new Store(() => home, "user:");

/** @type {Store<PerTab>} */
export const perTab = new Store(() => tabStorage, "this:");

export const isKept = () => home === browserStorage;

/** Moves the user's data to storage that outlasts the tab, or back. @param {boolean} kept */
export function setKept(kept) {
  const from = home;
  home = kept ? browserStorage : tabStorage;
  if (from === home) return;
  const [theirs, theirAccount] = [personal.get("labCode"), personal.get("account")];
  for (const key of PERSONAL_KEYS) {
    const value = from.getItem(key);
    from.removeItem(key);
    if (value === null) home.removeItem(key);
    else home.setItem(key, value);
  }
  // If another tab was keeping code already, that code must not be lost.
  if (theirs === undefined) return;
  const [own, name] = [personal.get("labCode"), personal.get("account")?.name];
  if (theirAccount && nameKey(theirAccount.name) !== nameKey(name ?? "")) shelve(theirAccount.name, theirs);
  else personal.set("labCode", own === undefined || own === theirs ? theirs : `${theirs}\n${own}`);
}

/** @param {string} name @param {string | undefined} code */
function shelve(name, code) {
  const shelf = new Map(personal.get("shelvedCode"));
  if (code === undefined) shelf.delete(nameKey(name));
  else shelf.set(nameKey(name), code);
  personal.set("shelvedCode", shelf.size ? [...shelf] : undefined);
}

/** Puts the lab's code aside under the former name, and brings out that of the new one. @param {string | undefined} formerName @param {string} name */
export function switchLabCode(formerName, name) {
  const waiting = new Map(personal.get("shelvedCode")).get(nameKey(name));
  if (formerName === undefined && (waiting === undefined || personal.get("labCode") !== undefined)) return;
  if (formerName !== undefined) shelve(formerName, personal.get("labCode"));
  shelve(name, undefined);
  personal.set("labCode", waiting);
  personal.set("botName", undefined);
}

export function forgetPersonal() {
  for (const key of PERSONAL_KEYS) home.removeItem(key);
  home = tabStorage;
}

/** Names that the server takes to be the same have the same key, as nearly as a browser can tell. @param {string} name */
export const nameKey = (name) => name.trim().normalize("NFKC").toLowerCase();

/** @param {string} name */
const tokenOf = (name) => new Map(personal.get("tokens")).get(nameKey(name));

/** Stores a token under `name`, and removes the one under `formerName`. @param {string} formerName @param {string} name */
export function saveToken(formerName, name, token = tokenOf(formerName)) {
  const tokens = new Map(personal.get("tokens"));
  tokens.delete(nameKey(formerName));
  if (token) tokens.set(nameKey(name), token);
  personal.set("tokens", [...tokens]);
}

/**
 * With a code, the token spares someone in a game the wait that follows wrong guesses from their address.
 * @param {{name: string, code?: string}} player
 */
export const credentialsOf = ({ name, code }) => ({ ...(code ? { code } : { name }), token: tokenOf(name) });
