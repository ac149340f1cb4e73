// One of a class's ladders: the one that was chosen, or else the usual one that has players.
/** @import {LadderKind, LadderMessage} from "../protocol.js" */
import { sameTerms } from "./presets.js";
import { query } from "./server.js";

export class ClassLadder {
  /** @type {LadderMessage | undefined} */ shown;
  /** @type {LadderKind | undefined} */ kind;

  /** The place of the chosen ladder among the class's. */
  get index() {
    const own = this.kind ?? this.shown;
    return this.shown?.ladders.findIndex((kind) => own && kind.bots === own.bots && sameTerms(kind, own)) ?? -1;
  }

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
