// The home page's links to the files that the server offers.
import { fetchJson } from "../app/address.js";
import { downloadAdvice } from "../app/download_advice.js";
import { sizeText } from "../app/phrases.js";
import { h, listItem, paragraph, span } from "./dom.js";
import { link, soft } from "./widgets.js";

/** @typedef {{name: string, bytes: number}} OfferedFile */

/** The list is empty if the server is down. @returns {Promise<OfferedFile[]>} */
export const loadOfferedFiles = () => fetchJson("downloads").catch(() => []);

const ABOUT_TTT_EXE = "For Windows: play in a terminal, and test your own bots. You do not need it to play here.";

/** @param {OfferedFile} file */
function fileView({ name, bytes }) {
  const download = link(name, `download/${encodeURIComponent(name)}`, { download: true });
  const about = name.toLowerCase() === "ttt.exe" && soft(ABOUT_TTT_EXE);
  return listItem(name, paragraph(download, " ", span("soft size", sizeText(bytes))), about);
}

/** @param {OfferedFile[]} files */
export function downloadsView(files) {
  if (files.length === 0) return undefined;
  const advice = downloadAdvice(files.map(({ name }) => name));
  const list = h("ul", { class: "plain" }, files.map(fileView), advice && h("li", {}, soft(advice)));
  return h("section", { class: "downloads" }, h("h2", {}, "Downloads"), list);
}
