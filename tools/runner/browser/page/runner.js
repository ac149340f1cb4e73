// The page of a browser that ttt has started as a sandbox. It runs each program in a worker, and passes lines between
// that and ../browser.cpp.
/** @import {Program} from "../../harness/browser_types.cjs" */
import { SandboxedCode } from "../../../../client/web/app/sandboxed_code.js";

const MOST_PRINTED = 8000;
const LONGEST_ANSWER = 8000;

const socket = new WebSocket(`ws://${location.host}/${location.hash.slice(1)}`);

/** @type {Map<number, SandboxedCode>} */
const sandboxes = new Map();

/** @param {number} id @param {"started" | "answer" | "printed" | "crash"} kind @param {unknown} text */
const tell = (id, kind, text = "") => socket.send(`${id} ${kind} ${String(text).slice(0, LONGEST_ANSWER)}`);

/** @param {string} text */
function fromBase64(text) {
  const letters = atob(text);
  const bytes = new Uint8Array(letters.length);
  for (let place = 0; place < bytes.length; place++) bytes[place] = letters.charCodeAt(place);
  return bytes;
}

/** @param {number} id @param {Program} program Its files are in base64. */
async function start(id, program) {
  // The worker's own limit is within the reach of the pupil's code.
  let printed = 0;
  const sandbox = new SandboxedCode((text) => {
    if (printed < MOST_PRINTED) tell(id, "printed", text);
    printed += text.length + 1;
  });
  sandboxes.set(id, sandbox);
  const files = Object.entries(program.files).map(([name, text]) => [name, fromBase64(String(text))]);
  await sandbox.start({ ...program, files: Object.fromEntries(files) }, MOST_PRINTED);
  tell(id, "started");
}

/** @param {{id: number, program?: Program, question?: string}} order With neither, it is to stop the program. */
async function obey({ id, program, question }) {
  if (program) return start(id, program);
  if (question !== undefined) return tell(id, "answer", await sandboxes.get(id)?.ask(question));
  sandboxes.get(id)?.stop();
  sandboxes.delete(id);
}

socket.addEventListener("message", ({ data }) => {
  const order = JSON.parse(data);
  obey(order).catch((error) => tell(order.id, "crash", error.message));
});
