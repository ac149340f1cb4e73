// Run by proxy.sh, in a network namespace that has these addresses.
import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { createInterface } from "node:readline";
import { test } from "node:test";
import { folder } from "../screens/support.js";
import {
  certificate,
  EVERY_CELL,
  GAME_OVER,
  get,
  lines,
  pair,
  ROOT,
  run,
  serve,
  webSocket,
} from "../service/support.js";

assert.ok(process.env.TTT_IN_NAMESPACES, "run this with proxy.sh");
const [SCHOOL, HOME, OTHER] = ["192.0.2.1", "192.0.2.2", "192.0.2.3"];
const PING = { type: "ping" };
const outcome = async (client) => {
  const answer = await (await client).ask(PING);
  return answer.code ?? answer.type;
};

/** The configuration in docs/server/network.md as it stands, but for where the certificate is. */
async function startNginx(t, { cert, key }) {
  const home = folder(t);
  const documented = readFileSync(`${ROOT}docs/server/network.md`, "utf8").match(/```nginx\n([^]*?)```/)[1];
  const scratch = ["client_body", "proxy", "fastcgi", "uwsgi", "scgi"].map((use) => `${use}_temp_path ${home};`);
  const module = [`${ROOT}.cache/tools`, ""]
    .map((top) => `${top}/usr/lib/nginx/modules/ngx_stream_module.so`)
    .find(existsSync);
  const config = `${module ? `load_module ${module};` : ""}
    daemon off; master_process off; user root; pid ${home}/pid; error_log stderr notice; events {}
    ${documented.replace("http {", `http { access_log off; ${scratch.join(" ")}`)}`;
  writeFileSync(`${home}/nginx.conf`, config.replaceAll("/etc/ttt/cert.pem", cert).replaceAll("/etc/ttt/key.pem", key));
  const nginx = spawn("nginx", ["-e", "stderr", "-c", `${home}/nginx.conf`]);
  const closed = once(nginx, "close");
  t.after(() => {
    nginx.kill();
    return closed;
  });
  let log = "";
  // It says this once its ports are open.
  for await (const line of createInterface(nginx.stderr)) if ((log += line).includes("event method")) return;
  assert.fail(log);
}

test("behind the documented nginx, people play and each is counted by their own address", async (t) => {
  const made = certificate(t, { names: `IP:${SCHOOL},DNS:north.example,DNS:south.example` });
  const publicUrl = ["--public-url", "https://north.example"];
  await serve(t, "--port", 3340, "--trusted-proxy", "127.0.0.1", ...publicUrl, "--max-per-address", 2);
  await startNginx(t, made);
  const from = (localAddress, port) => ({ host: SCHOOL, port, localAddress, ca: made.ca });

  assert.match((await get(from(HOME, 443), "/")).body, /<\/html>/);
  assert.equal((await get(from(HOME, 443), "/metrics")).status, 404);
  const [ada, bo] = [lines(from(HOME, 3339)), await webSocket(from(HOME, 443), { Origin: `https://${SCHOOL}` })];
  await pair(ada, bo);
  ada.send({ type: "move", row: 0, col: 0 });
  assert.equal((await bo.next()).ply, 1);

  assert.equal((await get(from(SCHOOL, 443), "/", { Host: "north.example" })).status, 200);
  assert.match((await get(from(SCHOOL, 443), "/", { Host: "south.example" })).body, /--public-url/);

  assert.equal(await outcome(lines(from(HOME, 3339))), "server_full");
  assert.equal(await outcome(webSocket(from(HOME, 443), { "X-Forwarded-For": OTHER })), "server_full");
  assert.equal(await outcome(webSocket(from(OTHER, 443))), "pong");
  // Inside the stream, a header or a second PROXY line is the client's own.
  assert.equal(await outcome(webSocket(from(OTHER, 3339), { "X-Forwarded-For": HOME })), "pong");
  const words = ["play", `tls://${SCHOOL}`, "--ca-file", made.cert, "--bot", "easy"];
  assert.match((await run(t, "ttt", words, EVERY_CELL)).output, GAME_OVER);
  assert.equal(await outcome(lines(from(SCHOOL, 3339), `PROXY TCP4 ${HOME} ${SCHOOL} 1 2\r\n`)), "bad_json");
});

test("only a named proxy is believed, and only its last word", async (t) => {
  const { port } = await serve(t, "--bind", SCHOOL, "--trusted-proxy", OTHER, "--max-per-address", 1);
  const from = (localAddress) => ({ host: SCHOOL, port, localAddress });
  const claim = (address) => `PROXY TCP4 ${address} ${SCHOOL} 1 2\r\n`;
  assert.equal(await outcome(webSocket(from(HOME), { "X-Forwarded-For": "198.51.100.1" })), "pong");
  assert.equal(await outcome(lines(from(HOME))), "server_full");
  assert.equal(await outcome(lines(from(SCHOOL), claim("198.51.100.2"))), "bad_json");

  assert.equal(await outcome(lines(from(OTHER), claim("198.51.100.1"))), "pong");
  assert.equal(await outcome(lines(from(OTHER), claim(HOME))), "server_full");
  assert.equal(await outcome(webSocket(from(OTHER), { "X-Forwarded-For": `198.51.100.3, ${HOME}` })), "server_full");
  assert.equal(await outcome(webSocket(from(OTHER), { "X-Forwarded-For": `${HOME}, 198.51.100.3` })), "pong");
  const garbled = lines(from(OTHER), claim("nonsense") + `${JSON.stringify(PING)}\n`);
  assert.equal(await garbled.next(), undefined);
});

test("a server tells people to join at the address that its certificate is for", async (t) => {
  const { port, output } = await serve(t, "--bind", SCHOOL, ...certificate(t, { names: "IP:203.0.113.7" }).flags);
  assert.ok(output.includes(`https://203.0.113.7:${port}/`), output);
});

test("a server with a certificate takes only TLS from other machines, and says so", async (t) => {
  const { ca, flags } = certificate(t, { names: `DNS:ttt.test,IP:${SCHOOL}` });
  const { port, output } = await serve(t, "--bind", SCHOOL, ...flags);
  assert.ok(output.includes(`ttt play tls://ttt.test:${port}\n`), output);
  const where = { host: SCHOOL, port, localAddress: HOME };
  assert.equal(await outcome(lines({ ...where, ca })), "pong");
  assert.equal(await outcome(lines(where)), "tls_required");
  assert.equal((await get(where, "/ws")).headers.location, `https://${SCHOOL}:${port}/ws`);
  assert.match((await run(t, "ttt", ["play", `${SCHOOL}:${port}`])).errors, /Put tls:\/\/ before/);
  assert.match((await run(t, "ttt", ["servers", "--json"])).output, /"tls":true/);
});
