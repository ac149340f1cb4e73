// Runs the seat's state machine in the browser, by carrying out its effects.
/** @import {Connection} from "../connection.js" */
/** @import {Effect, News} from "./types.js" */
import { pause } from "../state.js";
import { perTab } from "../storage.js";
import { SeatMachine } from "./machine.js";

export class Seat extends SeatMachine {
  /** @param {"seat" | "botSeat"} slot Where the plan is stored. @param {Connection} connection @param {(news: News) => void} onNews */
  constructor(slot, connection, onNews) {
    /** @param {Effect} effect */
    function emit(effect) {
      if ("send" in effect) connection.send(effect.send);
      if ("ask" in effect) connection.ask(effect.ask).then(effect.onAnswer);
      if ("waitMs" in effect) pause(effect.waitMs).then(effect.onTime);
      if ("save" in effect) perTab.set(slot, effect.save);
      if ("news" in effect) onNews(effect.news);
    }
    super(perTab.get(slot) ?? {}, { emit, now: () => performance.now(), isBot: slot === "botSeat" });
    this.connection = connection;
  }
}
