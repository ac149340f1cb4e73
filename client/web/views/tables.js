// Tables, and their rows.
/** @import {Child} from "./dom.js" */
import { div, h, span } from "./dom.js";
import { soft } from "./widgets.js";

/** @param {string | number} key Keeps a row's buttons with their row as others come and go. @param {...Child} cells */
export const tableRow = (key, ...cells) => h("tr", { key }, ...cells.map((cell) => h("td", {}, cell)));

/** @param {string} label @param {Child[]} headings @param {Child[]} rows @param {string} [ifEmpty] */
export function table(label, headings, rows, ifEmpty) {
  if (ifEmpty && rows.length === 0) return soft(ifEmpty);
  const head = h("tr", {}, ...headings.map((heading) => h("th", { scope: "col" }, heading)));
  const whole = h("table", {}, h("thead", {}, head), h("tbody", {}, rows));
  return div({ class: "scroll", role: "region", "aria-label": label, tabindex: 0 }, whole);
}

/** A name in a table, where a long one may wrap. @param {...Child} children */
export const wrapping = (...children) => span("wrapping", ...children);
