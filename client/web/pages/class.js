// #/class/NAME: the teacher's page for one class. It may be on a projector, so a code is shown only when asked for.
/** @import {AssignmentLine, ClassMessage, Member, Request, TournamentHeading} from "../protocol.js" */
/** @import {Page} from "../types.js" */
import { route } from "../app/address.js";
import { download } from "../app/admin.js";
import { counted, listedName } from "../app/phrases.js";
import { RosterImport } from "../app/roster_import.js";
import { command, query } from "../app/server.js";
import { askUser, confirmed, notify } from "../app/state.js";
import { assignmentsList, NewAssignment } from "../views/assignments.js";
import { h, listItem, span } from "../views/dom.js";
import { addNamesForm, askToDelete, askToRename, csvStyleField, newTournamentForm } from "../views/teacher_forms.js";
import { tournamentsCard } from "../views/tournament.js";
import { button, buttonFor, buttonLink, card, link, row, soft, split, stack } from "../views/widgets.js";

/** @param {string} className @returns {Page} */
export function classPage(className) {
  const additions = new RosterImport(whichAreNew);
  /** @type {ClassMessage | undefined} */ let shown;
  /** @type {TournamentHeading[]} */ let tournaments = [];
  /** @type {AssignmentLine[]} */ let assignments = [];
  /** @type {string[]} */ let otherClasses = [];
  const newAssignment = new NewAssignment(className);
  /** @type {Set<string>} A new code starts hidden. */ const codesShown = new Set();

  async function load() {
    const [latest, all, set, classes] = await Promise.all([
      query({ type: "class", class: className }),
      query({ type: "tournaments", details: true }),
      query({ type: "assignments", class: className }),
      query({ type: "classes" }),
      newAssignment.load(),
    ]);
    shown = latest ?? shown;
    assignments = set?.assignments ?? assignments;
    tournaments = all?.tournaments ?? tournaments;
    otherClasses = classes?.classes.map((each) => each.class).filter((name) => name !== shown?.class) ?? otherClasses;
  }

  /** @param {Request} request @param {string} news What to say once it is done. */
  async function change(request, news) {
    const answer = await command(request);
    if (answer?.type === "class") shown = answer;
    if (answer) notify(news);
    return answer;
  }

  /** @param {string} player */
  async function move(player) {
    const to = await askUser({ text: `Move ${player} to`, choices: otherClasses });
    if (to) await change({ type: "move_member", class: className, player, to }, `${player} is now in ${to}.`);
  }

  /** @param {string} player */
  async function newCode(player) {
    const question = `Give ${player} a new code? The old card stops working, and whoever used it is signed out.`;
    if (!(await confirmed(question, "Yes, give a new code"))) return;
    const news = `${player} has a new code. Show it, or print the card.`;
    await change({ type: "new_code", class: className, player }, news);
  }

  /** @param {string} player @param {string} name The player's name in the class's list. */
  async function remove(player, name) {
    if (
      await confirmed(
        `Remove ${name} from the class? Their card stops working, and their code in the lab is deleted. What they handed in stays.`,
        "Yes, remove",
      )
    )
      await change({ type: "remove_member", class: className, player }, `${name} has been removed.`);
  }

  /** @param {string[]} names */
  async function whichAreNew(names) {
    const answer = await command({ type: "new_members", class: className, names });
    return answer && names.map((_, index) => answer.new.includes(index));
  }

  /** The server skips names that are members already, so a second press adds nobody twice. @param {string[]} added */
  async function add(added) {
    const { names, namesakes } = additions;
    const news = `Added ${counted(added.length, "member")}.`;
    const answer = await change({ type: "add_members", class: className, names, only_new: true }, news);
    if (!answer || namesakes.length === 0) return answer;
    return change({ type: "add_members", class: className, names: namesakes }, news);
  }

  const deletion = `Delete ${className} for good? Its cards stop working, and its ladder, its assignments and its pupils' code are lost.`;
  const deleteClass = () => askToDelete({ type: "delete_class", class: className }, `The class ${className}`, deletion);

  const saveTerm = async () =>
    download(`${className}-term`, "csv", await command({ type: "class_report", class: className }));

  /** @param {Member} member */
  function memberView(member) {
    const { code, online, bot_online } = member;
    const name = listedName(member);
    const isShown = codesShown.has(code);
    const verb = isShown ? "Hide" : "Show";
    function toggleCode() {
      if (!codesShown.delete(code)) codesShown.add(code);
    }
    const presence = [online ? "here" : "away", bot_online && ", bot here"];
    const summary = h("summary", {}, span("name", name), span(online ? "here" : "soft", presence));
    const actions = row(
      isShown && h("b", { class: "code" }, code),
      button(`${verb} code`, toggleCode, { "aria-label": `${verb} code of ${name}` }),
      buttonLink("Card", route("cards", className, member.name), { "aria-label": `Card of ${name}` }),
      button("New code", () => newCode(name), { "aria-label": `New code for ${name}` }),
      buttonLink("Games", route("pupil", member.name), { "aria-label": `Games of ${name}` }),
      buttonFor("Rename", name, () => askToRename({ player: member.name }, name).then(load)),
      otherClasses.length > 0 && buttonFor("Move", name, () => move(name)),
      buttonFor("Remove", name, () => remove(member.name, name)),
    );
    return listItem(name, h("details", {}, summary, actions));
  }

  /** @param {Member[]} members */
  const membersCard = (members) =>
    card(
      `${members.filter(({ online }) => online).length} of ${members.length} here`,
      soft(members.length ? "Press a name for that pupil's code, card and more." : "There are no members yet."),
      h("ul", { class: "members" }, members.map(memberView)),
    );

  function view() {
    if (!shown) return stack(h("h1", {}, `Class ${className}`), link("All classes", route("teacher")));
    const own = tournaments.filter((each) => each.class === shown?.class);
    const mayHoldMembers = tournaments.filter((each) => !each.class || own.includes(each));
    const unfinished = own.find(({ status }) => status !== "finished");
    const hasMembers = shown.members.length > 0;
    return stack(
      h("h1", {}, `Class ${shown.class}`),
      hasMembers &&
        row(
          link("Print the cards", route("cards", className), { class: "button primary" }),
          buttonLink("Ladder", route("ladder", className)),
        ),
      split(
        stack(membersCard(shown.members), addNamesForm("Add members", additions, add)),
        stack(
          own.length > 0 && tournamentsCard(own, "teacher"),
          card(
            "Assignments",
            assignmentsList(assignments, "teacher") ||
              soft("Pupils write a bot in the browser, hand it in, and get a mark."),
            newAssignment.view(assignments),
          ),
          newTournamentForm(mayHoldMembers, async () => ({ class: className }), undefined),
          hasMembers &&
            card(
              "The term",
              soft("A row for each pupil: ratings, games, the place in each finished tournament, and each mark."),
              csvStyleField(),
              row(button("Download the term's CSV", saveTerm)),
            ),
          unfinished
            ? soft(`The class can be deleted once ${unfinished.tournament} has ended.`)
            : row(button("Delete the class", deleteClass)),
        ),
      ),
    );
  }

  return { section: "teacher", forTeacher: true, load, refreshMs: 2000, view };
}
