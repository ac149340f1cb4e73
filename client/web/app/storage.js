// What the browser stores. It goes when the tab is closed, unless the user asks to be remembered on the device.
/** @import {LabLanguage} from "../protocol.js" */
/** @import {BotProgram} from "./lab_bot.js" */
/** @import {Code} from "./lab_languages.js" */
/** @import {Plan} from "./seat/types.js" */
/** @import {SiteStorage} from "./site_storage.js" */
/** @import {Account} from "./state.js" */
import { browserStorage, tabStorage } from "./site_storage.js";

/**
 * What is the user's, and may be kept on their own computer.
 * @typedef {{account: Account, tokens: [string, string][], botName: string, labLanguage: LabLanguage, labCode: string,
 *   labPython: string, shelvedCode: [string, string][], shelvedPython: [string, string][]}} Personal
 */
/**
 * What is one tab's, and is never kept.
 * @typedef {{seat: Plan, botSeat: Plan, bot: {id: string, name: string, program: BotProgram}, seated: boolean,
 *   tab: string, aliveAt: number, hasSignedOut: boolean, formerTokens: [string, string][],
 *   notice: string, projectorCode: string, choice: Record<string, string>,
 *   unsavedCode: Record<string, {assignment?: string, code: Code, basedOn: number}>}} PerTab
 */

/** Where the lab's code in each language is stored, and where it is put aside under its author's name. */
export const CODE_KEYS = /** @type {const} */ ({ javascript: "labCode", python: "labPython" });
const SHELF_KEYS = /** @type {const} */ ({ labCode: "shelvedCode", labPython: "shelvedPython" });

const PERSONAL_KEYS = ["account", "tokens", "botName", "labLanguage", ...Object.entries(SHELF_KEYS).flat()].map(
  (key) => `user:${key}`,
);

const hasPersonal = (/** @type {SiteStorage} */ storage) => PERSONAL_KEYS.some((key) => storage.getItem(key) !== null);

// A tab whose user has signed out does not become the other player whom the device remembers.
const hasSignedOut = tabStorage.getItem("this:hasSignedOut") !== null;

let home = !hasSignedOut && !hasPersonal(tabStorage) && hasPersonal(browserStorage) ? browserStorage : tabStorage;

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

/** @type {Store<Personal>} What is kept in this browser, which may be someone else's than this tab's user. */
export const keptPersonal = new Store(() => browserStorage, "user:");

/** @type {Store<{formerPlayers: [string, string][]}>} What is nobody's in particular. */
export const perDevice = new Store(() => browserStorage, "device:");

export const isKept = () => home === browserStorage;

/** Moves the user's data to storage that outlasts the tab, or back. @param {boolean} kept */
export function setKept(kept) {
  const from = home;
  home = kept ? browserStorage : tabStorage;
  perTab.set("hasSignedOut", undefined);
  if (from === home) return;
  const theirAccount = personal.get("account");
  const theirCode = Object.values(CODE_KEYS).map((key) => ({ key, theirs: personal.get(key) }));
  const lists = /** @type {const} */ (["tokens", ...Object.values(SHELF_KEYS)]);
  const theirLists = theirAccount?.code ? [] : lists.map((key) => ({ key, theirs: personal.get(key) ?? [] }));
  for (const key of PERSONAL_KEYS) {
    const value = from.getItem(key);
    from.removeItem(key);
    if (value === null) home.removeItem(key);
    else home.setItem(key, value);
  }
  // What was being kept already must not be lost.
  for (const { key, theirs } of theirLists) {
    if (theirs.length > 0) personal.set(key, [...new Map([...theirs, ...(personal.get(key) ?? [])])]);
  }
  for (const { key, theirs } of theirCode) {
    if (theirs === undefined) continue;
    const [own, name] = [personal.get(key), personal.get("account")?.name];
    if (theirAccount && nameKey(theirAccount.name) !== nameKey(name ?? "")) shelve(key, theirAccount.name, theirs);
    else personal.set(key, own === undefined || own === theirs ? theirs : `${theirs}\n${own}`);
  }
}

/** This tab starts with nothing, and what is kept stays for its owner. */
export function leaveKeptDataAlone() {
  home = tabStorage;
}

export const hasLabCode = () => Object.values(CODE_KEYS).some((key) => personal.get(key) !== undefined);

/** All the lab's code in this browser, with what has been put aside under other names. */
export const allLabCode = () =>
  Object.values(CODE_KEYS).flatMap((key) => [
    ...[personal.get(key) ?? []].flat(),
    ...new Map(personal.get(SHELF_KEYS[key])).values(),
  ]);

/** Whether the tab has a member's edits that the server lacks. */
export const hasUnsavedDraft = () => perTab.get("unsavedCode") !== undefined;

/** @param {keyof typeof SHELF_KEYS} key @param {string} name @param {string | undefined} code */
function shelve(key, name, code) {
  const shelf = new Map(personal.get(SHELF_KEYS[key]));
  if (code === undefined) shelf.delete(nameKey(name));
  else shelf.set(nameKey(name), code);
  personal.set(SHELF_KEYS[key], shelf.size ? [...shelf] : undefined);
}

/** Puts the lab's code aside under the former name, and brings out that of the new one. @param {string | undefined} formerName @param {string} name */
export function switchLabCode(formerName, name) {
  for (const key of Object.values(CODE_KEYS)) {
    const waiting = new Map(personal.get(SHELF_KEYS[key])).get(nameKey(name));
    if (formerName === undefined && (waiting === undefined || personal.get(key) !== undefined)) continue;
    if (formerName !== undefined) shelve(key, formerName, personal.get(key));
    shelve(key, name, undefined);
    personal.set(key, waiting);
    personal.set("botName", undefined);
  }
}

export function forgetPersonal() {
  for (const key of PERSONAL_KEYS) home.removeItem(key);
  home = tabStorage;
}

/** Names that the server takes to be the same have the same key, as nearly as a browser can tell. @param {string} name */
export const nameKey = (name) => name.trim().normalize("NFKC").toLowerCase();

/** @param {string} name */
export const tokenOf = (name) =>
  new Map(personal.get("tokens")).get(nameKey(name)) ?? new Map(perTab.get("formerTokens")).get(nameKey(name));

/** Stores a token under `name`, and removes the one under `formerName`. @param {string} formerName @param {string} name */
export function saveToken(formerName, name, token = tokenOf(formerName)) {
  const tokens = new Map(personal.get("tokens"));
  tokens.delete(nameKey(formerName));
  if (token) tokens.set(nameKey(name), token);
  personal.set("tokens", [...tokens]);
}

/** The tokens stay with this tab, whatever becomes of the rest of its data. They are for people who declined to be remembered. */
export function leaveTokensInTab() {
  perTab.set("formerTokens", [...(perTab.get("formerTokens") ?? []), ...(personal.get("tokens") ?? [])]);
  personal.set("tokens", undefined);
}

/**
 * With a code, the token spares someone in a game the wait that follows wrong guesses from their address.
 * @param {{name: string, code?: string}} player
 */
export const credentialsOf = ({ name, code }) => ({ ...(code ? { code } : { name }), token: tokenOf(name) });
