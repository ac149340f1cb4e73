// #/class: makes a class from a list.
/** @import {Page} from "../types.js" */
import { goWithNews } from "../app/admin.js";
import { counted } from "../app/phrases.js";
import { RosterImport } from "../app/roster_import.js";
import { command } from "../app/server.js";
import { div, h } from "../views/dom.js";
import { form, nameInput } from "../views/forms.js";
import { rosterFields } from "../views/roster.js";
import { PRIMARY } from "../views/widgets.js";

/** @returns {Page} */
export function newClassPage() {
  const roster = new RosterImport();

  /** @param {Record<string, string>} values */
  async function create({ name }) {
    const names = await roster.finish();
    const created = names && (await command({ type: "create_class", class: name, names }));
    if (!created) return;
    const count = created.members.length;
    const next =
      count > 0 ? `has ${counted(count, "member")}. Print their cards next.` : "is ready. Add its members next.";
    goWithNews(`The class ${created.class} ${next}`, "class", created.class);
  }

  function view() {
    const name = nameInput("Name of the class", "name", { autofocus: true });
    const fields = [name, rosterFields(roster), h("button", PRIMARY, "Make the class")];
    return div("stack medium", h("h1", {}, "New class"), form("stack card", create, fields));
  }

  return { section: "teacher", forTeacher: true, view };
}
