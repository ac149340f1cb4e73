// #/assignment/CLASS/NAME: the teacher's page for one assignment.
/** @import {AssignmentMessage, AssignmentResultsMessage, Request, ResultEntry, WorkersMessage} from "../protocol.js" */
/** @import {Page} from "../types.js" */
import { loadPublicSite, route } from "../app/address.js";
import { download, goWithNews } from "../app/admin.js";
import { dueText, gameText, STATUS_WORDS } from "../app/assignment_phrases.js";
import { counted, dateText } from "../app/phrases.js";
import { command, query } from "../app/server.js";
import { confirmed, notify } from "../app/state.js";
import { dueField, dueIn, taskTextField } from "../views/assignments.js";
import { h, paragraph, span } from "../views/dom.js";
import { form } from "../views/forms.js";
import { lateBadge } from "../views/marks.js";
import { table, tableRow, wrapping } from "../views/tables.js";
import { csvStyleField } from "../views/teacher_forms.js";
import {
  button,
  buttonLink,
  card,
  details,
  link,
  PRIMARY,
  row,
  soft,
  split,
  stack,
  warning,
} from "../views/widgets.js";
import { workersCard } from "../views/workers.js";

/** Each reason once, with those whom it is about. @param {ResultEntry[]} entries @param {"why_waiting" | "not_seated"} field @param {string} what */
function troublesView(entries, field, what) {
  const namesFor = (/** @type {string} */ why) => entries.filter((each) => each[field] === why).map(({ name }) => name);
  const reasons = [...new Set(entries.flatMap((each) => each[field] ?? []))];
  return reasons.map((why) => warning(h("b", {}, `${what}: ${namesFor(why).join(", ")}. `), why));
}

/** @param {AssignmentResultsMessage} results */
const hasHandIns = ({ entries, former }) => [...entries, ...former].some(({ version }) => version !== null);

/** @param {string} className @param {string} name @returns {Page} */
export function assignmentPage(className, name) {
  const which = { class: className, assignment: name };
  /** @type {AssignmentResultsMessage | undefined} */ let results;
  /** @type {AssignmentMessage | undefined} */ let task;
  /** @type {WorkersMessage | undefined} */ let workers;
  let showsMarks = true;

  async function load() {
    const [latest, itsTask, listed] = await Promise.all([
      query({ type: "assignment_results", ...which }),
      query({ type: "assignment", ...which }),
      query({ type: "workers" }),
      loadPublicSite(),
    ]);
    [results, task, workers] = [latest ?? results, itsTask ?? task, listed ?? workers];
  }

  /** @param {Request} request @param {string} news */
  async function change(request, news) {
    if (!(await command(request))) return;
    await load();
    notify(news);
  }

  async function holdFinals() {
    if (!(await command({ type: "seat_hand_ins", ...which }))) return;
    await load();
    if (results?.finals)
      goWithNews("The pupils' bots are joining. Press Start when they are here.", "teacher", results.finals);
  }

  async function deleteAssignment() {
    const question = `Delete ${name} for good? Every pupil's code, mark and feedback for it is lost.`;
    if ((await confirmed(question, "Yes, delete")) && (await command({ type: "delete_assignment", ...which })))
      goWithNews(`${name} has been deleted.`, "class", className);
  }

  /** @param {"csv" | "zip"} format */
  const save = async (format) =>
    download(`${className} ${name}`, format, await command({ type: "assignment_results", ...which }));

  /** @param {ResultEntry} entry */
  function entryRow({ name: pupil, player, status, mark, overridden, rank, version, at, late, similar_to }) {
    const hidden = !showsMarks && "•";
    return tableRow(
      player,
      link(wrapping(pupil), route("assignment", className, name, player)),
      hidden || [mark !== null && h("b", {}, mark), overridden && span("badge", "set by you")],
      hidden || [STATUS_WORDS[status], late && lateBadge()],
      rank ?? "",
      at !== null && `${dateText(at)}, version ${version}`,
      hidden || wrapping(similar_to.join(", ")),
    );
  }

  /** @param {AssignmentResultsMessage} shown */
  function marksCard({ entries, former, waiting }) {
    const headings = ["Name", "Mark", "State", "League", "Handed in", "Nearly the same as"];
    const count = entries.filter(({ version }) => version !== null).length;
    return card(
      `${count} of ${entries.length} have handed in`,
      waiting > 0 && soft(`${counted(waiting, "version")} still to be marked.`),
      troublesView(entries, "why_waiting", "Waiting"),
      troublesView(entries, "not_seated", "Not in the finals"),
      table("Marks", headings, entries.map(entryRow), "The class has no members yet."),
      former.length > 0 && [
        h("h3", {}, "No longer in the class"),
        table("Former members' marks", headings, former.map(entryRow)),
      ],
      entries.length + former.length > 0 &&
        h(
          "div",
          { class: "row small apart" },
          soft("Press a name for the code and the feedback, or to set a mark. Nearly the same code changes no mark."),
          button(showsMarks ? "Hide the marks" : "Show the marks", () => (showsMarks = !showsMarks)),
        ),
    );
  }

  /** @param {AssignmentMessage} shown */
  const taskCard = ({ text, due }) =>
    form(
      { class: "card", key: `${text} ${due}` },
      (values) =>
        change(
          { type: "change_assignment", ...which, text: values.text, due: dueIn(values.due) },
          "The task's text and its due date are saved.",
        ),
      details(
        "The task's text, and when it is due",
        {},
        taskTextField({}, text),
        dueField(due),
        h("button", PRIMARY, "Save"),
      ),
    );

  /** @param {AssignmentResultsMessage} shown */
  function actions(shown) {
    const { closed, finals, entries } = shown;
    const news = closed ? "The assignment takes work again." : "The assignment is closed, and takes no more work.";
    const hasLeague = shown.task === "bot";
    return row(
      hasLeague && buttonLink("League", route("league", className, name)),
      finals && buttonLink("Go to the finals", route("teacher", finals)),
      !finals && entries.some(({ rank }) => rank !== null) && button("Hold the finals", holdFinals),
      button(closed ? "Open it again" : "Close it", () =>
        change({ type: "change_assignment", ...which, closed: !closed }, news),
      ),
      hasHandIns(shown) &&
        button("Mark everything again", () =>
          change({ type: "mark_again", ...which }, "Every version will be marked again."),
        ),
    );
  }

  const view = () =>
    stack(
      h("h1", {}, results?.assignment ?? name),
      paragraph(
        link(`Class ${className}`, route("class", className)),
        results && ` · ${gameText(results)} · ${dueText(results)}`,
      ),
      results && [
        actions(results),
        marksCard(results),
        split(
          stack(task && taskCard(task), workers && workersCard(workers)),
          stack(
            card(
              "Download",
              csvStyleField(),
              row(
                button("The marks, as CSV", () => save("csv")),
                hasHandIns(results) && button("Everything, as a zip", () => save("zip")),
              ),
            ),
            row(button("Delete the assignment", deleteAssignment)),
          ),
        ),
      ],
    );

  return { section: "teacher", forTeacher: true, load, refreshMs: 2000, view };
}
