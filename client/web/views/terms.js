// The form fields for a game's terms.
/** @import {Values} from "../app/presets.js" */
/** @import {Attributes} from "./dom.js" */
import { changeGameOptions, chooseTerms, gameOptions } from "../app/game_options.js";
import { presetOf, PRESETS } from "../app/presets.js";
import { div, h } from "./dom.js";
import { bound, checkbox, input, select, ticked } from "./forms.js";
import { row } from "./widgets.js";

/** The attributes of a field that shows one of the game's options. @param {string} name */
export const boundToOption = (name) => bound(gameOptions()[name] ?? "", (text) => changeGameOptions({ [name]: text }));

/** @param {string} name */
export const tickedByOption = (name) =>
  ticked(Boolean(gameOptions()[name]), (on) => changeGameOptions({ [name]: on ? "on" : "" }));

export function presetsField() {
  const current = presetOf(gameOptions());
  const option = (/** @type {(typeof PRESETS)[number]} */ preset) =>
    h(
      "label",
      { class: preset === current ? "preset chosen" : "preset" },
      h("input", { type: "radio", name: "preset", ...ticked(preset === current, () => chooseTerms(preset.values)) }),
      preset.name,
      h("small", {}, preset.about),
    );
  return h("fieldset", {}, h("legend", {}, "Game"), div("presets", PRESETS.map(option)));
}

/**
 * @param {string} noClock What to call the default clock.
 * @param {number} games
 * @param {Values} [values] The game's options, if the fields are to show and change them.
 */
export function termsFields(noClock, games, values) {
  const field = (/** @type {string} */ name) => ({ name, ...(values && boundToOption(name)) });
  const number = (/** @type {string} */ label, /** @type {string} */ name, /** @type {Attributes} */ more) =>
    input(label, { ...field(name), type: "number", min: 3, max: 32, ...more });
  const clocks = [
    ["", noClock],
    ["1000", "1 s a move"],
    ["10000", "10 s a move"],
    ["60000", "1 min a move"],
    ["1+0", "1 min each"],
    ["3+2", "3 min + 2 s"],
    ["10+5", "10 min + 5 s"],
  ];
  const openings = [["", "Empty"], ...[2, 4, 6, 10].map((plies) => [`${plies}`, `${plies} random moves`])];
  const longerSide = values ? Math.max(3, Number(values.rows ?? 0), Number(values.cols ?? 0)) : 32;
  return [
    row(number("Rows", "rows", { placeholder: 3 }), number("Columns", "cols", { placeholder: "same" })),
    row(
      number("In a row to win", "k", { placeholder: "up to 5", max: longerSide }),
      number("Games", "games", { min: 1, max: 1000, placeholder: games }),
    ),
    row(select("Clock", field("clock"), clocks), select("Start from", field("openings"), openings)),
    checkbox("A longer run does not win", { name: "exact", ...(values && tickedByOption("exact")) }),
  ];
}
