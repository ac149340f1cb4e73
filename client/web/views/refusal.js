// Why a player did not get what they asked for, and what they can do next.
/** @import {Seat} from "../app/seat/seat.js" */
import { route } from "../app/address.js";
import { entryText, newsText } from "../app/seat/wording.js";
import { server } from "../app/server.js";
import { paragraph } from "./dom.js";
import { button, card, link, list, PRIMARY, row, soft } from "./widgets.js";

/** @param {Seat} seat @param {() => void} onBack */
export function refusalView(seat, onBack) {
  if (seat.wishState.is !== "refused") return undefined;
  const { wish, refusal } = seat.wishState;
  const code = refusal.type === "error" ? refusal.code : refusal.type;
  /** A player whom the teacher has reseated gets their name back only on a new connection. */
  function tryAgain() {
    if (code === "name_taken" && seat.connection === server) server.open();
    seat.start(wish.type === "enter" ? { ...wish, name: undefined } : wish);
  }
  function back() {
    seat.dismissRefusal();
    if (seat.isIdle) onBack();
  }
  function leaveAndTryAgain() {
    seat.leave();
    seat.start(wish);
  }

  if (wish.type === "enter" && refusal.type === "error" && refusal.not_joined?.length) {
    const names = refusal.not_joined.map((name) => button(name, () => seat.start({ ...wish, name }), { key: name }));
    return card(
      "Which of these is you?",
      paragraph(`Your name is not on the list for ${wish.tournament}. Your teacher will see which one you pick.`),
      list("plain choices", names),
      soft(
        "Only names that are like yours are shown. If yours is not there, go back and type it, or ask your teacher.",
      ),
      row(button("Try again", tryAgain), button("Back", back)),
    );
  }
  if (code === "busy" && seat.entered) {
    const goal = wish.type === "enter" ? `enter ${wish.tournament}` : "play";
    return card(
      wish.type === "enter" ? "You are in another tournament" : "You are in a tournament",
      paragraph(entryText(seat.entered)),
      row(
        button(`Leave ${seat.entered.tournament} and ${goal}`, leaveAndTryAgain),
        button(`Stay in ${seat.entered.tournament}`, back, PRIMARY),
      ),
    );
  }
  if (wish.type === "play" && (code === "terms_differ" || code === "room_full")) {
    const isFull = code === "room_full";
    const go = { class: "button primary", onclick: () => seat.dismissRefusal() };
    const choices = isFull
      ? [link("Watch them", route("game", "latest", wish.room), go), button("Try again", tryAgain)]
      : link("See their game", route("room", wish.room), go);
    const title = isFull ? "Two people are playing in that room" : "Someone waits in that room for another game";
    return card(title, row(choices, button("Back", back)));
  }
  const mayChange = code === "bad_request";
  return card(
    wish.type === "enter" ? `You could not enter ${wish.tournament}` : "There is no game yet",
    paragraph(newsText(refusal)),
    row(
      button(mayChange ? "Go back and change it" : "Back", back, PRIMARY),
      !mayChange && wish.type !== "challenge" && button("Try again", tryAgain),
    ),
  );
}
