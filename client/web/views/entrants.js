// The teacher's view of who is in a tournament, with what can be done about each of them.
/** @import {Request, Standing, StandingsMessage} from "../protocol.js" */
/** @import {RosterImport} from "../app/roster_import.js" */
import { LEVEL_CHOICES, levelOf, levelText } from "../app/levels.js";
import { counted } from "../app/phrases.js";
import { ifConfirmed, notify } from "../app/state.js";
import { h, span } from "./dom.js";
import { form, select } from "./forms.js";
import { table, tableRow, wrapping } from "./tables.js";
import { addNamesForm, askToRename, reseat } from "./teacher_forms.js";
import { standingsTable } from "./tournament.js";
import { button, buttonFor, card, row, soft } from "./widgets.js";

/**
 * Sends a request about the tournament and says that it is done. It gives the new standings, or nothing if refused.
 * @typedef {(request: Request, news: string) => Promise<StandingsMessage | undefined>} Change
 */

/** Unlike a pupil, the teacher can add to a Swiss or an arena while it is paused. @param {StandingsMessage} standings */
const takesNewcomers = ({ status, format }) =>
  status === "open" || (status !== "finished" && (format === "swiss" || format === "arena"));

/** @param {StandingsMessage} standings @param {Change} change */
export function playersCard(standings, change) {
  const { tournament, standings: rows, removed = [], status } = standings;
  const isOver = status === "finished";
  const isRemoved = (/** @type {Standing} */ { name, withdrawn }) => withdrawn && removed.includes(name);
  // A removed pupil's name is free again, so the server also counts it among those that have not joined.
  const awaited = standings.not_joined.filter((name) => !removed.includes(name));
  const neverPaired = removed.filter((name) => !rows.some((line) => line.name === name));

  /** @param {string} player */
  function remove(player) {
    const cost = status === "open" ? "" : " They forfeit the games that are due.";
    const done = () => change({ type: "remove_player", tournament, player }, `${player} has been removed.`);
    return ifConfirmed(`Remove ${player} from the tournament?${cost}`, "Yes, remove", done);
  }

  /** Someone who has gone on to something else is only allowed back. @param {string} player */
  async function readmit(player) {
    const after = await change({ type: "readmit_player", tournament, player }, `${player} may enter again.`);
    if (after?.standings.some(({ name, withdrawn }) => name === player && !withdrawn))
      notify(`${player} is back in the tournament.`);
  }

  /** @param {Standing} line */
  function note(line) {
    const text = isRemoved(line)
      ? "removed"
      : line.withdrawn
        ? "withdrawn"
        : !line.online && !isOver && "not connected";
    return text && [" ", span("soft presence", text)];
  }

  /** @param {Standing} line */
  function buttons(line) {
    const { name, built_in, withdrawn, has_card, members_bot } = line;
    if (isRemoved(line)) return buttonFor("Readmit", name, () => readmit(name));
    const rename = () => askToRename({ player: name, tournament }, name);
    return [
      !built_in && !has_card && !standings.class && buttonFor("Reseat", name, () => reseat(name)),
      !built_in && !withdrawn && !members_bot && buttonFor("Rename", name, rename),
      !withdrawn && buttonFor("Remove", name, () => remove(name)),
    ];
  }

  const readmitButton = (/** @type {string} */ name) => button(`Readmit ${name}`, () => readmit(name), { key: name });
  return card(
    `Players (${rows.length})`,
    rows.length > 0
      ? standingsTable(rows, { note, buttons: isOver ? undefined : buttons })
      : soft(isOver ? "Nobody took part." : "Nobody has joined. The projector shows the class where to go."),
    awaited.length > 0 &&
      soft(`${takesNewcomers(standings) ? "Not joined yet" : "Did not join"}: ${awaited.join(", ")}`),
    neverPaired.length > 0 &&
      (takesNewcomers(standings)
        ? h("div", { class: "row small removed" }, soft("Removed:"), neverPaired.map(readmitButton))
        : soft(`Removed before the start: ${neverPaired.join(", ")}`)),
  );
}

/** @param {StandingsMessage} standings */
export function attemptsCard({ attempts = [] }) {
  const rows = attempts.map(({ name, entered_as }) =>
    tableRow(name, wrapping(name), wrapping(entered_as ?? "Not entered")),
  );
  const list = table("Attempts to enter", ["Typed", "Then picked"], rows);
  return rows.length > 0 && card("Names that were not on the list", list);
}

/** @param {StandingsMessage} standings @param {RosterImport} additions @param {Change} change */
export function rosterForm(standings, additions, change) {
  const { tournament, class: className, open_to_all } = standings;
  const add = (/** @type {string[]} */ names) =>
    change(
      { type: "add_to_roster", tournament, names },
      `${names.length === 1 ? names[0] : `Those ${counted(names.length, "name")}`} may now enter.`,
    );
  return (
    takesNewcomers(standings) &&
    !className &&
    !open_to_all &&
    addNamesForm("Add to the list of who may enter", additions, add)
  );
}

/** @param {StandingsMessage} standings @param {Change} change */
export function botForm(standings, change) {
  /** @param {Record<string, string>} values */
  function add({ bot }) {
    const request = { tournament: standings.tournament, bot: levelOf(bot) ?? "easy" };
    return change({ type: "add_bot", ...request }, `A built-in bot has joined: ${levelText(request.bot)}.`);
  }
  return (
    takesNewcomers(standings) &&
    form("card", add, row(select("Built-in bot", { name: "bot" }, LEVEL_CHOICES), h("button", {}, "Add")))
  );
}
