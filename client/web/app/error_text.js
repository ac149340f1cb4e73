// The server's errors in a player's words. Its own sentences are for programmers, and may name the protocol's fields.
/** @import {ErrorCause, RefusedMessage} from "../protocol.js" */

/** @type {Record<string, string>} What the forms call the fields of a request. */
const FIELD_NAMES = {
  rows: "The number of rows",
  cols: "The number of columns",
  k: "The number in a row to win",
  games: "The number of games",
  openings: "The number of random moves",
  rounds: "The number of rounds",
  minutes: "The number of minutes",
  name: "A name",
  player: "A player's name",
  room: "The room's name",
  class: "The class's name",
  tournament: "The tournament's name",
  assignment: "The assignment's name",
};

const NAME_TAKEN = "Someone else has that name. Choose another.";
const START_AGAIN = "That game is over. Start a new one.";

/** @type {Partial<Record<ErrorCause, string>>} */
const TEXTS = {
  name_held: NAME_TAKEN,
  name_of_member: NAME_TAKEN,
  no_such_game: "There is no such game. If it is private, you need its link.",
  not_for_outsiders: "That is shown only to those who took part.",
  no_rematch: START_AGAIN,
  not_playing: START_AGAIN,
  guest_cannot_play: "This tab is only looking on. Reload it to play.",
  terms_differ: "They have just changed the game that they offer. Look again before you join.",
  already_waiting: "You are waiting for a game already.",
};

/** @param {RefusedMessage} error */
function fieldText({ cause, field = "", least, most, limit }) {
  const name = FIELD_NAMES[field];
  if (cause === "wrong_value" && ["rows", "cols", "k", "exact"].includes(field))
    return "Those rules have a board of their own. Leave the other fields for the board empty.";
  if (cause === "wrong_value" && field === "player") return "That cannot be done with this player.";
  if (field.startsWith("clock")) return "That clock is not possible. Choose another.";
  if (!name) return undefined;
  if (cause === "invalid_name" || cause === "bad_name")
    return `${name} must have from 1 to ${limit} characters, all of them visible.`;
  if (cause === "wrong_type") return `${name} must be a whole number.`;
  if (cause !== "field_out_of_range") return undefined;
  const range =
    least === undefined ? `above 0 and at most ${most}` : least === most ? most : `from ${least} to ${most}`;
  return `${name} must be ${range}${field === "openings" || field === "k" ? " on this board" : ""}.`;
}

/** @param {RefusedMessage} error */
export function errorText(error) {
  if (error.cause === "name_in_tournament")
    return `Someone else has that name, in ${error.tournament}. Choose another. If it is you, ask whoever runs that tournament to give you your place back.`;
  return TEXTS[error.cause] ?? fieldText(error) ?? error.message;
}
