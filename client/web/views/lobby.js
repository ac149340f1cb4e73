// The lobby: who waits and on what terms, who else is here, and the challenges that have come.
/** @import {AcceptRequest, ChallengedMessage, JoinRequest, Present, TournamentHeading, Waiter} from "../protocol.js" */
/** @import {Lobby} from "../app/lobby.js" */
/** @import {Seat} from "../app/seat/seat.js" */
/** @import {Child} from "./dom.js" */
import { gameOptions, wishToChallenge } from "../app/game_options.js";
import { termsText } from "../app/phrases.js";
import { enterTournament, startPlaying, takeSeatAndWait } from "../app/seating.js";
import { confirmed, state } from "../app/state.js";
import { bold, div, h, listItem, paragraph, span } from "./dom.js";
import { button, buttonFor, card, PRIMARY, soft } from "./widgets.js";

const MOST_PEOPLE_LISTED = 100;

/** Whoever has asked for privacy is asked before a public game. @param {Seat} seat @param {string} name */
async function mayPlayInPublic({ wish, game }, name) {
  const wantsPrivacy = gameOptions().private || (wish?.type !== "enter" && wish?.private) || game?.state.private;
  return !wantsPrivacy || confirmed(`${name}'s game is public: anyone here can watch it.`, "Yes, play in public");
}

/** Joins someone who waits, or accepts a challenge. @param {AcceptRequest | JoinRequest} request @param {boolean} [isPrivate] */
async function agree(request, isPrivate) {
  const { seat } = state;
  if (seat && (isPrivate || (await mayPlayInPublic(seat, request.player)))) seat.agree(request);
}

/** @param {TournamentHeading} heading */
export function enterButton({ tournament, status }) {
  const label = `Enter the tournament ${tournament}${status === "paused" ? " (paused)" : ""}`;
  return button(label, () => enterTournament(tournament), { key: tournament, class: status !== "paused" && "primary" });
}

/** @param {Lobby} lobby @param {(action: () => unknown) => unknown} signedIn Signs in first, if need be. @param {Child} [footer] */
export function lobbyCard({ waiting, people, isLoaded }, signedIn, footer) {
  const line = (/** @type {string} */ name, /** @type {Child} */ about, /** @type {Child} */ action) =>
    listItem(name, paragraph(bold(name), about && span("soft", about)), action);
  /** @param {Waiter} waiter */
  function waiter({ name, terms }) {
    const join = () => signedIn(() => takeSeatAndWait().then(() => agree({ type: "join", player: name, ...terms })));
    return line(name, termsText(terms), button("Join", join, { ...PRIMARY, "aria-label": `Join ${name}` }));
  }
  /** @param {Present} person */
  function person({ name, playing }) {
    const challenge = () => signedIn(() => startPlaying(wishToChallenge(name)));
    return line(name, "", playing ? span("soft", "busy") : buttonFor("Challenge", name, challenge));
  }
  /** @param {string} title @param {Child[]} items */
  function list(title, items) {
    const shown = h("ul", { class: "people", tabindex: 0, "aria-label": title }, items.slice(0, MOST_PEOPLE_LISTED));
    return items.length > 0 && div({}, h("h3", {}, title), shown);
  }
  return card(
    "Lobby",
    list("Waiting for a game", waiting.map(waiter)),
    list("Also here", people.map(person)),
    isLoaded && waiting.length + people.length === 0 && soft("Nobody else is here yet."),
    footer,
  );
}

/** @param {Seat} seat @param {ChallengedMessage} challenge */
export function challengeNotice(seat, { from, terms, rematch, private: isPrivate }) {
  const text = `${rematch ? "offers a rematch" : "challenges you"}: ${termsText({ ...terms, private: isPrivate })}`;
  return div(
    { key: from, class: "asking" },
    paragraph(bold(from), ` ${text}`),
    button("Accept", () => agree({ type: "accept", player: from, ...terms }, isPrivate), PRIMARY),
    button("Decline", () => seat.offers.declineChallenge(from)),
  );
}
