// Which tabs have a member's edits that the server lacks. Signing out ends every tab that shares the account, so it must
// know. A tab says so as soon as it has any, since one in the background may be too slow to answer a question.
import { randomName } from "./random_name.js";
import { channelToOtherTabs } from "./site_storage.js";
import { state } from "./state.js";
import { hasUnsavedDraft } from "./storage.js";

const THIS_TAB = randomName();
const otherTabs = channelToOtherTabs("unsaved code");

/** @type {Map<string, string | null>} For each other tab, the id of the account whose unsaved edits it has. */
const unsavedElsewhere = new Map();

export function tellOtherTabs(hasUnsaved = hasUnsavedDraft()) {
  otherTabs?.postMessage({ tab: THIS_TAB, account: (hasUnsaved && state.account?.id) || null });
}

export const anyTabHasUnsavedDraft = () =>
  hasUnsavedDraft() || [...unsavedElsewhere.values()].some((account) => account === state.account?.id);

otherTabs?.addEventListener("message", ({ data }) => {
  if (data.isNewTab) tellOtherTabs();
  else unsavedElsewhere.set(data.tab, data.account);
});
otherTabs?.postMessage({ isNewTab: true });
addEventListener("pagehide", () => tellOtherTabs(false));
