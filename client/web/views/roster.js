// The fields that take a class list, and its preview, in which the teacher picks columns and rows.
/** @import {Preview, RosterImport, Row} from "../app/roster_import.js" */
import { counted } from "../app/phrases.js";
import { notify } from "../app/state.js";
import { h } from "./dom.js";
import { checkbox, input, ticked } from "./forms.js";
import { table, tableRow, wrapping } from "./tables.js";
import { button, row, soft, stack } from "./widgets.js";

/** @param {RosterImport} roster */
function encodingsView(roster) {
  const buttons = roster.encodings.map(({ encoding, label, names }) =>
    h(
      "button",
      {
        key: encoding,
        type: "button",
        class: encoding === roster.encoding && "primary",
        "aria-pressed": String(encoding === roster.encoding),
        onclick: () => roster.useEncoding(encoding),
      },
      names.map((name) => h("bdi", {}, name)),
      h("small", {}, label),
    ),
  );
  return h("fieldset", {}, h("legend", {}, "Which spelling is right?"), h("div", { class: "spellings" }, buttons));
}

/** @param {RosterImport} roster @param {Preview} preview */
function columnsView(roster, { columns, rows }) {
  const boxes = columns.map(({ number, heading }) => {
    const place = roster.columns.indexOf(number) + 1;
    const example = rows.find((each) => !each.left_out && each.cells[number - 1] !== heading)?.cells[number - 1];
    const label = [
      heading || `Column ${number}`,
      place > 0 && roster.columns.length > 1 && h("span", { class: "badge" }, `part ${place}`),
      example && h("span", { class: "soft example" }, example),
    ];
    return checkbox(
      label,
      ticked(place > 0, (picked) => roster.pickColumn(number, picked)),
    );
  });
  const legend = h("legend", {}, "Columns that make up a name, in the order that you tick them");
  return h("fieldset", {}, legend, h("div", { class: "columns" }, boxes));
}

/** @param {RosterImport} roster @param {Row} member */
function memberRow(roster, member) {
  const box = {
    ...ticked(roster.isNamesake(member), (on) => roster.addAsNamesake(member, on)),
    "aria-label": `Add as a namesake: ${member.name}`,
  };
  const name = wrapping(member.name, h("span", { class: "soft" }, " is in the class already"));
  return tableRow(member.line, member.line, [name, checkbox("Add as a namesake", box)], "");
}

/** @param {RosterImport} roster @param {Preview} preview */
function rowsView(roster, { rows }) {
  const lines = rows.map((each) => {
    if (roster.isMember(each)) return memberRow(roster, each);
    const name = roster.nameOf(each);
    const text = name || h("span", { class: "soft" }, each.cells.join(" | ").slice(0, 120) || "Empty");
    const box = { ...ticked(roster.isTicked(each), (on) => roster.tick(each, on)), disabled: !name };
    const note = each.left_out && !roster.isTicked(each) && wrapping(`Left out, as ${each.left_out}`);
    return tableRow(each.line, each.line, checkbox(wrapping(text), box), note);
  });
  return h("div", { class: "preview" }, table("Rows of the list", ["Line", "Name", "Note"], lines));
}

/** @param {RosterImport} roster */
function summaryOf({ source, isReading, problem, names, newNames, namesakes, addsToClass, preview }) {
  if (!source) return "";
  if (isReading) return "Reading…";
  if (problem) return problem;
  const members = names.length - newNames.length - namesakes.length;
  const leftOut = (preview?.rows.length ?? 0) - names.length;
  const counts = [
    counted(newNames.length, addsToClass ? "new name" : "name"),
    namesakes.length > 0 && counted(namesakes.length, "namesake"),
    members > 0 && `${members} in the class already`,
    leftOut > 0 && `${counted(leftOut, "row")} left out`,
  ].filter(Boolean);
  return `${counts.length > 1 ? `${counts.slice(0, -1).join(", ")}, and ` : ""}${counts.at(-1)}.`;
}

/** @param {RosterImport} roster */
export function rosterFields(roster) {
  const { preview, source } = roster;
  const paste = h("textarea", {
    rows: 3,
    spellcheck: "false",
    ".value": roster.text,
    oninput: (_, field) => roster.useText(field.value),
  });
  return stack(
    input("Class list: a CSV, Excel (.xlsx) or text file", {
      key: roster.emptied,
      type: "file",
      onchange: (_, field) => {
        notify(""); // It was about the last file, and would cover this one's preview.
        roster.useFile(field.files?.[0]);
      },
    }),
    h("label", {}, "Or paste from a spreadsheet, or type a name on each line", paste),
    h("p", { role: "status", class: roster.problem && !roster.isReading ? "warning" : "summary" }, summaryOf(roster)),
    roster.notices.map((notice) => soft(notice)),
    roster.encodings.length > 0 && encodingsView(roster),
    preview && preview.columns.length > (preview.chosen.length ? 1 : 0) && columnsView(roster, preview),
    preview && preview.rows.length > 0 && rowsView(roster, preview),
    source && row(button("Clear the list", () => roster.clear())),
  );
}
