// Saving the lab's code to a file, and replacing it with a file's or the sample.
import { codeIn, labCode, MOST_CODE_BYTES, SAMPLE_CODE, setLabCode } from "../app/lab_code.js";
import { saveFile } from "../app/save_file.js";
import { confirmed, notify } from "../app/state.js";
import { div, h } from "./dom.js";
import { button } from "./widgets.js";

/** @param {string} code @param {string} question */
async function replaceCode(code, question) {
  const isSafe = labCode() === SAMPLE_CODE || labCode() === code;
  if (isSafe || (await confirmed(question, "Yes, replace it"))) setLabCode(code);
}

/** @param {HTMLInputElement} field */
async function openFile(field) {
  const [file] = field.files ?? [];
  if (!file) return;
  const code = file.size <= MOST_CODE_BYTES ? await codeIn(file) : undefined;
  field.value = "";
  if (file.size > MOST_CODE_BYTES) notify(`${file.name} is too large: a bot may have ${MOST_CODE_BYTES / 1000} KB.`);
  else if (code === undefined) notify(`${file.name} is not text in UTF-8. Save it as that, and open it again.`);
  else if (!code.trim()) notify(`${file.name} is empty.`);
  else await replaceCode(code, `Replace the code in the editor with ${file.name}?`);
}

export const fileButtons = () =>
  div(
    "row small",
    button("Save to a file", () => saveFile("my-bot.js", new Blob([labCode()]))),
    button("Open a file", () => document.getElementById("code-file")?.click()),
    h("input", { id: "code-file", type: "file", hidden: true, onchange: (_, field) => openFile(field) }),
    button("Restore the sample", () => replaceCode(SAMPLE_CODE, "Replace your code with the sample?")),
  );
