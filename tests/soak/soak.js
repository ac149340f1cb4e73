// usage: node tests/soak/soak.js [MINUTES]    Players, bots, spectators, tournaments, browsers and bad clients come and go
// for 30 minutes. It fails if the server's memory or descriptors grow, or the games stored are not the games played.
import assert from "node:assert/strict";
import { randomBytes, randomInt } from "node:crypto";
import { readdirSync, readFileSync } from "node:fs";
import { test } from "node:test";
import { setTimeout as pause } from "node:timers/promises";
import { join } from "../screens/steps.js";
import { launchBrowser, press, see } from "../screens/support.js";
import { certificate, dial, lines, serve, webSocket } from "../service/support.js";

const MINUTES = Number(process.argv[2] ?? 30);
const pick = (choices) => choices[randomInt(choices.length)];
let count = 0;
const fresh = (word) => `${word} ${++count}`;

/** The last word on each game that any client saw end. */
const played = new Map();
const note = (message) =>
  message.type === "state" && message.result && played.set(message.game, `${message.result} ${message.ply}`);

async function arrive({ port, ca }, hello) {
  const client = await pick([lines, webSocket])(pick([{ port }, { port, ca }]));
  const welcome = await client.ask({ type: "hello", ...hello });
  assert.equal(welcome.type, "welcome");
  return Object.assign(client, { hello: { ...hello, token: welcome.token } });
}

/** Moves at random until `done`. A shaky player sometimes drops on its turn, and comes back. */
async function play(server, client, done, shaky = false) {
  for (let message; !message || !done(message);) {
    note((message = await client.next()));
    if (!message.your_turn) continue;
    await pause(randomInt(30));
    if (shaky && randomInt(20) === 0) {
      client.socket.destroy();
      client = await arrive(server, client.hello);
      continue;
    }
    const free = message.board.flatMap((cells, row) =>
      [...cells].flatMap((cell, col) => (cell === "." ? { row, col } : [])),
    );
    client.send({ type: "move", game: message.game, ...pick(free) });
  }
  client.socket.destroy();
}

const seriesOver = (message) => message.result && !message.more;

async function twoPlayers(server) {
  const side = pick([3, 3, 3, 5, 9]);
  const wish = { type: "play", room: fresh("room"), rows: side, cols: side, games: pick([1, 3]) };
  if (randomInt(2)) wish.clock = { initial_ms: 600_000 };
  const seat = async (shaky) => {
    const client = await arrive(server, { name: fresh("player") });
    client.send(wish);
    await play(server, client, seriesOver, shaky);
  };
  await Promise.all([seat(true), seat(false)]);
}

async function againstBot(server) {
  const client = await arrive(server, { name: fresh("player") });
  const [bot, side] = [pick(["random", "easy", "medium", "hard"]), pick([3, 3, 15])];
  client.send({ type: "play", bot, rows: side, cols: side, clock: { move_ms: 60_000 } });
  await play(server, client, seriesOver, true);
}

async function spectator(server) {
  const client = await arrive(server, { name: "fan", guest: true });
  for (const { game } of (await client.ask({ type: "list", limit: 8 })).games)
    client.send({ type: randomInt(200) ? pick(["watch", "replay"]) : "analyse", game });
  await pause(500);
  client.socket.destroy();
}

async function tournament(server) {
  const name = fresh("cup");
  const admin = await arrive(server, { name: "teacher", guest: true, admin_key: "key" });
  const format = pick(["swiss", "round_robin", "knockout"]);
  await admin.ask({ type: "create_tournament", tournament: name, format, break_ms: 50 });
  await admin.ask({ type: "add_bot", tournament: name, bot: "easy" });
  const entrants = [];
  while (entrants.length < 6) {
    entrants.push(await arrive(server, { name: fresh("pupil") }));
    await entrants.at(-1).ask({ type: "enter", tournament: name });
  }
  await admin.ask({ type: "start_tournament", tournament: name });
  admin.socket.destroy();
  await Promise.all(entrants.map((entrant) => play(server, entrant, ({ type }) => type === "tournament_over")));
}

async function browserUser({ port, browser }) {
  const page = await browser.newPage();
  page.on("websocket", (socket) => socket.on("framereceived", ({ payload }) => note(JSON.parse(payload))));
  const rival = await arrive({ port }, { name: fresh("rival") });
  await rival.ask({ type: "play" });
  await page.goto(`http://127.0.0.1:${port}/`);
  await join(page, fresh("visitor"));
  await rival.next("state");
  rival.send({ type: "move", row: 0, col: 0 });
  await page.reload();
  await see(page, "Your turn");
  await press(page, "Row 1, column 1, empty");
  while ((await rival.next("state")).ply < 2);
  rival.send({ type: "resign" });
  await see(page, "You win!");
  rival.socket.destroy();
  await page.close();
  await pause(5000);
}

async function badClient({ port, ca }) {
  const nonsense = [
    "",
    "GE",
    "\x16\x03\x01",
    randomBytes(300),
    "x".repeat(100_000),
    "[".repeat(5000) + "\n",
    '{"type":"ping"}\n'.repeat(3000),
    `GET / HTTP/1.1\r\nCookie: ${"x".repeat(pick([10, 30_000]))}`,
  ];
  const socket = dial(pick([{ port }, { port, ca }]));
  socket.write(pick(nonsense));
  await pause(100);
  socket.destroy();
}

function sample({ pid }) {
  const kib = Number(readFileSync(`/proc/${pid}/status`, "utf8").match(/VmRSS:\s*(\d+)/)[1]);
  return { mib: kib / 1024, descriptors: readdirSync(`/proc/${pid}/fd`).length };
}

async function stored(server) {
  const [games, reader] = [new Map(), lines(server)];
  await reader.ask({ type: "hello", name: "reader", guest: true });
  for (let before; before !== null; await pause(5)) {
    const page = await reader.ask({ type: "list", limit: 100, before });
    for (const { game, result, ply } of page.games) games.set(game, `${result} ${ply}`);
    before = page.next;
  }
  reader.socket.destroy();
  return games;
}

test(`a soak of ${MINUTES} minutes`, { timeout: (MINUTES + 5) * 60_000 }, async (t) => {
  const { ca, flags } = certificate(t);
  const { port, child, data, stop } = await serve(t, ...flags, "--admin-key", "key");
  const browser = await launchBrowser();
  t.after(() => browser.close());
  const until = Date.now() + MINUTES * 60_000;
  const [idle, samples] = [sample(child), []];
  async function measure() {
    await pause((MINUTES * 60_000) / 60);
    samples.push(sample(child));
    child.kill("SIGHUP");
  }
  const crowd = [...Array(10).fill(twoPlayers), againstBot, spectator, tournament, browserUser, badClient, measure];
  await Promise.all(
    crowd.map(async (visit) => {
      while (Date.now() < until) await visit({ port, ca, browser });
    }),
  );
  for (let tries = 0; tries < 300 && sample(child).descriptors > idle.descriptors; tries++) await pause(100);
  assert.equal(sample(child).descriptors, idle.descriptors);

  const thirds = [0, 1, 2].map((third) => samples.slice(third * 20, third * 20 + 20));
  const peaks = (key) => thirds.map((some) => Math.round(Math.max(...some.map((each) => each[key])) * 10) / 10);
  console.log(`Peaks by thirds: ${peaks("mib").join(", ")} MiB; ${peaks("descriptors").join(", ")} descriptors`);
  assert.equal(await stop(), 0);
  const games = await stored(await serve(t, "--data", data));
  console.log(`${played.size} games played, ${games.size} stored`);
  assert.deepEqual(games, played);
  assert.ok(peaks("mib")[2] < peaks("mib")[1] * 1.05, "memory grew");
});
