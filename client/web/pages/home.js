// The first page: a name and one button. #/room/NAME and #/enter/NAME are the same page, by invitation.
/** @import {Page} from "../types.js" */
import { guest } from "../connection.js";
import { checkbox, fill, form, h, input, route, select } from "../dom.js";
import { savedPlan, savePlan } from "../seat.js";
import { LEVELS, termsFields, termsOf } from "../terms.js";

/** @type {Page} */
export function homePage([kind, place], signal) {
  const tournaments = h("div", { class: "stack", hidden: true });

  /** @param {Record<string, any>} values */
  function start(values) {
    const tournament = kind === "enter" ? place : values.pressed;
    const room = kind === "room" ? place : values.room?.trim() || null;
    const terms = place
      ? {}
      : { ...termsOf(values), bot: values.bot || null, private: values.private && room ? true : null };
    localStorage.setItem("name", values.name);
    savePlan("plan", {
      name: values.name,
      wish: tournament ? { type: "enter", tournament } : { type: "play", room, ...terms },
    });
    location.hash = route("play");
  }

  const server = guest(async ({ type }) => {
    if (type !== "welcome" || place) return;
    const answer = await server.ask({ type: "tournaments" });
    /** @type {{tournament: string, status: string}[]} */
    const unfinished = answer.tournaments?.filter((/** @type {any} */ each) => each.status !== "finished") ?? [];
    fill(
      tournaments,
      unfinished.map(({ tournament }) => h("button", { name: tournament }, `Enter the tournament ${tournament}`)),
    );
    tournaments.hidden = unfinished.length === 0;
  }, signal);

  const options = h(
    "details",
    {},
    h("summary", {}, "Opponent, board and clock"),
    h(
      "div",
      { class: "stack" },
      select("Opponent", "bot", [["", "A person"], ...LEVELS.map((level) => [level, `The ${level} bot`])]),
      input("Room, to play a friend", { name: "room", maxlength: 32, autocomplete: "off" }),
      checkbox("Keep the room private", "private"),
      termsFields("None", 1),
    ),
  );

  return h(
    "div",
    { class: "stack narrow" },
    h("h1", {}, place ? `${kind === "enter" ? "Tournament" : "Room"} ${place}` : "Tic-Tac-Toe"),
    h("p", { class: "soft" }, place ? "Type your name to join." : "Play whoever comes next, a friend or a bot."),
    form(
      "stack card",
      start,
      input("Your name", {
        name: "name",
        required: true,
        maxlength: 32,
        autofocus: true,
        autocomplete: "nickname",
        value: localStorage.getItem("name"),
      }),
      h("button", { class: "primary" }, place ? "Join" : "Play"),
      tournaments,
      !place && options,
    ),
    savedPlan("plan")?.game && h("a", { href: route("play") }, "Back to your game"),
  );
}
