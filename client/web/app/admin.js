// What the teacher's pages share: requests over HTTP, downloads, and news that follows the teacher to another page.
/** @import {AssignmentResultsMessage, ClassReportMessage, ResultsMessage, StandingsMessage} from "../protocol.js" */
import { goTo } from "./address.js";
import { saveFile } from "./save_file.js";
import { command } from "./server.js";
import { tabStorage } from "./site_storage.js";
import { notify, state } from "./state.js";

/** It never throws. @param {string} path @param {string} scheme @param {string} secret @param {RequestInit} more */
export function postWithSecret(path, scheme, secret, more) {
  const headers = { Authorization: `${scheme} ${encodeURIComponent(secret)}` };
  const request = fetch(path, { method: "POST", headers, ...more });
  return request.catch(() => new Response("The server could not be reached.", { status: 503 }));
}

/** Sends a body with the admin key. @param {string} path @param {Blob | string} body */
export const post = (path, body) => postWithSecret(path, "Bearer", tabStorage.getItem("adminKey") ?? "", { body });

/** Opens another page, and says there what has been done. @param {string} news @param {Parameters<typeof goTo>} parts */
export function goWithNews(news, ...parts) {
  addEventListener("hashchange", () => notify(news), { once: true }); // The router takes away any earlier notice.
  goTo(...parts);
}

/** Every page of a tournament's results. @param {string} tournament @param {typeof command} [ask] */
export async function allResults(tournament, ask = command) {
  const all = await ask({ type: "results", tournament });
  while (all?.next) {
    const page = await ask({ type: "results", tournament, from: all.next });
    if (!page) return undefined;
    Object.assign(all, { games: all.games.concat(page.games), next: page.next });
  }
  return all;
}

/**
 * @param {string} name The file's, without its ending.
 * @param {"csv" | "json" | "zip"} format
 * @param {StandingsMessage | ResultsMessage | ClassReportMessage | AssignmentResultsMessage | undefined} message Nothing if it was refused.
 */
export async function download(name, format, message) {
  if (!message) return;
  const json = new Blob([JSON.stringify(message)]);
  if (format === "json") return saveFile(`${name}.json`, json);
  const response = await post(
    (format === "zip" ? "hand-ins.zip" : "csv") + (state.semicolons ? "?semicolons=1" : ""),
    json,
  );
  if (response.ok) return saveFile(`${name}.${format}`, await response.blob());
  const subject = {
    standings: "tournament",
    results: "tournament",
    class_report: "class",
    assignment_results: "assignment",
  };
  notify(
    `${await response.text()} Use "ttt ${subject[message.type]} ${format === "zip" ? "download" : "export"}" instead.`,
  );
}
