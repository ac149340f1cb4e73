// A pupil's program in a worker of its own, sandbox.js. The lab runs code through this, and so does the page of
// tools/runner/browser, so the two give the same results.
/** @import {Program, Python} from "../../../tools/runner/harness/browser_types.cjs" */

const HARNESS = {
  javascript: ["answers", "browser_javascript", "browser_node", "inert", "page", "scope"].map((name) => `${name}.cjs`),
  python: ["browser_python.cjs", "ttt_answers.py", "ttt_loading.py", "ttt_main_guard.py"],
};

/** The server did not send a file that is needed. It is worth trying again. */
export class NotLoaded extends Error {}

/** The server was built without Python. */
export class NoPython extends Error {}

/** How much of Python has arrived, from 0 to 1, and who is to hear when that changes. */
export const pythonDownload = { share: 0, onProgress() {} };

/** @type {Map<string, Promise<any>>} */
const kept = new Map();

/** Makes a thing once, unless that fails. @template Thing @param {string} name @param {() => Promise<Thing>} make @returns {Promise<Thing>} */
function once(name, make) {
  const thing = kept.get(name) ?? make();
  kept.set(name, thing);
  thing.catch(() => kept.delete(name));
  return thing;
}

/** @template Body @param {string} path @param {(response: Response) => Promise<Body>} read */
async function download(path, read) {
  try {
    const response = await fetch(path);
    if (response.ok) return await read(response);
  } catch {
    // It is reported below, as a refusal is.
  }
  throw new NotLoaded(`${path} could not be loaded`);
}

/** @param {Program["language"]} language @returns {Promise<Record<string, string>>} */
const harnessFor = (language) =>
  once(language, async () => {
    const texts = await Promise.all(HARNESS[language].map((name) => download(`harness/${name}`, (got) => got.text())));
    return Object.fromEntries(HARNESS[language].map((name, index) => [name, texts[index]]));
  });

async function downloadPython() {
  /** @type {{folder: string, files: {name: string, bytes: number}[]} | null} */
  const index = await download("python.json", (response) => response.json());
  if (!index) throw new NoPython();
  const total = index.files.reduce((sum, { bytes }) => sum + bytes, 0);
  let arrived = 0;
  /** @param {Response} response */
  async function readWithProgress(response) {
    const reader = /** @type {ReadableStream<Uint8Array<ArrayBuffer>>} */ (response.body).getReader();
    const pieces = [];
    for (let piece = await reader.read(); !piece.done; piece = await reader.read()) {
      pieces.push(piece.value);
      pythonDownload.share = (arrived += piece.value.length) / total;
      pythonDownload.onProgress();
    }
    return new Blob(pieces);
  }
  const blobs = await Promise.all(index.files.map(({ name }) => download(index.folder + name, readWithProgress)));
  return Object.fromEntries(index.files.map(({ name }, place) => [name, blobs[place]]));
}

/** Downloads Python and starts it once, after which a program starts in a fraction of the time. @returns {Promise<Python>} */
export const preparePython = () =>
  once("snapshot", async () => {
    const [files, harness] = await Promise.all([downloadPython(), harnessFor("python")]);
    const sandbox = new SandboxedCode(() => {});
    try {
      return /** @type {Python} */ ((await sandbox.send({ python: { files }, harness })).python);
    } finally {
      sandbox.stop();
    }
  });

export class SandboxedCode {
  #worker = new Worker("sandbox.js");
  /** @type {{resolve: (data: Record<string, unknown>) => void, reject: (error: Error) => void} | undefined} */
  #waiter;
  #ready = this.#nextMessage();

  /** @param {(text: string) => void} onPrint */
  constructor(onPrint) {
    let hasLoaded = false;
    this.#ready.catch(() => {}); // `send` reports it.
    this.#worker.onerror = (event) => {
      event.preventDefault();
      if (!hasLoaded) this.#waiter?.reject(new NotLoaded("sandbox.js could not be loaded"));
    };
    this.#worker.onmessageerror = () => this.#waiter?.reject(new Error("It refused a message from its worker."));
    // The pupil's code can post anything, so nothing in a message is trusted.
    this.#worker.onmessage = (/** @type {MessageEvent<Record<string, unknown> | null>} */ { data }) => {
      hasLoaded = true;
      if (data?.printed !== undefined) onPrint(String(data.printed));
      else if (data?.crash !== undefined) this.#waiter?.reject(new Error(String(data.crash)));
      else this.#waiter?.resolve(data ?? {});
    };
  }

  /**
   * Hands it the program, and runs none of that. Throws NotLoaded or NoPython.
   * @param {Program} program @param {number} mostPrinted How many characters of its output are wanted, in all.
   */
  async start(program, mostPrinted) {
    const python = program.language === "python" ? await preparePython() : undefined;
    await this.send({ program, python, harness: await harnessFor(program.language), mostPrinted });
  }

  /** Asks "check", or a question of tools/runner/bots/function_bot.cpp. Throws if the interpreter crashes. @param {string} question */
  async ask(question) {
    return String((await this.send({ question })).answer);
  }

  /** Returns the worker's next message. @param {object} message */
  async send(message) {
    await this.#ready;
    this.#worker.postMessage(message);
    return this.#nextMessage();
  }

  /** Whatever has been asked is never answered. */
  stop() {
    this.#worker.terminate();
  }

  /** @returns {Promise<Record<string, unknown>>} */
  #nextMessage() {
    return new Promise((resolve, reject) => (this.#waiter = { resolve, reject }));
  }
}
