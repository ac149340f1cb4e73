// Loads a pupil's JavaScript in a browser's sandbox, as loading.cjs does in Node: a demonstration in it does no harm.
const { makePlayer } = require("./answers.cjs");
const { files, fs, libraries, path, place, process, show, Stopped } = require("./browser_node.cjs");
const { providePageFor, scriptsOfPageWith, takeLoadListeners } = require("./page.cjs");
const { awaitScope, BLANK_VARIABLE, exposing, isNeededModule, scopeOf } = require("./scope.cjs");

/** @typedef {import("./scope.cjs").Scope} Scope */
/** @typedef {{exports: any, scope: Scope}} Module */

// The pupil's code may replace any global.
const evaluate = eval;
const listen = addEventListener.bind(globalThis);
const later = setTimeout.bind(globalThis);
const runScript = Reflect.get(globalThis, "importScripts").bind(globalThis);

const PARAMETERS = "exports, require, module, __filename, __dirname";

/** @type {unknown[]} */
const errorsInLoading = [];
/** @type {Map<string, Module>} */
const modules = new Map();
/** @type {Set<unknown>} The timers that the pupil's code has set, and that are still to fire. */
const timers = new Set();
let root = "";

/** The stack, with the pupil's own frames alone, as Node writes them. @param {unknown} error */
function describe(error) {
  if (!(error instanceof Error)) return `Thrown: ${show(error)}`;
  const frames = [...String(error.stack).matchAll(new RegExp(`(${root}\\S+?):(\\d+):\\d+\\)?$`, "gm"))];
  const lines = frames.slice(0, 10).map(([, file, line]) => `    at ${decodeURI(file)}:${line}:1`);
  return [String(error), ...lines].join("\n").slice(0, 3000);
}

/** @param {unknown} error */
function passOver(error) {
  if (error instanceof Stopped) return;
  errorsInLoading.push(error);
  process.stderr.write(`This was passed over while the file was loaded:\n${describe(error)}\n`);
}

/** @param {Function} run */
function tolerantly(run) {
  try {
    run();
  } catch (error) {
    passOver(error);
  }
}

/** @param {string} source */
const isModule = (source) => /^\s*(export\s|import\s*[\w{*"'])/m.test(source) || /^(const .*= )?await /m.test(source);

/** Rewrites `import` and `export`, since a sandbox can fetch no file. Each line keeps its number. @param {string} source */
function asScript(source) {
  /** @param {string} whole @param {string} names @param {string} from */
  function declaration(whole, names, from) {
    const [, first, all, some] = /^([\w$]+)?[\s,]*(?:\*\s*as\s+([\w$]+))?(\{[^]*\})?/.exec(names.trim()) ?? [];
    const parts = [
      first && `${first} = require(${from}).default ?? require(${from})`,
      all && `${all} = require(${from})`,
      some && `${some.replace(/\/\/.*/g, "").replace(/\s+as\s/g, ":")} = require(${from})`,
    ];
    const line = `const ${parts.filter((part) => part).join(", ")};`.replace(/\n/g, " ");
    return line + whole.replace(/[^\n]/g, "");
  }
  return source
    .replace(/(?<![\w$.])import\(/g, "require.later(")
    .replace(/\bimport\.meta\b/g, "({ url: __filename, filename: __filename, dirname: __dirname })")
    .replace(/^[ \t]*import\s*(["'].*?["'])/gm, "require($1)")
    .replace(/^[ \t]*import\b([^"';]+?)from\s*(["'].*?["'])/gm, declaration)
    .replace(/^[ \t]*export +default +((?:async +)?function +([\w$]+))/gm, "exports.default = $2; $1")
    .replace(/^[ \t]*export +default\b/gm, "exports.default =")
    .replace(/^[ \t]*export *\{([^}]*)\}/gm, (_, names) => {
      return `Object.assign(exports, {${names.replace(/([\w$]+) +as +([\w$]+)/g, "$2: $1")}})`;
    })
    .replace(/^[ \t]*export +/gm, "");
}

/** @param {string} text @param {string} file */
const named = (text, file) => `${text}\n//# sourceURL=${encodeURI(file)}`;

/** The file as the text of a function. @param {string} source @param {string} file */
function wrapped(source, file) {
  const start = isModule(source) ? `async function (${PARAMETERS}) {"use strict";` : `function (${PARAMETERS}) {`;
  return named(`(${start}${exposing(asScript(source))}\n})`, file);
}

/** A browser gives a syntax error's line only when nothing catches the error. @param {string} text @returns {Promise<ErrorEvent>} */
const uncaughtErrorOf = (text) =>
  new Promise((resolve) => {
    /** @param {ErrorEvent} event */
    function take(event) {
      event.preventDefault();
      resolve(event);
    }
    listen("error", take, { once: true });
    later(() => evaluate(text));
  });

/** Answers "check", which reads the file and runs none of it. @param {string} file */
async function check(file) {
  const source = fs.readFileSync(file);
  try {
    evaluate(wrapped(source, file));
    return "ready";
  } catch {
    // A script is read alone, so that a missing bracket is not blamed on what is put round it.
    const alone = `throw 0;${asScript(source.replace(/^#!/, "//"))}\n`;
    const { error, lineno } = await uncaughtErrorOf(isModule(source) ? wrapped(source, file) : alone);
    const lastLine = source.trimEnd().split("\n").length;
    const advice = lineno > lastLine ? ". A bracket that was opened is never closed." : "";
    return `error ${error}${advice}\x1f    at ${file}:${Math.min(lineno, lastLine)}:1`;
  }
}

/** @param {string} name @param {string} from The file that asks for it. */
function fileCalled(name, from) {
  const base = path.resolve(path.dirname(from), name);
  const found = ["", ".js", ".cjs", ".json", "/index.js"]
    .map((ending) => base + ending)
    .find((each) => files.has(each));
  // A hand-in may be named after its pupil. If it has only one file, that is the one which the adapter means.
  const others = fs.readdirSync(path.dirname(from)).filter((each) => /\.c?js$/.test(each) && !/^ttt_/.test(each));
  const isRenamed = /ttt_adapter/.test(from) && others.length === 1;
  return found ?? (isRenamed ? path.join(path.dirname(from), others[0]) : undefined);
}

/** @param {string} from @param {Module | undefined} main */
function requireFor(from, main) {
  /** @param {string} name */
  function require(name) {
    const library = name.replace(/^node:/, "");
    if (Object.hasOwn(libraries, library)) return libraries[library];
    const file = /^\.{0,2}\//.test(name) ? fileCalled(name, from) : undefined;
    if (!file) throw new Error(`Cannot find module '${name.startsWith("node:") ? library : name}'`);
    return file.endsWith(".json") ? JSON.parse(fs.readFileSync(file)) : (modules.get(file) ?? run(file, false)).exports;
  }
  return Object.assign(require, { main, later: async (/** @type {string} */ name) => require(name) });
}

/** A page's scripts share their variables. @param {{ file: string, source: string }[]} scripts */
function runScriptsOfPage(scripts) {
  for (const { file, source } of scripts) {
    providePageFor(source);
    tolerantly(() => runScript(URL.createObjectURL(new Blob([named(source, file)], { type: "text/javascript" }))));
  }
}

/** @param {string} file @param {boolean} isEntry @returns {Module} */
function run(file, isEntry) {
  const source = fs.readFileSync(file);
  const scripts = /\brequire\(/.test(source) ? [] : scriptsOfPageWith(file, root.slice(0, -1));
  const untouched = {};
  const module = { exports: untouched, scope: scripts.length > 1 ? scopeOf(evaluate) : awaitScope() };
  modules.set(file, module);
  providePageFor(source);
  const require = requireFor(file, isEntry && BLANK_VARIABLE.test(source) ? module : undefined);
  try {
    if (scripts.length > 1) runScriptsOfPage(scripts);
    else evaluate(wrapped(source, file)).call(untouched, untouched, require, module, file, path.dirname(file));
  } catch (error) {
    if (isNeededModule(error, source)) throw error;
    passOver(error);
  }
  if (module.exports === untouched)
    module.exports = new Proxy(untouched, { get: (own, name) => Reflect.get(own, name) ?? module.scope(String(name)) });
  return module;
}

/** @param {(text: string) => void} print */
function takeOverGlobals(print) {
  const log = (/** @type {unknown[]} */ ...values) =>
    print(`${values.map((value) => (typeof value === "string" ? value : show(value))).join(" ")}\n`);
  Object.assign(console, { log, info: log, warn: log, error: log, debug: log, table: log });
  const stream = { write: (/** @type {unknown} */ text) => print(String(text)), on() {} };
  Object.assign(process, { stdout: stream, stderr: stream });

  const cancel = clearTimeout.bind(globalThis);
  /** @param {Function} action @param {number} [ms] @param {unknown[]} rest */
  function setTimer(action, ms, ...rest) {
    const timer = later(() => timers.delete(timer) && tolerantly(() => action(...rest)), ms);
    timers.add(timer);
    return timer;
  }
  const clearTimer = (/** @type {number} */ timer) => timers.delete(timer) && cancel(timer);
  Object.assign(globalThis, { global: globalThis, process, setTimeout: setTimer, clearTimeout: clearTimer });
  Object.assign(globalThis, { setImmediate: setTimer });
  listen("unhandledrejection", (event) => {
    event.preventDefault();
    passOver(event.reason);
  });
}

/** @param {string} file @param {number} deadline @returns {Promise<Scope>} */
async function load(file, deadline) {
  const module = run(file, true);
  for (const listener of takeLoadListeners()) tolerantly(listener);
  do await new Promise((resolve) => later(resolve, 5));
  while (timers.size > 0 && Date.now() < deadline);
  return (name) => module.scope(name) ?? module.exports[name] ?? module.exports.default?.[name];
}

/** @type {import("./browser_types.cjs").Start} */
module.exports = async (program, print) => {
  const [file] = program.words;
  root = program.root;
  for (const [name, contents] of Object.entries(program.files)) files.set(root + name, contents);
  place.folder = path.dirname(file);
  takeOverGlobals(print);
  const replyTo = makePlayer({ load: (deadline) => load(file, deadline), describe, errorsInLoading });
  return (question) => (question === "check" ? check(file) : replyTo(question));
};
