// #/ladder/CLASS: a class's ladders, one for each board, for people and again for bots.
/** @import {LadderMessage} from "../protocol.js" */
/** @import {Page} from "../types.js" */
import { route } from "../app/address.js";
import { ClassLadder } from "../app/class_ladder.js";
import { listedName } from "../app/phrases.js";
import { state } from "../app/state.js";
import { div, h, span } from "../views/dom.js";
import { bound, select } from "../views/forms.js";
import { ladderText } from "../views/rating.js";
import { table, tableRow, wrapping } from "../views/tables.js";
import { link, row, soft } from "../views/widgets.js";

/** @param {LadderMessage} ladder */
function ladderTable({ ladder, bots }) {
  const own = state.account?.code && state.account.name + (bots ? " (bot)" : "");
  const rows = ladder.map((line) => {
    const name = wrapping(listedName(line), line.name === own && span("badge", bots ? "yours" : "you"));
    return tableRow(line.name, line.rank, name, [line.rating, span("soft", ` ± ${line.deviation}`)], line.games);
  });
  return table("Ladder", ["Rank", "Name", "Rating", "Games"], rows);
}

/** @param {string} className @returns {Page} */
export function ladderPage(className) {
  const current = new ClassLadder();
  const load = () => current.load(className);

  /** @param {LadderMessage} ladder */
  function laddersView(ladder) {
    if (ladder.ladders.length === 0)
      return soft("Nobody has a rating yet. It starts with the first game between two members.");
    const pick = (/** @type {string} */ index) => current.choose(className, ladder.ladders[Number(index)]);
    const choices = ladder.ladders.map((kind, index) => [String(index), ladderText(kind)]);
    return div(
      "card stack",
      choices.length > 1
        ? select("Players and board", bound(String(current.index), pick), choices)
        : h("h2", {}, ladderText(ladder)),
      ladderTable(ladder),
      soft("Everyone starts at 1500. The number after ± shrinks as a rating becomes surer."),
    );
  }

  const view = () =>
    div(
      "stack medium",
      h("h1", {}, `The ladder of ${current.shown?.class ?? className}`),
      current.shown && laddersView(current.shown),
      row(
        state.isTeacher && link("Back to the class", route("class", className)),
        current.shown && link("Show it on the projector", route("ladder", className, "projector")),
      ),
    );

  return { section: state.account ? "games" : "teacher", asksToSignIn: true, load, refreshMs: 5000, view };
}
