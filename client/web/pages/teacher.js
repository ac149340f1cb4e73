// #/teacher: the classes, the tournaments and who is connected, and a form for a new tournament.
/** @import {ClassHeading, Person, TournamentHeading} from "../protocol.js" */
/** @import {Page} from "../types.js" */
import { route } from "../app/address.js";
import { RosterImport } from "../app/roster_import.js";
import { query } from "../app/server.js";
import { h } from "../views/dom.js";
import { bound, form, nameInput, select } from "../views/forms.js";
import { rosterFields } from "../views/roster.js";
import { table, tableRow, wrapping } from "../views/tables.js";
import { newTournamentForm, reseat } from "../views/teacher_forms.js";
import { tournamentsCard } from "../views/tournament.js";
import { buttonLink, card, link, row, soft, split, stack } from "../views/widgets.js";

/** @param {ClassHeading[]} classes */
function classesCard(classes) {
  const rows = classes.map((each) =>
    tableRow(each.class, link(wrapping(each.class), route("class", each.class)), each.members),
  );
  const about = "In a class, each pupil has a card that signs in on any computer, and a rating that lasts the term.";
  return card(
    "Classes",
    table("List of classes", ["Name", "Members"], rows, about),
    row(buttonLink("New class", route("class"))),
  );
}

const reseatForm = () =>
  form(
    "card stack",
    ({ player }) => reseat(player),
    h("h2", {}, "Back on another computer"),
    soft("Someone who typed a name, and has no card, can be given their games and their seat again."),
    row(nameInput("Who to reseat", "player"), h("button", {}, "Reseat")),
  );

/** @returns {Page} */
export function teacherPage() {
  const roster = new RosterImport();
  /** @type {{classes: ClassHeading[], tournaments: TournamentHeading[], people: Person[]} | undefined} */
  let lists;
  let forClass = "";

  async function load() {
    const [classes, tournaments, who] = await Promise.all([
      query({ type: "classes" }),
      query({ type: "tournaments", details: true }),
      query({ type: "who" }),
    ]);
    if (classes && tournaments && who)
      lists = { classes: classes.classes, tournaments: tournaments.tournaments, people: who.people };
  }

  async function entrants() {
    if (forClass) return { class: forClass };
    const names = await roster.finish();
    return names && { roster: names.length ? names : undefined };
  }

  /** @param {ClassHeading[]} classes */
  function entrantFields(classes) {
    const choices = [["", "Anyone, or those on a list"], ...classes.map((each) => [each.class, `Class ${each.class}`])];
    const field = bound(forClass, (name) => (forClass = name));
    return [
      classes.length > 0 && select("Who may enter", field, choices),
      !forClass && [soft("Without a list, anyone may enter."), rosterFields(roster)],
    ];
  }

  const view = () =>
    stack(
      h("h1", {}, "Teacher"),
      lists &&
        split(
          stack(
            lists.tournaments.length > 0 && tournamentsCard(lists.tournaments, "teacher"),
            newTournamentForm(lists.tournaments, entrants, entrantFields(lists.classes)),
          ),
          stack(
            classesCard(lists.classes),
            card("Connected now", soft(lists.people.map(({ name }) => name).join(", ") || "Nobody.")),
            reseatForm(),
          ),
        ),
    );

  return { section: "teacher", forTeacher: true, load, refreshMs: 3000, view };
}
