// Hands the user a file to keep.
import { downloadAdvice } from "./download_advice.js";
import { notify } from "./state.js";

/** @param {string} name @param {Blob} contents */
export function saveFile(name, contents) {
  const href = URL.createObjectURL(contents);
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
  notify(`Look for ${name} in your downloads. ${downloadAdvice([name])}`.trim());
}
