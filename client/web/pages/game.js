// #/game/NUMBER[/ROOM]: the game live while it lasts, and then its review. A spectator is led to the same players' next
// game. "latest" in place of the number is the room's latest game.
/** @import {Message, RecordMessage, StateMessage, Summary, WatchRequest} from "../protocol.js" */
/** @import {Page} from "../types.js" */
import { route } from "../app/address.js";
import { errorText } from "../app/error_text.js";
import { aboutGameText, correctionText, dateText, moveText } from "../app/phrases.js";
import { Review } from "../app/review.js";
import { newsText } from "../app/seat/wording.js";
import { query, server } from "../app/server.js";
import { FINAL_POSITION_MS, pairKey, ShownGame } from "../app/shown_game.js";
import { announce, changed, state } from "../app/state.js";
import { div, h, paragraph } from "../views/dom.js";
import { gameView } from "../views/game.js";
import { rematchButton } from "../views/game_actions.js";
import { reviewedGame, stepByKey } from "../views/reviewed_game.js";
import { rematchText } from "../views/seat.js";
import { buttonLink, link, row, soft, stack, warning } from "../views/widgets.js";

const LOOK_FOR_REMATCH_MS = 1000;
/** After a game that began longer ago than this, nobody is waiting for its rematch. */
const RECENT_MS = 60 * 60_000;

/** Finds the next game that the same two have played, or their latest if `newest` is set. @param {StateMessage} ending @param {boolean} newest */
async function laterGame({ game, players, built_in, room }, newest) {
  const answer = await query({ type: "list", player: built_in?.O ? players.X : players.O, room, limit: 100 });
  const later = answer?.games.filter((each) => each.game > game && pairKey(each.players) === pairKey(players));
  return later?.at(newest ? 0 : -1);
}

/** @param {string} title */
const withoutGame = (title) => stack(h("h1", {}, title), link("Watch other games", route("watch")));

/** @param {string} room @returns {Page} */
export function latestGamePage(room) {
  async function load() {
    const record = await query({ type: "replay", room });
    if (record) location.replace(route("game", record.game, room));
  }
  return { section: "watch", asksToSignIn: true, load, view: () => withoutGame("The latest game of this link") };
}

/** @param {number} number @param {string | undefined} room @returns {Page} */
export function gamePage(number, room) {
  if (!Number.isSafeInteger(number) || number < 1)
    return { section: "watch", view: () => withoutGame("There is no such game") };
  const target = { game: number, room };
  const visit = state.visit + 1;
  /** @type {ShownGame | undefined} */ let game;
  /** @type {RecordMessage | undefined} */ let record;
  /** @type {Review | undefined} */ let review;
  /** @type {Summary | undefined} */ let nextGame;
  /** @type {KeyboardEvent[]} Those that were pressed before the moves had come. */ const earlyKeys = [];
  let analysisNews = "The engine is looking at the game…";
  let wasLive = false;
  let hasLookedForNext = false;

  const ownSeat = () => (state.seat?.gameNumber === number ? state.seat : undefined);

  // A connection has one analysis at a time. If it is busy with an earlier page's, this is asked again after that.
  async function analyse() {
    const answer = await server.ask({ type: "analyse", ...target });
    if (answer.type === "error" && answer.code !== "busy" && server.status === "open") analysisNews = errorText(answer);
  }

  /** @param {StateMessage} ending */
  async function beginReview(ending) {
    record ??= await query({ type: "replay", ...target });
    if (!record) return;
    const begun = (review ??= new Review(ending, record.moves));
    for (const event of earlyKeys.splice(0)) stepByKey(begun, event);
    if (!begun.analysis) analyse();
    await lookForNextGame();
    changed();
  }

  async function lookForNextGame() {
    const isRecent = wasLive || Date.now() - (record?.started_at ?? 0) < RECENT_MS;
    if (!game || !review || nextGame || ownSeat() || (hasLookedForNext && !isRecent)) return;
    hasLookedForNext = true;
    nextGame = await laterGame(game.state, wasLive);
    if (nextGame && wasLive) setTimeout(followPlayers, game.timedAt + FINAL_POSITION_MS - performance.now());
  }

  /** A spectator who has begun to step through this game stays with it. */
  function followPlayers() {
    if (state.visit === visit && !review?.isInUse) location.replace(route("game", nextGame?.game, room));
  }

  /** @param {Message} message @param {boolean} isFirst */
  function receive(message, isFirst) {
    if (message.type === "analysis" && review && message.game === number) review.analysis = message;
    else if (message.type === "analysis" && review && !review.analysis) analyse();
    if (message.type === "clocks" && message.game === number) game?.update(message);
    if ((message.type !== "state" && message.type !== "presence") || message.game !== number) return;
    if (message.type === "state" && (isFirst || !game)) game = new ShownGame(message);
    if (!game) return;
    game.update(message);
    announce(message.type === "state" ? moveText(message, isFirst) : newsText(message, game.state));
    if (message.type !== "state") return;
    wasLive ||= !message.result;
    if (message.result) beginReview(message);
  }

  /** @param {KeyboardEvent} event */
  function onKey(event) {
    if (!review && !wasLive) earlyKeys.push(event);
    if (!review) return;
    stepByKey(review, event);
    if (event.defaultPrevented) announce(moveText({ ...review.position, you: null, your_turn: false }, false));
  }

  /** A player who reviews their game can still ask for a rematch. */
  function nextSteps() {
    const seat = ownSeat();
    const news = seat && (seat.remark ? newsText(seat.remark) : seat.rematch !== "offered" && rematchText(seat));
    if (seat)
      return [news && paragraph(news), row(rematchButton(seat), buttonLink("Back to your game", route("play")))];
    const isLive = nextGame && !nextGame.result;
    const look = { class: isLive ? "button primary" : "button" };
    return (
      nextGame &&
      row(link(isLive ? "Watch their next game" : "Their next game", route("game", nextGame.game, room), look))
    );
  }

  function view() {
    if (!game) return withoutGame(`Game ${number}`);
    const about = soft(aboutGameText(game.state, record && dateText(record.started_at)));
    const correction = record?.corrected_to && warning(correctionText(record));
    const watching = !game.state.result && soft("You are watching live. The review comes when the game is over.");
    return div(
      "review",
      h("h1", { class: "unseen" }, `Game ${number}`),
      review
        ? reviewedGame(review, { analysisNews, first: [correction, nextSteps()], last: about })
        : gameView(game, { next: watching, side: about }),
    );
  }

  /** @type {WatchRequest} */
  const watch = { type: "watch", ...target };
  return {
    section: "watch",
    look: "at-the-board",
    asksToSignIn: true,
    watch,
    receive,
    onKey,
    load: lookForNextGame,
    refreshMs: LOOK_FOR_REMATCH_MS,
    view,
  };
}
