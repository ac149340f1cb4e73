// Holds the manual's links, and the source's mentions of its pages, to files and headings that exist.
import assert from "node:assert/strict";
import { existsSync, readFileSync, readdirSync } from "node:fs";
import { dirname, join } from "node:path";
import { test } from "node:test";
import { ROOT } from "./support.js";

const SOURCE_FOLDERS = ".ci apps client cmake common engine packaging scripts server tests tools".split(" ");

const read = (path) => readFileSync(join(ROOT, path), "utf8");
const withoutCodeBlocks = (markdown) => markdown.replace(/^```[^]*?^```$/gm, "");

function filesIn(folder) {
  return readdirSync(join(ROOT, folder), { withFileTypes: true }).flatMap((entry) => {
    const path = join(folder, entry.name);
    return entry.isDirectory() ? filesIn(path) : [path];
  });
}

const pages = [...readdirSync(ROOT), ...filesIn("docs")].filter((path) => path.endsWith(".md"));

/** The anchors that GitHub gives to a page's headings. */
function anchorsOf(page) {
  const headings = withoutCodeBlocks(read(page)).match(/(?<=^#+ ).*/gm) ?? [];
  return headings.map((heading) =>
    heading
      .toLowerCase()
      .replace(/[^\p{L}\p{N} _-]/gu, "")
      .replaceAll(" ", "-"),
  );
}

/** A page's relative links, each as a path from the top folder, with any `#anchor`. */
function linksOf(page) {
  const targets = withoutCodeBlocks(read(page)).match(/(?<=\]\()[^)\s]+(?=\))/g) ?? [];
  return targets
    .filter((target) => !/^[a-z]+:/.test(target))
    .map((target) => (target.startsWith("#") ? page + target : join(dirname(page), target)));
}

function resolves(link) {
  const [path, anchor] = link.split("#");
  return existsSync(join(ROOT, path)) && (anchor === undefined || anchorsOf(path).includes(anchor));
}

function assertAllResolve(files, linksIn) {
  const links = files.flatMap((file) => linksIn(file).map((link) => ({ file, link })));
  const broken = links.filter(({ link }) => !resolves(link));
  assert.ok(links.length > 0);
  assert.deepEqual(broken, []);
}

test("every relative link in the manual leads to a file and a heading that exist", () => {
  assertAllResolve(pages, linksOf);
});

test("every page of the manual that the source names exists", () => {
  const mentionsIn = (file) => read(file).match(/(?<![\w/])docs\/[\w/-]+\.\w+(#[\w-]+)?/g) ?? [];
  assertAllResolve(SOURCE_FOLDERS.flatMap(filesIn), mentionsIn);
});

test("every page of the manual can be reached from the README", () => {
  const reached = new Set(["README.md"]);
  for (const page of reached) {
    for (const [path] of linksOf(page).map((link) => link.split("#"))) {
      if (pages.includes(path)) reached.add(path);
    }
  }
  const unreached = pages.filter((page) => page.startsWith("docs") && !reached.has(page));
  assert.deepEqual(unreached, []);
});
