// #/assignment/CLASS/NAME/PUPIL: one pupil's versions, each with its code and its feedback, for the teacher.
/** @import {CodeMessage, SourceFile} from "../protocol.js" */
/** @import {Page} from "../types.js" */
import { route } from "../app/address.js";
import { dateText } from "../app/phrases.js";
import { PupilsWork } from "../app/pupils_work.js";
import { saveFile } from "../app/save_file.js";
import { command, query, server } from "../app/server.js";
import { notify } from "../app/state.js";
import { div, h, paragraph } from "../views/dom.js";
import { feedbackView } from "../views/feedback.js";
import { form, input } from "../views/forms.js";
import { markView } from "../views/marks.js";
import { button, card, link, soft, stack } from "../views/widgets.js";

/** @param {SourceFile} file */
const sourceView = ({ path, text }) => [
  h("h3", {}, path),
  text === undefined
    ? soft("It is not text, or is too long to show. Download the hand-in to read it.")
    : h("pre", { class: "source", tabindex: 0, role: "region", "aria-label": path }, text),
];

/** @param {string} className @param {string} name @param {string} player @returns {Page} */
export function handInPage(className, name, player) {
  const whose = { class: className, assignment: name, player };
  const work = new PupilsWork(whose);
  /** @type {{version: number, files: SourceFile[]} | undefined} */ let sources;
  /** @type {CodeMessage | undefined} What they have in the lab, if they have handed in nothing. */ let draft;

  async function loadSources() {
    const version = work.version?.version;
    if (version === undefined || version === sources?.version) return;
    const answer = await query({ type: "load_hand_in", ...whose, version, as_text: true });
    if (answer) sources = { version, files: answer.sources ?? [] };
  }

  async function load() {
    await work.load();
    await loadSources();
    const saved =
      work.assignment?.versions.length === 0 && (await server.ask({ type: "load_code", assignment: name, player }));
    draft = saved && saved.type === "code" ? saved : undefined;
  }

  /** @param {number | undefined} mark */
  async function setMark(mark) {
    if (!(await command({ type: "set_mark", ...whose, mark }))) return;
    await work.load();
    notify(
      mark === undefined
        ? "The automatic mark counts again."
        : `The mark is ${mark}, whatever they hand in from now on.`,
    );
  }

  async function downloadVersion() {
    const answer = await command({ type: "load_hand_in", ...whose, version: work.version?.version });
    if (answer)
      saveFile(answer.file, new Blob([Uint8Array.from(atob(answer.data ?? ""), (letter) => letter.charCodeAt(0))]));
  }

  const markForm = () =>
    form(
      "row",
      ({ mark }) => setMark(Number(mark)),
      input("Your own mark", { name: "mark", type: "number", min: 0, max: 100, required: true }),
      h("button", {}, "Set the mark"),
      work.assignment?.set_mark !== undefined && button("Use the automatic mark", () => setMark(undefined)),
    );

  function codeCard() {
    if (draft)
      return card(
        "In the lab, and not handed in",
        sourceView({ path: `Saved: ${dateText(draft.at)}`, text: draft.text }),
      );
    if (!work.version) return undefined;
    const files = sources?.version === work.version.version ? sources.files.map(sourceView) : soft("Loading…");
    return card("Code", files, div("row small", button("Download this version", downloadVersion)));
  }

  const view = () =>
    stack(
      h("h1", {}, work.assignment?.player ?? player),
      paragraph(link(name, route("assignment", className, name)), ` · Class ${className}`),
      work.assignment &&
        div(
          "halves wide",
          stack(
            card(
              "Mark",
              !work.version && soft("Nothing has been handed in."),
              markView(work, (version) => work.pick(version).then(loadSources), "you"),
              markForm(),
            ),
            work.feedback && card("Feedback, as the pupil sees it", feedbackView(work.feedback)),
          ),
          codeCard(),
        ),
    );

  return { section: "teacher", forTeacher: true, load, refreshMs: 2000, view };
}
