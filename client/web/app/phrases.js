// Games and tournaments in words, for the screen and for screen readers.
/** @import {Next, PlacingMessage, PresenceMessage, Reason, StateMessage, Status, Summary, TournamentOverMessage} from "../protocol.js" */

/** @type {Partial<Record<Reason, string>>} */
export const CAUSES = {
  resign: "resigned",
  time: "ran out of time",
  abandoned: "left the game",
  crash: "crashed",
  flood: "flooded its output",
  illegal: "made an illegal move",
};

/** @type {Partial<Record<Next, string>>} */
const PROSPECTS = {
  start: "Waiting for the tournament to start.",
  game: "Your next game starts in a moment.",
  round: "The next round starts when this one is over.",
  bye: "You have a bye this round.",
  opponent: "Waiting for an opponent to be free.",
  resume: "The tournament is paused.",
  out: "You are out. Stay for the final standings.",
};

/** @param {number} count @param {string} thing */
export const counted = (count, thing) => `${count} ${thing}${count === 1 ? "" : "s"}`;

/** @param {number} ms */
export function clockText(ms) {
  const seconds = Math.max(0, Math.ceil(ms / 1000));
  return `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
}

/** In the units that Windows shows. @param {number} bytes */
export function sizeText(bytes) {
  if (bytes < 1024) return counted(bytes, "byte");
  const kilobytes = Math.round(bytes / 1024);
  return kilobytes < 1000 ? `${kilobytes} KB` : `${(bytes / 1024 ** 2).toFixed(1)} MB`;
}

/** @param {Pick<Summary, "rows" | "cols" | "k" | "exact" | "openings">} rules */
export function rulesText({ rows, cols, k, exact, openings }) {
  const start = openings ? `, from ${counted(openings, "random move")}` : "";
  return `${rows}×${cols}, ${exact ? "exactly " : ""}${k} in a row${start}`;
}

/** @param {StateMessage} state */
function lastMoveText({ last, ply, openings = 0, board }) {
  if (!last) return "";
  if (ply > openings) return `${ply % 2 ? "O" : "X"} played row ${last[0]}, column ${last[1]}. `;
  const marks = board.flatMap((line, row) =>
    [...line].flatMap((mark, col) => (mark === "." ? [] : `${mark} in row ${row}, column ${col}`)),
  );
  return `The game starts with ${marks.join("; ")}. `;
}

/** @param {Pick<Summary, "result" | "reason" | "players"> & Partial<StateMessage>} game */
export function statusText({ result, reason, players, turn, you, your_turn }) {
  if (!result) return your_turn ? "Your turn" : turn ? `${players[turn]} to move` : "Playing";
  if (result === "tie" || result === "aborted") return result === "tie" ? "It's a tie" : "Game aborted";
  const cause = reason && CAUSES[reason];
  const victory = result === you ? "You win!" : `${players[result]} wins!`;
  return cause ? `${victory} ${players[result === "O" ? "X" : "O"]} ${cause}.` : victory;
}

/** @param {StateMessage} state @param {boolean} isNew Whether it is the first that is shown of its game. */
export function moveText(state, isNew) {
  const opening = isNew ? `${state.players.O} is O and ${state.players.X} is X. ` : "";
  return opening + lastMoveText(state) + statusText(state);
}

/** @param {PresenceMessage} presence @param {StateMessage} state */
export const presenceText = ({ mark, online }, { players }) => `${players[mark]} ${online ? "is back" : "is away"}.`;

/** @param {PlacingMessage} placing */
export function placingText({ round, rank, of, points, next }) {
  const place = round > 0 ? `You are ranked ${rank} of ${of}, with ${counted(points, "point")}. ` : "";
  return place + (PROSPECTS[next] ?? "Waiting for the last games to finish.");
}

/** @param {TournamentOverMessage} ending */
export const endingText = ({ tournament, rank }) =>
  rank ? `${tournament} is over. Your rank: ${rank}.` : `You are no longer in ${tournament}.`;

/** @param {{tournament: string, status?: Status}} entry */
export function entryText({ tournament, status }) {
  if (!status) return `You are entered in ${tournament}.`;
  return `You are entered in ${tournament}, which ${status === "open" ? "has not started" : `is ${status}`}.`;
}
