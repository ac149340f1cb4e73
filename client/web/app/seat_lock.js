// Which of a browser's tabs has a player's seat, so that the others do not take it unasked.
import { randomName } from "./random_name.js";
import { browserStorage } from "./site_storage.js";
import { perTab } from "./storage.js";

const THIS_TAB = randomName();

// A reloaded tab takes over its earlier locks, which a crash leaves behind. A duplicated tab must not take them over.
const [navigation] = /** @type {PerformanceNavigationTiming[]} */ (performance.getEntriesByType("navigation"));
const beforeReload = navigation?.type === "reload" || Reflect.get(document, "wasDiscarded") ? perTab.get("tab") : "";
perTab.set("tab", THIS_TAB);

/** @type {Set<string>} */
const held = new Set();

/** @param {string} id Stands for the player, and says nothing about them. */
export function isHeldByAnotherTab(id) {
  const holder = browserStorage.getItem(`seat:${id}`);
  return holder !== null && holder !== THIS_TAB && holder !== beforeReload;
}

/** @param {string} id */
export function holdSeat(id) {
  held.add(id);
  browserStorage.setItem(`seat:${id}`, THIS_TAB);
}

/** @param {string} id */
export function releaseSeat(id) {
  held.delete(id);
  if (!isHeldByAnotherTab(id)) browserStorage.removeItem(`seat:${id}`);
}

addEventListener("pagehide", () => held.forEach(releaseSeat));
// A page that the Back button brings out of the browser's cache may be that of someone who has signed out since.
addEventListener("pageshow", (event) => {
  if (event.persisted) location.reload();
});
