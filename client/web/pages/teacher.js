// #/teacher[/TOURNAMENT]: asks for the admin key, and then lists and creates tournaments, or controls one.
/** @import {Page} from "../types.js" */
import { guest } from "../connection.js";
import { Admin } from "../admin.js";
import { controls } from "../controls.js";
import { fill, form, h, input, notify, route, select, table } from "../dom.js";
import { termsFields, termsOf } from "../terms.js";

const FORMATS = [
  ["swiss", "Swiss: a few rounds, latecomers welcome"],
  ["round_robin", "Round robin: everyone plays everyone"],
  ["knockout", "Knockout"],
  ["arena", "Arena: play until time is up"],
];

function keyForm() {
  const submit = (/** @type {Record<string, any>} */ { key }) => (
    sessionStorage.setItem("adminKey", key.trim()),
    location.reload()
  );
  return h(
    "div",
    { class: "stack narrow" },
    h("h1", {}, "Teacher"),
    h("p", { class: "soft" }, "When the server starts, it prints which file holds the key."),
    form(
      "stack card",
      submit,
      input("Admin key", { name: "key", type: "password", required: true, autocomplete: "off" }),
      h("button", { class: "primary" }, "Unlock"),
    ),
  );
}

/** @param {Admin} admin */
function createForm(admin) {
  /** @type {string[] | null | undefined} Null for a file that could not be read. */
  let roster;
  const preview = h("p", { class: "soft", role: "status" });

  /** @param {Event} event */
  async function readRoster(event) {
    const file = /** @type {HTMLInputElement} */ (event.target).files?.[0];
    const answer = file && (await admin.readRoster(file));
    roster = answer && (answer.names ?? null);
    preview.textContent = roster ? `${roster.length} names: ${roster.join(", ")}` : (answer?.problem ?? "");
  }

  /** @param {Record<string, any>} values */
  async function create(values) {
    if (roster === null) return notify("Fix the class list first, or choose none.");
    const numbers = {
      rounds: Number(values.rounds) || null,
      minutes: Number(values.minutes) || null,
      break_ms: values.pause ? Math.round(values.pause * 1000) : null,
    };
    const created = await admin.order({
      type: "create_tournament",
      tournament: values.tournament,
      format: values.format,
      roster,
      ...termsOf(values),
      ...numbers,
    });
    if (created) location.hash = route("teacher", created.tournament);
  }

  const number = (/** @type {string} */ label, /** @type {string} */ name, /** @type {string} */ placeholder) =>
    input(label, { name, type: "number", min: 0, step: "any", placeholder });
  return form(
    "stack card",
    create,
    h("h2", {}, "New tournament"),
    input("Name", { name: "tournament", required: true, maxlength: 32, autocomplete: "off" }),
    select("Format", "format", FORMATS),
    input("Class list (optional): CSV or plain text", { type: "file", onchange: readRoster }),
    preview,
    h(
      "details",
      {},
      h("summary", {}, "Board, clock and length"),
      h(
        "div",
        { class: "stack" },
        termsFields("30 s a move", 2),
        h(
          "div",
          { class: "row" },
          number("Swiss rounds", "rounds", "auto"),
          number("Arena minutes", "minutes", "15"),
          number("Break, seconds", "pause", "5"),
        ),
      ),
    ),
    h("button", { class: "primary" }, "Create"),
  );
}

/** @param {Admin} admin @param {any[]} tournaments @param {{name: string, tournament: string | null}[]} people */
function overview(admin, tournaments, people) {
  const rows = tournaments.map((each) => [
    h("a", { href: route("teacher", each.tournament) }, each.tournament),
    each.status,
  ]);
  return h(
    "div",
    { class: "stack" },
    h("h1", {}, "Teacher"),
    h(
      "div",
      { class: "split" },
      createForm(admin),
      h(
        "div",
        { class: "stack" },
        h(
          "section",
          { class: "card stack" },
          h("h2", {}, "Tournaments"),
          rows.length
            ? table("Tournaments", ["Name", "Status"], rows)
            : h("p", { class: "soft" }, "There are none yet."),
        ),
        h(
          "section",
          { class: "card stack" },
          h("h2", {}, "Connected now"),
          h("p", { class: "soft" }, people.map(({ name }) => name).join(", ") || "Nobody."),
        ),
      ),
    ),
  );
}

/** @type {Page} */
export function teacherPage([, tournament], signal) {
  const key = sessionStorage.getItem("adminKey");
  if (!key) return keyForm();
  const page = h("div");

  function wrongKey() {
    sessionStorage.removeItem("adminKey");
    server.close();
    fill(page, keyForm());
    notify("That is not this server's admin key.");
  }

  const server = guest(async (message) => {
    if (message.code === "bad_password") return wrongKey();
    if (message.type === "standings") return panel?.show(/** @type {any} */ (message));
    if (message.type !== "welcome") return;
    const { code, people } = await server.ask({ type: "who" });
    if (code === "forbidden") return wrongKey();
    if (panel) server.send({ type: "watch", tournament });
    if (!people || page.hasChildNodes()) return;
    fill(
      page,
      panel?.element ?? overview(admin, (await server.ask({ type: "tournaments" })).tournaments ?? [], people),
    );
  }, signal);
  const admin = new Admin(server, key);
  const panel = tournament ? controls(admin, tournament) : undefined;
  return page;
}
