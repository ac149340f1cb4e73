// #/game/NUMBER[/ROOM]: the game live while it lasts, and then its replay and analysis.
/** @import {Cell, Message, Page, State} from "../types.js" */
import { guest } from "../connection.js";
import { button, fill, h } from "../dom.js";
import { GameView, rulesText } from "../game.js";

/** The game as it stood after `ply` moves. @param {State} ending @param {Cell[]} moves @param {number} ply @returns {State} */
function positionAt(ending, moves, ply) {
  if (ply === moves.length) return ending;
  const cells = ending.board.map((row) => [...row].fill("."));
  moves.slice(0, ply).forEach(([row, col], i) => (cells[row][col] = i % 2 ? "X" : "O"));
  const board = cells.map((row) => row.join(""));
  return {
    ...ending,
    board,
    ply,
    last: moves[ply - 1] ?? null,
    turn: ply % 2 ? "X" : "O",
    result: null,
    line: undefined,
    time_ms: undefined,
  };
}

/** @param {GameView} view @param {State} ending @param {Cell[]} moves */
function stepper(view, ending, moves) {
  const slider = h("input", {
    type: "range",
    min: 0,
    max: moves.length,
    value: moves.length,
    "aria-label": "Move",
    oninput: () => go(slider.valueAsNumber),
  });
  const counter = h("h2");
  /** @param {number} ply @param {Cell} [hint] */
  function go(ply, hint) {
    slider.valueAsNumber = ply;
    counter.textContent = `Move ${slider.value} of ${moves.length}`;
    view.show(positionAt(ending, moves, slider.valueAsNumber), hint);
  }
  go(moves.length);
  const step = (/** @type {string} */ label, /** @type {number} */ by) =>
    button(label, () => go(slider.valueAsNumber + by));
  const buttons = h(
    "div",
    { class: "row" },
    step("Start", -moves.length),
    step("Back", -1),
    step("Next", 1),
    step("End", moves.length),
  );
  return { go, element: h("section", { class: "card stack" }, counter, slider, buttons) };
}

/** @param {Message} analysis @param {State} ending @param {(ply: number, hint: Cell) => void} go */
function findings({ mistakes, complete }, ending, go) {
  const item = (/** @type {any} */ { ply, better, missed_win, proven }) => {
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
      h(
        "p",
        { class: "soft" },
        "Pick one to see it. The better cell has a dashed outline; rows and columns count from 0.",
      ),
    !complete && h("p", { class: "soft" }, "There was no time to look at the earliest moves."),
  ];
}

/** @type {Page} */
export function gamePage([, number, room], signal) {
  const target = { game: Number(number), room };
  const view = new GameView({ signal });
  const title = h("h1", {}, `Game ${number}`);
  const side = h("div", { class: "stack" });
  const report = h("div", { class: "stack" }, h("p", { class: "soft" }, "The engine is thinking…"));
  /** @type {((analysis: Message) => void) | undefined} */
  let onAnalysis;

  /** @param {State} ending */
  async function review(ending) {
    const { moves } = await server.ask({ type: "replay", ...target });
    if (!moves) return;
    const { go, element } = stepper(view, ending, moves);
    onAnalysis = (analysis) => fill(report, findings(analysis, ending, go));
    fill(side, element, h("section", { class: "card stack" }, h("h2", {}, "Analysis"), report));
    server.send({ type: "analyse", ...target });
  }

  const server = guest((message) => {
    if (message.type === "welcome") server.send({ type: "watch", ...target });
    if (message.type === "presence") view.showPresence(message);
    if (message.type === "analysis") onAnalysis?.(message);
    if (message.type !== "state") return;
    const state = /** @type {any} */ (message);
    title.textContent = `Game ${state.game}: ${rulesText(state)}`;
    view.show(state);
    if (state.result) review(state);
    else
      fill(
        side,
        h("p", { class: "card soft" }, "You are watching live. The replay and analysis come when the game is over."),
      );
  }, signal);
  return h("div", { class: "stack" }, title, h("div", { class: "split" }, view.element, side));
}
