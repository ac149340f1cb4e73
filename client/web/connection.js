// The WebSocket to the server: it says hello, and says it again whenever the connection is lost.
/** @import {Message} from "./types.js" */
import { askFor, notify } from "./dom.js";

const HEARTBEAT_MS = 15_000;
const PATIENCE_MS = 5000;

export class Connection {
  /** @type {WebSocket | undefined} */ #socket;
  /** @type {Map<number, (answer: Message) => void>} */ #waiting = new Map();
  #lastId = 0;
  #failures = 0;
  #closed = false;
  #hello;
  #listener;

  /**
   * @param {() => object | null} hello The fields of each hello; null to stop instead.
   * @param {(message: Message) => void} listener Gets every message that `ask` does not, each welcome included.
   * @param {AbortSignal} signal
   */
  constructor(hello, listener, signal) {
    this.#hello = hello;
    this.#listener = listener;
    // A phone that has slept can hold a socket that looks open and is dead.
    const heartbeat = setInterval(() => this.#check(), HEARTBEAT_MS);
    document.addEventListener("visibilitychange", () => this.#check(), { signal });
    addEventListener("online", () => this.#check(), { signal });
    signal.addEventListener("abort", () => (clearInterval(heartbeat), this.close()));
    this.#open();
  }

  /** Dropped while the connection is down. @param {Message} request */
  send(request) {
    if (this.#socket?.readyState === WebSocket.OPEN) this.#socket.send(JSON.stringify(request));
  }

  /** @param {Message} request @returns {Promise<any>} Its answer, which may be an error. */
  ask(request) {
    return new Promise((resolve) => {
      this.#waiting.set(++this.#lastId, resolve);
      this.send({ ...request, id: this.#lastId });
      if (this.#socket?.readyState !== WebSocket.OPEN) this.#failWaiting();
    });
  }

  close() {
    this.#closed = true;
    this.#socket?.close();
  }

  #open() {
    if (this.#closed) return;
    const socket = new WebSocket(new URL("ws", location.href).href.replace(/^http/, "ws"));
    this.#socket = socket;
    socket.onopen = () => this.#greet();
    socket.onmessage = (event) => this.#receive(JSON.parse(event.data));
    socket.onclose = () => this.#lost(socket);
  }

  #greet() {
    const fields = this.#hello();
    if (!fields) return this.close();
    this.send({ type: "hello", protocol: 1, password: sessionStorage.getItem("password"), ...fields });
  }

  /** @param {Message} message */
  async #receive(message) {
    const asker = this.#waiting.get(message.id);
    if (this.#closed) return;
    if (asker) return this.#waiting.delete(message.id) && asker(message);
    if (message.code === "bad_password" && !sessionStorage.getItem("adminKey")) {
      if (document.querySelector("dialog")) return;
      const password = await askFor(message.message, "password");
      if (password === null) return (notify("This server needs a password."), this.close());
      sessionStorage.setItem("password", password);
      return this.#greet();
    }
    if (message.type === "welcome" && this.#failures > 0) notify("");
    if (message.type === "welcome") this.#failures = 0;
    if (message.code === "replaced") this.close();
    this.#listener(message);
  }

  /** @param {WebSocket} socket */
  #lost(socket) {
    socket.onopen = socket.onmessage = socket.onclose = null;
    socket.close();
    this.#failWaiting();
    if (this.#closed) return;
    notify("Connection lost. Reconnecting…");
    setTimeout(() => this.#open(), Math.min(2000, 200 * 2 ** this.#failures++) * (0.5 + Math.random() / 2));
  }

  #failWaiting() {
    for (const asker of this.#waiting.values())
      asker({ type: "error", message: "Not connected. Try again in a moment." });
    this.#waiting.clear();
  }

  async #check() {
    const socket = this.#socket;
    if (socket?.readyState !== WebSocket.OPEN) return;
    const giveUp = setTimeout(() => socket.onclose && this.#lost(socket), PATIENCE_MS);
    await this.ask({ type: "ping" });
    clearTimeout(giveUp);
  }
}

/**
 * A connection that only looks on. Errors that nobody asked for are shown.
 * @param {(message: Message) => void} listener @param {AbortSignal} signal
 */
export function guest(listener, signal) {
  const hello = () => ({ name: "guest", guest: true, admin_key: sessionStorage.getItem("adminKey") });
  return new Connection(
    hello,
    (message) => (message.type === "error" && notify(message.message), listener(message)),
    signal,
  );
}
