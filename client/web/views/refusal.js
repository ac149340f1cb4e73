// Why a player did not get what they asked for, and the ways on from there.
/** @import {Seat} from "../app/seat/machine.js" */
import { route } from "../app/address.js";
import { entryText } from "../app/phrases.js";
import { server } from "../app/session.js";
import { h } from "./dom.js";
import { button, card, link, PRIMARY, row, soft } from "./widgets.js";

/** The server's messages name a request's fields, which the form calls otherwise. @param {string} message */
export const inTheFormsWords = (message) =>
  message
    .replace('"k"', '"In a row to win"')
    .replace('"openings"', "The number of random moves")
    .replace('"room"', "The room's name")
    .replace('"tournament"', "The tournament's name");

/** @param {Seat} seat @param {() => void} onBack */
export function refusalView(seat, onBack) {
  if (!seat.refusal) return undefined;
  const { wish, error } = seat.refusal;
  /** A seat that the teacher has given back is handed over at the next hello. */
  function tryAgain() {
    if (error.code === "name_taken" && seat.connection === server) server.open();
    seat.start(wish.type === "enter" ? { ...wish, name: undefined } : wish);
  }
  const back = () => (seat.dismissRefusal(), seat.isIdle && onBack());

  if (wish.type === "enter" && error.not_joined?.length) {
    const pick = (/** @type {string} */ name) =>
      h(
        "li",
        { key: name },
        button(name, () => seat.start({ ...wish, name })),
      );
    return card(
      "Which of these is you?",
      h("p", {}, `Your name is not on the list for ${wish.tournament}. Your teacher will see which one you pick.`),
      h("ul", { class: "plain choices" }, error.not_joined.map(pick)),
      soft(
        "Only names that are like yours are shown. If yours is not there, go back and type it, or ask your teacher.",
      ),
      row(button("Try again", tryAgain), button("Back", back)),
    );
  }
  if (error.code === "busy" && seat.entry) {
    const goal = wish.type === "enter" ? `enter ${wish.tournament}` : "play";
    return card(
      wish.type === "enter" ? "You are in another tournament" : "You are in a tournament",
      h("p", {}, entryText(seat.entry)),
      row(
        button(`Leave ${seat.entry.tournament} and ${goal}`, () => (seat.leave(), seat.start(wish))),
        button(`Stay in ${seat.entry.tournament}`, back, PRIMARY),
      ),
    );
  }
  if (wish.type === "play" && (error.code === "terms_differ" || error.code === "room_full")) {
    const isFull = error.code === "room_full";
    const go = { class: "button primary", onclick: () => seat.dismissRefusal() };
    return card(
      isFull ? "Two people are playing in that room" : "Someone waits in that room for another game",
      row(
        isFull
          ? link("Watch them", route("game", "latest", wish.room), go)
          : link("See their game", route("room", wish.room), go),
        isFull && button("Try again", () => seat.start(wish)),
        button("Back", back),
      ),
    );
  }
  const mayChange = error.code === "bad_request";
  return card(
    wish.type === "enter" ? `You could not enter ${wish.tournament}` : "There is no game yet",
    h("p", {}, inTheFormsWords(error.message)),
    row(
      button(mayChange ? "Go back and change it" : "Back", back, PRIMARY),
      !mayChange && wish.type !== "challenge" && button("Try again", tryAgain),
    ),
  );
}
