// The small parts that pages are made of: boxes, text, links and buttons.
/** @import {Attributes, Child, Description} from "./dom.js" */
import { div, h, listItem, span } from "./dom.js";

/** @param {...Child} children */
export const stack = (...children) => div("stack", ...children);

/** @param {...Child} children */
export const row = (...children) => div("row", ...children);

/** Two columns on a wide screen. @param {Child} main @param {Child} side */
export const split = (main, side) => div("split", main, side);

/** @param {...Child} children */
export const soft = (...children) => h("p", { class: "soft" }, ...children);

/** @param {...Child} children */
export const warning = (...children) => h("p", { class: "warning" }, ...children);

/** Makes each child an item of a list. @param {string} classes @param {Description[]} children */
export function list(classes, children) {
  const items = children.map((child, index) => listItem(String(child.attributes.key ?? index), child));
  return h("ul", { class: classes }, items);
}

/** @param {Child} heading @param {...Child} children */
export const card = (heading, ...children) => h("section", { class: "card stack" }, h("h2", {}, heading), ...children);

/** @param {string} summary @param {Attributes} attributes @param {...Child} children */
export const details = (summary, attributes, ...children) =>
  h("details", attributes, h("summary", {}, summary), stack(...children));

/** @param {Child} label @param {string} href @param {Attributes} [more] */
export const link = (label, href, more) => h("a", { href, ...more }, label);

/** A link that looks like a button. @param {Child} label @param {string} href @param {Attributes} [more] */
export const buttonLink = (label, href, more) => link(label, href, { class: "button", ...more });

/** @param {string} label @param {() => unknown} action @param {Attributes} [more] */
export const button = (label, action, more) => h("button", { type: "button", onclick: () => action(), ...more }, label);

export const PRIMARY = { class: "primary" };

/** Many buttons have this label, so a screen reader is told the subject too. @param {string} label @param {string} subject @param {() => unknown} action */
export const buttonFor = (label, subject, action) => button(label, action, { "aria-label": `${label} ${subject}` });

/** The badge is drawn as a box, so that no name can imitate it. @param {string | undefined} level */
export const builtInBadge = (level) => level && span("badge", "built-in");

/** The address is sent in a query string, so it must not be a lasting key to an account. @param {URL} url */
export const qrCode = (url) =>
  h("img", { class: "qr", alt: "QR code of the address", src: `qr.svg?${encodeURIComponent(url.href)}` });
