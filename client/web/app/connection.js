// A WebSocket to the server: it says hello, and says it again whenever the connection is lost.
/** @import {ErrorCode, HelloRequest, Message, RefusedMessage, Request} from "../protocol.js" */
/** @import {AnswerTo, NotConnected, RequestOf} from "../types.js" */
import { tabStorage } from "./site_storage.js";
import { changed } from "./state.js";

const TICK_MS = 500;
const PING_AFTER_MS = 4000;
const SLOW_AFTER_MS = 1500;
const LOST_AFTER_MS = 8000;
const PROBE_MS = 3000;
const LONGEST_LINE_BYTES = 64 * 1024;

/** @type {ErrorCode[]} The server closes the connection after these, and it is worth trying again. */
const PASSING_ERRORS = ["server_full", "rate_limited", "hello_timeout", "too_long"];

/**
 * @typedef {object} Owner
 * @property {() => Omit<HelloRequest, "type"> | undefined} hello Who to be; nothing, to close instead.
 * @property {(message: Message) => void} receive Gets every message that `ask` does not, each welcome included.
 * @property {(error: RefusedMessage) => void} rejected The connection is closed, and stays so until `open`.
 */

/** @param {string} message @returns {RefusedMessage} */
const failure = (message) => ({ type: "error", code: "other", cause: "other", message });

/** @param {string} what @returns {NotConnected} */
const notConnected = (what) => ({ ...failure(`${what} Try again in a moment.`), notConnected: true });

/** Firefox holds a WebSocket back for up to a minute after others have failed, so this asks over HTTP first. */
async function serverAnswers() {
  const probe = new AbortController();
  const timer = setTimeout(() => probe.abort(), PROBE_MS);
  const response = await fetch("healthz", { cache: "no-store", signal: probe.signal }).catch(() => undefined);
  await response?.text().catch(() => "");
  clearTimeout(timer);
  return Boolean(response?.ok);
}

export class Connection {
  /** @type {"connecting" | "open" | "lost" | "closed"} It is open from the welcome on. */ status = "closed";
  /** What the server said as it last closed the connection. */ reason = "";
  /** @type {number | undefined} When the connection was lost, or an answer became overdue. */ silentSince;
  /** How long an answer may have to wait for a tournament's pace. */ #paceMs = 0;
  /** It counts ticks, so that a page that was busy or asleep does not blame the server. */ #quietMs = 0;
  #answerIsDue = false;
  /** @type {WebSocket | undefined} */ #socket;
  /** @type {Map<number | undefined, (answer: Message) => void>} */ #askers = new Map();
  /** @type {AbortController | undefined} Ends the timers and listeners of one socket. */ #ending;
  #lastId = 0;
  #failures = 0;

  /** @param {Owner} [owner] It must be set before `open` is called. */
  constructor(owner) {
    this.owner = owner;
  }

  /** Connects afresh, which is the only way to become someone else. */
  open() {
    if (this.#socket?.readyState === WebSocket.CONNECTING) return; // That socket has yet to say hello.
    this.#drop("connecting");
    this.#connect();
  }

  close() {
    this.#drop("closed");
  }

  /** The request is lost if the connection is down. @param {Request} request */
  send(request) {
    if (this.status === "open") this.#write(JSON.stringify(request));
  }

  /**
   * @template {Request["type"]} Type
   * @param {RequestOf<Type>} request
   * @returns {Promise<AnswerTo<Type> | RefusedMessage>}
   */
  async ask(request) {
    if (this.status !== "open") return notConnected("Not connected.");
    const line = JSON.stringify({ ...request, id: ++this.#lastId });
    if (new Blob([line]).size > LONGEST_LINE_BYTES) return failure("That is too much to send at once.");
    this.#write(line);
    return new Promise((resolve) => this.#askers.set(this.#lastId, /** @type {(answer: Message) => void} */ (resolve)));
  }

  /** @param {string} line */
  #write(line) {
    if (!this.#answerIsDue) this.#quietMs = 0;
    this.#answerIsDue = true;
    this.#socket?.send(line);
  }

  #connect() {
    this.#answerIsDue = true;
    this.#quietMs = 0;
    const socket = (this.#socket = new WebSocket(new URL("ws", location.href).href.replace(/^http/, "ws")));
    const { signal } = (this.#ending = new AbortController());
    socket.addEventListener("open", () => this.#greet(socket), { signal });
    socket.addEventListener("message", (event) => this.#receive(JSON.parse(event.data)), { signal });
    socket.addEventListener("close", () => this.#lost(), { signal });
    const ticker = setInterval(() => this.#tick(), TICK_MS);
    signal.addEventListener("abort", () => clearInterval(ticker));
    // A phone that has slept can hold a socket that looks open and is dead.
    document.addEventListener("visibilitychange", () => this.ask({ type: "ping" }), { signal });
    addEventListener("online", () => this.ask({ type: "ping" }), { signal });
  }

  #tick() {
    this.#quietMs += TICK_MS;
    const overdueMs = this.#quietMs - this.#paceMs;
    if (!this.#answerIsDue) {
      if (this.#quietMs >= PING_AFTER_MS) this.ask({ type: "ping" });
    } else if (overdueMs >= LOST_AFTER_MS) {
      this.#lost();
    } else if (overdueMs >= SLOW_AFTER_MS && this.status === "open") {
      this.silentSince ??= performance.now();
      changed();
    }
  }

  /** @param {WebSocket} socket */
  #greet(socket) {
    const who = this.owner?.hello();
    if (!who) return this.close();
    const password = tabStorage.getItem("password") ?? undefined;
    const admin_key = tabStorage.getItem("adminKey") ?? undefined;
    /** @type {HelloRequest} */
    const hello = { type: "hello", protocol: 1, password, admin_key, ...who };
    socket.send(JSON.stringify(hello));
  }

  /** @param {Message & {id?: number}} message */
  #receive(message) {
    changed();
    this.#answerIsDue = this.#askers.size > (message.id ? 1 : 0);
    this.#quietMs = 0;
    this.silentSince = undefined;
    if (message.type === "state" && message.you) this.#paceMs = message.pace_ms ?? 0;
    const { id, ...answer } = message;
    const asker = this.#askers.get(id);
    this.#askers.delete(id);
    if (asker) return asker(answer);
    if (message.type === "welcome") {
      this.status = "open";
      this.reason = "";
      this.#failures = 0;
    }
    if (message.type !== "error") return this.owner?.receive(message);

    if (PASSING_ERRORS.includes(message.code)) {
      this.reason = message.message;
    } else if (this.status !== "open" || message.code === "replaced" || message.code === "signed_out") {
      this.close();
      this.owner?.rejected(message);
    } else {
      this.owner?.receive(message);
    }
  }

  #lost() {
    this.#drop("lost");
    this.silentSince ??= performance.now();
    const { signal } = (this.#ending = new AbortController());
    const wait = Math.min(2000, 200 * 2 ** this.#failures++) * (0.5 + Math.random() / 2);
    setTimeout(async () => {
      const isBack = !signal.aborted && (await serverAnswers());
      if (signal.aborted) return;
      if (isBack) this.#connect();
      else this.#lost();
    }, wait);
  }

  /** @param {Connection["status"]} status */
  #drop(status) {
    this.status = status;
    this.#ending?.abort();
    this.#socket?.close();
    for (const asker of this.#askers.values()) asker(notConnected("The connection was lost."));
    this.#askers.clear();
    changed();
  }
}
