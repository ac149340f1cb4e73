// The little of Node's own libraries that a bot has in a browser. Its files are in memory, and it has no network.
const { inert } = require("./inert.cjs");

/** @type {Map<string, string | Uint8Array<ArrayBuffer>>} The hand-in's files, by their full paths. */
const files = new Map();

/** Thrown to end a demonstration that exits, or that reads the keyboard. */
class Stopped extends Error {}

const place = { folder: "/" };

/** @param {string[]} parts */
function join(...parts) {
  /** @type {string[]} */
  const steps = [];
  for (const step of parts.join("/").split("/")) {
    if (step === ".." && steps.length > 0 && steps.at(-1) !== "..") steps.pop();
    else if (step !== "" && step !== ".") steps.push(step);
  }
  return (parts[0]?.startsWith("/") ? "/" : "") + steps.join("/");
}

/** @param {string[]} parts */
const resolve = (...parts) =>
  parts.reduce((from, part) => (part.startsWith("/") ? join(part) : join(from, part)), place.folder);

const path = {
  sep: "/",
  join,
  resolve,
  dirname: (/** @type {string} */ file) => file.slice(0, Math.max(0, file.lastIndexOf("/"))) || ".",
  basename: (/** @type {string} */ file) => file.slice(file.lastIndexOf("/") + 1),
};

const fs = {
  existsSync: (/** @type {string} */ file) => files.has(resolve(file)),
  /** It always gives text. @param {string | number} file */
  readFileSync(file) {
    if (typeof file === "number" || file.startsWith("/dev/"))
      throw new Stopped("A bot must return its move, and nobody is there to type one.");
    const contents = files.get(resolve(file));
    if (contents === undefined) throw new Error(`ENOENT: no such file or directory, open '${file}'`);
    return typeof contents === "string" ? contents : new TextDecoder().decode(contents);
  },
  writeFileSync(/** @type {string} */ file, /** @type {unknown} */ text) {
    files.set(resolve(file), String(text));
  },
  appendFileSync(/** @type {string} */ file, /** @type {unknown} */ text) {
    fs.writeFileSync(file, (fs.existsSync(file) ? fs.readFileSync(file) : "") + text);
  },
  readdirSync: (/** @type {string} */ folder) =>
    [...files.keys()].filter((file) => path.dirname(file) === resolve(folder)).map(path.basename),
};

/** A value as it would be written in code. @param {unknown} value @returns {string} */
function show(value, depth = 0) {
  if (typeof value === "string") return JSON.stringify(value);
  if (typeof value === "function") return "a function";
  if (typeof value !== "object" || value === null || value instanceof Error) return String(value);
  if (value instanceof Promise) return "a promise";
  if (depth > 2) return "…";
  if (Symbol.iterator in value) {
    const items = Array.from(/** @type {Iterable<unknown>} */ (value)).slice(0, 100);
    return `[${items.map((item) => show(item, depth + 1)).join(", ")}]`;
  }
  const fields = Object.entries(value).map(([name, field]) => `${name}: ${show(field, depth + 1)}`);
  return `{${fields.join(", ")}}`;
}

const process = {
  argv: ["node"],
  env: {},
  stdin: inert,
  stdout: inert,
  stderr: inert,
  on: inert,
  cwd: () => place.folder,
  exit() {
    throw new Stopped("A bot must return its move, and not exit.");
  },
};

/** @type {Record<string, any>} */
const libraries = {
  fs,
  path,
  process,
  util: { inspect: (/** @type {unknown} */ value) => show(value) },
  perf_hooks: { performance },
  // A starter uses these to reach a server.
  net: inert,
  querystring: inert,
  readline: inert,
};

module.exports = { files, fs, libraries, path, place, process, show, Stopped };
