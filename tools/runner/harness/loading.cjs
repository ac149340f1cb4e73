// Loads a pupil's JavaScript for function.cjs, in such a way that a demonstration in it does no harm.
// A page's script may define globals called `console` and `process`, so those two are required too.
const console = require("node:console");
const fs = require("node:fs");
const Module = /** @type {any} */ (require("node:module"));
const path = require("node:path");
const process = require("node:process");
const { PassThrough } = require("node:stream");
const { pathToFileURL } = require("node:url");
const { inspect } = require("node:util");
const vm = require("node:vm");
const { providePageFor, scriptsOfPageWith, takeLoadListeners } = require("./page.cjs");
const { awaitScope, BLANK_VARIABLE, exposing, isNeededModule, scopeOf } = require("./scope.cjs");

/** @typedef {import("./scope.cjs").Scope} Scope */

const FILE = path.resolve(process.argv[2]);
const ROOT = path.dirname(__dirname);
const questions = process.stdin;
const exit = process.exit;

/** @type {unknown[]} */
const errorsInLoading = [];

class Stopped extends Error {}

/** The stack, without the frames of the harness and of Node. @param {unknown} error */
function describe(error) {
  const lines = (error instanceof Error ? String(error.stack) : `Thrown: ${inspect(error)}`).split("\n");
  const own = lines.filter((line) => !line.includes(__dirname) && !/^\s+at .*node:/.test(line));
  return own.join("\n").replaceAll(`.${process.pid}.mjs`, "").slice(0, 3000);
}

/** @param {unknown} error */
function passOver(error) {
  if (error instanceof Stopped) return;
  errorsInLoading.push(error);
  console.error(`This was passed over while the file was loaded:\n${describe(error)}`);
}

/** From here on, what the pupil prints goes to standard error, and a demonstration can neither read keys nor exit. */
function takeOverProcess() {
  process.argv.splice(1, 1);
  process.stdout.write = process.stderr.write.bind(process.stderr);
  Object.defineProperty(process, "stdin", { value: Object.assign(new PassThrough(), { fd: 0 }) });
  process.exit = () => {
    throw new Stopped("A bot must return its move, and not exit.");
  };
  for (const name of /** @type {const} */ (["readFileSync", "readSync", "openSync"])) {
    const original = /** @type {Function} */ (fs[name]);
    fs[name] = (/** @type {unknown} */ file, /** @type {unknown[]} */ ...rest) => {
      if (![0, "/dev/stdin", "/dev/tty"].includes(/** @type {any} */ (file))) return original(file, ...rest);
      throw new Stopped("A bot must return its move, and nobody is there to type one.");
    };
  }
  // A timer that repeats for ever must not make it seem that the file is still loading.
  const repeat = /** @type {Function} */ (setInterval);
  Object.assign(globalThis, { setInterval: (/** @type {unknown[]} */ ...given) => repeat(...given).unref() });
  process.on("uncaughtException", passOver);
  questions.on("end", () => exit(0));
}

/** @param {Function} run */
function tolerantly(run) {
  try {
    run();
  } catch (error) {
    passOver(error);
  }
}

/** A page's scripts share their variables. @param {{ file: string, source: string }[]} scripts */
function runScriptsOfPage(scripts) {
  for (const { file, source } of scripts) {
    providePageFor(source);
    tolerantly(() => vm.runInThisContext(source, { filename: file, displayErrors: false }));
  }
}

/** Lets `require` load a file of the hand-in whose demonstration fails, that exports nothing, or that was renamed. */
function makeRequireTolerant() {
  const compile = Module.prototype._compile;
  Module.prototype._compile = function (/** @type {string} */ source, /** @type {string} */ file) {
    if (!file.startsWith(ROOT)) return compile.call(this, source, file);
    const scripts = /\brequire\(/.test(source) ? [] : scriptsOfPageWith(file, ROOT);
    const isOneOfSeveral = scripts.length > 1;
    const [scope, untouched] = [isOneOfSeveral ? scopeOf(vm.runInThisContext) : awaitScope(), this.exports];
    this.scope = scope;
    providePageFor(source);
    try {
      if (isOneOfSeveral) runScriptsOfPage(scripts);
      else compile.call(this, exposing(source), file);
    } catch (error) {
      if (isNeededModule(error, source)) throw error;
      passOver(error);
    }
    if (this.exports === untouched && Object.keys(untouched).length === 0)
      this.exports = new Proxy({}, { get: (_, name) => scope(String(name)) });
  };

  // A hand-in may be named after its pupil. If it has only one file, that is the one which the adapter means.
  const resolve = Module._resolveFilename;
  const others = fs.readdirSync(path.dirname(FILE)).filter((name) => /\.c?js$/.test(name) && !/^ttt_/.test(name));
  Module._resolveFilename = (/** @type {string} */ name, /** @type {any} */ from, /** @type {unknown[]} */ ...rest) => {
    try {
      return resolve.call(Module, name, from, ...rest);
    } catch (error) {
      if (!name.startsWith(".") || !/ttt_adapter/.test(from?.filename) || others.length !== 1) throw error;
      return path.join(path.dirname(FILE), others[0]);
    }
  };
}

/** @param {Function} run @param {number} deadline */
function runUntil(run, deadline) {
  try {
    vm.runInNewContext("run()", { run }, { timeout: Math.max(deadline - Date.now(), 1) });
  } catch (error) {
    if (/** @type {any} */ (error)?.code !== "ERR_SCRIPT_EXECUTION_TIMEOUT") throw error;
    passOver(error);
  }
}

/** Waits for all that the file has begun, such as reading a table or training. @param {number} deadline */
async function finishLoading(deadline) {
  questions.unref();
  await new Promise((resolve) => {
    // By then Node has nothing left to do, other than to wait for keys. Giving it something keeps it from exiting.
    process.once("beforeExit", () => setImmediate(resolve));
    setTimeout(resolve, deadline - Date.now()).unref();
  });
  questions.ref();
}

/** @param {string} source @param {number} deadline @returns {Scope} */
function startScript(source, deadline) {
  const script = new Module(FILE);
  Object.assign(script, { filename: FILE, paths: Module._nodeModulePaths(path.dirname(FILE)) });
  if (BLANK_VARIABLE.test(source)) Object.assign(process, { mainModule: script });
  runUntil(() => script._compile(source, FILE), deadline);
  return (name) => script.scope(name) ?? script.exports[name];
}

/** @param {string} source @param {number} deadline @returns {Promise<Scope>} */
async function startModule(source, deadline) {
  const copy = `${FILE}.${process.pid}.mjs`;
  const scope = awaitScope();
  const { tttExpose } = /** @type {any} */ (globalThis);
  Object.assign(globalThis, { tttExposeModule: tttExpose });
  providePageFor(source);
  fs.writeFileSync(copy, exposing(source).replace("tttExpose", "tttExposeModule"));
  /** @type {any} */
  let exported;
  import(pathToFileURL(copy).href).then((loaded) => (exported = loaded), passOver);
  await finishLoading(deadline);
  fs.rmSync(copy);
  return (name) => scope(name) ?? exported?.[name] ?? exported?.default?.[name];
}

/** Runs the file, as a script if it is one and otherwise as a module. @param {number} deadline */
async function load(deadline) {
  takeOverProcess();
  makeRequireTolerant();
  const source = fs.readFileSync(FILE, "utf8");
  let isScript = !FILE.endsWith(".mjs");
  try {
    vm.compileFunction(exposing(source));
  } catch {
    isScript = false;
  }
  const scope = isScript ? startScript(source, deadline) : await startModule(source, deadline);
  for (const listener of takeLoadListeners()) runUntil(() => tolerantly(listener), deadline);
  await finishLoading(deadline);
  return scope;
}

module.exports = { describe, errorsInLoading, load };
