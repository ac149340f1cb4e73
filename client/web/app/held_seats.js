// A note on the device of each seat that a tab holds, so that a game outlasts its tab even for a player who is not
// remembered. A note goes when its game ends. A member of a class leaves none, since a code must end with its tab.
/** @import {Account} from "./state.js" */
import { browserStorage } from "./site_storage.js";
import { state } from "./state.js";
import { tokenOf } from "./storage.js";

/** @typedef {{account: Account, token?: string, inTournament: boolean, at: number}} HeldSeat */

const PREFIX = "held:";
const REWRITE_MS = 20_000;

/** @param {string} id The account's. */
export const forgetHeldSeat = (id) => browserStorage.removeItem(PREFIX + id);

/** Writes or removes the note of this tab's seat. */
export function noteHeldSeat() {
  const { account, seat, isRestarting } = state;
  if (!account || !seat || isRestarting || seat.gameState === "remembered") return;
  const hasSeat = seat.isPlaying || seat.game?.state.more || seat.entered;
  if (!hasSeat || account.code) return forgetHeldSeat(account.id);
  /** @type {HeldSeat} */
  const note = {
    account,
    token: tokenOf(account.name),
    inTournament: Boolean(seat.entered),
    at: Date.now(),
  };
  browserStorage.setItem(PREFIX + account.id, JSON.stringify(note));
}

/** @returns {HeldSeat[]} The latest first. */
export const heldSeats = () =>
  Object.keys(browserStorage)
    .filter((key) => key.startsWith(PREFIX))
    .map((key) => JSON.parse(browserStorage.getItem(key) ?? ""))
    .sort((one, other) => other.at - one.at);

// A browser that is quit may not say so, and a note must not be taken for older than it is.
setInterval(noteHeldSeat, REWRITE_MS);
addEventListener("pagehide", noteHeldSeat);
