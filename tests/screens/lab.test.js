// The bot lab: its editor, its sandbox, practice, and a bot in a tournament.
import assert from "node:assert/strict";
import { after, test } from "node:test";
import { execFileSync } from "node:child_process";
import { absent, adminOf, codeOf, confirm, downloaded, follow, join, KEEP, signedInAs, writeCode } from "./steps.js";
import { folder, inspect, launchBrowser, peer, press, see, startServer, visit } from "./support.js";

const browser = await launchBrowser();
after(() => browser.close());

const FIRST_FREE = `function chooseMove(board) {
  const row = board.findIndex((cells) => cells.includes("."));
  return [row, board[row].indexOf(".")];
}`;

async function tryIt(lab, code, outcome) {
  await writeCode(lab, code);
  await press(lab, "Try it");
  await see(lab, outcome);
}

test("errors are shown at the pupil's own line, and what was printed or returned as it was", async (t) => {
  const lab = await visit(t, browser, `${(await startServer(t)).url}#/lab`);
  assert.match(await codeOf(lab), /array of strings/);
  await tryIt(lab, "function chooseMove() {\n  for (;;);\n}", "loop for ever");
  await tryIt(lab, "function chooseMove() {\n  let = = 1;\n}", "Line 2: SyntaxError");
  await tryIt(lab, "function chooseMove() {\n  if (true) {\n  return [0, 0];\n}\n\n", /Line 4: .* never closed/);
  await tryIt(lab, "function chooseMove() {}\n}\n// The end", "Line 2: SyntaxError");
  await tryIt(lab, "function chooseMove() { return [3, 3]; }", "returned [3, 3], which is off the board");
  await tryIt(lab, "const chooseMove = () => ['0', NaN];", 'returned ["0", NaN]. It must');
  await tryIt(lab, "const chooseMove = () => ({ row: 1, next() {} });", "returned {row: 1, next: a function}.");
  await tryIt(lab, "function choose() {}", "Define a function called chooseMove");
  await tryIt(
    lab,
    "function chooseMove(board) {\n  console.log('<b>I see', board);\n  return nothing;\n}",
    "Line 3: ReferenceError",
  );
  await see(lab, '<b>I see ["...", "...", "..."]');
  assert.match(await lab.locator(".faulty").textContent(), /^3 +return nothing/);
  await inspect(lab, "lab-error");

  await lab.locator(".CodeMirror").click();
  await lab.keyboard.type("\nif (1) {\nx");
  assert.match(await codeOf(lab), /\n {2}x$/);
  await absent(lab, "ReferenceError");
  await lab.keyboard.press("Escape");
  assert.equal(await lab.evaluate(() => document.activeElement.textContent), "Try it");
});

test("the sandbox reaches nothing", async (t) => {
  const lab = await visit(t, browser, `${(await startServer(t)).url}#/lab`, { expected: /Content Security Policy/ });
  const reach = `function chooseMove() {
    const request = new XMLHttpRequest();
    try { request.open("GET", "/healthz", false); request.send(); } catch {}
    try { importScripts("/types.js"); request.imported = true; } catch {}
    throw new Error(["reached", request.status, !!request.imported, typeof document, typeof localStorage, typeof indexedDB].join());
  }`;
  await tryIt(lab, reach, "reached,0,false,undefined,undefined,undefined");
});

test("twenty games are played from both sides, and a lost one can be stepped through", async (t) => {
  const server = await startServer(t);
  const lab = await visit(t, browser, `${server.url}#/lab`);
  await lab.getByLabel("Against").selectOption("hard");
  await lab.getByLabel("Games").selectOption("20");
  await tryIt(lab, FIRST_FREE, /20 games: 0 won, \d+ tied, \d+ lost/);
  await lab.getByText("Write a bot on your own computer").click();
  await inspect(lab, "lab");
  await lab
    .getByRole("link", { name: /^Game \d*[02468]$/ })
    .first()
    .click();
  await press(lab, "Start");
  await see(lab, "hard bot to move");
  await lab.goBack();
  await see(lab, "20 games:");

  const [program, file, ...words] = (await lab.locator(".starters code").last().textContent()).match(/"[^"]*"|\S+/g);
  const starter = new URL(`../../tools/starters/${file}`, import.meta.url).pathname;
  assert.match(
    execFileSync("sh", ["-c", [program, starter, ...words].join(" ")], { encoding: "utf8", cwd: folder(t) }),
    /easy bot|won|lost|tie/i,
  );
});

test("code is saved and opened, belongs to its pupil, and is not overwritten by a second tab", async (t) => {
  const server = await startServer(t);
  const first = await visit(t, browser, server.url);
  await first.getByLabel(KEEP).check();
  await join(first, "Ada", "Show me here");
  await signedInAs(first, "Ada");
  await follow(first, "Bot lab");
  const second = await first.context().newPage();
  await second.goto(`${server.url}#/lab`);
  await codeOf(second);
  await writeCode(first, "// Zoë");
  await see(second, "// Zoë");
  await second.locator(".CodeMirror").click();
  await second.keyboard.type("!");
  await see(first, "// Zoë!");
  assert.equal(await downloaded(first, "Save to a file"), "// Zoë!");
  await second.close();

  const open = (buffer) =>
    first.locator("#code-file").setInputFiles({ name: "bot.js", mimeType: "text/plain", buffer });
  await open(Buffer.from("// Zoë", "latin1"));
  await see(first, "bot.js is not text in UTF-8");
  await confirm(first, "Restore the sample");
  await see(first, "array of strings");
  await open(Buffer.from("\uFEFF// Chloé\r\n// 2", "utf16le"));
  await see(first, "// Chloé");

  for (const [name, code] of [
    ["Bo", /array of strings/],
    ["Ada", /^\/\/ Chloé\n\/\/ 2$/],
  ]) {
    await follow(first, "Play");
    await first.getByLabel("Your name").fill(name);
    await (name === "Bo" ? confirm : press)(first, "Play");
    await see(first, "Waiting for an opponent");
    await follow(first, "Bot lab");
    assert.match(await codeOf(first), code);
  }
});

test("an entered bot never resigns: not for a slow sandbox, a restart, an edit or practice", async (t) => {
  const server = await startServer(t);
  const admin = await adminOf(t, server);
  await admin.ask({
    type: "create_tournament",
    tournament: "Cup",
    format: "swiss",
    rounds: 1,
    break_ms: 0,
    clock: { move_ms: 600_000 },
  });
  let bo = await peer(t, server, "Bo");
  await bo.ask({ type: "enter", tournament: "Cup" });
  const lab = await visit(t, browser, `${server.url}#/lab`);
  await writeCode(lab, "function chooseMove() {");
  await press(lab, "Enter it");
  await see(lab, "so it was not handed over");

  const late = (route) => setTimeout(() => route.continue(), 3000);
  await lab.context().route("**/sandbox.js", late, { times: 2 });
  const thinking =
    'console.log("thinking at", board.join("")); for (const end = Date.now() + 300; Date.now() < end; );';
  await writeCode(lab, FIRST_FREE.replace("{", `{ ${thinking}`));
  await press(lab, "Enter it");
  await see(lab, "Waiting for the tournament to start");
  await tryIt(lab, "function chooseMove() { oops", "SyntaxError");
  await admin.ask({ type: "start_tournament", tournament: "Cup" });

  const reasons = [];
  let hasRestarted = false;
  while (reasons.length < 2) {
    const { game, ply, board, your_turn, reason } = await bo.next("state");
    if (reason) reasons.push(reason);
    const cell = board.join("").lastIndexOf(".");
    if (your_turn) bo.send({ type: "move", game, row: Math.floor(cell / 3), col: cell % 3 });
    if (your_turn || ply === 0 || hasRestarted) continue;
    await see(lab, `thinking at ${board.join("")}`);
    await server.restart();
    hasRestarted = true;
    bo = await peer(t, server, "Bo", { token: bo.welcome.token });
    await inspect(lab, "lab-entered");
    await follow(lab, "Watch");
  }
  assert.deepEqual(reasons, ["line", "line"]);
});
