// Shows the page that the address names.
/** @import {Page} from "./types.js" */
import { fill, notify, part } from "./dom.js";
import { gamePage } from "./pages/game.js";
import { homePage } from "./pages/home.js";
import { labPage } from "./pages/lab.js";
import { playPage } from "./pages/play.js";
import { projectorPage } from "./pages/projector.js";
import { teacherPage } from "./pages/teacher.js";
import { watchPage } from "./pages/watch.js";

/** @type {Map<string, Page>} */
const PAGES = new Map(
  Object.entries({
    play: playPage,
    watch: watchPage,
    game: gamePage,
    projector: projectorPage,
    teacher: teacherPage,
    lab: labPage,
  }),
);

let leaving = new AbortController();

function partsOfAddress() {
  try {
    return location.hash.slice(2).split("/").map(decodeURIComponent);
  } catch {
    return [""];
  }
}

function show() {
  leaving.abort();
  leaving = new AbortController();
  notify("");
  const parts = partsOfAddress();
  fill(part("page"), (PAGES.get(parts[0]) ?? homePage)(parts, leaving.signal));
  const section = parts[0] === "game" ? "watch" : parts[0] === "play" || !PAGES.has(parts[0]) ? "" : parts[0];
  for (const link of document.querySelectorAll("nav a"))
    link.ariaCurrent = link.getAttribute("href") === `#/${section}` ? "page" : null;
  /** @type {HTMLElement} */ (document.querySelector("[autofocus]") ?? document.querySelector("main")).focus();
}

addEventListener("hashchange", show);
show();
