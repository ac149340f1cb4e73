// The bot lab: its editor, its sandbox, practice, and a bot in a tournament.
import assert from "node:assert/strict";
import { after, test } from "node:test";
import { execFileSync, spawn } from "node:child_process";
import {
  adminOf,
  codeOf,
  confirm,
  downloaded,
  follow,
  join,
  answerIfAsked,
  REMEMBER,
  signedInAs,
  tryIt,
  writeCode,
} from "./steps.js";
import { folder, inspect, launchBrowser, peer, press, see, startServer, visit } from "./support.js";

const browser = await launchBrowser();
after(() => browser.close());

const FIRST_FREE = `function chooseMove(board) {
  const row = board.findIndex((cells) => cells.includes("."));
  return [row, board[row].indexOf(".")];
}`;

test("errors are shown at the pupil's own line, and what was printed or returned as it was", async (t) => {
  const lab = await visit(t, browser, `${(await startServer(t)).url}#/lab`);
  assert.match(await codeOf(lab), /array of strings/);
  await tryIt(lab, "function chooseMove() {\n  for (;;);\n}", "loop for ever");
  await press(lab, "Stop");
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
  assert.match(await lab.locator(".faulty").textContent(), /^3\s+return nothing/);
  await inspect(lab, "lab-error");

  await lab.locator(".CodeMirror").click();
  await lab.keyboard.type("\nif (1) {\nx");
  assert.match(await codeOf(lab), /\n {2}x$/);
  await see(lab, "In the last run: Line 3: ReferenceError");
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
  const lostAsX = await lab
    .getByRole("option", { name: /^Game \d*[02468]: lost/ })
    .first()
    .getAttribute("value");
  await lab.getByLabel("Game to replay").selectOption(lostAsX);
  await follow(lab, "Where was it lost?");
  await press(lab, "Start");
  await see(lab, "The start");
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
  await join(first, "Ada", "Show me here", REMEMBER);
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
    await answerIfAsked(first, REMEMBER);
    await see(first, "Waiting for an opponent");
    await follow(first, "Bot lab");
    assert.match(await codeOf(first), code);
  }
});

test("undo outlasts the page, and closing the tab asks first if the code would be lost", async (t) => {
  const lab = await visit(t, browser, `${(await startServer(t)).url}#/lab`);
  await lab.locator(".CodeMirror").click();
  await lab.keyboard.type("// mine");
  await follow(lab, "Watch");
  await follow(lab, "Bot lab");
  await lab.locator(".CodeMirror").click();
  const [question] = await Promise.all([lab.waitForEvent("dialog"), lab.close({ runBeforeUnload: true })]);
  assert.equal(question.type(), "beforeunload");
  await question.dismiss();
  while ((await codeOf(lab)).includes("// m")) await lab.keyboard.press("Control+z");
  assert.match(await codeOf(lab), /array of strings/);
});

test("a bot is tried on the game that it will play, and the page's command for a starter does not unseat it", async (t) => {
  const server = await startServer(t);
  const admin = await adminOf(t, server);
  await admin.ask({ type: "create_tournament", tournament: "Big", format: "swiss", rows: 15, cols: 15 });
  const lab = await visit(t, browser, `${server.url}#/lab`);
  await see(lab, "15×15, 5 in a row");
  await writeCode(lab, "const chooseMove = (board) => (board.length === 3 ? [1, 1] : [20, 20]);");
  await press(lab, "Enter it");
  await see(lab, "so it was not handed over");
  await writeCode(lab, "const chooseMove = () => [1, 1];");
  await press(lab, "Enter it");
  await see(lab, "It went wrong here, as X");
  await writeCode(lab, "const chooseMove = () => [7, 7];");
  await press(lab, "Enter it");
  await see(lab, "Waiting for the tournament to start");

  await admin.ask({ type: "watch", tournament: "Big" });
  const command = await lab.locator(".starters code").last().textContent();
  const starters = new URL("../../tools/starters/", import.meta.url).pathname;
  const starter = spawn("sh", ["-c", `exec ${command.replace("bot.js", `${starters}bot.js`)}`], { cwd: folder(t) });
  t.after(() => starter.kill());
  await admin.next(({ standings }) => standings?.filter(({ online }) => online).length === 2);
});

test("in a hidden tab, an endless loop loses only its own game, and the page says why", async (t) => {
  const server = await startServer(t);
  const admin = await adminOf(t, server);
  const terms = { format: "swiss", rounds: 1, break_ms: 0, clock: { move_ms: 6000 } };
  await admin.ask({ type: "create_tournament", tournament: "Cup", ...terms });
  await admin.ask({ type: "add_bot", tournament: "Cup", bot: "hard" });
  await admin.ask({ type: "watch", tournament: "Cup" });
  const lab = await visit(t, browser, `${server.url}#/lab`);
  await writeCode(lab, FIRST_FREE.replace("(board) {", '(board, me) { while (me === "O" && /X/.test(board));'));
  await press(lab, "Enter it");
  await see(lab, "Waiting for the tournament to start");
  // A driven browser never hides a tab, so this does what hiding does: timers wait for a minute, and frames never come.
  await lab.evaluate(() => {
    const { setTimeout, setInterval, requestAnimationFrame } = window;
    const frames = [];
    window.setTimeout = (action, ms) => setTimeout(action, Math.max(ms ?? 0, 60_000));
    window.setInterval = (action, ms) => setInterval(action, Math.max(ms ?? 0, 60_000));
    window.requestAnimationFrame = (action) => frames.push(action);
    window.showAgain = () => {
      Object.assign(window, { setTimeout, setInterval, requestAnimationFrame });
      frames.forEach((action) => requestAnimationFrame(action));
    };
  });
  await admin.ask({ type: "start_tournament", tournament: "Cup" });
  const endings = {};
  while (Object.keys(endings).length < 2) {
    const { built_in, reason } = await admin.next("state");
    if (reason) endings[built_in.O ? "as X" : "as O"] = reason;
  }
  assert.equal(endings["as X"], "line");
  assert.notEqual(endings["as O"], "line");
  await lab.evaluate("showAgain()");
  await see(lab, "It gave up a game.");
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
    await server.restart();
    hasRestarted = true;
    bo = await peer(t, server, "Bo", { token: bo.welcome.token });
    await see(lab, `thinking at ${board.join("")}`);
    await inspect(lab, "lab-entered");
    await follow(lab, "Watch");
  }
  assert.deepEqual(reasons, ["line", "line"]);
});
