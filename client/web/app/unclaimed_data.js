// What the first release left in the browser for whoever came next. It is used only once someone says it is theirs.
/** @import {Plan} from "./seat/machine.js" */
import { route } from "./address.js";
import { resumeBot } from "./lab_bot.js";
import { randomId } from "./seat_lock.js";
import { signIn } from "./session.js";
import { browserStorage, keysOf, tabStorage } from "./site_storage.js";
import { state } from "./state.js";
import { nameKey, ofTab, personal, saveToken } from "./storage.js";

/** @param {"plan" | "labPlan"} slot @returns {(Plan & {name: string}) | null} */
const oldPlan = (slot) => JSON.parse(tabStorage.getItem(slot) ?? "null");

/** @param {string} key */
function take(key) {
  const value = browserStorage.getItem(key) ?? undefined;
  browserStorage.removeItem(key);
  return value;
}

/** @param {string} name */
function takeToken(name) {
  const token = take(`token:${nameKey(name)}`);
  take(`tab:${nameKey(name)}`);
  if (token) saveToken(name, name, token);
}

/** @param {string} name */
export const hasOldToken = (name) => browserStorage.getItem(`token:${nameKey(name)}`) !== null;

/** Who last played here, and whether there is lab code. Nothing if there is neither. */
export function leftovers() {
  const name = oldPlan("plan")?.name ?? browserStorage.getItem("name") ?? undefined;
  const botName = browserStorage.getItem("botName") ?? undefined;
  const hasCode = browserStorage.getItem("code") !== null;
  return name || botName || hasCode ? { name, botName, hasCode } : undefined;
}

/** Takes over the lab's code and its bot. */
export function adoptLab() {
  const [code, botName, plan] = [take("code"), take("botName"), oldPlan("labPlan")];
  const newer = personal.get("labCode");
  tabStorage.removeItem("labPlan");
  // Neither may be lost, and of two functions of one name the later counts.
  if (code !== undefined) personal.set("labCode", newer === undefined ? code : `${code}\n${newer}`);
  if (botName) personal.set("botName", botName);
  if (botName) takeToken(botName);
  if (plan?.wish?.type !== "enter" || state.bot || state.account?.code) return;
  takeToken(plan.name);
  ofTab.set("bot", { id: randomId(), name: plan.name });
  ofTab.set("botSeat", { wish: plan.wish });
  resumeBot();
}

/** Signs in with the token that was left for `name`. The lab goes with the name that was used last. @param {string} name */
export function adoptName(name) {
  const plan = oldPlan("plan");
  if (nameKey(name) === nameKey(leftovers()?.name ?? "")) {
    if (plan)
      ofTab.set(
        "seat",
        plan.game && plan.wish?.type === "play" ? { game: plan.game, mark: plan.mark } : { wish: plan.wish },
      );
    tabStorage.removeItem("plan");
    take("name");
    adoptLab();
  }
  takeToken(name);
  return signIn({ name });
}

/** Carries on as whoever was here last, and goes to their game if they have one. */
export async function continueAsBefore() {
  const name = leftovers()?.name;
  if (!name || state.account) return adoptLab();
  if ((await adoptName(name)) && !state.seat?.isIdle && state.page?.plays) location.hash = route("play");
}

/** @param {string} name */
export function discardToken(name) {
  take(`token:${nameKey(name)}`);
  take(`tab:${nameKey(name)}`);
}

export function discardLeftovers() {
  for (const key of keysOf(browserStorage)) if (/^(name$|botName$|code$|token:|tab:)/.test(key)) take(key);
  for (const slot of ["plan", "labPlan"]) tabStorage.removeItem(slot);
}
