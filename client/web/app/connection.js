// A WebSocket to the server: it says hello, and says it again whenever the connection is lost.
/** @import {ErrorCode, HelloRequest, Message, RefusedMessage, Request} from "../protocol.js" */
/** @import {AnswerTo, RequestOf} from "../types.js" */
import { changed } from "./state.js";

const HEARTBEAT_MS = 15_000;
const PATIENCE_MS = 5000;
const LONGEST_LINE_BYTES = 64 * 1024;

/** @type {ErrorCode[]} The server closes the connection after these, and it is worth trying again. */
const PASSING_ERRORS = ["server_full", "rate_limited", "hello_timeout", "too_long"];

/**
 * @typedef {object} Owner
 * @property {() => Omit<HelloRequest, "type"> | undefined} hello Who to be; nothing, to close instead.
 * @property {(message: Message) => void} receive Gets every message that `ask` does not, each welcome included.
 * @property {(error: RefusedMessage) => void} turnedAway The connection is closed, and stays so until `open`.
 */

/** @param {string} message @returns {RefusedMessage} */
const failure = (message) => ({ type: "error", code: "other", message });

export class Connection {
  /** @type {"connecting" | "open" | "lost" | "closed"} It is open from the welcome on. */ status = "closed";
  /** What the server said as it last closed the connection. */ reason = "";
  /** How long a ping may have to wait behind a move. */ #paceMs = 0;
  /** @type {WebSocket | undefined} */ #socket;
  /** @type {Map<number | undefined, (answer: Message) => void>} */ #askers = new Map();
  /** @type {AbortController | undefined} Ends the timers and listeners of one socket. */ #ending;
  #lastId = 0;
  #failures = 0;
  #owner;

  /** @param {Owner} owner */
  constructor(owner) {
    this.#owner = owner;
  }

  /** Connects afresh, which is the only way to become someone else. */
  open() {
    if (this.#socket?.readyState === WebSocket.CONNECTING) return; // It has yet to say who it is.
    this.#drop("connecting");
    this.#connect();
  }

  close() {
    this.#drop("closed");
  }

  /** Dropped while the connection is down. @param {Request} request */
  send(request) {
    if (this.status === "open") this.#socket?.send(JSON.stringify(request));
  }

  /**
   * @template {Request["type"]} Type
   * @param {RequestOf<Type>} request
   * @returns {Promise<AnswerTo<Type> | RefusedMessage>}
   */
  async ask(request) {
    if (this.status !== "open") return failure("Not connected. Try again in a moment.");
    const line = JSON.stringify({ ...request, id: ++this.#lastId });
    if (new Blob([line]).size > LONGEST_LINE_BYTES) return failure("That is too much to send at once.");
    this.#socket?.send(line);
    return new Promise((resolve) => this.#askers.set(this.#lastId, /** @type {(answer: Message) => void} */ (resolve)));
  }

  #connect() {
    const socket = (this.#socket = new WebSocket(new URL("ws", location.href).href.replace(/^http/, "ws")));
    const { signal } = (this.#ending = new AbortController());
    socket.addEventListener("open", () => this.#greet(socket), { signal });
    socket.addEventListener("message", (event) => this.#receive(JSON.parse(event.data)), { signal });
    socket.addEventListener("close", () => this.#lost(), { signal });
    // A phone that has slept can hold a socket that looks open and is dead.
    const heartbeat = setInterval(() => this.#check(), HEARTBEAT_MS);
    signal.addEventListener("abort", () => clearInterval(heartbeat));
    document.addEventListener("visibilitychange", () => this.#check(), { signal });
    addEventListener("online", () => this.#check(), { signal });
  }

  /** @param {WebSocket} socket */
  #greet(socket) {
    const who = this.#owner.hello();
    if (!who) return this.close();
    const password = sessionStorage.getItem("password") ?? undefined;
    const admin_key = sessionStorage.getItem("adminKey") ?? undefined;
    /** @type {HelloRequest} */
    const hello = { type: "hello", protocol: 1, password, admin_key, ...who };
    socket.send(JSON.stringify(hello));
  }

  /** @param {Message & {id?: number}} message */
  #receive(message) {
    changed();
    if (message.type === "state" && message.you) this.#paceMs = message.pace_ms ?? 0;
    const { id, ...answer } = message;
    const asker = this.#askers.get(id);
    this.#askers.delete(id);
    if (asker) return asker(answer);
    if (message.type === "welcome") [this.status, this.reason, this.#failures] = ["open", "", 0];
    if (message.type !== "error") return this.#owner.receive(message);

    if (PASSING_ERRORS.includes(message.code)) {
      this.reason = message.message;
    } else if (this.status !== "open" || message.code === "replaced" || message.code === "signed_out") {
      this.close();
      this.#owner.turnedAway(message);
    } else {
      this.#owner.receive(message);
    }
  }

  #lost() {
    this.#drop("lost");
    const wait = Math.min(2000, 200 * 2 ** this.#failures++) * (0.5 + Math.random() / 2);
    const retry = setTimeout(() => this.#connect(), wait);
    this.#ending = new AbortController();
    this.#ending.signal.addEventListener("abort", () => clearTimeout(retry));
  }

  /** @param {Connection["status"]} status */
  #drop(status) {
    this.status = status;
    this.#ending?.abort();
    this.#socket?.close();
    for (const asker of this.#askers.values()) asker(failure("The connection was lost. Try again in a moment."));
    this.#askers.clear();
    changed();
  }

  async #check() {
    if (this.status !== "open") return;
    const giveUp = setTimeout(() => this.#lost(), PATIENCE_MS + this.#paceMs);
    await this.ask({ type: "ping" });
    clearTimeout(giveUp);
  }
}
