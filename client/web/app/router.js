// Opens the page that the address names, and keeps it up to date by its watch, its events and its refreshes.
/** @import {Page} from "../types.js" */
import { signIn, watchWithCode } from "./account.js";
import { partsOfAddress, route } from "./address.js";
import { redeemTicket } from "./admin_key.js";
import { isOwnDevice } from "./remembering.js";
import { takeSeatIfFree } from "./seating.js";
import { listeners, query, server } from "./server.js";
import { changed, notify, state } from "./state.js";
import { nameKey } from "./storage.js";

/** @type {Page | undefined} The page whose watch has been answered. Events before that are of an earlier page's. */
let watcher;
/** @type {ReturnType<typeof setTimeout> | undefined} */
let refresh;

/** @param {(parts: string[]) => Page} pageAt */
export function startRouter(pageAt) {
  listeners.add((message) => {
    if (message.type === "welcome") loadAfresh();
    else watcher?.receive?.(message, false);
  });
  addEventListener("hashchange", () => {
    notify("");
    watchWithCode(undefined);
    open(pageAt);
  });
  addEventListener("keydown", (event) => {
    const isInField = event.target instanceof Element && event.target.closest("input, select, textarea, dialog");
    if (isInField || event.defaultPrevented || event.altKey || event.ctrlKey || event.metaKey) return;
    state.page?.onKey?.(event);
  });
  open(pageAt);
}

/** @param {(parts: string[]) => Page} pageAt */
function open(pageAt) {
  const [kind, secret] = partsOfAddress();
  if (kind === "code") history.replaceState(null, "", route());
  if (kind === "ticket") history.replaceState(null, "", route("teacher"));
  if (state.page) endWatch(state.page);
  state.page?.close?.();
  if (state.question?.type !== "password") state.question?.answer(undefined);
  state.page = pageAt(partsOfAddress());
  scrollTo(0, 0);
  state.visit++;
  state.isForbidden = false;
  if (kind === "code" && secret) signIn({ code: secret, keep: isOwnDevice() });
  else if (kind === "ticket") redeemTicket(secret ?? "");
  else if (state.page.plays) takeSeatIfFree();
  loadAfresh();
  changed();
}

/** @param {Page} page */
function endWatch({ watch }) {
  if (!watch) return;
  // `leave` would also withdraw an entrant, so a watch of the player's own tournament is left to end by itself.
  const { wish, entered } = state.seat ?? {};
  const own = [wish?.type === "enter" && wish, entered];
  if (own.some((each) => each && nameKey(each.tournament) === nameKey(watch.tournament ?? ""))) return;
  server.ask({ ...watch, type: "leave" });
}

function loadAfresh() {
  const { page } = state;
  watcher = undefined;
  clearTimeout(refresh);
  if (page && server.status === "open" && (!page.forTeacher || state.isTeacher)) load(page);
}

/** Asks for the page's watch, as if for the first time. @param {Page} page */
export async function renewWatch(page) {
  const answer = page.watch && (await query(page.watch));
  if (!answer || page !== state.page) return;
  watcher = page;
  page.receive?.(answer, true);
}

/** A watch that was refused is tried again, since a projector may be opened before its tournament is made. @param {Page} page */
async function load(page) {
  await Promise.all([page.load?.(), watcher !== page && renewWatch(page)]);
  changed();
  if (page !== state.page || !page.refreshMs || server.status !== "open") return;
  clearTimeout(refresh);
  refresh = setTimeout(() => load(page), page.refreshMs);
}
