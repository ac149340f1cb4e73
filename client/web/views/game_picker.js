// The games that have names, each as a picture of its board, to choose one from.
/** @import {Cell} from "../protocol.js" */
import { chooseTerms, gameOptions } from "../app/game_options.js";
import { positionAfter, positionOf } from "../app/positions.js";
import { presetOf, PRESETS, termsOf } from "../app/presets.js";
import { div, h, span } from "./dom.js";
import { ticked } from "./forms.js";
import { thumbnail } from "./thumbnail.js";

/** @type {Record<string, string>} A few moves of each game. A move is its row and its column, in base 36. */
const EXAMPLES = {
  Classic: "11 01 00 22 20",
  "Four in a row": "22 33 23 21 32 14 42 12 24",
  Gomoku: "77 88 86 68 78 79 97 6a 76 5b 4c 66 a8 75 87 a7 96 69 67 57 95 94 b9",
  Blitz: "77 78 88 66 87 86 97 a7 79 6a 99 aa 98 96 76",
  "Connect Four": "53 43 52 54 44 33 42 51 32 22 55",
  Ultimate: "44 34 14 45 47 35 17 55 77 54 74 53 71 33 11",
};

const PICTURES = PRESETS.map(({ name, values }) => {
  const moves = EXAMPLES[name]
    .split(" ")
    .map(([row, col]) => /** @type {Cell} */ ([parseInt(row, 36), parseInt(col, 36)]));
  return thumbnail({ ...moves.reduce(positionAfter, positionOf(termsOf(values))), last: null });
});

export function gamePicker() {
  const current = presetOf(gameOptions());
  const options = PRESETS.map((preset, index) =>
    h(
      "label",
      { class: preset === current ? "preset chosen" : "preset" },
      h("input", { type: "radio", name: "preset", ...ticked(preset === current, () => chooseTerms(preset.values)) }),
      span(
        "picture",
        PICTURES[index],
        termsOf(preset.values).clock && h("span", { class: "timed", "aria-hidden": "true" }, "3:00"),
      ),
      preset.name,
      h("small", {}, preset.about),
    ),
  );
  return h("fieldset", {}, h("legend", { class: "unseen" }, "Game"), div("presets", options));
}
