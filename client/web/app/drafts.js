// Which code the lab's editor shows, and whether closing the tab would lose any.
import { browserDraft } from "./lab_code.js";
import { listeners } from "./server.js";
import { ServerDraft, unsavedAssignments } from "./server_draft.js";
import { state } from "./state.js";
import { hasUnsavedDraft, nameKey } from "./storage.js";

/** @typedef {ServerDraft | typeof browserDraft} Draft */

/** @type {Map<string, ServerDraft>} The member's, by assignment. They go on saving while other pages are open. */
const drafts = new Map();
/** @type {string | undefined} */
let owner;

function ownDrafts() {
  if (owner !== state.account?.id) drafts.clear();
  owner = state.account?.id;
  return drafts;
}

/** @param {string} assignment Empty for none. @returns {Draft} */
export function draftFor(assignment) {
  if (!state.account?.code) return browserDraft;
  const draft = ownDrafts().get(nameKey(assignment)) ?? new ServerDraft(assignment || undefined);
  drafts.set(nameKey(assignment), draft);
  return draft;
}

function saveAll() {
  for (const draft of ownDrafts().values()) draft.sync();
}

listeners.add((message) => {
  ownDrafts().forEach((draft) => draft.receive(message));
  // After a reload, edits are sent even if their assignment is not opened again.
  if (message.type === "welcome") unsavedAssignments().forEach((assignment) => draftFor(assignment));
});
document.addEventListener("visibilitychange", saveAll);

addEventListener("beforeunload", (event) => {
  if (state.isRestarting || !(hasUnsavedDraft() || browserDraft.isAtRisk)) return;
  saveAll();
  event.preventDefault();
  event.returnValue = true; // For Chrome before 119.
});
