// The browser client's files import each other in one direction only.
import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path/posix";
import { test } from "node:test";

const WEB = new URL("../../client/web/", import.meta.url);
const LOWEST_FIRST = ["app", "views", "pages", "main.js"];

/** Each script's imports, with whether they are of types alone. */
const importsOf = new Map(
  readdirSync(WEB, { recursive: true })
    .filter((file) => file.endsWith(".js"))
    .map((file) => {
      const found = readFileSync(new URL(file, WEB), "utf8").matchAll(/(@?)\bimport (?:[^";]*from )?"(\.[^"]+)"/g);
      return [file, [...found].map(([, at, path]) => ({ file: join(dirname(file), path), isOfTypes: at === "@" }))];
    }),
);

const codeImportedBy = (file) => importsOf.get(file).flatMap((each) => (each.isOfTypes ? [] : each.file));
const layerOf = (file) => LOWEST_FIRST.indexOf(file.split("/")[0]);

/** The files whose code is loaded with `file`. It is among them only if it is part of a circle. */
function loadedWith(file) {
  const loaded = new Set(codeImportedBy(file));
  for (const each of loaded) for (const next of codeImportedBy(each)) loaded.add(next);
  return loaded;
}

test("app/ imports nothing of views/ or pages/, and views/ nothing of pages/", () => {
  for (const [file, imports] of importsOf) {
    if (file.includes("/")) assert.ok(layerOf(file) >= 0, `${file} is in a folder that has no layer`);
    const upward = imports.filter((each) => layerOf(file) >= 0 && layerOf(each.file) > layerOf(file));
    assert.deepEqual(upward, [], file);
  }
});

test("only main.js imports a page, and it imports every page", () => {
  const files = [...importsOf.keys()];
  const pages = files.filter((file) => file.startsWith("pages/"));
  assert.ok(pages.includes("pages/home.js"));
  for (const page of pages) {
    const importers = files.filter((file) => codeImportedBy(file).includes(page));
    assert.deepEqual(importers, ["main.js"], page);
  }
});

test("no files import each other's code in a circle", () => {
  const inCircles = [...importsOf.keys()].filter((file) => loadedWith(file).has(file));
  assert.deepEqual(inCircles, []);
});

test("the seat's state machine imports nothing that does I/O or chooses words", () => {
  assert.deepEqual([...loadedWith("app/seat/machine.js")].sort(), [
    "app/presets.js",
    "app/seat/entry.js",
    "app/seat/offers.js",
    "app/shown_game.js",
  ]);
});
