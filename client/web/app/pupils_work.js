// One pupil's work for one assignment, as the server has it: the versions, and the feedback on the one that is on show.
/** @import {AssignmentMessage, FeedbackMessage, ReceiptMessage} from "../protocol.js" */
import { sizeText } from "./phrases.js";
import { query, server } from "./server.js";
import { changed, notify } from "./state.js";

const MOST_HAND_IN_BYTES = 2 * 1024 * 1024;
const PIECE_BYTES = 45_000;

/** @param {Uint8Array} bytes */
const toBase64 = (bytes) => btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));

export class PupilsWork {
  /** @type {AssignmentMessage | undefined} */ assignment;
  /** @type {FeedbackMessage | undefined} */ feedback;
  /** @type {ReceiptMessage | undefined} */ receipt;
  isSending = false;
  /** @type {number | undefined} The version that was picked. Without one, it is the latest. */ #picked;
  /** What the feedback was loaded for. */ #feedbackIsFor = "";

  /** @param {{assignment: string, class?: string, player?: string}} whose */
  constructor(whose) {
    this.whose = whose;
  }

  get version() {
    const versions = this.assignment?.versions;
    return versions?.find(({ version }) => version === this.#picked) ?? versions?.[0];
  }

  /** @param {number | undefined} version */
  pick(version) {
    this.#picked = version;
    return this.#loadFeedback();
  }

  async load() {
    const wasBeingMarked = this.version?.progress !== undefined;
    this.assignment = (await query({ type: "assignment", ...this.whose })) ?? this.assignment;
    if (wasBeingMarked && this.version?.progress === undefined) this.#feedbackIsFor = "";
    await this.#loadFeedback();
  }

  async #loadFeedback() {
    const { version, mark = null } = this.version ?? {};
    const wanted = `${version} ${mark}`;
    if (this.feedback?.version !== version) this.feedback = undefined;
    if (mark === null || (this.feedback && this.#feedbackIsFor === wanted)) return;
    const answer = await query({ type: "load_feedback", ...this.whose, version });
    if (answer && version === this.version?.version) [this.feedback, this.#feedbackIsFor] = [answer, wanted];
  }

  /** Says why, if it was not stored. @param {string} file @param {Blob} contents */
  async handIn(file, contents) {
    if (contents.size > MOST_HAND_IN_BYTES)
      return notify(
        `${file} is too large: a hand-in may have ${sizeText(MOST_HAND_IN_BYTES)}. Hand in only your source files.`,
      );
    if (contents.size === 0) return notify(`${file} is empty, so it was not handed in.`);
    if (this.isSending) return;
    [this.isSending, this.receipt] = [true, undefined];
    changed();
    const answer = await this.#send(file, contents).finally(() => (this.isSending = false));
    if (answer.type === "error") return notify(`It was not handed in. ${answer.message}`);
    [this.receipt, this.#picked] = [answer, undefined];
    await this.load();
  }

  /** @param {string} file @param {Blob} contents */
  async #send(file, contents) {
    const bytes = new Uint8Array(await contents.arrayBuffer());
    for (let offset = 0; ; offset += PIECE_BYTES) {
      const piece = { offset, data: toBase64(bytes.subarray(offset, offset + PIECE_BYTES)) };
      if (offset + PIECE_BYTES >= bytes.length)
        return server.ask({ type: "hand_in", assignment: this.whose.assignment, file, ...piece });
      const answer = await server.ask({ type: "upload", ...piece });
      if (answer.type === "error") return answer;
    }
  }
}
