// Forms, and their fields.
/** @import {Attributes, Child, Listener} from "./dom.js" */
import { notify } from "../app/state.js";
import { h } from "./dom.js";

/** A name's 64 characters may take two UTF-16 units each, and a suffix may follow. The server has the last word. */
const NAME_LENGTH = 140;

/** @param {string} label @param {Attributes} attributes */
export const input = (label, attributes) => h("label", {}, label, h("input", attributes));

/** @param {string} label @param {string} name @param {Attributes} [more] */
export const nameInput = (label, name, more) =>
  input(label, { name, required: true, maxlength: NAME_LENGTH, autocomplete: "off", ...more });

/** @param {Child} label @param {Attributes} attributes */
export const checkbox = (label, attributes) =>
  h("label", { class: "check" }, h("input", { type: "checkbox", ...attributes }), h("span", {}, label));

/** The attributes of a checkbox that shows the state. @param {boolean} checked @param {(checked: boolean) => unknown} set @returns {Attributes} */
export const ticked = (checked, set) => ({ ".checked": checked, onchange: (_, box) => set(box.checked) });

/** The attributes of any other field that shows the state. @param {string} value @param {(value: string) => unknown} set @returns {Attributes} */
export const bound = (value, set) => ({ ".value": value, oninput: (_, field) => set(field.value) });

/** @typedef {(string | string[])[]} Choices Each is a value, or a value and its label. */

/** @param {Choices} choices */
export const options = (choices) =>
  choices.map((choice) => [choice].flat()).map(([value, text]) => h("option", { key: value, value }, text ?? value));

/** @param {Child} label @param {Attributes} attributes @param {Choices} choices */
export const select = (label, attributes, choices) => h("label", {}, label, h("select", attributes, options(choices)));

/** @type {WeakSet<Element>} */
const submitting = new WeakSet();

/** @param {Event} event */
function reveal({ target }) {
  notify(""); // A notice would cover the field, and was about an earlier try.
  if (target instanceof Element) target.closest("details")?.setAttribute("open", "");
}

/** A browser cannot point at a wrong field that is folded away, and would do nothing. @type {Listener} */
const revealInvalidFields = (_, element) => element.addEventListener("invalid", reveal, true);

/**
 * A form that is not sent a second time while the first is under way.
 * @param {string | {class: string, key: string}} kind Its classes, or those and a key.
 * @param {(values: Record<string, string>) => unknown} submit Gets the fields, and that of the button that was pressed.
 * @param {...Child} children
 */
export function form(kind, submit, ...children) {
  /** @param {Event} event */
  async function onsubmit(event) {
    event.preventDefault();
    const element = /** @type {HTMLFormElement} */ (event.currentTarget);
    if (submitting.has(element)) return;
    const fields = [...new FormData(element)].map(([name, value]) => [name, String(value)]);
    const pressed = /** @type {HTMLButtonElement | null} */ (/** @type {SubmitEvent} */ (event).submitter);
    if (pressed?.name) fields.push([pressed.name, pressed.value]);
    submitting.add(element);
    try {
      await submit(Object.fromEntries(fields));
    } finally {
      submitting.delete(element);
    }
  }
  const attributes = typeof kind === "string" ? { class: kind } : kind;
  return h("form", { ...attributes, onsubmit, afterDraw: revealInvalidFields }, ...children);
}
