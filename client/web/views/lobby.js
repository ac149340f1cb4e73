// The lobby: who waits and on what terms, who else is here, and the challenges that have come.
/** @import {ChallengedMessage, Present, Waiter} from "../protocol.js" */
/** @import {Lobby} from "../app/lobby.js" */
/** @import {Seat} from "../app/seat/machine.js" */
/** @import {Child} from "./dom.js" */
import { choice } from "../app/game_options.js";
import { termsText } from "../app/phrases.js";
import { confirmed } from "../app/state.js";
import { h } from "./dom.js";
import { button, buttonFor, card, PRIMARY, soft } from "./widgets.js";

const MOST_PEOPLE_LISTED = 100;

/** Whoever has asked for privacy is asked before a public game. @param {Seat} seat @param {string} name */
async function mayPlayInPublic({ plan: { wish }, game }, name) {
  const wantsPrivacy = choice().private || (wish?.type !== "enter" && wish?.private) || game?.state.private;
  return !wantsPrivacy || confirmed(`${name}'s game is public: anyone here can watch it.`, "Yes, play in public");
}

/** @param {Seat} seat @param {Waiter} waiter */
export async function joinWaiter(seat, { name, terms }) {
  if (await mayPlayInPublic(seat, name)) await seat.agree({ type: "join", player: name, ...terms });
}

/** @param {Seat} seat @param {ChallengedMessage} challenge */
async function accept(seat, { from, terms, private: isPrivate }) {
  if (isPrivate || (await mayPlayInPublic(seat, from))) await seat.agree({ type: "accept", player: from, ...terms });
}

/** @param {Lobby} lobby @param {{join: (waiter: Waiter) => unknown, challenge: (name: string) => unknown}} on @param {Child} [footer] */
export function lobbyCard({ waiting, people, isLoaded }, on, footer) {
  const line = (/** @type {string} */ name, /** @type {Child} */ about, /** @type {Child} */ action) =>
    h("li", { key: name }, h("p", {}, h("b", {}, name), about && h("span", { class: "soft" }, about)), action);
  const waiter = (/** @type {Waiter} */ each) =>
    line(
      each.name,
      termsText(each.terms),
      button("Join", () => on.join(each), { ...PRIMARY, "aria-label": `Join ${each.name}` }),
    );
  const person = (/** @type {Present} */ { name, playing }) =>
    line(
      name,
      "",
      playing ? h("span", { class: "soft" }, "busy") : buttonFor("Challenge", name, () => on.challenge(name)),
    );
  const list = (/** @type {string} */ title, /** @type {Child[]} */ items) =>
    items.length > 0 &&
    h(
      "div",
      {},
      h("h3", {}, title),
      h("ul", { class: "people", tabindex: 0, "aria-label": title }, items.slice(0, MOST_PEOPLE_LISTED)),
    );
  return card(
    "Lobby",
    list("Waiting for a game", waiting.map(waiter)),
    list("Also here", people.map(person)),
    isLoaded && waiting.length + people.length === 0 && soft("Nobody else is here yet."),
    footer,
  );
}

/** @param {Seat} seat @param {ChallengedMessage} challenge */
export const challengeNotice = (seat, challenge) =>
  h(
    "div",
    { key: challenge.from, class: "asking" },
    h(
      "p",
      {},
      h("b", {}, challenge.from),
      challenge.rematch ? " offers a rematch: " : " challenges you: ",
      termsText({ ...challenge.terms, private: challenge.private }),
    ),
    button("Accept", () => accept(seat, challenge), PRIMARY),
    button("Decline", () => seat.offers.declineChallenge(challenge.from)),
  );
