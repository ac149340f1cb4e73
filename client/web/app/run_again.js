// Makes a new tournament with the settings of an earlier one.
/** @import {TournamentHeading} from "../protocol.js" */
import { goWithNews } from "./admin.js";
import { command } from "./server.js";
import { askUser } from "./state.js";
import { nameKey } from "./storage.js";

const LONGEST_NAME = 64;

/** "Week 1" is followed by "Week 2", and "Cup" by "Cup 2". @param {string} name @param {string[]} taken */
function nextName(name, taken) {
  const [, stem, digits] = /^(.* )(\d{1,3})$/su.exec(name) ?? ["", `${name} `, "1"];
  const keys = new Set(taken.map(nameKey));
  for (let number = Number(digits) + 1; ; number++) {
    const next = `${[...stem.trimEnd()]
      .slice(0, LONGEST_NAME - ` ${number}`.length)
      .join("")
      .trimEnd()} ${number}`;
    if (!keys.has(nameKey(next))) return next;
  }
}

/** @param {TournamentHeading} tournament */
export const canRunAgain = ({ status, class_deleted }) => status === "finished" && !class_deleted;

/** @param {TournamentHeading} earlier */
export async function runAgain({ tournament: like, format }) {
  const listed = await command({ type: "tournaments" });
  if (!listed) return;
  const taken = listed.tournaments.map(({ tournament }) => tournament);
  const tournament = await askUser({ text: `Run ${like} again, under the name`, value: nextName(like, taken) });
  const made = tournament && (await command({ type: "create_tournament", tournament, format, like }));
  if (!made) return;
  const entrants = made.class ? "its class" : made.open_to_all ? "" : "its list of names";
  const news = `${made.tournament} is open for entries. It has the settings of ${like}${entrants && `, and ${entrants}`}.`;
  goWithNews(news, "teacher", made.tournament);
}
