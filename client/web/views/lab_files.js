// The lab's code as a whole: its language, where it is saved, its earlier versions, and files.
/** @import {LabLanguage} from "../protocol.js" */
/** @import {Draft} from "../app/drafts.js" */
/** @import {Code} from "../app/lab_languages.js" */
import { browserDraft, codeIn, MOST_FILE_BYTES } from "../app/lab_code.js";
import { isSameCode, languageOfFile, LANGUAGES, sampleIn } from "../app/lab_languages.js";
import { dateText, sizeText } from "../app/phrases.js";
import { saveFile } from "../app/save_file.js";
import { server } from "../app/server.js";
import { MOST_SAVED_BYTES, ServerDraft } from "../app/server_draft.js";
import { askUser, confirmed, notify } from "../app/state.js";
import { isKept } from "../app/storage.js";
import { div, h, paragraph, span } from "./dom.js";
import { bound, select } from "./forms.js";
import { button, row } from "./widgets.js";

const NOT_REACHED = "That needs the server, and your code to be saved there. Try again in a moment.";

/** A member's code stays among the versions, so they are not asked. @param {Draft} draft @param {Code} code @param {string} question */
async function replaceCode(draft, code, question) {
  if (draft instanceof ServerDraft) await draft.sync();
  else draft.switchTo(code.language);
  const present = draft.code;
  const isKeptAnyway = draft instanceof ServerDraft && !draft.isAtRisk;
  const isSafe = isKeptAnyway || [code, sampleIn(code.language)].some((each) => isSameCode(each, present));
  if (!isSafe && !(await confirmed(question, "Yes, replace it"))) return;
  draft.edit(code);
  if (isKeptAnyway) notify('What was there before is under "Earlier versions".');
}

/** @param {Draft} draft @param {HTMLInputElement} field */
async function openFile(draft, field) {
  const [file] = field.files ?? [];
  if (!file || !draft.code) return;
  const most = draft instanceof ServerDraft ? MOST_SAVED_BYTES : MOST_FILE_BYTES;
  const text = file.size <= 2 * most ? await codeIn(file) : undefined;
  field.value = "";
  const language = languageOfFile(file.name) ?? draft.code.language;
  if (file.size > 2 * most || new Blob([text ?? ""]).size > most)
    notify(`${file.name} is too large: the editor takes ${most / 1000} KB.`);
  else if (text === undefined) notify(`${file.name} is not text in UTF-8. Save it as that, and open it again.`);
  else if (!text.trim()) notify(`${file.name} is empty.`);
  else await replaceCode(draft, { language, text }, `Replace the code in the editor with ${file.name}?`);
}

/** @param {Draft} draft @param {Code} code */
function exportCode(draft, { language, text }) {
  saveFile(LANGUAGES[language].file, new Blob([text]));
  if (!(draft instanceof ServerDraft)) draft.noteExported();
}

/** @param {ServerDraft} draft */
async function goBack(draft) {
  await draft.sync();
  const earlier = (await draft.versions())?.slice(1);
  if (!earlier || draft.isAtRisk) return notify(NOT_REACHED);
  if (earlier.length === 0) return notify("There is no earlier version yet.");
  const choices = earlier.map(
    ({ version, at, language, bytes }) =>
      `${version}: ${dateText(at)}, ${LANGUAGES[language].label}, ${sizeText(bytes)}`,
  );
  const chosen = await askUser({ text: "Go back to a version. Your present code is kept as one too.", choices });
  if (!chosen) return;
  const { version } = earlier[choices.indexOf(chosen)];
  const code = await draft.version(version);
  if (!code) return notify(NOT_REACHED);
  await draft.replace({ language: code.language, text: code.text });
  notify(`The editor has the code of version ${version} again.`);
}

/** @param {Draft} draft */
export function languageField(draft) {
  /** @param {string} language */
  async function choose(language) {
    if ((await draft.switchTo(/** @type {LabLanguage} */ (language))) === false) notify(NOT_REACHED);
  }
  const choices = Object.entries(LANGUAGES).map(([name, { label }]) => [name, label]);
  return draft.code && select(span("unseen", "Language"), bound(draft.code.language, choose), choices);
}

/** @param {Draft} draft */
export function savedText(draft) {
  if (!(draft instanceof ServerDraft)) return isKept() ? "Kept on this computer" : "Kept until you close this tab";
  if (!draft.code) return "";
  if (!draft.isAtRisk) return "Saved on the server";
  return draft.conflict || draft.refusal || server.status !== "open" ? "Not saved yet" : "Saving…";
}

/** @param {Draft} draft */
export function savingTroubleView(draft) {
  if (!(draft instanceof ServerDraft) || !draft.isAtRisk) return undefined;
  const problem = (/** @type {import("./dom.js").Child[]} */ ...parts) =>
    div({ class: "asking small", role: "alert" }, parts);
  if (!draft.conflict) return draft.refusal && problem(paragraph(draft.refusal, " Save your code to a file."));
  const settle = async (/** @type {boolean} */ keepsOwn) => (await draft.resolve(keepsOwn)) || notify(NOT_REACHED);
  return problem(
    paragraph("Other code was saved in another tab, or on another computer. Whichever you choose, both are kept."),
    row(
      button("Keep this code", () => settle(true)),
      button("Use the other", () => settle(false)),
    ),
  );
}

/** It leaves the browser only once the server has it. @param {ServerDraft} draft */
async function takeCodeFromBrowser(draft) {
  for (const code of browserDraft.written) {
    await draft.sync();
    if (!draft.isAtRisk) await draft.replace(code);
    if (draft.isAtRisk) return notify(NOT_REACHED);
    browserDraft.remove(code.language);
  }
}

/** Someone else may have written it, on a shared computer. @param {Draft} draft */
export function codeFromBeforeView(draft) {
  const { written } = browserDraft;
  if (!(draft instanceof ServerDraft) || !draft.code || written.length === 0) return undefined;
  return div(
    { class: "asking small", role: "status" },
    paragraph("This browser has code that was written before you signed in. Is it yours?"),
    row(
      button("Yes, use it here", () => takeCodeFromBrowser(draft)),
      button("No, remove it", () => written.forEach(({ language }) => browserDraft.remove(language))),
    ),
  );
}

/** @param {Draft} draft */
export function fileButtons(draft) {
  const { code } = draft;
  if (!code) return undefined;
  return div(
    "row small",
    draft instanceof ServerDraft && button("Earlier versions", () => goBack(draft)),
    button("Save to a file", () => exportCode(draft, draft.code ?? code)),
    button("Open a file", () => document.getElementById("code-file")?.click()),
    h("input", { id: "code-file", type: "file", hidden: true, onchange: (_, field) => openFile(draft, field) }),
    button("Restore the sample", () =>
      replaceCode(draft, sampleIn(code.language), "Replace your code with the sample?"),
    ),
  );
}
