// A board: drawn from a state, and playable by pointer or keyboard.
/** @import {Cell, StateMessage} from "../protocol.js" */
/** @import {Attributes, Description} from "./dom.js" */
import { isLegal, lookOf, strokeOf } from "../app/variants/index.js";
import { div, h, span } from "./dom.js";
import { wasTouch } from "./double_press.js";

/** @typedef {{hint?: Cell, pending?: Cell, aimed?: Cell, pointed?: Cell}} Notes Cells to set apart. */
/** @typedef {{moves: Cell[], played: number}} History For numbered marks. Moves after the first `played` were only tried. */

/** @type {Record<string, Cell>} */
const STEPS = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] };
const MOST_CELLS_WITH_ROOM_FOR_NUMBERS = 50;
const NARROWER_THAN_A_FINGER_PX = 34;

/** @type {WeakMap<StateMessage, Description>} A projector has thousands of cells, of which few change at a time. */
const pictures = new WeakMap();

/** @type {WeakMap<StateMessage, Cell>} Where cells are small, the first tap only aims. */
const aims = new WeakMap();

/** @type {{game: number, cell: Cell} | undefined} In a variant, the cell that the mouse or the keyboard is on. */
let pointer;

/** The cell that a second tap would play. @param {StateMessage} state */
export const aimedCell = (state) => aims.get(state);

/** The move that a click would make. @param {StateMessage} state */
function pointedMove(state) {
  const move = pointer?.game === state.game && state.your_turn && lookOf(state).cellMeant(state, pointer.cell);
  return move && isLegal(state, move) ? move : undefined;
}

/** @param {StateMessage} state @param {Notes} notes */
function cellsOf({ board, cols, last, legal, line, you, variant }, notes) {
  const index = (/** @type {Cell | null | undefined} */ cell) => cell && cell[0] * cols + cell[1];
  const [winning, allowed] = [new Set(line?.map(index)), new Set(legal?.map(index))];
  const noted = Object.entries({ last, ...notes });
  return [...board.join("")].map((mark, i) => {
    const names = noted.filter(([, cell]) => index(cell) === i).map(([name]) => name);
    const drawn = mark === "." && names.some((name) => name !== "hint") ? you : mark;
    const classes = ["cell", ...names, ...(winning.has(i) ? ["line"] : []), ...(allowed.has(i) ? ["legal"] : [])];
    const look = { class: classes.join(" "), "data-mark": drawn, ...(variant && { "--row": Math.floor(i / cols) }) };
    return { mark, wins: winning.has(i), isAllowed: allowed.has(i), look };
  });
}

/** What a variant draws over the cells. @param {StateMessage} state @param {Cell} [move] The one that is being considered. */
const overlaysOf = (state, move) =>
  lookOf(state)
    .overlays(state, move)
    .map(({ kind, corner, side, mark }) =>
      div(
        { class: `overlay ${kind}`, "--row": corner[0], "--col": corner[1], "--side": side },
        (mark === "O" || mark === "X") && h("span", { class: "mark", "data-mark": mark }),
      ),
    );

/** The stroke through a winning line. @param {StateMessage} state */
function strokeView(state) {
  const stroke = strokeOf(state);
  const picture = { class: "stroke", viewBox: `0 0 ${state.cols} ${state.rows}`, "aria-hidden": "true" };
  return stroke && h("svg", picture, h("line", { ...stroke, pathLength: 1 }));
}

/** @param {StateMessage} state @param {(string | false | undefined)[]} more */
const boardClasses = ({ variant }, ...more) => ["board", variant, ...more].filter((name) => name).join(" ");

/** Puts the numbers of its rows and columns round a grid. @param {StateMessage} state @param {Description} grid */
function framed({ rows, cols }, grid) {
  const every = Math.max(rows, cols) > 20 ? 2 : 1;
  const labels = (/** @type {number} */ length) =>
    Array.from({ length }, (_, i) => h("span", {}, i % every === 0 && i));
  const across = div({ class: "numbers across", "aria-hidden": "true" }, labels(cols));
  const down = div({ class: "numbers down", "aria-hidden": "true" }, labels(rows));
  return div({ class: "frame", "--rows": rows, "--cols": cols }, across, down, grid);
}

/** A board that is only to be looked at. @param {StateMessage} state @param {Cell} [hint] */
export function boardPicture(state, hint) {
  const known = !hint && pictures.get(state);
  if (known) return known;
  const label = `Board: ${state.board.join(", ").replaceAll(".", "-")}`;
  const cells = cellsOf(state, { hint }).map(({ look }) => div(look));
  const picture = framed(
    state,
    div({ class: boardClasses(state), role: "img", "aria-label": label }, cells, overlaysOf(state), strokeView(state)),
  );
  if (!hint) pictures.set(state, picture);
  return picture;
}

/** The whole board is one stop for the Tab key. @param {HTMLElement} cell */
function focusCell(cell) {
  cell.parentElement?.querySelector('[tabindex="0"]')?.setAttribute("tabindex", "-1");
  cell.tabIndex = 0;
  cell.focus();
}

/** @param {KeyboardEvent} event @param {HTMLElement} grid @param {StateMessage} state */
function step(event, grid, { rows, cols }) {
  const cells = /** @type {HTMLElement[]} */ ([...grid.children]);
  const from = cells.indexOf(/** @type {HTMLElement} */ (event.target));
  if (!STEPS[event.key] || from < 0) return;
  event.preventDefault();
  const [row, col] = [Math.floor(from / cols) + STEPS[event.key][0], (from % cols) + STEPS[event.key][1]];
  if (row >= 0 && row < rows && col >= 0 && col < cols) focusCell(cells[row * cols + col]);
}

/**
 * Each new game takes the focus. A board with a `history` does not, since its page has a use for the arrow keys.
 * @param {StateMessage} state @param {Notes} notes @param {(row: number, col: number) => void} onPick @param {History} [history]
 */
export function playableBoard(state, notes, onPick, history) {
  const { rows, cols } = state;
  const middle = Math.floor(rows / 2) * cols + Math.floor(cols / 2);

  const variant = lookOf(state);
  const isOpen = state.your_turn && !notes.pending;

  const numbers = new Map(history?.moves.map(([row, col], ply) => [row * cols + col, ply + 1]));

  /** @param {HTMLElement} button @param {Cell} pressed @param {boolean} isByPointer */
  function press(button, pressed, isByPointer) {
    if (history && isByPointer) button.blur();
    else focusCell(button);
    const cell = variant.cellMeant(state, pressed);
    const isSmall = variant.alwaysAims || button.offsetWidth < NARROWER_THAN_A_FINGER_PX;
    if (isOpen && isLegal(state, cell) && wasTouch() && isSmall && String(aims.get(state)) !== String(cell)) {
      aims.set(state, cell);
    } else {
      aims.delete(state);
      onPick(...cell);
    }
  }

  /** A finger cannot point without pressing. @param {Cell} cell @returns {Attributes} */
  const pointing = (cell) => ({
    onpointerenter: (event) => {
      pointer = /** @type {PointerEvent} */ (event).pointerType === "touch" ? undefined : { game: state.game, cell };
    },
    onpointerleave: () => (pointer = undefined),
    onkeyup: () => (pointer = { game: state.game, cell }),
  });

  const aimed = aims.get(state);
  const pointed = isOpen && !aimed ? pointedMove(state) : undefined;
  const cells = cellsOf(state, { ...notes, aimed, pointed }).map(({ mark, wins, isAllowed, look }, i) => {
    const [row, col] = [Math.floor(i / cols), i % cols];
    const number = numbers.get(i);
    const facts = [
      `Row ${row}, column ${col}`,
      mark === "." ? "empty" : mark,
      number && `move ${number}`,
      wins && "in the winning line",
      isAllowed && isOpen && (variant.effectOf(state, [row, col]) || "can be played"),
    ];
    /** @type {Attributes} */
    const button = {
      ...look,
      ...(state.variant && pointing([row, col])),
      type: "button",
      "aria-label": facts.filter((fact) => fact).join(", "),
      tabindex: i === middle ? 0 : -1,
      autofocus: i === middle && !history,
      onclick: (event, self) => press(self, [row, col], /** @type {MouseEvent} */ (event).detail > 0),
    };
    return h("button", button, number && span(number > (history?.played ?? 0) ? "number tried" : "number", number));
  });
  /** @type {Attributes} */
  const grid = {
    key: state.game,
    class: boardClasses(
      state,
      isOpen && "open",
      history && (rows * cols > MOST_CELLS_WITH_ROOM_FOR_NUMBERS ? "numbered dense" : "numbered"),
    ),
    role: "group",
    "aria-label": "Board. Use the arrow keys and Enter.",
    "data-repeats": true,
    onkeydown: (event, element) => step(/** @type {KeyboardEvent} */ (event), element, state),
  };
  return framed(state, div(grid, cells, overlaysOf(state, aimed ?? pointed), strokeView(state)));
}
