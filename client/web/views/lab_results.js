// What the lab's code has done: its errors, its practice games and what it printed.
/** @import {StateMessage} from "../protocol.js" */
/** @import {Practice} from "../app/lab_practice.js" */
/** @import {Fault} from "../app/lab_runner.js" */
import { route } from "../app/address.js";
import { counted } from "../app/phrases.js";
import { state } from "../app/state.js";
import { bold, div, h } from "./dom.js";
import { gameView } from "./game.js";
import { button, buttonLink, card, row, soft } from "./widgets.js";

/** @param {Fault} fault */
export function faultView({ problem, line, isUnclosed }) {
  return [line && bold(`Line ${line}: `), problem, isUnclosed && ". A bracket that was opened is never closed."];
}

/** @param {Practice} practice */
export function practiceView(practice) {
  const { results, terms, game, isOver, fault, refusal, room } = practice;
  const count = (/** @type {string} */ wanted) => results.filter(({ outcome }) => outcome === wanted).length;
  const lost = results.flatMap(({ game: { game }, outcome }, i) =>
    outcome === "lost" ? buttonLink(`Game ${i + 1}`, route("game", game, room), { key: game }) : [],
  );
  const played = isOver ? counted(results.length, "game") : `${results.length} of ${terms.games}`;
  const progress = fault ? "Stopped by an error" : played;
  const tally = `${count("won")} won, ${count("tied")} tied, ${count("lost")} lost`;
  const isCutShort = isOver && game && !game.state.result;
  return card(
    `Against the ${terms.bot} bot`,
    refusal || h("p", { class: "tally" }, `${progress}: `, bold(tally)),
    game && gameView(game, { status: isCutShort ? (fault ? "It went wrong here" : "Stopped") : statusOf(game.state) }),
    lost.length > 0 && [soft("Step through a lost game:"), div("row small", lost)],
    !isOver && row(button("Stop", () => practice.stop())),
  );
}

/** @param {StateMessage} game */
function statusOf({ result, you }) {
  if (!result) return "Playing…";
  return result === "tie" ? "It's a tie" : `Your bot ${result === you ? "wins" : "loses"}`;
}

export function outputView() {
  const toEnd = (/** @type {Event} */ _, /** @type {HTMLElement} */ box) => {
    if (!box.matches(":hover, :focus")) box.scrollTop = box.scrollHeight;
  };
  const log = { class: "output", tabindex: 0, role: "log", "aria-live": "off", "aria-label": "Printed lines" };
  const lines = state.labOutput.length > 0 && h("pre", { ...log, afterDraw: toEnd }, state.labOutput.join("\n"));
  return card("What console.log printed", lines || soft("Nothing yet."));
}
