// The types that the client adds to those of protocol.d.ts.
/** @import {Message, RefusedMessage, Request, WatchRequest} from "./protocol.js" */
/** @import {Child} from "./views/dom.js" */

/**
 * The type of message that answers each request, where the client reads the answer.
 * @typedef {{
 *   play: "waiting" | "state", watch: "state" | "waiting" | "standings", list: "games", replay: "record", lobby: "lobby",
 *   tournaments: "tournaments", standings: "standings", results: "results", create_tournament: "standings", who: "people",
 *   classes: "classes", class: "class", create_class: "class", add_members: "class", new_members: "new_members",
 *   ladder: "ladder", ratings: "ratings", class_report: "class_report", score: "score", save_code: "saved",
 *   load_code: "code", code_versions: "code_versions", puzzles: "puzzles", ready_tasks: "ready_tasks", workers: "workers",
 *   create_assignment: "assignment", assignment: "assignment", assignments: "assignments", hand_in: "receipt",
 *   assignment_results: "assignment_results", league: "league", lost_games: "lost_games", load_hand_in: "hand_in_file",
 *   load_feedback: "feedback", transfer: "transfer", whereabouts: "whereabouts", totals: "totals",
 *   evaluate: "evaluation",
 * }} Answers
 */

/**
 * @template {Request["type"]} Type
 * @typedef {{type: Type} & Extract<Request, {type: Type}>} RequestOf
 */

/**
 * @template {Request["type"]} Type
 * @typedef {Type extends keyof Answers ? Extract<Message, {type: Answers[Type]}> : Message} AnswerTo
 */

/** @typedef {RefusedMessage & {notConnected: true}} NotConnected Stands in for an answer that will never come. */

/**
 * A page on show. It holds what it has been told, and is thrown away when the user goes elsewhere.
 * @typedef {object} Page
 * @property {() => Child} view Draws it. This is called after every change, and changes nothing itself.
 * @property {string} section The first part of the address of its link in the top bar.
 * @property {"projecting" | "printing" | "working" | "at-the-board"} [look] For the style sheets, where the page leaves out the usual surroundings.
 * @property {boolean} [plays] Whether opening it takes the player's seat, if no other tab has it.
 * @property {boolean} [forTeacher] Whether it waits for the admin key.
 * @property {boolean} [asksToSignIn] Whether it asks for the key or a code, if the server will not show what it is about.
 * @property {() => Promise<unknown>} [load] Asks for what it shows: at first, and on each new connection.
 * @property {number} [refreshMs] How often to load it again.
 * @property {WatchRequest} [watch] Kept up for as long as the page is open.
 * @property {(message: Message, isFirst: boolean) => void} [receive] Gets the answer to `watch`, and then all events.
 * @property {(event: KeyboardEvent) => void} [onKey] Gets each key that is pressed outside a field or a dialog.
 * @property {() => void} [close] Called when the user goes elsewhere.
 */
