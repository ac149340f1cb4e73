// The forms that several of the teacher's pages have.
/** @import {Format, Request, TournamentHeading} from "../protocol.js" */
/** @import {RosterImport} from "../app/roster_import.js" */
/** @import {Child} from "./dom.js" */
import { goTo, route } from "../app/address.js";
import { goWithNews } from "../app/admin.js";
import { numberOf, termsOf } from "../app/presets.js";
import { command } from "../app/server.js";
import { askUser, confirmed, notify, state } from "../app/state.js";
import { stageText } from "../app/tournament_phrases.js";
import { h } from "./dom.js";
import { bound, form, input, nameInput, select } from "./forms.js";
import { rosterFields } from "./roster.js";
import { termsFields } from "./terms.js";
import { details, link, PRIMARY, row, soft, warning } from "./widgets.js";

/** With `opener`, the new tab starts with a copy of this one's storage, and so is signed in. */
export const IN_A_NEW_TAB = { target: "_blank", rel: "opener" };

/** @type {[Format, string][]} */
const FORMATS = [
  ["swiss", "Swiss: a few rounds"],
  ["round_robin", "Round robin: all play all"],
  ["knockout", "Knockout: the loser is out"],
  ["arena", "Arena: until time is up"],
];

/** @param {TournamentHeading[]} tournaments */
function unfinishedWarning(tournaments) {
  const links = tournaments
    .filter(({ status }) => status !== "finished")
    .map((each) => [link(each.tournament, route("teacher", each.tournament)), ` (${stageText(each).toLowerCase()})`]);
  const items = links.map((each, i) => [i > 0 && ", ", each]);
  const advice = ". Pupils can be in one tournament at a time, so end any that is over.";
  return items.length > 0 && warning("Not finished yet: ", items, advice);
}

const MOST_ROUNDS = 100;

const PACES = [
  ["", "As fast as they play"],
  ...[0.25, 0.5, 1, 2, 5].map((seconds) => [`${seconds * 1000}`, `At least ${seconds} s between moves`]),
];

/** @type {Format} The one that the form shows. Some of its fields are for one format only. */
let format = "swiss";

/**
 * @param {TournamentHeading[]} others Those that its entrants may still be in.
 * @param {() => Promise<{class?: string, roster?: string[]} | undefined>} entrants Who may enter; nothing, to give up.
 * @param {Child} entrantFields
 */
export function newTournamentForm(others, entrants, entrantFields) {
  /** @param {Record<string, string>} values */
  async function create(values) {
    const who = await entrants();
    if (!who) return;
    const created = await command({
      type: "create_tournament",
      tournament: values.tournament,
      format,
      ...who,
      ...termsOf(values),
      rounds: Number(values.rounds) || undefined,
      minutes: Number(values.minutes) || undefined,
      break_ms: numberOf(values.pause && (Number(values.pause) * 1000).toFixed()),
      pace_ms: numberOf(values.pace),
    });
    if (created) goTo("teacher", created.tournament);
  }
  const chooseFormat = (/** @type {string} */ chosen) => (format = /** @type {Format} */ (chosen));
  const number = { type: "number", step: "any" };
  return form(
    "stack card",
    create,
    h("h2", {}, "New tournament"),
    unfinishedWarning(others),
    nameInput("Name", "tournament"),
    select("Format", bound(format, chooseFormat), FORMATS),
    soft(format === "swiss" || format === "arena" ? "Latecomers can still join." : "Nobody can join after the start."),
    entrantFields,
    details(
      "Board, clock and length",
      {},
      termsFields("30 s a move", 2),
      row(
        format === "swiss" &&
          input("Rounds", { ...number, name: "rounds", min: 1, max: MOST_ROUNDS, step: 1, placeholder: "as needed" }),
        format === "arena" && input("Minutes", { ...number, name: "minutes", min: 0.1, max: 24 * 60, placeholder: 15 }),
        input("Break, seconds", { ...number, name: "pause", min: 0, max: 3600, placeholder: 5 }),
      ),
      select("Pace, for watching bots", { name: "pace" }, PACES),
    ),
    h("button", PRIMARY, "Create"),
  );
}

/** @param {string} title @param {RosterImport} roster @param {(names: string[]) => Promise<unknown>} add Gives nothing if refused. */
export function addNamesForm(title, roster, add) {
  async function submit() {
    const names = await roster.finish();
    if (names?.length === 0) notify("Choose a file, or type a name, first.");
    else if (names && (await add(names))) roster.clear();
  }
  return form("card", submit, details(title, {}, rosterFields(roster), h("button", PRIMARY, "Add these names")));
}

export const csvStyleField = () =>
  select(
    "CSV for a spreadsheet that writes",
    bound(state.semicolons ? "semicolons" : "commas", (style) => (state.semicolons = style === "semicolons")),
    [
      ["commas", "1.5, and uses commas"],
      ["semicolons", "1,5, and uses semicolons"],
    ],
  );

/** @param {{player: string, tournament?: string}} who @param {string} shownAs */
export async function askToRename(who, shownAs) {
  const name = await askUser({ text: `A new name for ${shownAs}`, value: shownAs });
  if (name && name !== shownAs && (await command({ type: "rename_player", ...who, name })))
    notify(`${shownAs} is now called ${name.trim()}.`);
}

/** @param {string} player */
export async function reseat(player) {
  if (await command({ type: "reseat", player }))
    notify(`For five minutes, the next person to join as ${player} gets that seat.`);
}

/** Deletes a class or a tournament, and leaves its page. @param {Request} request @param {string} name @param {string} question */
export async function askToDelete(request, name, question) {
  if ((await confirmed(question, "Yes, delete")) && (await command(request)))
    goWithNews(`${name} has been deleted.`, "teacher");
}
