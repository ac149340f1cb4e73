// The small parts that pages are made of.
/** @import {Attributes, Child, Listener} from "./dom.js" */
import { notify } from "../app/state.js";
import { h } from "./dom.js";

/** A name's 64 characters may take two UTF-16 units each, and a suffix may follow. The server has the last word. */
export const NAME_LENGTH = 140;

/** @param {...Child} children */
export const stack = (...children) => h("div", { class: "stack" }, ...children);

/** @param {...Child} children */
export const row = (...children) => h("div", { class: "row" }, ...children);

/** Two columns on a wide screen. @param {Child} main @param {Child} side */
export const split = (main, side) => h("div", { class: "split" }, main, side);

/** @param {...Child} children */
export const soft = (...children) => h("p", { class: "soft" }, ...children);

/** @param {Child} heading @param {...Child} children */
export const card = (heading, ...children) => h("section", { class: "card stack" }, h("h2", {}, heading), ...children);

/** @param {string} summary @param {...Child} children */
export const details = (summary, ...children) => h("details", {}, h("summary", {}, summary), stack(...children));

/** @param {Child} label @param {string} href @param {Attributes} [more] */
export const link = (label, href, more) => h("a", { href, ...more }, label);

/** @param {string} label @param {() => unknown} action @param {Attributes} [more] */
export const button = (label, action, more) => h("button", { type: "button", onclick: () => action(), ...more }, label);

export const PRIMARY = { class: "primary" };

/** One of many buttons of the same label. @param {string} label @param {string} subject @param {() => unknown} action */
export const buttonFor = (label, subject, action) => button(label, action, { "aria-label": `${label} ${subject}` });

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

/** The attributes of a select that shows the state. @param {string} value @param {(value: string) => unknown} set @returns {Attributes} */
export const chosen = (value, set) => ({ ".value": value, onchange: (_, field) => set(field.value) });

/** @param {string[][]} choices Each a value, and its label if that differs. */
export const options = (choices) => choices.map(([value, text]) => h("option", { key: value, value }, text ?? value));

/** @param {Child} label @param {Attributes} attributes @param {string[][]} choices */
export const select = (label, attributes, choices) => h("label", {}, label, h("select", attributes, options(choices)));

/** @type {WeakSet<Element>} */
const submitting = new WeakSet();

/** @param {Event} event */
function reveal({ target }) {
  notify(""); // It would cover the field, and was about an earlier try.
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

/** @param {string | number} key Keeps a row's buttons with their row as others come and go. @param {...Child} cells */
export const tableRow = (key, ...cells) => h("tr", { key }, ...cells.map((cell) => h("td", {}, cell)));

/** @param {string} label @param {(string | number)[]} headings @param {Child[]} rows */
export function table(label, headings, rows) {
  const head = h("tr", {}, ...headings.map((heading) => h("th", { scope: "col" }, heading)));
  const whole = h("table", {}, h("thead", {}, head), h("tbody", {}, rows));
  return h("div", { class: "scroll", role: "region", "aria-label": label, tabindex: 0 }, whole);
}

/** A name in a table, where a long one may wrap. @param {...Child} children */
export const wrapping = (...children) => h("span", { class: "wrapping" }, ...children);

/** A box that no name can imitate. @param {string | undefined} level */
export const builtInBadge = (level) => level && h("span", { class: "badge" }, "built-in");

/** Only for an address that is no secret, since it is sent in a query string. @param {URL} url */
export const qrCode = (url) =>
  h("img", { class: "qr", alt: "QR code of the address", src: `qr.svg?${encodeURIComponent(url.href)}` });
