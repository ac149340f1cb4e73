// What the seat's state machine keeps across a reload, and what comes out of it.
/** @import {ChallengeRequest, DeclinedMessage, EnterRequest, Mark, Message, PlayRequest, RefusedMessage, Request, StateMessage, TermsFields} from "../../protocol.js" */
/** @import {NotConnected} from "../../types.js" */

/** @typedef {PlayRequest | EnterRequest | ChallengeRequest} Wish The game or tournament that the player asks for. */
/** @typedef {{wish?: Wish, tournament?: string, game?: number, mark?: Mark | null}} Plan */
/** @typedef {RefusedMessage | DeclinedMessage | {type: "terms_differ", terms: TermsFields}} Refusal */

/**
 * Something that the player may want to know. It is a message that concerns them, or one of the machine's own findings.
 * @typedef {Message
 *   | Refusal
 *   | {type: "wish_refused", refusal: Refusal}
 *   | {type: "agreed" | "taken_back" | "still_playing"}
 *   | {type: "not_agreed", error: RefusedMessage}
 *   | {type: "game_began", state: StateMessage, wasAwaited: boolean}
 *   | {type: "position", state: StateMessage, isFirst: boolean}
 *   | {type: "your_turn", state: StateMessage, isRepeat: boolean}} News
 */

/**
 * Something that the machine wants done. `onAnswer` and `onTime` are called later, and feed the outcome back into it.
 * @typedef {{send: Request}
 *   | {ask: Request, onAnswer?: (answer: Message | NotConnected) => void}
 *   | {waitMs: number, onTime: () => void}
 *   | {save: Plan}
 *   | {news: News}} Effect
 */

/** @typedef {(effect: Effect) => void} Emit */
