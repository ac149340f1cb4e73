// What the lab's code has done: its errors, its practice games and what it printed.
/** @import {StateMessage} from "../protocol.js" */
/** @import {Trial} from "../app/lab_practice.js" */
/** @import {Fault} from "../app/lab_runner.js" */
import { route } from "../app/address.js";
import { counted } from "../app/phrases.js";
import { state } from "../app/state.js";
import { h } from "./dom.js";
import { gameView } from "./game.js";
import { button, card, link, row, soft } from "./widgets.js";

/** @param {Fault} fault */
export function faultView({ problem, line }) {
  const isUnclosed = /end of (input|script)|missing \} /i.test(problem);
  return [line && h("b", {}, `Line ${line}: `), problem, isUnclosed && ". A bracket that was opened is never closed."];
}

/** @param {Trial} trial */
export function trialView(trial) {
  const { results, terms, game, isOver, fault, refusal, room } = trial;
  const count = (/** @type {string} */ wanted) => results.filter(({ outcome }) => outcome === wanted).length;
  const lost = results.flatMap(({ game: each, outcome }, i) =>
    outcome === "lost"
      ? link(`Game ${i + 1}`, route("game", each.game, room), { key: each.game, class: "button" })
      : [],
  );
  const progress = fault
    ? "Stopped by an error"
    : isOver
      ? counted(results.length, "game")
      : `${results.length} of ${terms.games}`;
  const isCutShort = isOver && game && !game.state.result;
  return card(
    `Against the ${terms.bot} bot`,
    refusal ||
      h(
        "p",
        { class: "tally" },
        `${progress}: `,
        h("b", {}, `${count("won")} won, ${count("tied")} tied, ${count("lost")} lost`),
      ),
    game && gameView(game, { status: isCutShort ? (fault ? "It went wrong here" : "Stopped") : statusOf(game.state) }),
    lost.length > 0 && [soft("Step through a lost game:"), h("div", { class: "row small" }, lost)],
    !isOver && row(button("Stop", () => trial.stop())),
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
  return card(
    "What console.log printed",
    state.labOutput.length
      ? h(
          "pre",
          {
            class: "output",
            tabindex: 0,
            role: "log",
            "aria-live": "off",
            "aria-label": "Printed lines",
            afterDraw: toEnd,
          },
          state.labOutput.join("\n"),
        )
      : soft("Nothing yet."),
  );
}
