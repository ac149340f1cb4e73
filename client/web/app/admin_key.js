// The teacher's admin key, which is typed or is got in exchange for the ticket in a sign-in link.
import { postWithSecret } from "./admin.js";
import { server } from "./server.js";
import { tabStorage } from "./site_storage.js";
import { changed, notify, state } from "./state.js";

const NO_ANSWER = "The sign-in link could not be checked. Open it again, or type the admin key.";

/** The server checks the key on the next connection. @param {string} key */
export function unlock(key) {
  notify("");
  tabStorage.setItem("adminKey", key);
  server.open();
}

export function forgetWrongKey() {
  tabStorage.removeItem("adminKey");
  state.isTeacher = false;
  notify("That is not this server's admin key.");
}

/** @param {string} ticket */
export async function redeemTicket(ticket) {
  state.isRedeeming = true;
  // Under the page's own policy, some browsers would give the origin as "null".
  const response = await postWithSecret("sign-in", "Ticket", ticket, { referrerPolicy: "same-origin" });
  const text = await response.text().catch(() => "");
  state.isRedeeming = false;
  changed();
  if (response.ok && text) {
    state.question?.answer(undefined); // The key stands in for the server's password.
    return unlock(text);
  }
  if (!tabStorage.getItem("adminKey")) notify(response.status === 403 && text ? text : NO_ANSWER);
  if (server.status === "closed") server.open();
}
