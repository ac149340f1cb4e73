// The dialog, which asks the user one question at a time.
/** @import {Question} from "../app/state.js" */
import { gameOptions } from "../app/game_options.js";
import { termsText } from "../app/phrases.js";
import { presetOf, termsOf } from "../app/presets.js";
import { state } from "../app/state.js";
import { rememberQuestion } from "./account.js";
import { h, paragraph } from "./dom.js";
import { form, input, select } from "./forms.js";
import { gamePicker } from "./game_picker.js";
import { termsFields } from "./terms.js";
import { button, details, PRIMARY, row } from "./widgets.js";

/** @param {Question} question */
function fieldsOf({ text, type = "text", value, choices, action, form: kind }) {
  if (kind === "game") {
    const other = details("Something else", {}, termsFields("None", 1, gameOptions()));
    const terms = !presetOf(gameOptions()) && h("p", { class: "terms" }, termsText(termsOf(gameOptions())));
    return [h("h2", {}, text), gamePicker(), other, terms];
  }
  if (action) return paragraph(text);
  if (choices) return select(text, { name: "answer" }, choices);
  return input(text, { name: "answer", type, value, required: true, autocomplete: "off" });
}

export function dialog() {
  if (!state.question) return undefined;
  const { text, action, answer, form: kind } = state.question;
  // A stray Enter backs out of what cannot be undone.
  const cancel = button("Cancel", () => answer(undefined), { autofocus: Boolean(action) && !kind });
  const body =
    kind === "remember"
      ? rememberQuestion((keep) => answer(keep ? "yes" : "no"))
      : form(
          "stack",
          (values) => answer(values.answer ?? ""),
          fieldsOf(state.question),
          row(h("button", PRIMARY, action ?? "OK"), cancel),
        );
  return h("dialog", { key: text, "aria-label": text, onclose: () => answer(undefined) }, body);
}
