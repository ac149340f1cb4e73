// Describes elements, and makes the page match a description. Strings only ever become text nodes, so nothing that a
// person typed can become markup. An element lasts as long as it is described, and so do its focus and typed text.
import { changed, notify } from "../app/state.js";

/**
 * Besides real attributes:
 * - "onclick" and the like take a listener, after which the screen is drawn again;
 * - ".value" and ".checked" hold a field to the state, where a plain "value" is only what it starts with;
 * - "afterDraw" takes a listener that is called once the element is in the page, and whenever it is drawn again;
 * - "--name" is a custom property for the style sheets;
 * - "key" tells an item of a list from the others. An element whose key changes is made anew.
 * @typedef {Record<string, string | number | boolean | null | undefined | Listener>} Attributes
 * @typedef {(event: Event, element: HTMLInputElement) => unknown} Listener
 * @typedef {{tag: string, attributes: Attributes, children: Child[]}} Description
 * @typedef {Description | string | number | false | null | undefined | Children} Child
 * @typedef {{length: number, [index: number]: Child}} Children An array of them.
 */

const SVG = "http://www.w3.org/2000/svg";
const CONTROLS = "a[href], button:enabled, select, input, textarea";

/** @type {WeakMap<Element, Description>} What each element was last drawn from. */
const drawnFrom = new WeakMap();
/** @type {WeakMap<Element, Map<string, Element | Text>>} Each element's children, by their place in its description. */
const childrenOf = new WeakMap();
/** @type {(() => void)[]} */
const afterDraw = [];

/** @param {string} tag @param {Attributes} [attributes] @param {...Child} children @returns {Description} */
export const h = (tag, attributes = {}, ...children) => ({ tag, attributes, children });

/** @param {string | Attributes} look Its classes, or all its attributes. @param {...Child} children */
export const div = (look, ...children) => h("div", typeof look === "string" ? { class: look } : look, ...children);

/** @param {string} classes @param {...Child} children */
export const span = (classes, ...children) => h("span", { class: classes }, ...children);

/** An item of a list. @param {string | number} key @param {...Child} children */
export const listItem = (key, ...children) => h("li", { key }, ...children);

/** @param {...Child} children */
export const paragraph = (...children) => h("p", {}, ...children);

/** @param {...Child} children */
export const bold = (...children) => h("b", {}, ...children);

/** @param {HTMLElement} root @param {Child} content */
export function render(root, content) {
  const focused = /** @type {HTMLElement | null} */ (document.activeElement);
  const around = focused?.parentElement;
  /** @type {Element[]} */
  const created = [];
  updateChildren(root, [content], created);

  for (const listener of afterDraw.splice(0)) listener();
  for (const element of created) if (element instanceof HTMLDialogElement) element.showModal();
  const wantsFocus = created.findLast((element) => element.hasAttribute("autofocus"));
  if (wantsFocus instanceof HTMLElement) return wantsFocus.focus({ preventScroll: true });
  if (document.activeElement !== document.body || focused === document.body) return;
  // The focus was on something that has been moved or taken away.
  const successor = focused?.isConnected ? focused : around?.querySelector(CONTROLS);
  if (successor instanceof HTMLElement) successor.focus({ preventScroll: true });
}

/**
 * A child that is left out still takes up its place, so its neighbours keep theirs.
 * @param {Child[]} children @param {string} path @param {Map<string, Description | string>} places
 */
function flatten(children, path = "", places = new Map()) {
  children.forEach((child, index) => {
    if (child === false || child === null || child === undefined || child === "") return;
    if (typeof child !== "object") return places.set(`${path}${index}`, String(child));
    if (!("tag" in child)) return flatten(Array.from(child), `${path}${index}/`, places);
    const keyed = `${path}${child.tag}=${child.attributes.key}`;
    const isKeyed = child.attributes.key !== undefined && !places.has(keyed);
    places.set(isKeyed ? keyed : `${path}${index}${child.tag}`, child);
  });
  return places;
}

/** @param {Element} parent @param {Child[]} children @param {Element[]} created */
function updateChildren(parent, children, created) {
  const wanted = flatten(children);
  const nodes = childrenOf.get(parent) ?? new Map();
  childrenOf.set(parent, nodes);
  for (const [place, node] of nodes) {
    if (wanted.has(place)) continue;
    if (node instanceof HTMLDialogElement) node.close(); // Closing it gives the focus back.
    node.remove();
    nodes.delete(place);
  }
  let next = parent.firstChild;
  for (const [place, child] of wanted) {
    const node = nodes.get(place) ?? create(parent, child, created);
    nodes.set(place, node);
    if (typeof child !== "string") update(node, child, created);
    else if (node.data !== child) node.data = child;
    if (node === next) next = node.nextSibling;
    else parent.insertBefore(node, next);
  }
}

/** @param {Element} parent @param {Description | string} child @param {Element[]} created */
function create(parent, child, created) {
  if (typeof child === "string") return document.createTextNode(child);
  const isSvg = child.tag === "svg" || parent.namespaceURI === SVG;
  const element = isSvg ? document.createElementNS(SVG, child.tag) : document.createElement(child.tag);
  created.push(element);
  return element;
}

/** @param {HTMLElement} element @param {Description} description @param {Element[]} created */
function update(element, description, created) {
  const earlier = drawnFrom.get(element);
  if (earlier === description) return;
  drawnFrom.set(element, description);
  updateChildren(element, description.children, created);
  for (const name of Object.keys({ ...earlier?.attributes, ...description.attributes })) {
    const value = description.attributes[name];
    if (name === "afterDraw") {
      if (typeof value === "function")
        afterDraw.push(() => value(new Event(name), /** @type {HTMLInputElement} */ (element)));
    } else if (name.startsWith(".")) {
      if (Reflect.get(element, name.slice(1)) !== value) Reflect.set(element, name.slice(1), value);
    } else if (name !== "key" && value !== earlier?.attributes[name]) {
      setAttribute(element, name, value);
    }
  }
}

/** @param {HTMLElement} element @param {string} name @param {Attributes[string]} value */
function setAttribute(element, name, value) {
  if (name.startsWith("on")) element.addEventListener(name.slice(2), dispatch);
  else if (name.startsWith("--")) element.style.setProperty(name, String(value));
  else if (value === false || value === null || value === undefined) element.removeAttribute(name);
  else element.setAttribute(name, value === true ? "" : String(value));
}

/** Calls the listener of the element's latest description. @param {Event} event */
async function dispatch(event) {
  const element = /** @type {HTMLInputElement} */ (event.currentTarget);
  const listener = drawnFrom.get(element)?.attributes[`on${event.type}`];
  if (typeof listener !== "function") return;
  if (event.type === "click" || event.type === "submit") notify(""); // Any notice was about an earlier action.
  changed();
  await listener(event, element);
  changed();
}
