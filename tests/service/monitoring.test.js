import assert from "node:assert/strict";
import { execFileSync, spawnSync } from "node:child_process";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { certificate, dial, get, lines, pair, ROOT, serve } from "./support.js";

test("/metrics counts what happened, in a form that promtool accepts", async (t) => {
  const { port } = await serve(t);
  const [ada, bo] = [lines({ port }), lines({ port })];
  await pair(ada, bo);
  await ada.ask({ type: "move", row: 0, col: 0 });
  await ada.ask({ type: "move", row: 0, col: 1 });
  await ada.ask({ type: "ping" });
  await ada.ask({ type: "resign" });
  const { body } = await get({ port }, "/metrics");
  execFileSync("promtool", ["check", "metrics"], { input: body });
  const expected = [
    "connections 3",
    "games_running 0",
    "games_started_total 1",
    "games_finished_total 1",
    "moves_total 1",
    'refusals_total{code="not_your_turn"} 1',
    'refusals_total{code="occupied"} 0',
    // Two hellos, the start, the move and the resignation.
    'commit_duration_seconds_bucket{le="+Inf"} 5',
  ];
  for (const line of expected) assert.ok(body.includes(`\nttt_${line}\n`), `${line} is not in\n${body}`);
});

test("the log holds no secret and nothing that a client wrote, and a client cannot fill it", async (t) => {
  const secrets = ["--password", "open-sesame", "--admin-key", "the-key"];
  const server = await serve(t, ...certificate(t).flags, ...secrets, "--log-level", "debug");
  const { port } = server;
  const forged = "\n2030-01-01T00:00:00.000+00:00 error: forged";
  const ada = lines({ port });
  await ada.ask({ type: "hello", name: forged, password: "open-sesame" });
  const { token } = await ada.ask({ type: "hello", name: "Ada", password: "open-sesame", admin_key: "the-key" });
  await ada.ask({ type: forged });
  await get({ port }, `/${encodeURIComponent(forged)}`);
  for (let i = 0; i < 100; i++) await once(dial({ port }).end(`\x16${forged}`).resume(), "close");
  await server.stop();
  assert.doesNotMatch(server.log, new RegExp(`forged|open-sesame|the-key|${token}`));
  assert.equal(server.log.match(/info: the TLS handshake with 127.0.0.1 failed/g).length, 10);
});

test("SIGHUP does not stop a service that has no certificate", async (t) => {
  const server = await serve(t);
  server.child.kill("SIGHUP");
  await server.logged(/no certificate to reload/);
  assert.equal((await get(server, "/healthz")).status, 200);
});

test("the compose file's health check passes only while the server runs", async (t) => {
  const command = readFileSync(`${ROOT}docker-compose.yml`, "utf8")
    .match(/- (exec 3.*)/)[1]
    .replace("$$", "$");
  const server = await serve(t);
  const check = () => spawnSync("bash", ["-c", command], { env: { ...process.env, TTT_PORT: server.port } }).status;
  assert.equal(check(), 0);
  await server.stop();
  assert.equal(check(), 1);
});
