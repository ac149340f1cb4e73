// Building elements. Strings only ever become text nodes, so nothing that a person typed can become markup.

/** @typedef {Node | string | number | false | null | undefined} Child */

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Record<string, any>} [attributes] A function under "onclick" and the like is a listener.
 * @param {...(Child | Child[])} children
 * @returns {HTMLElementTagNameMap[Tag]}
 */
export function h(tag, attributes = {}, ...children) {
  const element = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") element.addEventListener(name.slice(2), value);
    else if (value !== false && value != null) element.setAttribute(name, value === true ? "" : value);
  }
  fill(element, ...children);
  return element;
}

/**
 * Replaces an element's children. If the keyboard's focus was among them, it moves to the one that took that place.
 * @param {Element} element
 * @param {...(Child | Child[])} children
 */
export function fill(element, ...children) {
  const controls = () => [...element.querySelectorAll("a, button, select, input, [tabindex]")];
  const focused = element.isConnected && document.activeElement ? controls().indexOf(document.activeElement) : -1;
  const kept = children.flat().filter((child) => child !== false && child != null);
  element.replaceChildren(...kept.map((child) => (child instanceof Node ? child : String(child))));
  /** @type {HTMLElement | undefined} */ (controls()[focused])?.focus({ preventScroll: true });
}

/** @param {string} label @param {() => unknown} action @param {string} [kind] */
export const button = (label, action, kind) => h("button", { type: "button", class: kind, onclick: action }, label);

/** @param {string} label @param {Record<string, any>} attributes */
export const input = (label, attributes) => h("label", {}, label, h("input", attributes));

/** @param {string} label @param {string} name */
export const checkbox = (label, name) => h("label", { class: "check" }, h("input", { type: "checkbox", name }), label);

/** @param {string} label @param {string} name @param {string[][]} options Each a value, and its label if that differs. */
export const select = (label, name, options) =>
  h(
    "label",
    {},
    label,
    h(
      "select",
      { name },
      options.map(([value, text]) => h("option", { value }, text ?? value)),
    ),
  );

/**
 * @param {string} kind
 * @param {(values: Record<string, any>) => unknown} submit Gets the fields, and the name of the button that was pressed.
 * @param {...(Child | Child[])} children
 */
export function form(kind, submit, ...children) {
  const element = h("form", { class: kind }, ...children);
  element.addEventListener("submit", (event) => {
    event.preventDefault();
    submit({ ...Object.fromEntries(new FormData(element)), pressed: event.submitter?.getAttribute("name") });
  });
  return element;
}

/** @param {string} label @param {(string | number)[]} headings @param {(Child | Child[])[][]} rows */
export function table(label, headings, rows) {
  const head = h(
    "tr",
    {},
    headings.map((heading) => h("th", { scope: "col" }, heading)),
  );
  const body = rows.map((row) =>
    h(
      "tr",
      {},
      row.map((cell) => h("td", {}, cell)),
    ),
  );
  const whole = h("table", {}, h("thead", {}, head), h("tbody", {}, body));
  return h("div", { class: "scroll", role: "region", "aria-label": label, tabindex: 0 }, whole);
}

/** An address within the site. Its parts stay after the #, so they are never sent in a request. @param {...unknown} parts */
export const route = (...parts) =>
  `#/${parts
    .filter((part) => part)
    .map((part) => encodeURIComponent(String(part)))
    .join("/")}`;

/** Shows a message at the top of the page; an empty one takes it away. @param {string} text */
export const notify = (text) => fill(part("notice"), text || null);

/** Says something to a screen reader only. @param {string} text */
export const announce = (text) => fill(part("announcer"), text);

/** One of the elements that index.html has. @param {string} id */
export const part = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

/**
 * Asks for one line of text.
 * @param {string} question @param {string} [type]
 * @returns {Promise<string | null>} Null if the user backs out.
 */
export function askFor(question, type = "text") {
  return new Promise((resolve) => {
    const dialog = h("dialog", {
      "aria-label": question,
      onclose: () => (dialog.remove(), resolve(dialog.returnValue || null)),
    });
    const field = input(question, { name: "answer", type, required: true, autocomplete: "off" });
    const buttons = h(
      "div",
      { class: "row" },
      h("button", { class: "primary" }, "OK"),
      button("Cancel", () => dialog.close()),
    );
    dialog.append(form("stack", ({ answer }) => dialog.close(answer), field, buttons));
    document.body.append(dialog);
    dialog.showModal();
  });
}
