// #/lab[/ASSIGNMENT]: write a move function, try it, and hand it in or enter it in a tournament.
/** @import {AssignmentLine, TermsFields} from "../protocol.js" */
/** @import {Question, Trial} from "../app/lab_trials.js" */
/** @import {Page} from "../types.js" */
import { goTo, loadPublicSite } from "../app/address.js";
import { draftFor } from "../app/drafts.js";
import { isSameCode, LANGUAGES } from "../app/lab_languages.js";
import { Practice } from "../app/lab_practice.js";
import { CodeRunner, NO_PYTHON } from "../app/lab_runner.js";
import { PositionTrial, PuzzleTrial } from "../app/lab_trials.js";
import { LEVEL_CHOICES, levelOf } from "../app/levels.js";
import { LOBBY_REFRESH_MS } from "../app/lobby.js";
import { PRESETS, termsOf } from "../app/presets.js";
import { NoPython, preparePython } from "../app/sandboxed_code.js";
import { query } from "../app/server.js";
import { changed, state } from "../app/state.js";
import { nameKey } from "../app/storage.js";
import { keepBox, unclaimedDataView } from "../views/account.js";
import { div, h, paragraph, span } from "../views/dom.js";
import { editorView } from "../views/editor.js";
import { bound, form, select } from "../views/forms.js";
import { LabAssignment } from "../views/lab_assignment.js";
import { LabEntry } from "../views/lab_entry.js";
import { codeFromBeforeView, fileButtons, languageField, savedText, savingTroubleView } from "../views/lab_files.js";
import { faultView, pythonProgress, trialView } from "../views/lab_results.js";
import { button, card, PRIMARY, soft, warning } from "../views/widgets.js";

/** @type {Record<string, {label: string, terms: TermsFields}>} */
const BOARDS = {
  3: { label: "3×3", terms: {} },
  6: { label: "6×6, four in a row", terms: termsOf(PRESETS[1].values) },
  7: { label: "7×7", terms: { rows: 7, cols: 7 } },
  15: { label: "15×15", terms: { rows: 15, cols: 15 } },
  gravity: { label: "Connect Four", terms: { variant: "gravity" } },
  ultimate: { label: "Ultimate", terms: { variant: "ultimate" } },
};

/** These are kept while the pupil is on another page. @type {Record<string, string>} */
const settings = { bot: "random", board: "3", games: "1" };
/** The assignment that `state.trial` was for. */
let trialIsFor = "";
/** @type {"unwanted" | "loading" | "ready" | "missing"} */
let python = "unwanted";

/** The attributes of the field for a setting. @param {string} name */
const setting = (name) => bound(settings[name], (value) => (settings[name] = value));

/** Python is fetched once it is chosen, so that it is there by the first run. A run reports any other failure. */
async function wantPython() {
  if (python !== "unwanted") return;
  python = "loading";
  python = await preparePython().then(
    () => /** @type {const} */ ("ready"),
    (error) => (error instanceof NoPython ? "missing" : "ready"),
  );
  changed();
}

/** @param {keyof typeof LANGUAGES} language */
function helpCard(language) {
  const { function: name, copy, print } = LANGUAGES[language].words;
  const code = (/** @type {string} */ text) => h("code", {}, text);
  return card(
    "How it works",
    paragraph(code(name), " is given the board, and returns a move. Rows and columns count from 0."),
    paragraph("A string cannot be changed. To try a move, first copy the board with ", code(copy), "."),
    paragraph("What you show with ", code(print), " appears under that move."),
    soft("Tab indents, and Esc leaves the editor."),
  );
}

/** @param {string} name Empty for no assignment. @returns {Page} */
export function labPage(name) {
  /** @type {AssignmentLine[]} */ let assignments = [];
  /** @type {LabAssignment | undefined} */
  const assignment = name ? new LabAssignment(name, { tryOn, show }) : undefined;
  const entry = new LabEntry(program, tryOn);
  if (nameKey(trialIsFor) !== nameKey(name)) show(undefined);

  /** @returns {TermsFields} */
  const terms = () => assignment?.facts?.terms ?? BOARDS[settings.board].terms;

  function program() {
    const { code } = draftFor(name);
    const { adapter, adapter_name } = assignment?.facts ?? {};
    return code && { code, adapter: { adapter, adapter_name } };
  }

  /** @param {Trial | undefined} trial */
  function show(trial) {
    state.trial?.stop();
    state.trial = trial;
    trialIsFor = name;
    if (trial) requestAnimationFrame(() => document.querySelector(".result")?.scrollIntoView({ block: "nearest" }));
  }

  /** @template {Trial} Kind @param {(runner: CodeRunner) => Kind} make */
  function start(make) {
    const own = program();
    const trial = own && make(new CodeRunner(own.code, own.adapter));
    if (trial) show(trial);
    return trial;
  }

  /** Returns whether it made a legal move. @param {Question} question @param {TermsFields} [itsTerms] @returns {Promise<boolean>} */
  async function tryOn(question, itsTerms = terms()) {
    const clockMs = itsTerms.clock?.move_ms ?? itsTerms.clock?.initial_ms;
    const trial = start((runner) => new PositionTrial(runner, question, clockMs));
    await trial?.ended;
    return Boolean(trial?.steps.length && !trial.fault);
  }

  const wanted = () => ({ bot: levelOf(settings.bot) ?? "random", terms: terms(), games: Number(settings.games) });
  const practise = () => start((runner) => new Practice(runner, wanted()));
  const setPuzzles = () => start((runner) => new PuzzleTrial(runner, terms(), assignment?.facts?.puzzles));

  function handIn() {
    const { code } = draftFor(name);
    return code && assignment?.handInCode(code);
  }

  const runForm = () =>
    form(
      "row running",
      practise,
      select("Against", setting("bot"), LEVEL_CHOICES),
      !assignment &&
        select(
          "Board",
          setting("board"),
          Object.entries(BOARDS).map(([key, { label }]) => [key, label]),
        ),
      select("Games", setting("games"), ["1", "20"]),
      h("button", { ...PRIMARY, id: "after-editor" }, "Try it"),
      button("Puzzles", setPuzzles),
      assignment?.takesWork && button("Hand in", handIn),
    );

  function taskField() {
    const choices = [["", "Free practice"], ...assignments.map((each) => [each.assignment, each.assignment])];
    const own = assignments.find((each) => nameKey(each.assignment) === nameKey(name))?.assignment ?? "";
    return (
      assignments.length > 0 &&
      select(
        span("unseen", "Assignment"),
        bound(own, (chosen) => goTo("lab", chosen)),
        choices,
      )
    );
  }

  function view() {
    const heading = h("h1", {}, assignment?.facts?.assignment ?? "Bot lab");
    if (assignment && assignment.facts?.task !== "bot")
      return div("lab only-task", div("row bar", heading, taskField()), div("stack", assignment.view(undefined)));

    const draft = draftFor(name);
    const { code } = draft;
    if (code?.language === "python") wantPython();
    const { trial } = state;
    const fault = trial?.runner?.code.language === code?.language ? trial?.fault : undefined;
    const isEarlier = fault && !isSameCode(trial?.runner?.code, code);
    const unclaimed = unclaimedDataView();
    const help = [code && helpCard(code.language), entry.view(), !unclaimed && !state.account?.code && keepBox()];
    const idle = {
      loading: pythonProgress,
      missing: () => warning(NO_PYTHON),
    }[code?.language === "python" ? String(python) : ""];
    return div(
      "lab",
      div(
        "row bar",
        heading,
        taskField(),
        languageField(draft),
        span("soft saved", savedText(draft)),
        fileButtons(draft),
      ),
      h(
        "section",
        { class: "stack about-task", "aria-label": "Task", tabindex: 0 },
        unclaimed,
        assignment?.view(help) ?? help,
      ),
      div(
        "writing",
        savingTroubleView(draft) || codeFromBeforeView(draft),
        editorView(`${state.account?.id} ${draft.key}`, code, (edited) => draft.edit(edited), fault),
        h(
          "p",
          { role: "alert", class: fault ? "warning" : "unseen" },
          isEarlier && "In the last run: ",
          fault && faultView(fault),
        ),
        runForm(),
      ),
      h(
        "section",
        { class: "card result", "aria-label": "Result", tabindex: 0 },
        trial
          ? trialView(trial, tryOn)
          : (idle?.() ?? soft('Press "Try it" to play, or "Puzzles" to see what it finds.')),
      ),
    );
  }

  async function load() {
    const [listed] = await Promise.all([
      state.account?.code ? query({ type: "assignments", class: state.account.class }) : undefined,
      assignment?.load(),
      entry.load(),
      loadPublicSite(),
    ]);
    assignments = listed?.assignments ?? assignments;
  }

  return { section: "lab", look: "working", asksToSignIn: Boolean(name), load, refreshMs: LOBBY_REFRESH_MS, view };
}
