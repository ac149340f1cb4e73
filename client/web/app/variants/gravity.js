// Gravity. Any cell stands for its column, and variants.css lets the last mark fall.
/** @import {VariantLook} from "./plain.js" */
import { freeCells, plain } from "./plain.js";

/** @type {VariantLook} */
export const gravity = {
  ...plain,
  label: "Gravity, as in Connect Four",
  name: (size) => `${plain.name(size)} with gravity`,
  rules: (size) => [
    "Take turns to pick a column, and your mark falls to its lowest free cell.",
    ...plain.rules(size).slice(1),
  ],
  legalIn: (position) => freeCells(position).filter(([row, col]) => position.board[row + 1]?.[col] !== "."),
  cellMeant: ({ legal }, pressed) => legal?.find(([, col]) => col === pressed[1]) ?? pressed,
  shortText: ([, col]) => String(col),
  whyNot: () => "That column is full.",
};
