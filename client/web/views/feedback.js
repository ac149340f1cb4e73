// A page of feedback, as a worker wrote it. Only its text and the elements that are listed here are drawn, so neither a
// worker nor a pupil's program can put anything else on the page.
/** @import {Cell, FeedbackMessage} from "../protocol.js" */
/** @import {Child} from "./dom.js" */
import { div, h } from "./dom.js";
import { button } from "./widgets.js";

/** @typedef {(board: string[], last: Cell | null, better: Cell[]) => unknown} RunAgain */

const TAGS =
  "p b code pre kbd div figure figcaption details summary table thead tbody tr th td svg path circle rect text";
/** @type {Record<string, string | undefined>} */
const TAG_FOR = { ...Object.fromEntries(TAGS.split(" ").map((tag) => [tag, tag])), h2: "h3", h3: "h4" };
const ATTRIBUTES = "viewBox d cx cy r rx x y width height font-size stroke-width role aria-label".split(" ");

/** @type {WeakMap<FeedbackMessage, Child>} */
const drawn = new WeakMap();

/** @param {string} text @returns {Cell[]} */
const cellsIn = (text) => [...text.matchAll(/(\d+),(\d+)/g)].map(([, row, col]) => [Number(row), Number(col)]);

/** @param {Node} node @param {RunAgain} [runAgain] @returns {Child} */
function describe(node, runAgain) {
  if (node instanceof Text) return node.data;
  const tag = node instanceof Element && Object.hasOwn(TAG_FOR, node.localName) && TAG_FOR[node.localName];
  // The page's own large mark is left out, since the teacher may have set another. So are its bars.
  if (!tag || node.matches("p.mark") || node.firstElementChild?.localName === "meter") return undefined;
  const attributes = Object.fromEntries(ATTRIBUTES.map((name) => [name, node.getAttribute(name)]));
  const classes = [...node.classList].map((name) => `its-${name}`).join(" ");
  const [board, last, better] = ["board", "last", "better"].map((name) => node.getAttribute(`data-${name}`) ?? "");
  const again = board && runAgain && (() => runAgain(board.split("/"), cellsIn(last)[0] ?? null, cellsIn(better)));
  const children = [...node.childNodes].map((child) => describe(child, runAgain));
  return h(tag, { ...attributes, class: classes || undefined }, children, again && button("Run this position", again));
}

/** @param {FeedbackMessage} feedback @param {RunAgain} [runAgain] */
export function feedbackView(feedback, runAgain) {
  if (!drawn.has(feedback)) {
    const html = feedback.html.slice(feedback.html.indexOf("</h1>") + "</h1>".length);
    const { body } = new DOMParser().parseFromString(html, "text/html");
    const parts = [...body.childNodes].map((node) => describe(node, runAgain));
    drawn.set(feedback, div({ key: feedback.version, class: "feedback stack small" }, parts));
  }
  return drawn.get(feedback);
}
