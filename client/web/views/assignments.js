// Lists of assignments, and the teacher's form for a new one.
/** @import {AssignmentLine, CreateAssignmentRequest, ReadyTask} from "../protocol.js" */
import { route } from "../app/address.js";
import { goWithNews } from "../app/admin.js";
import { dueText, gameText, STATUS_WORDS } from "../app/assignment_phrases.js";
import { PRESETS, termsOf } from "../app/presets.js";
import { command, query } from "../app/server.js";
import { h, listItem, span } from "./dom.js";
import { bound, form, input, nameInput, select } from "./forms.js";
import { details, link, PRIMARY, row, soft } from "./widgets.js";

/** @typedef {Omit<CreateAssignmentRequest, "type" | "assignment" | "class">} Scheme */

const GAMES = PRESETS.filter(({ values }) => !values.clock);

/** @type {Record<string, Scheme>} */
const WAYS_TO_MARK = {
  "Puzzles and games, and on 3×3 every position": {},
  "Only winning and blocking": { weights: "puzzles=1", puzzles: ["win", "block"] },
  "Only puzzles": { weights: "puzzles=1" },
  "Only games against the computer": { weights: "games=1" },
  "No bot: a console game for two people, on 3×3": { task: "game" },
};

/** @param {AssignmentLine} line */
function ownNews({ status = "missing", mark }) {
  return mark === undefined ? STATUS_WORDS[status] : `Mark: ${mark}`;
}

/** @param {AssignmentLine[]} lines @param {"teacher" | "pupil"} reader */
export function assignmentsList(lines, reader) {
  const item = (/** @type {AssignmentLine} */ line) =>
    listItem(
      line.assignment,
      link(
        line.assignment,
        reader === "teacher" ? route("assignment", line.class, line.assignment) : route("lab", line.assignment),
      ),
      span("when", reader === "teacher" ? `${line.handed_in} of ${line.members} handed in` : ownNews(line)),
      span("soft facts", `${gameText(line)} · ${dueText(line)}`),
    );
  return lines.length > 0 && h("ul", { class: "games", "aria-label": "Assignments" }, lines.map(item));
}

/** @param {string} text As a datetime-local field has it. */
export const dueIn = (text) => (text ? new Date(text).getTime() : 0);

/** @param {number | null} due */
export const dueField = (due) =>
  input("Due, if it is to be", {
    name: "due",
    type: "datetime-local",
    max: "2999-12-31T23:59",
    value: due && new Date(due - 60_000 * new Date(due).getTimezoneOffset()).toISOString().slice(0, 16),
  });

/** @param {import("./dom.js").Attributes} attributes */
export const taskTextField = (attributes, start = "") =>
  h(
    "label",
    {},
    "What the pupils are to do",
    h("textarea", { name: "text", rows: 8, class: "prose", maxlength: 16_000, ...attributes }, start),
  );

export class NewAssignment {
  /** @type {ReadyTask[]} */ #ready = [];
  /** @type {string | undefined} A ready task's name, or empty for the teacher's own. */ #chosen;
  /** @type {{assignment?: string, text?: string}} What has been typed over the task's own. */ #typed = {};
  #marking = Object.keys(WAYS_TO_MARK)[0];

  /** @param {string} className */
  constructor(className) {
    this.className = className;
  }

  async load() {
    if (this.#ready.length === 0) this.#ready = (await query({ type: "ready_tasks" }))?.tasks ?? [];
  }

  /** @param {Record<string, string>} values @param {ReadyTask | undefined} task */
  async #create({ assignment, text, due, game, clock }, task) {
    const way = WAYS_TO_MARK[this.#marking];
    const board = termsOf({ ...GAMES.find(({ name }) => name === game)?.values, clock });
    /** @type {Scheme} */
    const scheme = task ?? { ...way, ...(way.task === "game" ? {} : board) };
    const made = await command({
      ...scheme,
      type: "create_assignment",
      class: this.className,
      assignment,
      text,
      due: dueIn(due),
    });
    if (made)
      goWithNews(
        `${made.assignment} is set. The class finds it in the bot lab.`,
        "assignment",
        made.class,
        made.assignment,
      );
  }

  /** @param {AssignmentLine[]} existing */
  view(existing) {
    const isSet = (/** @type {ReadyTask} */ { title }) => existing.some(({ assignment }) => assignment === title);
    const chosen = this.#chosen ?? this.#ready.find((each) => !isSet(each))?.name ?? "";
    const task = this.#ready.find(({ name }) => name === chosen);
    const choices = [
      ...this.#ready.map(({ name, title }, week) => [name, `Week ${week + 1}: ${title}`]),
      ["", "My own"],
    ];
    const choose = (/** @type {string} */ name) => ([this.#chosen, this.#typed] = [name, {}]);
    const field = (/** @type {"assignment" | "text"} */ name, own = "") =>
      bound(this.#typed[name] ?? own, (value) => (this.#typed[name] = value));
    const clocks = [
      ["", "Slowness costs nothing"],
      ...[1, 5].map((seconds) => [`${seconds}000`, `${seconds} s a move`]),
    ];
    return form(
      "stack",
      (values) => this.#create(values, task),
      details(
        "Set an assignment",
        {},
        select("Task", bound(chosen, choose), choices),
        nameInput("Its name", "assignment", field("assignment", task?.title)),
        taskTextField(field("text", task?.text)),
        task
          ? soft(`It is played on: ${gameText({ task: "bot", terms: task, due: null, closed: false })}.`)
          : [
              select(
                "The mark is for",
                bound(this.#marking, (way) => (this.#marking = way)),
                Object.keys(WAYS_TO_MARK),
              ),
              WAYS_TO_MARK[this.#marking].task !== "game" &&
                row(
                  select(
                    "Game",
                    { name: "game" },
                    GAMES.map(({ name, about }) => [name, `${name}: ${about}`]),
                  ),
                  select("Time", { name: "clock" }, clocks),
                ),
            ],
        dueField(null),
        h("button", PRIMARY, "Set it"),
      ),
    );
  }
}
