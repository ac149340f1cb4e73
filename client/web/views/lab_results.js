// What the lab's code has done: its errors, and a replay in which each move has what was printed for it.
/** @import {Fault} from "../app/lab_runner.js" */
/** @import {Question, Trial} from "../app/lab_trials.js" */
import { route } from "../app/address.js";
import { Practice } from "../app/lab_practice.js";
import { pythonDownload } from "../app/sandboxed_code.js";
import { elapsedSince } from "../app/server.js";
import { boardPicture } from "./board.js";
import { bold, div, h } from "./dom.js";
import { bound, select } from "./forms.js";
import { button, link, soft } from "./widgets.js";

const SLOW_MOVE_MS = 3000;

/** @param {Fault} fault */
export const faultView = ({ problem, line }) => [line && bold(`Line ${line}: `), problem];

/** @param {string | undefined} printed @param {string} label */
export const printedView = (printed, label) =>
  printed && h("pre", { class: "output", tabindex: 0, role: "log", "aria-live": "off", "aria-label": label }, printed);

export function pythonProgress() {
  const { share } = pythonDownload;
  const text = share < 1 ? `Loading Python: ${Math.floor(100 * share)}%` : "Starting Python…";
  return h("label", { class: "soft" }, text, h("progress", { value: share < 1 ? share : undefined }));
}

/** @param {Trial} trial */
function busyView({ runner, isOver }) {
  if (!runner || isOver) return undefined;
  if (!runner.isLoaded) return runner.code.language === "python" ? pythonProgress() : soft("Starting…");
  const thought = runner.thinkingSince === undefined ? 0 : elapsedSince(runner.thinkingSince);
  return thought > SLOW_MOVE_MS && soft(`It has thought for ${Math.floor(thought / 1000)} s. Does it loop for ever?`);
}

/** @param {Practice} practice */
function gameChooser(practice) {
  const { results, game, room } = practice;
  const outcome = results.find((each) => each.game === game)?.outcome;
  const choices = results.map((each, index) => [String(each.game), `Game ${index + 1}: ${each.outcome}`]);
  if (!outcome) choices.push([String(game), "The last game"]);
  const field = bound(String(game), (chosen) => practice.replay(Number(chosen)));
  return div(
    "row apart",
    choices.length > 1 && select(h("span", { class: "unseen" }, "Game to replay"), field, choices),
    outcome === "lost" && link("Where was it lost?", route("game", game, room)),
  );
}

/** @param {Trial} trial @param {(question: Question) => void} runAgain */
function replayView(trial, runAgain) {
  const { steps } = trial;
  const place = Math.min(trial.place ?? Infinity, steps.length - 1);
  if (place < 0) return undefined;
  const { shown, caption, printed, question, hint } = steps[place];
  const go = (/** @type {number} */ to) => (trial.place = Math.max(0, Math.min(to, steps.length - 1)));
  return [
    boardPicture(shown, hint),
    div(
      { class: "row small steps", "data-repeats": true },
      steps.length > 1 && [
        button("Back", () => go(place - 1)),
        h("span", { class: "soft" }, `${place + 1} of ${steps.length}`),
        button("Next", () => go(place + 1)),
      ],
      question && button("Run this position again", () => runAgain(question)),
    ),
    h("p", { class: "caption" }, caption),
    printedView(printed, "Printed lines"),
  ];
}

/** @param {Trial} trial @param {(question: Question) => void} runAgain */
export const trialView = (trial, runAgain) => [
  div("row apart small", h("h2", {}, trial.title), !trial.isOver && button("Stop", () => trial.stop())),
  trial.summary && h("p", { class: "tally" }, trial.summary),
  busyView(trial),
  trial instanceof Practice && trial.game !== undefined && gameChooser(trial),
  replayView(trial, runAgain),
];
