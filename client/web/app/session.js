// Tells the server who this tab is, and hands each of the server's messages to the parts that need it.
/** @import {Message, RefusedMessage, WelcomeMessage} from "../protocol.js" */
import { acceptSignIn, endAccount, loadAccount, refuseSignIn, updateAccount } from "./account.js";
import { forgetWrongKey } from "./admin_key.js";
import { errorText } from "./error_text.js";
import { noteHeldSeat } from "./held_seats.js";
import { dropRestoredCode, resumeHeldSeat } from "./reopening.js";
import { isHeldByAnotherTab } from "./seat_lock.js";
import { followSeatElsewhere, loseSeat, takeSeatIfFree } from "./seating.js";
import { listeners, lockPageIfForbidden, server } from "./server.js";
import { tabStorage } from "./site_storage.js";
import { askUser, clearNoticeAbout, notify, state } from "./state.js";
import { credentialsOf, perTab, saveToken } from "./storage.js";

const CODE_ENDED = "Your code no longer works, so you have been signed out. Ask your teacher for your new one.";

export function startSession() {
  dropRestoredCode();
  loadAccount();
  server.owner = { hello, receive, rejected };
  server.open();
  resumeHeldSeat();
  followSeatElsewhere();
  if (perTab.get("seated")) takeSeatIfFree();
}

function hello() {
  // A tab that was asleep when another took the seat never heard "replaced", and must not take it back.
  if (state.seat && state.account && isHeldByAnotherTab(state.account.id)) loseSeat();

  const { transfer, isUnnamed, name, token } = state.attempt ?? {};
  if (transfer) return { transfer };
  if (token) return { name, token };
  if (isUnnamed) return { unnamed: true };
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
    if (!state.account.isUnnamed) state.isNewPlayer = false;
    updateAccount({ name: message.name, isUnnamed: undefined });
    noteHeldSeat();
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
  const typed = state.attempt?.name;
  if (state.attempt) acceptSignIn(state.attempt, welcome);
  if (state.account && (state.seat || state.account.code)) {
    saveToken(typed || state.account.name, welcome.name, welcome.token);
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
async function rejected(error) {
  const [code, message] = [error.code, errorText(error)];
  if (code === "bad_password" && tabStorage.getItem("adminKey")) {
    forgetWrongKey();
  } else if (code === "bad_password") {
    if (state.isRedeeming) return;
    const password = await askUser({ text: message, type: "password" });
    if (password === undefined) return;
    tabStorage.setItem("password", password);
  } else if (state.attempt) {
    refuseSignIn(message);
  } else if (!state.seat && !state.account?.code && perTab.get("projectorCode")) {
    perTab.set("projectorCode", undefined);
    notify(message);
  } else if (code === "replaced") {
    loseSeat();
  } else if (code === "name_taken" && state.seat && !state.account?.code) {
    // A namesake has the name only for as long as they stay, so the account is kept, and looks on meanwhile.
    loseSeat();
    state.seatIsElsewhere = false;
    notify(
      `Someone else is here as ${state.account?.name} just now. Your games are safe. Try again when they have gone.`,
    );
  } else if (state.account && ["bad_code", "signed_out", "name_taken"].includes(code)) {
    return endAccount(state.account.code ? CODE_ENDED : message);
  } else {
    return notify(message);
  }
  server.open();
}
