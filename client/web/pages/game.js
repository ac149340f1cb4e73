// #/game/NUMBER[/ROOM]: the game live while it lasts, and then its replay and analysis.
/** @import {AnalysisMessage, Cell, Message, Mistake, StateMessage} from "../protocol.js" */
/** @import {Page} from "../types.js" */
import { moveText, presenceText, rulesText } from "../app/phrases.js";
import { query, server } from "../app/session.js";
import { ShownGame } from "../app/shown_game.js";
import { announce } from "../app/state.js";
import { boardPicture } from "../views/board.js";
import { h } from "../views/dom.js";
import { gameView } from "../views/game.js";
import { button, card, row, soft, split, stack } from "../views/widgets.js";

/**
 * The game as it stood after `ply` moves.
 * @param {StateMessage} ending @param {Cell[]} moves @param {number} ply @returns {StateMessage}
 */
function positionAt(ending, moves, ply) {
  if (ply === moves.length) return ending;
  const cells = ending.board.map((line) => [...line].fill("."));
  moves.slice(0, ply).forEach(([row, col], i) => (cells[row][col] = i % 2 ? "X" : "O"));
  const board = cells.map((line) => line.join(""));
  const last = moves[ply - 1] ?? null;
  return { ...ending, board, ply, last, turn: ply % 2 ? "X" : "O", result: null, line: undefined, time_ms: undefined };
}

/** @param {number} ply @param {number} first The plies of the opening. @param {number} length @param {(ply: number) => void} go */
const stepper = (ply, first, length, go) =>
  card(
    `Move ${ply} of ${length}`,
    h("input", {
      type: "range",
      min: first,
      max: length,
      ".value": String(ply),
      "aria-label": "Move",
      oninput: (_, slider) => go(slider.valueAsNumber),
    }),
    row(
      button("Start", () => go(first)),
      button("Back", () => go(Math.max(first, ply - 1))),
      button("Next", () => go(Math.min(length, ply + 1))),
      button("End", () => go(length)),
    ),
  );

/** @param {AnalysisMessage} analysis @param {StateMessage} ending @param {(ply: number, hint: Cell) => void} go */
function findings({ mistakes, complete }, ending, go) {
  const item = (/** @type {Mistake} */ { ply, better, missed_win, proven }) => {
    const what = missed_win ? (proven ? "threw away a win" : "let a forced win slip") : "allowed a forced win";
    const text = `Move ${ply + 1}: ${ending.players[ply % 2 ? "X" : "O"]} ${what}. Better was row ${better[0]}, column ${better[1]}.`;
    return h(
      "li",
      {},
      button(text, () => go(ply + 1, better)),
    );
  };
  return [
    mistakes.length
      ? h("ul", { class: "plain" }, mistakes.map(item))
      : h("p", {}, "The engine found no move that changed the result."),
    mistakes.length > 0 &&
      soft("Pick one to see it. The better cell has a dashed outline; rows and columns count from 0."),
    !complete && soft("There was no time to look at the earliest moves."),
  ];
}

/** @param {number} number @param {string | undefined} room @returns {Page} */
export function gamePage(number, room) {
  const target = { game: number, room };
  /** @type {ShownGame | undefined} */ let game;
  /** @type {Cell[] | undefined} */ let moves;
  /** @type {AnalysisMessage | undefined} */ let analysis;
  /** @type {{position: ShownGame, hint?: Cell} | undefined} Where the replay stands, if not at the end. */ let replay;
  let analysisNews = "The engine is thinking…";

  // A connection has one analysis at a time. If it is busy with an earlier page's, this is asked again after that.
  async function analyse() {
    const answer = await server.ask({ type: "analyse", ...target });
    if (answer.type === "error" && answer.code !== "busy" && server.status === "open") analysisNews = answer.message;
  }

  async function review() {
    moves ??= (await query({ type: "replay", ...target }))?.moves;
    if (moves && !analysis) analyse();
  }

  /** @param {Message} message @param {boolean} isFirst */
  function receive(message, isFirst) {
    if (message.type === "analysis" && message.game === number) analysis = message;
    else if (message.type === "analysis" && moves && !analysis) analyse();
    if ((message.type !== "state" && message.type !== "presence") || message.game !== number) return;
    if (message.type === "state" && (isFirst || !game)) game = new ShownGame(message);
    if (!game) return;
    game.update(message);
    announce(message.type === "state" ? moveText(message, isFirst) : presenceText(message, game.state));
    if (message.type === "state" && message.result) review();
  }

  /** @param {number} ply @param {Cell} [hint] */
  function go(ply, hint) {
    if (!game || !moves) return;
    replay = { position: new ShownGame(positionAt(game.state, moves, ply)), hint };
    announce(moveText(replay.position.state, false));
  }

  function view() {
    const shown = replay?.position ?? game;
    if (!game || !shown) return stack(h("h1", {}, `Game ${number}`));
    const side = moves
      ? [
          stepper(shown.state.ply, Math.min(game.state.openings ?? 0, moves.length), moves.length, go),
          card("Analysis", analysis ? findings(analysis, game.state, go) : soft(analysisNews)),
        ]
      : !game.state.result &&
        h("p", { class: "card soft" }, "You are watching live. The replay and analysis come when the game is over.");
    return stack(
      h("h1", {}, `Game ${number}: ${rulesText(game.state)}`),
      split(gameView(shown, boardPicture(shown.state, replay?.hint)), stack(side)),
    );
  }

  return { section: "watch", watch: { type: "watch", ...target }, receive, view };
}
