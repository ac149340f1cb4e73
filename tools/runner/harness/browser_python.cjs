// Runs ttt_answers.py in a browser's sandbox, on Pyodide. The sandbox can fetch nothing, so it is handed all the files.

/** @typedef {import("./browser_types.cjs").Python} Python */

const HARNESS_FOLDER = "/ttt-harness/";
const SIGINT = 2;

/** @param {Blob} blob */
const importFrom = (blob) => import(URL.createObjectURL(new Blob([blob], { type: "text/javascript" })));

/** @param {Python} python @param {object} options For `loadPyodide`. @returns {Promise<any>} */
async function startPyodide({ files, compiled }, options) {
  // Pyodide refuses a worker that has importScripts, and gets its two largest files with these two functions.
  Object.assign(globalThis, { importScripts: undefined, fetch: async () => new Response(files["python_stdlib.zip"]) });
  WebAssembly.instantiateStreaming = async (_, imports) => {
    const module = /** @type {WebAssembly.Module} */ (compiled);
    return { module, instance: await WebAssembly.instantiate(module, imports) };
  };
  const [loader, core] = await Promise.all([importFrom(files["pyodide.mjs"]), importFrom(files["pyodide.asm.mjs"])]);
  return loader.loadPyodide({
    indexURL: "/",
    createPyodideModule: core.default,
    lockFileContents: { info: JSON.parse(await files["lock-info.json"].text()), packages: {} },
    // Otherwise a loop over a set of strings differs from run to run.
    env: { PYTHONHASHSEED: "0" },
    ...options,
  });
}

/**
 * Starts Python with the harness, and returns a copy of its memory. No pupil's code may have run in this sandbox.
 * @param {Python} python @param {Record<string, string>} harness @returns {Promise<Python>}
 */
async function makeSnapshot({ files }, harness) {
  const compiled = await WebAssembly.compile(await files["pyodide.asm.wasm"].arrayBuffer());
  const pyodide = await startPyodide({ files, compiled }, { _makeSnapshot: true });
  pyodide.FS.mkdirTree(HARNESS_FOLDER);
  for (const [name, text] of Object.entries(harness)) pyodide.FS.writeFile(HARNESS_FOLDER + name, text);
  pyodide.runPython(`
    import sys
    sys.path.append("${HARNESS_FOLDER}")
    import copy, math, random, ttt_answers
    sys.path.pop()`);
  return { files, compiled, snapshot: pyodide.makeMemorySnapshot() };
}

/** Pyodide looks at this for a signal as it runs. It has one from `deadline` on, ten times a second. @param {number} deadline */
const signalsFrom = (deadline) => ({
  get 0() {
    if (Date.now() < deadline) return 0;
    deadline = Date.now() + 100;
    return SIGINT;
  },
  set 0(_) {},
});

/** @type {import("./browser_types.cjs").Start} */
async function start({ root, files, words }, print, python) {
  const pyodide = await startPyodide(python, { _loadSnapshot: python.snapshot });
  const decoder = new TextDecoder();
  /** @param {Uint8Array} bytes */
  function write(bytes) {
    print(decoder.decode(bytes, { stream: true }));
    return bytes.length;
  }
  pyodide.setStdout({ write });
  pyodide.setStderr({ write });
  for (const [name, contents] of Object.entries(files)) {
    pyodide.FS.mkdirTree(root + name.slice(0, name.lastIndexOf("/") + 1));
    pyodide.FS.writeFile(root + name, contents);
  }
  const makePlayer = pyodide.runPython(`
    def make_player(*words):
        import contextlib, os, random, sys, ttt_answers
        random.seed()  # The snapshot has one state for all.
        os.chdir(os.path.dirname(words[1]))
        sys.dont_write_bytecode = True
        output = sys.stdout = sys.stderr
        player = ttt_answers.Player(*words)
        def reply_to(question):
            reply = player.reply_to(question)
            with contextlib.suppress(ValueError):
                output.flush()
            return reply
        return reply_to
    make_player`);
  const replyTo = makePlayer(...words);
  return async (question) => {
    if (!question.startsWith("load ")) return replyTo(question);
    pyodide.setInterruptBuffer(signalsFrom(Date.now() + Math.max(Number(question.split(" ")[1]), 500)));
    const reply = replyTo(question);
    pyodide.setInterruptBuffer(undefined);
    return reply;
  };
}

module.exports = Object.assign(start, { makeSnapshot });
