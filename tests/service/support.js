// Certificates, clients and a server whose log can be read, for the tests of running a service.
import { execFile, execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import http from "node:http";
import https from "node:https";
import net from "node:net";
import { createInterface } from "node:readline";
import tls from "node:tls";
import { BIN, folder } from "../screens/support.js";

export const ROOT = new URL("../..", import.meta.url).pathname;
process.env.PATH = `${ROOT}.cache/tools/usr/bin:${ROOT}.cache/tools/usr/sbin:${process.env.PATH}`;

export function certificate(t, { names = "DNS:localhost,IP:127.0.0.1", days = 2 } = {}) {
  const home = folder(t);
  const [cert, key] = [`${home}/cert.pem`, `${home}/key.pem`];
  const openssl = (words, input) => execFileSync("openssl", words.split(" "), { input, stdio: "pipe" });
  const request = openssl(
    `req -new -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -keyout ${key} -subj /CN=test -addext subjectAltName=${names}`,
  );
  // Later versions of OpenSSL take no negative days, but have options for the dates.
  const hasDates = openssl("version").toString().split(" ")[1].localeCompare("3.4", "en", { numeric: true }) >= 0;
  const period = days < 0 && hasDates ? "-not_before 20200101000000Z -not_after 20200102000000Z" : `-days ${days}`;
  openssl(`x509 -req -key ${key} -copy_extensions copy ${period} -out ${cert}`, request);
  return { cert, key, ca: readFileSync(cert), flags: ["--tls-cert", cert, "--tls-key", key] };
}

export async function serve(t, ...flags) {
  const home = folder(t);
  const usual = ["--bind", "127.0.0.1", ...(flags.includes("--port") ? [] : ["--port", 0])];
  const child = spawn(`${BIN}/ttt-server`, [...usual, ...flags], { env: { ...process.env, XDG_DATA_HOME: home } });
  const closed = once(child, "close");
  async function stop() {
    child.kill();
    return (await closed)[0];
  }
  t.after(stop);
  const server = { child, stop, output: "", log: "", data: `${home}/ttt/ttt.db` };
  child.stdout.on("data", (text) => (server.output += text));
  child.stderr.on("data", (text) => (server.log += text));
  while (!server.output.includes("in a browser")) await once(child.stdout, "data");
  server.port = Number(server.output.match(/\d+/)[0]);
  server.logged = async (pattern) => {
    while (!pattern.test(server.log)) await once(child.stderr, "data");
  };
  return server;
}

export function run(t, program, words, input = "") {
  return new Promise((resolve) => {
    const env = { ...process.env, HOME: folder(t), XDG_DATA_HOME: "", XDG_STATE_HOME: "" };
    execFile(`${BIN}/${program}`, words, { env }, (error, output, errors) =>
      resolve({ status: error?.code ?? 0, output, errors }),
    )
      .stdin.on("error", () => {})
      .end(input);
  });
}

/** Each client below speaks TLS if it is given a `ca`. */
export const dial = (where) => (where.ca ? tls : net).connect({ host: "127.0.0.1", ...where }).on("error", () => {});

const request = (where) => (where.ca ? https : http).request({ host: "127.0.0.1", agent: false, ...where }).end();

function client(socket, write, texts) {
  const send = (message) => write(JSON.stringify(message));
  /** The next message, or the next of one type. Undefined at the end. */
  async function next(type) {
    for (let text; !(text = await texts.next()).done;) {
      const message = JSON.parse(text.value);
      if (!type || message.type === type) return message;
    }
  }
  function ask(message) {
    send(message);
    return next();
  }
  return { socket, send, next, ask };
}

export function lines(where, opening = "") {
  const socket = dial(where);
  const reader = createInterface(socket).on("error", () => {});
  socket.on("close", () => reader.close()).write(opening);
  return client(socket, (text) => socket.write(`${text}\n`), reader[Symbol.asyncIterator]());
}

/** Enough of WebSocket for short requests, and answers under 64 KiB. A mask of zeros changes nothing. */
export async function webSocket(where, headers) {
  const upgrade = {
    Connection: "Upgrade",
    Upgrade: "websocket",
    "Sec-WebSocket-Version": 13,
    "Sec-WebSocket-Key": "AAAAAAAAAAAAAAAAAAAAAA==",
  };
  const [, socket, head] = await once(
    request({ ...where, path: "/ws", headers: { ...upgrade, ...headers } }),
    "upgrade",
  );
  socket.on("error", () => {}).unshift(head);
  async function* texts() {
    let bytes = Buffer.alloc(0);
    for await (const chunk of socket) {
      for (bytes = Buffer.concat([bytes, chunk]); bytes.length >= 4;) {
        const [start, length] = bytes[1] === 126 ? [4, bytes.readUInt16BE(2)] : [2, bytes[1]];
        if (bytes[0] === 0x88) return;
        if (bytes.length < start + length) break;
        yield bytes.subarray(start, start + length).toString();
        bytes = bytes.subarray(start + length);
      }
    }
  }
  const write = (text) => socket.write(Buffer.from([0x81, 0x80 | text.length, 0, 0, 0, 0, ...Buffer.from(text)]));
  return client(socket, write, texts());
}

export async function get(where, path, headers) {
  const [response] = await once(request({ ...where, path, headers }), "response");
  let body = "";
  for await (const chunk of response) body += chunk;
  return { status: response.statusCode, headers: response.headers, body };
}

/** Seats two clients as O and X. */
export async function pair(nought, cross) {
  for (const [side, name] of [
    [nought, "Ada"],
    [cross, "Bo"],
  ]) {
    await side.ask({ type: "hello", name });
    await side.ask({ type: "play" });
  }
  await nought.next("state");
}

/** Every cell of 3x3, for a client that is to play a whole game. */
export const EVERY_CELL = [0, 1, 2].flatMap((row) => [0, 1, 2].map((col) => `${row} ${col}\n`)).join("");
export const GAME_OVER = /^(O wins!|X wins!|Tie\.)$/m;
