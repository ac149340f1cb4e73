// A board: drawn from a state, and playable by pointer or keyboard.
/** @import {Cell, State} from "./types.js" */
import { h } from "./dom.js";

/** @type {Record<string, Cell>} */
const STEPS = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] };

export class Board {
  /** @type {HTMLElement[]} */ #cells = [];
  #rows = 0;
  #cols = 0;
  #onPick;
  #grid;

  /** @param {(row: number, col: number) => void} [onPick] Without it, the board is only a picture. */
  constructor(onPick) {
    this.#onPick = onPick;
    this.#grid = h("div", {
      class: "board",
      role: onPick ? "group" : "img",
      onkeydown: (/** @type {KeyboardEvent} */ event) => this.#step(event),
    });
    this.element = h("div", { class: "frame" }, this.#grid);
  }

  /** @param {Pick<State, "rows" | "cols" | "board" | "last" | "line" | "your_turn">} state @param {Cell} [hint] */
  show(state, hint) {
    if (state.rows !== this.#rows || state.cols !== this.#cols) this.#build(state.rows, state.cols);
    const index = (/** @type {Cell | null | undefined} */ cell) => cell && cell[0] * state.cols + cell[1];
    const line = new Set(state.line?.map(index));
    this.#cells.forEach((cell, i) => {
      const [row, col] = [Math.floor(i / state.cols), i % state.cols];
      const mark = state.board[row][col];
      const notes = Object.entries({ last: index(state.last) === i, line: line.has(i), hint: index(hint) === i });
      const classes = ["cell", ...notes.filter(([, on]) => on).map(([name]) => name)].join(" ");
      if (cell.dataset.mark === mark && cell.className === classes) return;
      cell.dataset.mark = mark;
      cell.className = classes;
      if (this.#onPick)
        cell.setAttribute(
          "aria-label",
          `Row ${row}, column ${col}, ${mark === "." ? "empty" : mark}${line.has(i) ? ", in the winning line" : ""}`,
        );
    });
    this.#grid.classList.toggle("open", state.your_turn);
    this.#grid.setAttribute(
      "aria-label",
      this.#onPick ? "Board. Use the arrow keys and Enter." : `Board: ${state.board.join(", ").replaceAll(".", "-")}`,
    );
  }

  focus() {
    this.#cells.find((cell) => cell.tabIndex === 0)?.focus({ preventScroll: true });
  }

  /** @param {number} rows @param {number} cols */
  #build(rows, cols) {
    [this.#rows, this.#cols] = [rows, cols];
    const middle = Math.floor(rows / 2) * cols + Math.floor(cols / 2);
    this.#cells = Array.from({ length: rows * cols }, (_, i) => {
      if (!this.#onPick) return h("div");
      const onclick = () => (this.#focus(i), this.#onPick?.(Math.floor(i / cols), i % cols));
      return h("button", { type: "button", tabindex: i === middle ? 0 : -1, onclick });
    });
    this.#grid.style.setProperty("--rows", String(rows));
    this.#grid.style.setProperty("--cols", String(cols));
    this.#grid.replaceChildren(...this.#cells);
    if (!this.#onPick && cols > 12) this.element.tabIndex = 0; // It may have to be scrolled.
  }

  /** The whole board is one stop for the Tab key. @param {number} index */
  #focus(index) {
    this.#cells.forEach((cell, i) => (cell.tabIndex = i === index ? 0 : -1));
    this.#cells[index].focus();
  }

  /** @param {KeyboardEvent} event */
  #step(event) {
    const step = STEPS[event.key];
    const from = this.#cells.indexOf(/** @type {HTMLElement} */ (event.target));
    if (!step || from < 0) return;
    event.preventDefault();
    const [row, col] = [Math.floor(from / this.#cols) + step[0], (from % this.#cols) + step[1]];
    if (row >= 0 && row < this.#rows && col >= 0 && col < this.#cols) this.#focus(row * this.#cols + col);
  }
}
