// The game that is chosen on the first page. It outlasts a visit to another page, a refusal and a reload.
/** @import {ChallengeRequest, PlayRequest} from "../protocol.js" */
/** @import {Values} from "./presets.js" */
import { levelOf } from "./levels.js";
import { TERM_FIELDS, termsOf } from "./presets.js";
import { randomName } from "./random_name.js";
import { perTab } from "./storage.js";

/** @returns {Values} The terms' fields, and `room`, `private`, `level` and `invited`. */
export const gameOptions = () => ({ level: "easy", ...perTab.get("choice") });

/** @param {Values} changes */
export const changeGameOptions = (changes) => perTab.set("choice", { ...gameOptions(), ...changes });

/** @param {Values} terms */
export const chooseTerms = (terms) =>
  changeGameOptions(Object.fromEntries(TERM_FIELDS.map((name) => [name, terms[name] ?? ""])));

/** @param {string | undefined} room A room in which a game has begun. */
export function forgetInvitationTo(room) {
  if (room && room === gameOptions().invited) changeGameOptions({ invited: "" });
}

/** Makes up a room for a private game. A link that has been sent must go on working, so its room is used again. */
function newRoom(/** @type {boolean} */ isAgainstComputer) {
  if (isAgainstComputer) return randomName();
  if (!gameOptions().invited) changeGameOptions({ invited: randomName() });
  return gameOptions().invited;
}

/** @param {string | undefined} opponent "friend", "computer", or anyone. @returns {PlayRequest} */
export function wishToPlay(opponent) {
  const values = gameOptions();
  const bot = opponent === "computer" ? levelOf(values.level) : undefined;
  const isPrivate = Boolean(values.private) || opponent === "friend";
  const room = values.room?.trim() || (isPrivate ? newRoom(Boolean(bot)) : undefined);
  return { type: "play", ...termsOf(values), room, private: isPrivate || undefined, bot };
}

/** Nobody can guess its room, so only its players see it. */
export const privateRoom = () => ({ room: randomName(), private: true });

/** @param {string} player @returns {ChallengeRequest} */
export const wishToChallenge = (player) => ({
  type: "challenge",
  player,
  ...termsOf(gameOptions()),
  ...(gameOptions().private && privateRoom()), // A typed room's name may be a secret.
});
