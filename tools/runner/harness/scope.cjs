// How a loader gets at the variables of a pupil's file, which need export nothing.

/** @typedef {(name: string) => any} Scope Gives a file's own variable, or undefined. */

/** Goes in front of a file's first line, and hands over its variables even if a later line fails. */
const EXPOSE_SCOPE = "globalThis.tttExpose((tttName) => eval(tttName));";
/** A variable of the whole file that has nothing in it yet, which the code under `require.main` may be meant to fill. */
const BLANK_VARIABLE = /^(?:let|var|const) +\w+ *(?:;|$|= *(?:null|\{\}|\[\]|new ))/m;
/** "use strict" counts only if it comes first. @param {string} source */
const exposing = (source) =>
  (/^["']use strict["']/m.test(source) ? '"use strict";' : "") + EXPOSE_SCOPE + source.replace(/^#!/, "//");

/** @param {(code: string) => any} evaluate @returns {Scope} */
const scopeOf = (evaluate) => (name) => {
  try {
    return /^[\p{ID_Start}$_][\p{ID_Continue}$]*$/u.test(name) ? evaluate(name) : undefined;
  } catch {
    return undefined;
  }
};

/** Returns the scope that the next file to run will hand over. @returns {Scope} */
function awaitScope() {
  /** @type {Scope | undefined} */
  let evaluate;
  Object.assign(globalThis, { tttExpose: (/** @type {Scope} */ given) => (evaluate = given) });
  return scopeOf((name) => evaluate?.(name));
}

/**
 * No demonstration comes before the first function, so a module that is asked for there is needed.
 * @param {unknown} error @param {string} source
 */
function isNeededModule(error, source) {
  const missing = /^Error: Cannot find module '(.*)'/.exec(String(error))?.[1];
  return missing !== undefined && !/\bfunction\b|=>/.test(source.slice(0, Math.max(0, source.indexOf(missing))));
}

module.exports = { awaitScope, BLANK_VARIABLE, exposing, isNeededModule, scopeOf };
