// The lab's editor: CodeMirror, which is loaded only when the lab is first opened.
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
 * @property {() => boolean} somethingSelected
 */

const RETRY_MS = 2000;

/** @type {WeakMap<HTMLElement, {editor: CodeMirror, marked?: {number: number, line: object}}>} */
const editors = new WeakMap();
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
    await Promise.all([script("javascript"), script("matchbrackets")]);
    loaded = "yes";
    changed();
  } catch {
    setTimeout(load, RETRY_MS);
  }
}

/** @param {HTMLElement} host @param {string} code @param {(code: string) => void} onEdit @returns {CodeMirror} */
function create(host, code, onEdit) {
  /** @type {CodeMirror} */
  const editor = Reflect.get(window, "CodeMirror")(host, {
    value: code,
    mode: "javascript",
    lineNumbers: true,
    matchBrackets: true,
    screenReaderLabel: "Your bot's code, in JavaScript",
    extraKeys: {
      Tab: () => editor.execCommand(editor.somethingSelected() ? "indentMore" : "insertSoftTab"),
      "Shift-Tab": "indentLess",
      Esc: () => document.getElementById("after-editor")?.focus(),
    },
    tabSize: 2,
  });
  editor.getScrollerElement().tabIndex = 0;
  editor.on("change", () => onEdit(editor.getValue()));
  editor.on("change", changed);
  return editor;
}

/** @param {string} code @param {(code: string) => void} onEdit @param {number} [faultyLine] Counted from 1. */
export function editorView(code, onEdit, faultyLine) {
  if (loaded === "no") load();
  if (loaded !== "yes") return div({ key: "loading", class: "editor" }, soft("Loading the editor…"));

  /** @param {HTMLElement} host */
  function update(host) {
    const own = editors.get(host) ?? { editor: create(host, code, onEdit) };
    editors.set(host, own);
    const { editor, marked } = own;
    if (editor.getValue() !== code) editor.setValue(code); // Undo brings back the replaced code.
    if (marked?.number === faultyLine) return;
    if (marked) editor.removeLineClass(marked.line, "wrap", "faulty");
    own.marked = undefined;
    if (!faultyLine) return;
    own.marked = { number: faultyLine, line: editor.addLineClass(faultyLine - 1, "wrap", "faulty") };
    editor.scrollIntoView({ line: faultyLine - 1, ch: 0 }, 40);
  }
  return div({ key: "editor", class: "editor", afterDraw: (_, host) => update(host) });
}
