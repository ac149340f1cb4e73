// The seat's news in words, for the screen and for screen readers.
/** @import {Decider, DeclinedMessage, Next, OfferedMessage, PairingLine, StateMessage, Status} from "../../protocol.js" */
/** @import {News} from "./types.js" */
import { errorText } from "../error_text.js";
import { counted, moveText, pauseText, termsText } from "../phrases.js";
import { opponentIn } from "../shown_game.js";

/** @type {Partial<Record<News["type"], string>>} */
const FIXED_TEXTS = {
  waiting: "Waiting for an opponent.",
  rematch_offered: "Your opponent offers a rematch.",
  opponent_left: "Your opponent has left.",
  taken_back: "The move was taken back.",
  still_playing: "You are still in this game. Finish it or leave it first.",
  left: "",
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

/** @param {News} news @param {StateMessage} [game] The game that it is about. @returns {string | undefined} */
export function newsText(news, game) {
  switch (news.type) {
    case "position":
      return moveText(news.state, news.isFirst);
    case "presence":
      return `${game?.players[news.mark]} ${news.online ? "is back" : "is away"}.`;
    case "clocks":
      return pauseText(news.paused);
    case "offered":
      return game && offerText(news, opponentIn(game));
    case "hint":
      return `Try row ${news.cell[0]}, column ${news.cell[1]}.`;
    case "challenged":
      return `${news.from} challenges you.`;
    case "declined":
      return declinedText(news);
    case "placing": {
      const place = `You are ranked ${news.rank} of ${news.of}, with ${counted(news.points, "point")}. `;
      return (news.round > 0 ? place : "") + (PROSPECTS[news.next] ?? "Waiting for the last games to finish.");
    }
    case "tournament_over":
      if (!news.rank) return `You are no longer in ${news.tournament}.`;
      return `${news.tournament} is over. ${news.unplaced ? "It ended before it gave you a place." : `Your rank: ${news.rank}.`}`;
    case "terms_differ":
      return `That room plays ${termsText(news.terms)}.`;
    case "wish_refused":
      return newsText(news.refusal);
    case "error":
      return errorText(news);
    default:
      return FIXED_TEXTS[news.type];
  }
}

/** @param {OfferedMessage} offer @param {string} opponent */
function offerText({ what, makes_unrated }, opponent) {
  if (what === "draw") return `${opponent} offers a draw.`;
  return `${opponent} asks to take a move back.${makes_unrated ? " If you agree, the game will not be rated." : ""}`;
}

/** @param {DeclinedMessage} declined */
function declinedText({ player, what, lapse }) {
  if (what) return `${player} declined the ${what === "draw" ? "draw" : "take-back"}.`;
  if (lapse === "left") return `${player} has left.`;
  if (lapse === "busy") return `${player} has started another game.`;
  return lapse ? `${player} did not answer.` : `${player} declined.`;
}

/** Says how a knockout pairing was settled, if it ended level. @param {PairingLine} pairing @param {string} name */
export function decisionText({ winner, decided_by }, name) {
  const how = decided_by && DECIDERS[decided_by];
  return how ? `The games ended level. ${winner === name ? "You" : winner} won the round ${how}.` : "";
}

/** @param {{tournament: string, status?: Status}} entry */
export function entryText({ tournament, status }) {
  if (!status) return `You are entered in ${tournament}.`;
  return `You are entered in ${tournament}, which ${status === "open" ? "has not started" : `is ${status}`}.`;
}
