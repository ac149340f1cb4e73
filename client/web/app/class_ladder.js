// One of a class's ladders: the one that was chosen, or else the usual one that has players.
/** @import {LadderKind, LadderMessage} from "../protocol.js" */
import { query } from "./session.js";

export class ClassLadder {
  /** @type {LadderMessage | undefined} */ shown;
  /** @type {LadderKind | undefined} */ kind;

  /** @param {string} className */
  async load(className) {
    const asked = this.kind;
    const answer = await query({ type: "ladder", class: className, ...asked });
    if (!answer || asked !== this.kind) return;
    const usual = answer.ladders.find(({ bots }) => !bots) ?? answer.ladders[0];
    if (asked || answer.ladder.length > 0 || !usual) this.shown = answer;
    else await this.choose(className, usual);
  }

  /** @param {string} className @param {LadderKind | undefined} kind */
  choose(className, kind) {
    this.kind = kind;
    return this.load(className);
  }
}
