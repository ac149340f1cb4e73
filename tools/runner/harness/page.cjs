// What a loader needs for a script that was written for a web page.
const fs = require("node:fs");
const path = require("node:path");

const { inert } = require("./inert.cjs");

/** @type {Function[]} */
const loadListeners = [];

/** @param {string} event @param {Function} listener */
function addEventListener(event, listener) {
  if (event === "load" || event === "DOMContentLoaded") loadListeners.push(listener);
}

/** If the script uses a page, this gives it one with nothing on it. @param {string} source */
function providePageFor(source) {
  if ("document" in globalThis || !/\b(document|window|localStorage)\s*\.\w/.test(source)) return;
  const stored = new Map();
  const page = {
    window: globalThis,
    document: new Proxy({ addEventListener }, { get: (own, name) => Reflect.get(own, name) ?? inert }),
    localStorage: { getItem: (/** @type {string} */ key) => stored.get(key) ?? null, setItem: stored.set.bind(stored) },
    addEventListener,
    alert: inert,
    requestAnimationFrame: inert,
  };
  for (const [name, value] of Object.entries(page))
    Object.defineProperty(globalThis, name, { value, writable: true, configurable: true });
}

/** What the scripts want to have called once the page has loaded. @returns {Function[]} */
const takeLoadListeners = () =>
  [...loadListeners.splice(0), /** @type {any} */ (globalThis).onload].filter((each) => typeof each === "function");

/**
 * The plain scripts of a page that loads `file`, in their order. There are none if there is no such page beside the
 * file, or in the folder above it.
 * @param {string} file @param {string} root The folder that holds the whole hand-in.
 * @returns {{ file: string, source: string }[]}
 */
function scriptsOfPageWith(file, root) {
  const folders = [path.dirname(file), path.dirname(path.dirname(file))].filter((folder) => folder.startsWith(root));
  const pages = folders.flatMap((folder) =>
    fs.readdirSync(folder).flatMap((name) => (/\.html?$/i.test(name) ? [path.join(folder, name)] : [])),
  );
  for (const page of pages) {
    const html = fs.readFileSync(page, "utf8").replace(/<!--[^]*?-->/g, "");
    const scripts = [...html.matchAll(/<script\b([^>]*)>([^]*?)<\/script/gi)].flatMap(([, attributes, source]) => {
      if (/\btype\s*=\s*["']?(?!["']|text\/javascript)/i.test(attributes)) return [];
      const address = /\bsrc\s*=\s*(?:"([^"?]*)|'([^'?]*)|([^\s?]*))/i.exec(attributes)?.slice(1).join("");
      if (!address) return [{ file: page, source }];
      const linked = path.join(path.dirname(page), address);
      const isHandedIn = linked.startsWith(root) && fs.existsSync(linked);
      return isHandedIn ? [{ file: linked, source: fs.readFileSync(linked, "utf8") }] : [];
    });
    if (scripts.some((script) => script.file === file)) return scripts;
  }
  return [];
}

module.exports = { providePageFor, scriptsOfPageWith, takeLoadListeners };
