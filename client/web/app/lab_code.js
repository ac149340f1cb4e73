// The code in the lab's editor, for someone who is not in a class. It is stored in the browser with each key press, so
// every tab that shares it shows the same. server_draft.js has a member's.
/** @import {LabLanguage} from "../protocol.js" */
/** @import {Code} from "./lab_languages.js" */
import { LANGUAGES } from "./lab_languages.js";
import { allLabCode, CODE_KEYS, isKept, personal } from "./storage.js";

export const MOST_FILE_BYTES = 500_000;

class BrowserDraft {
  key = "browser";
  /** @type {Set<string>} The texts that have been saved to a file. */ #exported = new Set();

  /** @returns {Code} */
  get code() {
    const language = personal.get("labLanguage") ?? "javascript";
    return { language, text: personal.get(CODE_KEYS[language]) ?? LANGUAGES[language].sample };
  }

  /** @param {Code} code */
  edit({ language, text }) {
    this.switchTo(language);
    personal.set(CODE_KEYS[language], text === LANGUAGES[language].sample ? undefined : text);
  }

  /** Each language keeps its own code. @param {LabLanguage} language */
  switchTo(language) {
    personal.set("labLanguage", language === "javascript" ? undefined : language);
  }

  /** What has been written in each language, with the chosen one last. @returns {Code[]} */
  get written() {
    const chosen = this.code.language;
    const others = /** @type {LabLanguage[]} */ (Object.keys(CODE_KEYS)).filter((language) => language !== chosen);
    return [...others, chosen].flatMap((language) => {
      const text = personal.get(CODE_KEYS[language]);
      return text === undefined ? [] : [{ language, text }];
    });
  }

  /** @param {LabLanguage} language */
  remove(language) {
    personal.set(CODE_KEYS[language], undefined);
  }

  noteExported() {
    this.#exported.add(this.code.text);
  }

  /** Whether closing the tab would lose work. */
  get isAtRisk() {
    return !isKept() && allLabCode().some((text) => !this.#exported.has(text));
  }
}

export const browserDraft = new BrowserDraft();

/** Returns a file's code, or nothing if it is not Unicode text. @param {File} file @returns {Promise<string | undefined>} */
export const codeIn = (file) =>
  new Promise((resolve) => {
    const reader = new FileReader();
    reader.onloadend = () => {
      const text = String(reader.result ?? "\0");
      resolve(text.includes("\0") || text.includes("\uFFFD") ? undefined : text.replace(/\r\n?/g, "\n"));
    };
    reader.readAsText(file);
  });
