// The game that is chosen on the first page. It outlasts a visit to another page, a refusal and a reload.
/** @import {ChallengeRequest, PlayRequest} from "../protocol.js" */
/** @import {Values} from "./presets.js" */
import { levelOf, TERM_FIELDS, termsOf } from "./presets.js";
import { randomRoom } from "./rooms.js";
import { ofTab } from "./storage.js";

/** @returns {Values} The terms' fields, and `room`, `private`, `level` and `invited`. */
export const choice = () => ({ level: "easy", ...ofTab.get("choice") });

/** @param {Values} changes */
export const choose = (changes) => ofTab.set("choice", { ...choice(), ...changes });

/** @param {Values} terms */
export const chooseTerms = (terms) => choose(Object.fromEntries(TERM_FIELDS.map((name) => [name, terms[name] ?? ""])));

/** A link that has been sent must go on working, so its room is kept until a game is played there. */
function invitationsRoom() {
  if (!choice().invited) choose({ invited: randomRoom() });
  return choice().invited;
}

/** A private game needs a room, so one is made up. @param {boolean} isPrivate @param {boolean} isAgainstComputer */
function place(isPrivate, isAgainstComputer) {
  const madeUp = () => (isAgainstComputer ? randomRoom() : invitationsRoom());
  return { room: choice().room?.trim() || (isPrivate ? madeUp() : undefined), private: isPrivate || undefined };
}

/** @param {string | undefined} opponent "friend", "computer", or anyone. @returns {PlayRequest} */
export function wishToPlay(opponent) {
  const values = choice();
  const bot = opponent === "computer" ? levelOf(values.level) : undefined;
  return {
    type: "play",
    ...termsOf(values),
    ...place(Boolean(values.private) || opponent === "friend", Boolean(bot)),
    bot,
  };
}

/** @param {string} player @returns {ChallengeRequest} */
export const wishToChallenge = (player) => ({
  type: "challenge",
  player,
  ...termsOf(choice()),
  ...(choice().private && { room: randomRoom(), private: true }), // Never a typed room, whose name may be a key.
});
