// From a button to the game.
/** @import {Wish} from "./seat/machine.js" */
import { route } from "./address.js";
import { takeSeat } from "./session.js";
import { state } from "./state.js";

/** Someone who asks for a game while they have one is taken back to it. @param {Wish} wish */
export function go(wish) {
  takeSeat();
  if (wish.type === "enter" || !state.seat?.isPlaying) state.seat?.start(wish);
  else state.seat.remark = "You have this game still. Finish it or leave it first.";
  location.hash = route("play");
}
