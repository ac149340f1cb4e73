// What all of the projector's screens are made of: names that fit their room, and lists that are shown a page at a time.
/** @import {Child} from "./dom.js" */
import { rankText } from "../app/phrases.js";
import { elapsedSince } from "../app/server.js";
import { shortener } from "../app/short_names.js";
import { changed, state } from "../app/state.js";
import { bold, h, listItem, span } from "./dom.js";

/** @typedef {(name: string) => string[]} Shorten Gives the ways to write a name, longest first. */

const PAGE_MS = 8000;

// What fits depends on the window, which changes when it is dragged onto the projector.
addEventListener("resize", () => state.page?.look === "projecting" && changed());

/** Returns the page of `items` whose turn it is. @template Item @param {Item[]} items @param {number} size */
export function currentPage(items, size) {
  const pages = Math.ceil(items.length / size);
  const page = pages > 1 ? Math.floor(elapsedSince(0) / PAGE_MS) % pages : 0;
  return items.slice(page * size, (page + 1) * size);
}

/** Splits `items` into as few groups of at most `most` as it takes, of about equal size. @template Item @param {Item[]} items @param {number} most */
export function evenGroups(items, most) {
  const count = Math.ceil(items.length / most);
  const size = Math.ceil(items.length / count);
  return Array.from({ length: count }, (_, index) => items.slice(index * size, (index + 1) * size));
}

let latest = { names: "", shorten: shortener([]) };

/** The screen is drawn several times a second, so the work is kept for as long as the names stay the same. @param {string[]} names */
export function shortenerFor(names) {
  const key = [...names].sort().join("\n");
  if (key !== latest.names) latest = { names: key, shorten: shortener(key.split("\n")) };
  return latest.shorten;
}

/** @type {WeakMap<Element, string>} Each name's forms and surroundings, as they were when it was last fitted. */
const fittedTo = new WeakMap();

/** @param {Element} element */
function overflows(element) {
  const text = document.createRange();
  text.selectNodeContents(element);
  return text.getBoundingClientRect().width > element.getBoundingClientRect().width + 0.01;
}

/** Fills the element with the first of `forms` that fits. A style sheet could only cut off the end. @param {Element} element @param {string[]} forms */
function fit(element, forms) {
  const { parentElement: line } = element;
  const situation = () => [forms, line?.clientWidth, line?.clientHeight, line?.textContent].join("\n");
  if (fittedTo.get(element) === situation()) return;
  for (const form of forms) {
    element.textContent = form;
    if (!overflows(element)) break;
  }
  fittedTo.set(element, situation());
}

/** @param {string} name @param {Shorten} shorten @param {string} [level] For a built-in player. */
export const nameView = (name, shorten, level) => [
  h("span", { class: "name", title: name, afterDraw: (_, element) => fit(element, shorten(name)) }),
  level && h("span", { class: "badge", role: "img", "aria-label": "built-in" }, "⚙︎"),
];

/** @param {{rank: number, unplaced?: boolean, name: string, built_in?: string}} line @param {Child} value @param {Shorten} shorten */
export const rankLine = ({ name, built_in, ...place }, value, shorten) =>
  listItem(name, span("rank", rankText(place)), nameView(name, shorten, built_in), bold(value));

/** @param {Child[]} lines @param {number} aColumn @param {number} mostColumns */
export function ranks(lines, aColumn, mostColumns) {
  const columns = Math.max(1, Math.min(mostColumns, Math.ceil(lines.length / aColumn)));
  const rows = Math.min(aColumn, Math.ceil(lines.length / columns));
  return h("ol", { class: "ranks", "--columns": columns, "--lines": rows }, currentPage(lines, aColumn * mostColumns));
}
