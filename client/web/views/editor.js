// The lab's editor: CodeMirror, which is loaded only when the lab is first opened.
/** @import {Code} from "../app/lab_languages.js" */
/** @import {Fault} from "../app/lab_runner.js" */
import { LANGUAGES } from "../app/lab_languages.js";
import { changed } from "../app/state.js";
import { div } from "./dom.js";
import { soft } from "./widgets.js";

/**
 * The little of CodeMirror 5 that is used here.
 * @typedef {object} CodeMirror
 * @property {() => string} getValue
 * @property {(code: string) => void} setValue
 * @property {(event: "change", listener: (editor: CodeMirror, change: {origin: string}) => void) => void} on
 * @property {(line: number, where: "wrap", name: string) => object} addLineClass
 * @property {(line: object, where: "wrap", name: string) => void} removeLineClass
 * @property {(place: {line: number, ch: number}, margin: number) => void} scrollIntoView
 * @property {(name: string) => void} execCommand
 * @property {() => HTMLElement} getScrollerElement
 * @property {() => HTMLElement} getWrapperElement
 * @property {() => void} refresh
 * @property {() => {line: number, ch: number}} getCursor
 * @property {(place: {line: number, ch: number}) => void} setCursor
 * @property {() => boolean} somethingSelected
 */

const RETRY_MS = 2000;

/** @typedef {{editor: CodeMirror, host?: HTMLElement, onEdit: (text: string) => void, fault?: Fault, line?: object}} Kept */

/** @type {Map<string, Kept>} An editor outlasts its page, and so do its undo history and its cursor. */
const editors = new Map();
/** @type {"no" | "under way" | "yes"} */
let loaded = "no";

/** @param {string} tag @param {Record<string, string>} properties */
const fetched = (tag, properties) =>
  new Promise((onload, onerror) =>
    document.head.prepend(Object.assign(document.createElement(tag), properties, { onload, onerror })),
  );

async function load() {
  loaded = "under way";
  const script = (/** @type {string} */ name) => fetched("script", { src: `codemirror/${name}.js` });
  try {
    await Promise.all([
      fetched("link", { rel: "stylesheet", href: "codemirror/codemirror.css" }),
      script("codemirror"),
    ]);
    await Promise.all([script("javascript"), script("python"), script("matchbrackets")]);
    loaded = "yes";
    changed();
  } catch {
    setTimeout(load, RETRY_MS);
  }
}

/** @param {HTMLElement} host @param {Code} code @returns {Kept} */
function create(host, { language, text }) {
  const { label, indent } = LANGUAGES[language];
  /** @type {CodeMirror} */
  const editor = Reflect.get(window, "CodeMirror")(host, {
    value: text,
    mode: language,
    lineNumbers: true,
    lineWrapping: true,
    matchBrackets: true,
    screenReaderLabel: `Your bot's code, in ${label}`,
    extraKeys: {
      Tab: () => editor.execCommand(editor.somethingSelected() ? "indentMore" : "insertSoftTab"),
      "Shift-Tab": "indentLess",
      Esc: () => document.getElementById("after-editor")?.focus(),
    },
    tabSize: indent,
    indentUnit: indent,
  });
  editor.getScrollerElement().tabIndex = 0;
  /** @type {Kept} */
  const kept = { editor, host, onEdit() {} };
  editor.on("change", () => kept.onEdit(editor.getValue()));
  editor.on("change", changed);
  return kept;
}

/** The mark stays with its line while the code is edited. @param {Kept} kept @param {Fault | undefined} fault */
function markFault(kept, fault) {
  if (kept.fault === fault) return;
  if (kept.line) kept.editor.removeLineClass(kept.line, "wrap", "faulty");
  kept.fault = fault;
  kept.line = fault?.line ? kept.editor.addLineClass(fault.line - 1, "wrap", "faulty") : undefined;
  if (fault?.line && kept.line) kept.editor.scrollIntoView({ line: fault.line - 1, ch: 0 }, 40);
}

/**
 * @param {string} whose Tells one person's code for one task from any other.
 * @param {Code | undefined} code Nothing while it loads.
 * @param {(code: Code) => void} onEdit
 * @param {Fault} [fault]
 */
export function editorView(whose, code, onEdit, fault) {
  if (loaded === "no") load();
  if (loaded !== "yes" || !code) return div({ key: "loading", class: "editor" }, soft("Loading the editor…"));
  const { language, text } = code;
  const key = `${whose} ${language}`;

  /** @param {HTMLElement} host */
  function update(host) {
    const kept = editors.get(key) ?? create(host, { language, text });
    editors.set(key, kept);
    const { editor } = kept;
    if (kept.host !== host) {
      kept.host = host;
      host.append(editor.getWrapperElement());
      editor.refresh();
    }
    if (editor.getValue() !== text) {
      const cursor = editor.getCursor();
      kept.onEdit = () => {};
      editor.setValue(text); // Undo brings back the replaced code.
      editor.setCursor(cursor);
    }
    kept.onEdit = (edited) => onEdit({ language, text: edited });
    markFault(kept, fault);
  }
  return div({ key, class: "editor", afterDraw: (_, host) => update(host) });
}
