// The form fields for a game's terms.
/** @import {Values} from "../app/presets.js" */
/** @import {Attributes} from "./dom.js" */
import { changeGameOptions, gameOptions } from "../app/game_options.js";
import { termsOf, withDefaults } from "../app/presets.js";
import { lookOf, VARIANTS } from "../app/variants/index.js";
import { bound, checkbox, input, select, ticked } from "./forms.js";
import { row } from "./widgets.js";

/** The attributes of a field that shows one of the game's options. @param {string} name */
export const boundToOption = (name) => bound(gameOptions()[name] ?? "", (text) => changeGameOptions({ [name]: text }));

/** @param {string} name */
export const tickedByOption = (name) =>
  ticked(Boolean(gameOptions()[name]), (on) => changeGameOptions({ [name]: on ? "on" : "" }));

/** @param {string} variant */
const chooseVariant = (variant) =>
  changeGameOptions({ variant, ...(lookOf({ variant }).hasFixedSize && { rows: "", cols: "", k: "", exact: "" }) });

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
  const variants = Object.entries(VARIANTS).map(([name, { label }]) => [name === "plain" ? "" : name, label]);
  const chosen = values && withDefaults(termsOf(values));
  const disabled = lookOf(values ?? {}).hasFixedSize;
  const usual = (/** @type {"rows" | "cols" | "k"} */ name, /** @type {string} */ inThePlainGame) => ({
    placeholder: chosen && values.variant ? chosen[name] : inThePlainGame,
    disabled,
  });
  return [
    select("Rules", { name: "variant", ...(values && bound(values.variant ?? "", chooseVariant)) }, variants),
    row(number("Rows", "rows", usual("rows", "3")), number("Columns", "cols", usual("cols", "same"))),
    row(
      number("In a row to win", "k", {
        ...usual("k", "up to 5"),
        max: chosen ? Math.max(3, chosen.rows, chosen.cols) : 32,
      }),
      number("Games", "games", { min: 1, max: 1000, placeholder: games }),
    ),
    row(select("Clock", field("clock"), clocks), select("Start from", field("openings"), openings)),
    checkbox("A longer run does not win", { name: "exact", disabled, ...(values && tickedByOption("exact")) }),
  ];
}
