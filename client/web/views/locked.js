// What stands in for a page until the teacher's key is given, or for a class's page a member's code.
import { lookOnWith, signIn, unlock } from "../app/session.js";
import { state } from "../app/state.js";
import { h } from "./dom.js";
import { codeInput } from "./sign_in.js";
import { form, input, PRIMARY, soft } from "./widgets.js";

const keyForm = () =>
  form(
    "stack card",
    ({ key }) => unlock(key.trim()),
    input("Admin key", { name: "key", type: "password", required: true, autocomplete: "off" }),
    h("button", PRIMARY, "Unlock"),
  );

export const teachersLock = () =>
  h(
    "div",
    { key: "key", class: "stack narrow" },
    h("h1", {}, "Teacher"),
    soft("When the server starts, it prints which file holds the key."),
    keyForm(),
  );

/** A class may be watching, so a projector hides the code as it is typed, and leaves its owner's seat alone. */
function codeForm() {
  const isProjector = state.page?.look === "projecting" && !state.seat;
  return form(
    "stack card",
    ({ code }) => (isProjector ? lookOnWith(code) : signIn({ code })),
    codeInput("Or the code on a card", isProjector ? { type: "password" } : {}),
    h("button", {}, "Sign in"),
  );
}

export const classLock = () =>
  h(
    "div",
    { key: "shut out", class: "stack narrow" },
    h("h1", {}, "Sign in to see this"),
    soft("It has pupils' names in it, so it is shown only to them and to their teacher."),
    keyForm(),
    !state.account?.code && codeForm(),
  );
