// What a page hands to a sandbox, and what starts a language there. This file has only types.

/**
 * @typedef {object} Program
 * @property {"python" | "javascript"} language
 * @property {string} root The folder that its files seem to be in, with a slash at each end.
 * @property {Record<string, string | Uint8Array<ArrayBuffer>>} files By their paths in that folder.
 * @property {string[]} words The arguments of the language's harness. The entry's path is among them.
 */

/**
 * Pyodide's files. Once they have been started, `compiled` and `snapshot` make each later start quick.
 * @typedef {{files: Record<string, Blob>, compiled?: WebAssembly.Module, snapshot?: Uint8Array}} Python
 */

/**
 * Sets a program up, and returns a function that answers the questions of tools/runner/bots/function_bot.cpp.
 * @typedef {(program: Program, print: (text: string) => void, python: Python) =>
 *   Promise<(question: string) => Promise<string>>} Start
 */

module.exports = {};
