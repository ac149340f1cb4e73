// A seat as its player sees it: waiting, playing, between games and afterwards. The lab's bot sits at one too.
/** @import {Cell, PlayRequest, RunningScore, StateMessage} from "../protocol.js" */
/** @import {Seat} from "../app/seat/seat.js" */
import { publicLink, route } from "../app/address.js";
import { aboutGameText, clockText, gameName, recordText, statusParts, statusText, termsText } from "../app/phrases.js";
import { termsInAddress, withDefaults } from "../app/presets.js";
import { isStillToBeAsked } from "../app/remembering.js";
import { decisionText, entryText, newsText } from "../app/seat/wording.js";
import { elapsedSince } from "../app/server.js";
import { opponentIn, ShownGame } from "../app/shown_game.js";
import { setSound, soundIsOn } from "../app/sound.js";
import { announce, notify } from "../app/state.js";
import { isLegal, lookOf } from "../app/variants/index.js";
import { rememberLine } from "./account.js";
import { aimedCell, boardPicture, playableBoard } from "./board.js";
import { bold, div, h, paragraph } from "./dom.js";
import { checkbox, ticked } from "./forms.js";
import { gameView, scoreView } from "./game.js";
import { finishedActions, leaveButton, offersView, otherLevels, playingActions, reviewLink } from "./game_actions.js";
import { linkToCopy } from "./link_to_copy.js";
import { refusalView } from "./refusal.js";
import { standingsTable } from "./tournament.js";
import { button, PRIMARY, row, soft, warning } from "./widgets.js";

/** @param {Seat} seat */
export function rematchText({ rematch, game, wish }) {
  const opponent = game && opponentIn(game.state);
  if (rematch === "asked") return `Waiting for ${opponent} to accept…`;
  if (rematch === "offered") return `${opponent} offers a rematch.`;
  if (game && wish?.type === "challenge") return `Waiting for ${opponent} to accept ${gameName(withDefaults(wish))}…`;
  return rematch === "opponent_left" ? `${opponent} went away. You can still ask for a rematch.` : "";
}

/** @param {StateMessage} state @param {Cell} aimed */
function aimText(state, aimed) {
  const effect = lookOf(state).effectOf(state, aimed);
  return `Tap the same cell again to play there.${effect && ` It ${effect}.`}`;
}

/** @param {Seat} seat */
function situationText(seat) {
  const { remark, entry, entered, offers, pending, connection, game } = seat;
  if (pending && connection.silentSince) return "Your move will be sent as soon as the server answers.";
  const aimed = game && aimedCell(game.state);
  if (aimed) return aimText(game.state, aimed);
  if (remark) return newsText(remark);
  if (entry.state.is === "over") return newsText(entry.state.ending);
  if (entered?.placing) return newsText(entered.placing);
  if (game?.clockStopped && seat.isPlaying) return "The clocks are stopped until both players are back.";
  if (offers.hint) return offers.hint === "thinking" ? "Thinking…" : "Try the cell with the dashed outline.";
  if (seat.isPlaying && offers.mine.size > 0) return "Waiting for an answer… Your opponent may just play on.";
  return rematchText(seat);
}

/** @param {Seat} seat */
const decisionOf = ({ entry, nameInPlay }) => entry.pairing && decisionText(entry.pairing, nameInPlay);

/** @param {Seat} seat */
const finalStandings = ({ entry: { state } }) =>
  state.is === "over" && state.ending.standings.length > 0 && standingsTable(state.ending.standings);

/** @param {RunningScore} counts */
const gamesIn = ({ wins, ties, losses }) => wins + ties + losses;

/** @param {Seat} seat @param {StateMessage} state */
function runningScore({ record }, state) {
  if (state.tournament || !record?.running) return undefined;
  const { wins, ties, losses } = record.running;
  return scoreView("The score", ["You", wins + ties / 2], [opponentIn(state), losses + ties / 2]);
}

/** The games that the score by the board leaves out. @param {Seat} seat @param {StateMessage} state */
function earlierGames({ record }, state) {
  const { series, result, tournament } = state;
  if (tournament || !record?.running) return undefined;
  const counted = series ? series.number - (result ? 0 : 1) : gamesIn(record.running);
  return gamesIn(record) > counted && soft(`Your record against ${opponentIn(state)}: ${recordText(record)}.`);
}

/** What the player can do about an offer of the next game, their own or the opponent's. @param {Seat} seat */
function offerButton(seat) {
  if (seat.rematch === "offered") return button("Decline", () => seat.declineRematch(), { class: "quiet" });
  return seat.wish?.type === "challenge" && button("Cancel", () => seat.withdrawChallenge(), { class: "quiet" });
}

/** @param {Seat} seat */
function lastGameView({ last, showsLast }) {
  if (!last || showsLast) return undefined;
  const about = div("stack", paragraph(bold("Last game: "), statusText(last)), row(reviewLink(last)));
  return h("section", { class: "card last-game", "aria-label": "Your last game" }, boardPicture(last), about);
}

/** The link has the room's privacy and terms, so it gives the same game whoever opens it first. @param {PlayRequest} wish */
function invitation(wish) {
  const url = publicLink(route("room", wish.room, wish.private ? "private" : "public", termsInAddress(wish)));
  return url && [paragraph("Send your friend this link, or let them scan it."), linkToCopy("The room's link", url)];
}

/** @param {Seat} seat @param {() => void} onLeave */
function waitingView(seat, onLeave) {
  const waiting = seat.wishState.is === "waiting";
  const wish = seat.wish?.type === "enter" ? undefined : seat.wish;
  const awaited = wish?.type === "challenge" ? `${wish.player} to accept` : wish?.room ? "your friend" : "an opponent";
  const otherwise = seat.entered ? entryText(seat.entered) : seat.entry.state.is !== "over" && "Connecting…";
  const heading = waiting ? `Waiting for ${awaited}…` : otherwise;
  return div(
    { key: "waiting", class: "stack" },
    div(
      "card stack centre",
      heading && h("h2", {}, heading),
      wish && soft(termsText(wish)),
      decisionOf(seat) && paragraph(decisionOf(seat)),
      situationText(seat) && paragraph(situationText(seat)),
      waiting && wish?.type === "play" && wish.room && invitation(wish),
      finalStandings(seat),
      row(leaveButton(seat, onLeave)),
    ),
    lastGameView(seat),
  );
}

/** @param {Seat} seat @param {StateMessage} state */
function boardOf(seat, state) {
  /** @param {number} row @param {number} col */
  function pick(row, col) {
    if (!state.your_turn || seat.pending) announce("It is not your turn.");
    else if (isLegal(state, [row, col])) seat.move(state, [row, col]);
    else (state.variant ? notify : announce)(lookOf(state).whyNot(state, [row, col]));
  }
  const { hint } = seat.offers;
  return playableBoard(state, { pending: seat.pending?.cell, hint: hint === "thinking" ? undefined : hint }, pick);
}

/** The board takes clicks only if `byHand` is set. @param {Seat} seat @param {{onLeave: () => void, byHand: boolean}} options */
export function seatView(seat, { onLeave, byHand }) {
  const { game, last, showsLast } = seat;
  if (seat.wishState.is === "refused" && !seat.isPlaying) return div({ key: "refusal" }, refusalView(seat, onLeave));
  if (!game) return waitingView(seat, onLeave);

  const { state } = game;
  if (last && showsLast) {
    const goOn = button("Go to the next game", () => seat.skipLastGame(), PRIMARY);
    const left = state.time_ms && state.you && clockText(state.time_ms[state.you] - elapsedSince(game.timedAt));
    const news = state.your_turn
      ? `It is your move in the next game${left ? `, with ${left} left` : ""}.`
      : "The next game has begun.";
    return gameView(new ShownGame(last), { next: [paragraph(news), row(goOn)] });
  }
  const news = situationText(seat) && h("p", { class: "news" }, situationText(seat), " ", byHand && offerButton(seat));
  const offers = byHand && !state.result ? offersView(seat, state) : [];
  const next = state.result
    ? [news, byHand && [finishedActions(seat, state), !state.tournament && rememberLine()]]
    : [offers.length > 0 ? offers : byHand && playingActions(seat, state), news];
  const side = [
    refusalView(seat, onLeave),
    offers.length > 0 && playingActions(seat, state),
    byHand && state.result && otherLevels(seat, state),
    decisionOf(seat) && warning(decisionOf(seat)),
    finalStandings(seat),
    earlierGames(seat, state),
    !state.result && lastGameView(seat),
    soft(aboutGameText(state)),
    div("row apart", byHand && checkbox("Sound on my turn", ticked(soundIsOn(), setSound)), leaveButton(seat, onLeave)),
  ];
  // The server records a removal as leaving, which the player who was removed did not do.
  const wasRemoved = state.reason === "abandoned" && seat.entry.state.is === "over" && !seat.entry.state.ending.rank;
  const status = wasRemoved ? statusParts(state)[0] : undefined;
  return gameView(game, {
    status,
    needsRoom: byHand && !state.tournament && isStillToBeAsked(),
    board: byHand ? boardOf(seat, state) : undefined,
    score: runningScore(seat, state),
    next,
    asks: offers.length > 0,
    side,
  });
}
