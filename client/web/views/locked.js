// The forms that stand in for a page until the admin key, or a class member's code, is given.
/** @import {Child} from "./dom.js" */
import { signIn, watchWithCode } from "../app/account.js";
import { unlock } from "../app/admin_key.js";
import { isOwnDevice } from "../app/remembering.js";
import { state } from "../app/state.js";
import { div, h } from "./dom.js";
import { form, input } from "./forms.js";
import { codeInput } from "./sign_in.js";
import { PRIMARY, soft } from "./widgets.js";

const keyForm = () =>
  form(
    "stack card",
    ({ key }) => unlock(key.trim()),
    input("Admin key", { name: "key", type: "password", required: true, autocomplete: "off" }),
    h("button", PRIMARY, "Unlock"),
  );

/** @param {string} title @param {string} why @param {Child} [otherWayIn] */
const lock = (title, why, otherWayIn) =>
  div({ key: title, class: "stack narrow" }, h("h1", {}, title), soft(why), keyForm(), otherWayIn);

export const teachersLock = () => lock("Teacher", "When the server starts, it prints which file holds the key.");

/** A class may be watching, so a projector hides the code as it is typed, and leaves its owner's seat alone. */
function codeForm() {
  const isProjector = state.page?.look === "projecting" && !state.seat;
  const field = codeInput("Or a class code", isProjector ? { type: "password" } : {});
  const useCode = isProjector ? watchWithCode : (/** @type {string} */ code) => signIn({ code, keep: isOwnDevice() });
  return form("stack card", ({ code }) => useCode(code), field, h("button", {}, "Sign in"));
}

export function classLock() {
  const why = "It belongs to a class or a tournament, and is shown only to those who are in it.";
  return lock("Sign in to see this", why, state.hasClasses && !state.account?.code && codeForm());
}
