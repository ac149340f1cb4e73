// One pupil's versions and marks, for that pupil and for the teacher.
/** @import {PupilsWork} from "../app/pupils_work.js" */
/** @import {MarkedVersion} from "../protocol.js" */
import { STATUS_WORDS } from "../app/assignment_phrases.js";
import { dateText } from "../app/phrases.js";
import { bold, h, paragraph, span } from "./dom.js";
import { bound, select } from "./forms.js";
import { soft, warning } from "./widgets.js";

export const lateBadge = () => span("badge late", "late");

/** @param {MarkedVersion} version */
const versionLabel = ({ version, at, mark, late }) =>
  `${version}: ${dateText(at)}${late ? ", late" : ""}, ${mark === null ? "not marked yet" : `mark ${mark}`}`;

/** @param {MarkedVersion} version */
function waitView({ progress, why_waiting }) {
  if (why_waiting) return warning("It is stored, but cannot be marked yet. ", why_waiting);
  return soft(progress === undefined ? "It is waiting for its turn to be marked." : `It is being marked… ${progress}`);
}

/** @param {PupilsWork} work @param {(version: number) => unknown} pick @param {string} setBy Who is said to have set a mark. */
export function markView(work, pick, setBy) {
  const { versions = [], set_mark } = work.assignment ?? {};
  const shown = work.version;
  const setMark =
    set_mark !== undefined && h("p", { class: "big-mark" }, bold(set_mark), ` out of 100, set by ${setBy}`);
  if (!shown) return setMark;
  const choices = versions.map((each) => [String(each.version), versionLabel(each)]);
  const automatic = set_mark === undefined ? { class: "big-mark" } : {};
  return [
    setMark,
    versions.length > 1 &&
      select(
        "Version",
        bound(String(shown.version), (value) => pick(Number(value))),
        choices,
      ),
    paragraph(`Version ${shown.version}, ${shown.file}. ${dateText(shown.at)}.`, shown.late && lateBadge()),
    shown !== versions[0] && soft("This is an earlier version. The mark that counts is the latest one's."),
    shown.mark === null
      ? waitView(shown)
      : h("p", automatic, set_mark === undefined ? "Mark: " : "Automatic mark: ", bold(shown.mark), " out of 100"),
    shown.mark !== null && shown.status !== "ok" && soft(`${STATUS_WORDS[shown.status]}.`),
  ];
}
