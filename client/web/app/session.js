// Tells the server who this tab is, and hands each of the server's messages to the parts that need it.
/** @import {Message, RefusedMessage, WelcomeMessage} from "../protocol.js" */
import { acceptSignIn, endAccount, loadAccount, refuseSignIn, updateAccount } from "./account.js";
import { forgetWrongKey } from "./admin_key.js";
import { isHeldByAnotherTab } from "./seat_lock.js";
import { loseSeat, takeSeatIfFree } from "./seating.js";
import { listeners, lockPageIfForbidden, server } from "./server.js";
import { tabStorage } from "./site_storage.js";
import { askUser, clearNoticeAbout, notify, state } from "./state.js";
import { credentialsOf, perTab, saveToken } from "./storage.js";

const NAME_TAKEN =
  "Someone else has that name. Choose another. If it is yours, sign in with your code, or ask your teacher to reseat you.";
const CODE_ENDED = "Your code no longer works, so you have been signed out. Ask your teacher for your new one.";

export function startSession() {
  loadAccount();
  server.owner = { hello, receive, rejected };
  server.open();
  if (perTab.get("seated")) takeSeatIfFree();
}

function hello() {
  // A tab that was asleep when another took the seat never heard "replaced", and must not take it back.
  if (state.seat && state.account && isHeldByAnotherTab(state.account.id)) loseSeat();

  const player = state.attempt ?? (state.seat && state.account);
  if (player) return credentialsOf(player);
  const code = state.account?.code ?? perTab.get("projectorCode");
  return { guest: true, ...(code ? { code } : credentialsOf(state.account ?? { name: "guest" })) };
}

/** @param {Message} message */
function receive(message) {
  if (message.type === "welcome") return welcomed(message);
  if (message.type === "error" && lockPageIfForbidden(message)) return;
  if (message.type === "renamed" && state.account) {
    saveToken(state.account.name, message.name);
    updateAccount({ name: message.name });
    state.isNewPlayer = false;
  }
  if (message.type === "class_tournaments") {
    state.classTournaments = message.tournaments;
    updateAccount({ class: message.class });
  }
  state.seat?.receive(message);
  for (const listener of listeners) listener(message);
}

/** @param {WelcomeMessage} welcome */
async function welcomed(welcome) {
  if (state.attempt) acceptSignIn(state.attempt);
  if (state.account && (state.seat || state.account.code)) {
    saveToken(state.account.name, welcome.name, welcome.token);
    updateAccount({ name: welcome.name, class: welcome.class });
  }
  clearNoticeAbout("hello");
  state.isForbidden = false;
  if (welcome.new_player) state.isNewPlayer = true;
  state.classTournaments = state.seat && welcome.class_tournaments;
  state.seat?.receive(welcome);

  if (tabStorage.getItem("adminKey")) {
    const answer = await server.ask({ type: "who" });
    if (server.status !== "open") return;
    state.isTeacher = answer.type === "people";
    if (!state.isTeacher) forgetWrongKey();
  }
  for (const listener of listeners) listener(welcome);
}

/** Puts right what the server objects to, if it can, and connects again. @param {RefusedMessage} error */
async function rejected({ code, message }) {
  if (code === "bad_password" && tabStorage.getItem("adminKey")) {
    forgetWrongKey();
  } else if (code === "bad_password") {
    if (state.isRedeeming) return;
    const password = await askUser({ text: message, type: "password" });
    if (password === undefined) return;
    tabStorage.setItem("password", password);
  } else if (state.attempt) {
    refuseSignIn(code === "name_taken" ? NAME_TAKEN : message);
  } else if (!state.seat && !state.account?.code && perTab.get("projectorCode")) {
    perTab.set("projectorCode", undefined);
    notify(message);
  } else if (code === "replaced") {
    loseSeat();
  } else if (state.account && ["bad_code", "signed_out", "name_taken"].includes(code)) {
    return endAccount(state.account.code ? CODE_ENDED : NAME_TAKEN);
  } else {
    return notify(message);
  }
  server.open();
}
