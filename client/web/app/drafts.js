// Which code the lab's editor shows, and whether closing the tab would lose any.
import { browserDraft } from "./lab_code.js";
import { listeners } from "./server.js";
import { ServerDraft, unsavedAssignments } from "./server_draft.js";
import { channelToOtherTabs } from "./site_storage.js";
import { state } from "./state.js";
import { hasUnsavedDraft, nameKey } from "./storage.js";

/** @typedef {ServerDraft | typeof browserDraft} Draft */

const TIME_FOR_OTHER_TABS_MS = 150;

/** A tab asks on it whether any other with the same account has unsaved edits. Only one that has them answers. */
const otherTabs = channelToOtherTabs("unsaved code");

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

/** Signing out ends every tab that shares the account. @returns {Promise<boolean>} */
export async function anyTabHasUnsavedDraft() {
  const { id, code } = state.account ?? {};
  if (hasUnsavedDraft() || !code || !otherTabs) return hasUnsavedDraft();
  otherTabs.postMessage({ asksAbout: id });
  return new Promise((resolve) => {
    otherTabs.onmessage = ({ data }) => data.hasUnsaved === id && resolve(true);
    setTimeout(() => resolve(false), TIME_FOR_OTHER_TABS_MS);
  });
}

otherTabs?.addEventListener("message", ({ data: { asksAbout } }) => {
  if (asksAbout && asksAbout === state.account?.id && hasUnsavedDraft())
    otherTabs.postMessage({ hasUnsaved: asksAbout });
});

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
