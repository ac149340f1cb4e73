// Games and tournaments in words, for the screen and for screen readers.
/** @import {Decider, DeclinedMessage, Next, OfferedMessage, PlacingMessage, PresenceMessage, Reason, StandingsMessage, StateMessage, Status, Summary, TermsFields, TournamentOverMessage} from "../protocol.js" */
import { otherMark } from "./shown_game.js";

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

/** @type {Partial<Record<Decider, string>>} */
const DECIDERS = {
  time: "by using less thinking time",
  forfeit: "by a forfeit",
  entry_order: "by having entered first",
};

/** Those that there are, on one line. @param {(string | false | null | undefined)[]} facts */
export const factsText = (facts) => facts.filter((fact) => fact).join(" · ");

/** Such as "2½". @param {number} points */
export const pointsText = (points) => (points % 1 ? `${Math.floor(points) || ""}½` : String(points));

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

/** @param {number} ms */
const timeText = (ms) => (ms > 0 && ms % 60_000 === 0 ? `${ms / 60_000} min` : `${ms / 1000} s`);

/** With the server's defaults for what is missing. @param {TermsFields & {private?: boolean}} terms */
export function termsText({ rows = 3, cols = 3, k, exact = false, openings, clock, games = 1, private: isPrivate }) {
  const increment = clock?.increment_ms ? ` + ${timeText(clock.increment_ms)}` : "";
  const parts = [
    rulesText({ rows, cols, k: k ?? Math.min(rows, cols, 5), exact, openings }),
    clock &&
      (clock.move_ms
        ? `${timeText(clock.move_ms)} a move`
        : `${timeText(clock.initial_ms ?? 0)}${increment || " each"}`),
    games > 1 && `${games} games`,
    isPrivate && "private",
  ];
  return parts.filter((part) => part).join(", ");
}

/** The time of day for today, and otherwise the date too. @param {number} unixMs */
export function dateText(unixMs) {
  const date = new Date(unixMs);
  const time = date.toLocaleTimeString([], { hour: "2-digit", minute: "2-digit" });
  if (date.toDateString() === new Date().toDateString()) return `Today, ${time}`;
  return `${date.toLocaleDateString([], { dateStyle: "medium" })}, ${time}`;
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

/** How one game stands or ended. @param {Pick<Summary, "result" | "reason" | "players"> & Partial<StateMessage>} game */
export function statusText({ result, reason, players, turn, you, your_turn, series }) {
  if (!result) return your_turn ? "Your turn" : turn ? `${players[turn]} to move` : "Playing";
  if (result === "tie") return reason === "agreed" ? "A draw was agreed" : "It's a tie";
  if (result === "aborted")
    return reason === "cancelled" ? "The game was called off" : "A player left, so the game does not count";
  const loser = otherMark(result);
  const cause = reason && CAUSES[reason];
  const what = series ? ` game ${series.number}.` : "!";
  const victory = result === you ? `You win${what}` : `${players[result]} wins${what}`;
  return cause ? `${victory} ${loser === you ? "You" : players[loser]} ${cause}.` : victory;
}

/** Who won a series, once its last game is over. @param {StateMessage} state */
export function matchText({ series, result, players, you }) {
  if (!series || !result || result === "aborted" || series.number < series.of) return "";
  const { O, X } = series.score;
  const score = `${pointsText(Math.max(O, X))}–${pointsText(Math.min(O, X))}`;
  if (O === X) return `The match is level, ${score}.`;
  const winner = O > X ? "O" : "X";
  return `${winner === you ? "You win" : `${players[winner]} wins`} the match, ${score}.`;
}

/** @param {OfferedMessage} offer @param {string} opponent */
export function offerText({ what, makes_unrated }, opponent) {
  if (what === "draw") return `${opponent} offers a draw.`;
  return `${opponent} asks to take a move back.${makes_unrated ? " If you agree, the game will not be rated." : ""}`;
}

/** @param {boolean} paused */
export const pauseText = (paused) =>
  paused ? "The tournament is paused, and the clocks stand still." : "The clocks are running again.";

/** @param {DeclinedMessage} declined */
export function declinedText({ player, what, lapse }) {
  if (what) return `${player} declined the ${what === "draw" ? "draw" : "take-back"}.`;
  if (lapse === "left") return `${player} has left.`;
  if (lapse === "busy") return `${player} has started another game.`;
  return lapse ? `${player} did not answer.` : `${player} declined.`;
}

/** How the player's latest knockout pairing was settled, if it ended level. @param {StandingsMessage} standings @param {string} name */
export function decisionText({ pairings }, name) {
  const { winner, decided_by } = pairings.findLast(({ players }) => players.includes(name)) ?? {};
  const how = decided_by && DECIDERS[decided_by];
  return how ? `The games ended level. ${winner === name ? "You" : winner} won the round ${how}.` : "";
}

/** @param {StateMessage} state @param {boolean} isNew Whether it is the first that is shown of its game. */
export function moveText(state, isNew) {
  const opening = isNew ? `${state.players.O} is O and ${state.players.X} is X. ` : "";
  return `${opening}${lastMoveText(state)}${statusText(state)} ${matchText(state)}`.trim();
}

/** @param {PresenceMessage} presence @param {StateMessage} state */
export const presenceText = ({ mark, online }, { players }) => `${players[mark]} ${online ? "is back" : "is away"}.`;

/** @param {PlacingMessage} placing */
export function placingText({ round, rank, of, points, next }) {
  const place = round > 0 ? `You are ranked ${rank} of ${of}, with ${counted(points, "point")}. ` : "";
  return place + (PROSPECTS[next] ?? "Waiting for the last games to finish.");
}

/** @param {TournamentOverMessage} ending */
export function endingText({ tournament, rank, unplaced }) {
  if (!rank) return `You are no longer in ${tournament}.`;
  return `${tournament} is over. ${unplaced ? "It ended before it gave you a place." : `Your rank: ${rank}.`}`;
}

/** @param {{rank: number, unplaced?: boolean}} line */
export const rankText = ({ rank, unplaced }) => (unplaced ? "–" : String(rank));

/** A member's name as the class's list has it. @param {{name: string, listed_name?: string}} member */
export const listedName = ({ name, listed_name }) => listed_name ?? name;

/** @param {{tournament: string, status?: Status}} entry */
export function entryText({ tournament, status }) {
  if (!status) return `You are entered in ${tournament}.`;
  return `You are entered in ${tournament}, which ${status === "open" ? "has not started" : `is ${status}`}.`;
}
