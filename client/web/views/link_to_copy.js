// A link for another person or another device: its text, a button that copies it, and its QR code.
import { notify } from "../app/state.js";
import { h } from "./dom.js";
import { button, PRIMARY, qrCode } from "./widgets.js";

// Browsers offer navigator.clipboard only to pages that came over TLS.
function copy() {
  document.getElementById("link-to-copy")?.focus();
  if (document.execCommand("copy")) notify("The link is copied.");
}

/** A page may have one of these. @param {string} label @param {URL} url */
export const linkToCopy = (label, url) => [
  h("input", {
    id: "link-to-copy",
    readonly: true,
    ".value": url.href,
    "aria-label": label,
    onfocus: (_, self) => self.select(),
  }),
  button("Copy the link", copy, PRIMARY),
  qrCode(url),
];
