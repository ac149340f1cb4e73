// What the teacher's pages ask of the server.
/** @import {Connection} from "./connection.js" */
/** @import {Message} from "./types.js" */
import { h, notify } from "./dom.js";

const MOST_UPLOAD_BYTES = 8 << 20;

export class Admin {
  #server;
  #key;

  /** @param {Connection} server @param {string} key */
  constructor(server, key) {
    this.#server = server;
    this.#key = key;
  }

  /** @param {Message} request @returns {Promise<any>} The answer; or nothing, once its error has been shown. */
  async order(request) {
    const answer = await this.#server.ask(request);
    if (answer.type !== "error") return answer;
    notify(answer.message);
  }

  /** Every page of a tournament's results. @param {string} tournament */
  async results(tournament) {
    const all = await this.order({ type: "results", tournament });
    while (all?.next) {
      const page = await this.order({ type: "results", tournament, from: all.next });
      if (!page) return undefined;
      Object.assign(all, { games: all.games.concat(page.games), next: page.next });
    }
    return all;
  }

  /** @param {File} file @returns {Promise<{names?: string[], problem?: string}>} */
  async readRoster(file) {
    if (file.size > MOST_UPLOAD_BYTES) return { problem: `${file.name}: it is larger than 8 MiB` };
    const response = await this.#post("roster", file);
    return response.ok ? response.json() : { problem: `${file.name}: ${await response.text()}` };
  }

  /** @param {string} tournament @param {"standings" | "games"} what @param {"csv" | "json"} format */
  async download(tournament, what, format) {
    const answer = await (what === "games" ? this.results(tournament) : this.order({ type: "standings", tournament }));
    if (!answer) return;
    const json = new Blob([JSON.stringify({ ...answer, id: undefined })]);
    const response = format === "csv" ? await this.#post("csv", json) : new Response(json);
    if (!response.ok) return notify(`${await response.text()} Use "ttt tournament export" instead.`);
    const href = URL.createObjectURL(await response.blob());
    h("a", { href, download: `${tournament}-${what}.${format}` }).click();
    setTimeout(() => URL.revokeObjectURL(href), 60_000);
  }

  /** @param {string} path @param {Blob} body */
  #post(path, body) {
    const request = fetch(path, {
      method: "POST",
      body,
      headers: { Authorization: `Bearer ${encodeURIComponent(this.#key)}` },
    });
    return request.catch(() => new Response("The server could not be reached.", { status: 503 }));
  }
}
