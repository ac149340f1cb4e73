import assert from "node:assert/strict";
import { once } from "node:events";
import { copyFileSync, writeFileSync } from "node:fs";
import { test } from "node:test";
import { certificate, dial, EVERY_CELL, GAME_OVER, get, lines, pair, run, serve, webSocket } from "./support.js";

test("one port carries JSON lines, HTTPS and WebSocket over TLS, and plain lines from loopback", async (t) => {
  const { ca, flags } = certificate(t);
  const { port } = await serve(t, ...flags);
  const [ada, bo] = [lines({ port, ca }), await webSocket({ port, ca })];
  await pair(ada, bo);
  ada.send({ type: "move", row: 1, col: 1 });
  assert.deepEqual((await bo.next()).board, ["...", ".O.", "..."]);
  assert.match((await get({ port, ca }, "/")).body, /<\/html>/);
  assert.equal((await lines({ port }).ask({ type: "ping" })).type, "pong");
});

test("any name may be used over TLS, where the browser holds it to the certificate", async (t) => {
  const { ca, flags } = certificate(t, { names: "DNS:games.example" });
  const { port } = await serve(t, ...flags);
  assert.equal((await get({ port, ca }, "/", { Host: "games.example" })).status, 200);
  assert.equal((await get({ port }, "/", { Host: "games.example" })).status, 403);
});

test("over TLS, long messages, a half close and a last error all arrive whole", async (t) => {
  const { ca, flags } = certificate(t);
  const { port } = await serve(t, ...flags);
  const ids = Array.from({ length: 12 }, (_, i) => String(i).repeat(30_000));
  const patient = lines({ port, ca, allowHalfOpen: true });
  for (const id of ids) patient.send({ type: "ping", id });
  patient.socket.end();
  for (const id of ids) assert.ok((await patient.next()).id === id);
  assert.equal(await patient.next(), undefined);

  const endless = lines({ port, ca }, "x".repeat(1_000_000));
  assert.equal((await endless.next()).code, "too_long");
  assert.equal(await endless.next(), undefined);
});

test("TLS 1.2 is the oldest that it speaks", async (t) => {
  const { ca, flags } = certificate(t);
  const { port } = await serve(t, ...flags);
  const old = dial({ port, ca, minVersion: "TLSv1", maxVersion: "TLSv1.1", ciphers: "DEFAULT@SECLEVEL=0" });
  assert.match((await once(old, "error"))[0].code, /ALERT_PROTOCOL_VERSION/);
  assert.equal((await lines({ port, ca, maxVersion: "TLSv1.2" }).ask({ type: "ping" })).type, "pong");
});

test("a full server says so inside TLS", async (t) => {
  const { ca, flags } = certificate(t);
  const { port } = await serve(t, ...flags, "--max-connections", 1);
  await lines({ port, ca }).ask({ type: "ping" });
  assert.equal((await lines({ port, ca }).ask({ type: "ping" })).code, "server_full");
  assert.equal((await get({ port, ca }, "/")).status, 503);
});

test("ttt plays over tls://, by name or by address", async (t) => {
  const { cert, flags } = certificate(t);
  const { port } = await serve(t, ...flags);
  for (const host of ["localhost", "127.0.0.1"]) {
    const words = ["play", "--server", `tls://${host}:${port}`, "--ca-file", cert, "--bot", "random"];
    assert.match((await run(t, "ttt", words, EVERY_CELL)).output, GAME_OVER);
  }
});

test("ttt refuses a certificate that is untrusted, another host's or expired, and says so", async (t) => {
  for (const [made, trusted, cause] of [
    [certificate(t), false, /certificate is not trusted.*--ca-file/],
    [certificate(t, { names: "DNS:other.test" }), true, /certificate is for another host name/],
    [certificate(t, { days: -1 }), true, /certificate has expired/],
  ]) {
    const { port } = await serve(t, ...made.flags);
    for (const host of ["localhost", "127.0.0.1"]) {
      const words = [`tls://${host}:${port}`, ...(trusted ? ["--ca-file", made.cert] : [])];
      const { status, errors } = await run(t, "ttt", ["play", ...words]);
      assert.equal(status, 1);
      assert.match(errors, cause);
      assert.match((await run(t, "ttt", ["doctor", "--json", ...words])).output, /"cause":"certificate"/);
    }
  }
});

test("ttt says when a server has no TLS, or its own CA file is no use", async (t) => {
  const address = `tls://127.0.0.1:${(await serve(t)).port}`;
  assert.match((await run(t, "ttt", ["play", address])).errors, /leave out tls:\/\//);
  assert.match((await run(t, "ttt", ["play", address, "--ca-file", "none.pem"])).errors, /none.pem: there is no such/);
});

test("SIGHUP brings in a new certificate, keeps the old in place of a broken one, and drops no game", async (t) => {
  if (process.env.WINDOWS_PROGRAMS) return t.skip("Windows has no SIGHUP");
  const [old, fresh] = [certificate(t), certificate(t)];
  const server = await serve(t, ...old.flags);
  const { port } = server;
  const [ada, bo] = [lines({ port, ca: old.ca }), await webSocket({ port, ca: old.ca })];
  await pair(ada, bo);

  copyFileSync(fresh.cert, old.cert);
  server.child.kill("SIGHUP");
  await server.logged(/kept the old certificate: --tls-key/);
  assert.equal((await get({ port, ca: old.ca }, "/healthz")).status, 200);

  copyFileSync(fresh.key, old.key);
  server.child.kill("SIGHUP");
  await server.logged(/reloaded the certificate/);
  assert.equal((await get({ port, ca: fresh.ca }, "/healthz")).status, 200);
  ada.send({ type: "move", row: 0, col: 0 });
  assert.equal((await bo.next()).ply, 1);
  assert.equal(await server.stop(), 0);
});

test("a server with an unusable certificate does not start, and names the file", async (t) => {
  const { cert, key } = certificate(t);
  writeFileSync(`${cert}.txt`, "hello");
  for (const [flags, status, cause] of [
    [["--tls-cert", cert], 2, /go together/],
    [["--tls-cert", "none.pem", "--tls-key", key], 1, /--tls-cert none.pem: (No such file|File not found)/],
    [["--tls-cert", `${cert}.txt`, "--tls-key", key], 1, /cert.pem.txt: it is not a usable certificate/],
    [["--tls-cert", cert, "--tls-key", certificate(t).key], 1, /key.pem: it is not the key of/],
  ]) {
    const ran = await run(t, "ttt-server", ["--bind", "127.0.0.1", "--port", "0", ...flags]);
    assert.equal(ran.status, status);
    assert.match(ran.errors, cause);
  }
});
