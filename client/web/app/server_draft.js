// A member's code for one assignment, or for none. It is saved on the server as they type. Until the server has an edit,
// the tab's own storage has it, so that it outlasts a drop and a reload.
/** @import {CodeMessage, LabLanguage, Message} from "../protocol.js" */
/** @import {Code} from "./lab_languages.js" */
import { isSameCode, sampleIn } from "./lab_languages.js";
import { server } from "./server.js";
import { changed, state } from "./state.js";
import { nameKey, personal, perTab } from "./storage.js";
import { tellOtherTabs } from "./unsaved_tabs.js";

const SAVE_AFTER_MS = 800;
const RETRY_MS = 3000;
export const MOST_SAVED_BYTES = 50_000;

/** It names the member, since the tab's storage outlasts a card that is replaced. @param {string | undefined} assignment */
const keyFor = (assignment) => `${nameKey(state.account?.name ?? "")}/${nameKey(assignment ?? "")}`;

/** The assignments for which this tab has edits of the member's that the server lacks. Free practice is "". */
export const unsavedAssignments = () =>
  Object.entries(perTab.get("unsavedCode") ?? {}).flatMap(([key, { assignment }]) =>
    key === keyFor(assignment) ? [assignment ?? ""] : [],
  );

export class ServerDraft {
  /** @type {Code | undefined} Nothing until it has loaded. */ code;
  /** @type {CodeMessage | undefined} What was saved from elsewhere while this was being edited. */ conflict;
  /** Why the server will not take it. */ refusal = "";
  /** The version that was edited. */ #basedOn = 0;
  /** @type {Code | undefined} That version's code. */ #saved;
  /** @type {Code | undefined} It may have been stored although no answer came. */ #lastSent;
  /** @type {ReturnType<typeof setTimeout> | undefined} */ #timer;
  /** @type {Promise<unknown>} One exchange with the server follows another. */ #turn = Promise.resolve();
  #owner = state.account?.id;
  #assignment;

  /** @param {string | undefined} assignment */
  constructor(assignment) {
    this.#assignment = assignment;
    this.key = keyFor(assignment);
    const unsaved = perTab.get("unsavedCode")?.[this.key];
    if (unsaved) [this.code, this.#basedOn] = [unsaved.code, unsaved.basedOn];
    this.sync();
  }

  /** Whether closing the tab would lose work. */
  get isAtRisk() {
    return this.code !== undefined && !isSameCode(this.code, this.#saved);
  }

  /** @param {Code} code */
  edit(code) {
    if (isSameCode(code, this.code)) return;
    this.code = code;
    this.#keepUnsaved();
    this.#syncAfter(SAVE_AFTER_MS);
  }

  /** Replaces the code, once what is there has been saved as a version. @param {Code} code */
  async replace(code) {
    await this.sync();
    this.edit(code);
    await this.sync();
  }

  /** Goes back to the last code in that language. Returns false if the server cannot be reached. @param {LabLanguage} language */
  async switchTo(language) {
    await this.sync();
    const versions = await this.versions();
    const latest = versions?.find((each) => each.language === language);
    const code = latest ? await this.version(latest.version) : sampleIn(language);
    if (!versions || !code || this.isAtRisk) return false;
    await this.replace({ language, text: code.text });
    return true;
  }

  async versions() {
    const answer = await server.ask({ type: "code_versions", assignment: this.#assignment });
    return answer.type === "code_versions" ? answer.versions : undefined;
  }

  /** @param {number} version */
  async version(version) {
    const answer = await server.ask({ type: "load_code", assignment: this.#assignment, version });
    return answer.type === "code" ? answer : undefined;
  }

  /** Settles a conflict, and both stay among the versions. Returns false if that must wait for the server. @param {boolean} keepsOwn */
  async resolve(keepsOwn) {
    const [basedOn, saved, theirs] = [this.#basedOn, this.#saved, this.conflict];
    if (!theirs) return true;
    [this.#basedOn, this.#saved, this.conflict] = [theirs.version, theirs, undefined];
    await this.sync();
    if (keepsOwn) return true;
    if (this.isAtRisk) {
      [this.#basedOn, this.#saved, this.conflict] = [basedOn, saved, this.conflict ?? theirs];
      this.#keepUnsaved();
      return false;
    }
    await this.replace({ language: theirs.language, text: theirs.text });
    return true;
  }

  /** @param {Message} message */
  receive(message) {
    const isOwn = message.type === "saved" && nameKey(message.assignment ?? "") === nameKey(this.#assignment ?? "");
    if (message.type !== "welcome" && !isOwn) return;
    this.#turn = this.#turn.then(() => this.#load());
    this.sync();
  }

  /** Loads the code, or saves it, whichever is due. */
  sync() {
    clearTimeout(this.#timer);
    this.#timer = undefined;
    const step = async () => {
      if (!this.#saved) await this.#load();
      if (this.#saved && this.isAtRisk && !this.conflict) await this.#save();
      this.#keepUnsaved();
      changed();
    };
    return (this.#turn = this.#turn.then(step));
  }

  /** @param {number} ms */
  #syncAfter(ms) {
    this.#timer ??= setTimeout(() => this.sync(), ms);
  }

  /** Whoever signs in next has the same connection. */
  get #isOwners() {
    return state.account?.id === this.#owner && !state.attempt;
  }

  async #load() {
    if (!this.#isOwners) return;
    const answer = await server.ask({ type: "load_code", assignment: this.#assignment });
    if (answer.type !== "code") {
      if (answer.cause !== "no_such_version") return;
      const sample = sampleIn(this.#assignment ? "python" : (personal.get("labLanguage") ?? "javascript"));
      this.#saved = this.#basedOn === 0 ? (this.#saved ?? sample) : { ...sample, text: "" };
      this.#basedOn = 0;
      this.code ??= sample;
      return;
    }
    const latest = { language: answer.language, text: answer.text };
    if (!this.isAtRisk) this.code = latest;
    const isKnown =
      answer.version === this.#basedOn || [this.code, this.#lastSent].some((own) => isSameCode(own, latest));
    this.conflict = isKnown ? undefined : answer;
    if (isKnown) [this.#basedOn, this.#saved] = [answer.version, latest];
  }

  async #save() {
    const { code } = this;
    if (!code || !this.#isOwners) return;
    if (new Blob([code.text]).size > MOST_SAVED_BYTES) {
      this.refusal = `The server saves at most ${MOST_SAVED_BYTES / 1000} KB of code.`;
      return;
    }
    if (server.status === "open") this.#lastSent = code;
    const answer = await server.ask({
      type: "save_code",
      ...code,
      assignment: this.#assignment,
      based_on: this.#basedOn,
    });
    this.refusal = "";
    if (answer.type === "saved") {
      [this.#basedOn, this.#saved] = [answer.version, code];
    } else if (answer.cause === "code_changed") {
      await this.#load();
    } else if (!("notConnected" in answer)) {
      this.refusal = answer.message;
    }
    if (this.isAtRisk && !this.conflict) this.#syncAfter(answer.type === "saved" ? SAVE_AFTER_MS : RETRY_MS);
  }

  #keepUnsaved() {
    if (state.account?.id !== this.#owner) return;
    const all = { ...perTab.get("unsavedCode") };
    delete all[this.key];
    if (this.code && this.isAtRisk)
      all[this.key] = { assignment: this.#assignment, code: this.code, basedOn: this.#basedOn };
    perTab.set("unsavedCode", Object.keys(all).length > 0 ? all : undefined);
    tellOtherTabs();
  }
}
