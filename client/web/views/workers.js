// The workers that mark hand-ins, and how to attach another.
/** @import {WorkersMessage} from "../protocol.js" */
import { publicLink, route, terminalAddress } from "../app/address.js";
import { counted } from "../app/phrases.js";
import { h, listItem, paragraph } from "./dom.js";
import { card, details, soft, warning } from "./widgets.js";

/** @type {Record<string, string>} */
const WHAT_IT_RUNS = {
  bubblewrap: "each language that is installed there",
  browser: "functions in Python and JavaScript",
};

/** @param {string} key */
function commandToAttach(key) {
  const site = publicLink(route());
  const address = site ? terminalAddress(site) : "ADDRESS";
  return `ttt worker --server ${address} --worker-key ${/^[\w-]+$/.test(key) ? key : `"${key}"`}`;
}

/** The key is folded away, since the page may be on a projector. @param {WorkersMessage} listed */
export function workersCard({ workers, trouble, worker_key }) {
  const items = workers.map(({ name, sandbox, jobs }, index) =>
    listItem(index, h("b", {}, name), ` runs ${WHAT_IT_RUNS[sandbox] ?? sandbox}. It has ${counted(jobs, "job")}.`),
  );
  return card(
    "Workers",
    trouble && (workers.length === 0 ? warning(trouble) : soft(trouble)),
    items.length > 0 && h("ul", { class: "plain" }, items),
    items.length === 0 && !trouble && soft("A worker runs the pupils' code. The server starts one when there is work."),
    details(
      "Attach another worker",
      {},
      paragraph(
        "Run this on a computer with ttt, and leave it running. Linux with bubblewrap can mark every language.",
      ),
      h("ul", { class: "plain starters" }, h("li", {}, h("code", {}, commandToAttach(worker_key)))),
      soft("Whoever has this key is sent pupils' code, and can give marks. Keep it from the class."),
    ),
  );
}
