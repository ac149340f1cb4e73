// The score of the casual games that a player has had against one opponent, one after another.
/** @import {StateMessage} from "../../protocol.js" */
import { opponentIn } from "../shown_game.js";

/** @typedef {{opponent: string, opponentId?: number, games: number, points: number, lastGame: number}} RunningScore */

/** @param {RunningScore | undefined} score @param {StateMessage} state @returns {RunningScore | undefined} */
export function scoreAfter(score, state) {
  const { game, result, you, tournament } = state;
  if (tournament) return undefined;
  const opponent = opponentIn(state);
  const before = score?.opponent === opponent ? score : { opponent, games: 0, points: 0, lastGame: 0 };
  if (!result || result === "aborted" || game <= before.lastGame) return before;
  const points = result === "tie" ? 0.5 : Number(result === you);
  return { ...before, games: before.games + 1, points: before.points + points, lastGame: game };
}

/**
 * A state has only the opponent's name. Once the server has said who that is, a namesake's score starts afresh.
 * @param {RunningScore | undefined} score @param {number | undefined} opponentId @param {StateMessage} state
 */
export function scoreAgainst(score, opponentId, state) {
  const isNamesake = score?.opponentId !== undefined && score.opponentId !== opponentId;
  const own = isNamesake ? scoreAfter(undefined, state) : score;
  return own && { ...own, opponentId };
}
