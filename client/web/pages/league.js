// #/league/CLASS/ASSIGNMENT: the table of an assignment's league, for the class and its teacher.
/** @import {LeagueMessage} from "../protocol.js" */
/** @import {Page} from "../types.js" */
import { route } from "../app/address.js";
import { gameText } from "../app/assignment_phrases.js";
import { query } from "../app/server.js";
import { state } from "../app/state.js";
import { div, h } from "../views/dom.js";
import { leagueTable, progressText } from "../views/league.js";
import { link, row, soft } from "../views/widgets.js";

const ABOUT =
  "Each pupil's newest bot that works plays every other, from the same openings and as both O and X. " +
  "A tie counts as half a win. The built-in players show how strong the bots are, and take no rank.";

/** @param {string} className @param {string} assignment @returns {Page} */
export function leaguePage(className, assignment) {
  /** @type {LeagueMessage | undefined} */ let shown;
  const load = async () => (shown = (await query({ type: "league", class: className, assignment })) ?? shown);

  const view = () =>
    div(
      "stack medium",
      h("h1", {}, `League: ${shown?.assignment ?? assignment}`),
      shown && [
        row(
          state.isTeacher && link("Back to the assignment", route("assignment", className, assignment)),
          state.account?.code && link("Back to the lab", route("lab", assignment)),
          link("Projector", route("league", className, assignment, "projector")),
        ),
        div(
          "card stack",
          soft(`${gameText(shown)}. `, shown.pairings > 0 && `${progressText(shown)}.`),
          leagueTable(shown, false),
        ),
        soft(ABOUT),
      ],
    );

  return { section: state.isTeacher ? "teacher" : "lab", asksToSignIn: true, load, refreshMs: 2000, view };
}
