// The browser client refuses what is too large before it sends it, so it repeats a few of the server's limits.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";

/** The value of a constant that is written as a product of whole numbers, in C++ or in JavaScript. */
function constantIn(file, name) {
  const source = readFileSync(new URL(`../../${file}`, import.meta.url), "utf8");
  const [, product] = new RegExp(` ${name} = ([^;]+);`).exec(source);
  const factors = product.replaceAll(/['_]/g, "").match(/\d+/g);
  return factors.reduce((value, factor) => value * Number(factor), 1);
}

for (const [script, name, serversName] of [
  ["connection.js", "LONGEST_LINE_BYTES", "line_bytes"],
  ["pupils_work.js", "MOST_HAND_IN_BYTES", "hand_in_bytes"],
  ["pupils_work.js", "PIECE_BYTES", "piece_bytes"],
  ["roster_import.js", "MOST_UPLOAD_BYTES", "http_body_bytes"],
  ["server_draft.js", "MOST_SAVED_BYTES", "code_bytes"],
]) {
  test(`${name} in ${script} is the server's ${serversName}`, () => {
    assert.equal(constantIn(`client/web/app/${script}`, name), constantIn("common/protocol/limits.hpp", serversName));
  });
}
