// Who a browser is: codes, typed names, shared computers, and what the first release left behind.
import assert from "node:assert/strict";
import { once } from "node:events";
import { after, test } from "node:test";
import {
  adminOf,
  codeOf,
  confirm,
  follow,
  join,
  KEEP,
  LONG_NAME,
  move,
  reopen,
  signedInAs,
  signOut,
  startClass,
  stored,
  typeCode,
  visitAsTeacher,
  writeCode,
} from "./steps.js";
import { serve } from "../service/support.js";
import { inspect, launchBrowser, peer, press, see, startServer, visit } from "./support.js";

const browser = await launchBrowser();
after(() => browser.close());

const LAB_CODE =
  "// Ada's own\nconst chooseMove = (b) => { const r = b.findIndex((s) => s.includes('.')); return [r, b[r].indexOf('.')]; };";

test("a pupil signs in by code, enters with one press, and carries on at another computer", async (t) => {
  const { server, admin, codes } = await startClass(t, [LONG_NAME, "Bo"]);
  const first = await visit(t, browser, server.url);
  await typeCode(first, "AAAA-AAAA");
  await see(first, "That code is not right");
  await typeCode(first, codes[LONG_NAME].toLowerCase().replace("-", " "));
  await signedInAs(first, LONG_NAME);
  await admin.ask({
    type: "create_tournament",
    tournament: "Week 1",
    format: "swiss",
    class: "7b",
    clock: { move_ms: 600_000 },
  });
  await see(first, "Enter the tournament Week 1");
  await inspect(first, "home-member");
  await press(first, "Enter the tournament Week 1");
  await see(first, "Waiting for the tournament to start");
  await (await peer(t, server, undefined, { code: codes.Bo })).ask({ type: "enter", tournament: "Week 1" });
  await admin.ask({ type: "start_tournament", tournament: "Week 1" });
  await move(first, 1, 1);
  await inspect(first, "game-member");

  await server.restart();
  const second = await visit(t, browser, "about:blank");
  const requested = [];
  second.on("request", (request) => requested.push(request.url().split("#")[0]));
  await first.reload();
  await see(first, "Bo to move");
  await second.goto(`${server.url}#/code/${codes[LONG_NAME]}`);
  await signedInAs(second, LONG_NAME);
  assert.equal(second.url(), `${server.url}#/`);
  assert.deepEqual(
    requested.filter((url) => url.includes(codes[LONG_NAME].slice(0, 4))),
    [],
  );
  await see(first, "playing somewhere else now");
  await follow(second, "Back to your game");
  await second.getByRole("button", { name: "Row 1, column 1, O" }).waitFor();
  await second.goBack();
  await second.goBack();
  assert.equal(second.url(), "about:blank");
});

test("the next user of a shared computer inherits nothing, and an own computer keeps it all", async (t) => {
  const { server, codes } = await startClass(t, ["Ada", "Bo"]);
  async function signInAndWrite(page) {
    await typeCode(page, codes.Ada);
    await signedInAs(page, "Ada");
    await follow(page, "Bot lab");
    await writeCode(page, LAB_CODE);
  }
  const traces = new RegExp(`\\bAda\\b|${codes.Ada.replace("-", "-?")}`);
  let page = await visit(t, browser, server.url);
  await signInAndWrite(page);
  await page.reload();
  await signedInAs(page, "Ada");
  page = await reopen(page, server.url);
  assert.equal(await page.getByLabel("Your name").inputValue(), "");
  assert.doesNotMatch(await stored(page), traces);

  await page.getByLabel(KEEP).check();
  await signInAndWrite(page);
  page = await reopen(page, `${server.url}#/lab`);
  await signedInAs(page, "Ada");
  assert.equal(await codeOf(page), LAB_CODE);
  await see(page, "Saved on the server");
  await signOut(page);
  assert.equal(await page.getByLabel(KEEP).isChecked(), false);
  assert.doesNotMatch(await stored(page), traces);

  // Nor does someone who scans their card while the last user is still signed in.
  await signInAndWrite(page);
  await page.goto(`${server.url}#/code/${codes.Bo}`);
  await signedInAs(page, "Bo");
  assert.doesNotMatch(await stored(page), traces);
});

test("a new code signs out whoever used the old card, even if they were away", async (t) => {
  const { server, admin, codes } = await startClass(t, ["Ada"]);
  let page = await visit(t, browser, server.url);
  await join(page, "Ada");
  await see(page, "Someone else has that name");
  await typeCode(page, codes.Ada);
  await signedInAs(page, "Ada");
  const { members } = await admin.ask({ type: "new_code", class: "7b", player: "Ada" });
  await see(page, "you have been signed out");

  await page.getByLabel(KEEP).check();
  await typeCode(page, members[0].code);
  await signedInAs(page, "Ada");
  page = await reopen(page, "about:blank");
  await admin.ask({ type: "new_code", class: "7b", player: "Ada" });
  await page.goto(server.url);
  await see(page, "you have been signed out");
  assert.doesNotMatch(await stored(page), /\bAda\b/);
});

test("a token follows a renaming", async (t) => {
  const server = await startServer(t);
  const admin = await adminOf(t, server);
  const page = await visit(t, browser, server.url);
  await join(page, "Ada", "Play the computer");
  await move(page, 1, 1);
  await admin.ask({ type: "rename_player", player: "Ada", name: "Bo" });
  await signedInAs(page, "Bo");
  assert.doesNotMatch(await stored(page), /\bada\b/i);
  await page.reload();
  await page.getByRole("button", { name: "Row 1, column 1, O" }).waitFor();
});

test("someone who typed their name on another computer is told so, and the teacher reseats them", async (t) => {
  const server = await startServer(t);
  const earlier = await peer(t, server, "Cy");
  await earlier.ask({ type: "play", bot: "easy" });
  await earlier.ask({ type: "resign" });
  await earlier.close();
  const page = await visit(t, browser, server.url);
  await join(page, "Cy");
  await see(page, "Someone has played as Cy before");
  await inspect(page, "new-player");
  await press(page, "Leave");
  await follow(page, "My games");
  await see(page, "There are none yet");

  const teacher = await visitAsTeacher(t, browser, `${server.url}#/teacher`);
  await teacher.getByLabel("Who to reseat").fill("Cy");
  await press(teacher, "Reseat");
  await see(teacher, "the next person to join as Cy");
  await page.reload();
  await see(page, "Cy v easy bot");
});

test("a code in the name's field signs in, and a name that looks like a code is still a name", async (t) => {
  const { server, codes } = await startClass(t, ["Ada"]);
  const page = await visit(t, browser, server.url);
  await join(page, "Mary-Beth");
  await see(page, "Waiting for an opponent");
  await signedInAs(page, "Mary-Beth");
  await signOut(page, confirm);
  await join(page, codes.Ada.toLowerCase());
  await signedInAs(page, "Ada");
});

test("a pupil who is still in another tournament is told, and can get out of it", async (t) => {
  const { server, admin, codes } = await startClass(t, ["Ada"]);
  for (const tournament of ["One", "Two", "Three"])
    await admin.ask({ type: "create_tournament", tournament, format: "arena", class: "7b" });
  const page = await visit(t, browser, `${server.url}#/code/${codes.Ada}`);
  await press(page, "Enter the tournament One");
  await see(page, "Waiting for the tournament to start");
  await follow(page, "Play");
  await press(page, "Enter the tournament Two");
  await see(page, "You are in another tournament");
  await see(page, "You are entered in One, which has not started");
  await inspect(page, "busy");
  await press(page, "Leave One and enter Two");
  await see(page, "You are entered in Two");

  await admin.ask({ type: "add_bot", tournament: "Two", bot: "easy" });
  await admin.ask({ type: "start_tournament", tournament: "Two" });
  await page.getByRole("button", { name: "Resign" }).waitFor();
  await admin.ask({ type: "pause_tournament", tournament: "Two" });
  await confirm(page, "Resign");
  await see(page, "The tournament is paused");

  const nextLesson = await visit(t, browser, `${server.url}#/code/${codes.Ada}`);
  await see(nextLesson, "You are entered in Two, which is paused");
  await inspect(nextLesson, "home-entered");
  await press(nextLesson, "Enter the tournament Three");
  await see(nextLesson, "You are entered in Three");
  await admin.ask({ type: "end_tournament", tournament: "Three" });
  await see(nextLesson, "Three is over");
  await nextLesson.reload();
  await see(nextLesson, "Three is over");
});

test("a game that was cut off at the bell does not hide the next lesson's tournament", async (t) => {
  const { server, admin, codes } = await startClass(t, ["Ada"]);
  await admin.ask({ type: "create_tournament", tournament: "One", format: "swiss", class: "7b" });
  const ada = await peer(t, server, "", { code: codes.Ada });
  await ada.ask({ type: "enter", tournament: "One" });
  await admin.ask({ type: "add_bot", tournament: "One", bot: "easy" });
  await admin.ask({ type: "start_tournament", tournament: "One" });
  await ada.close();
  await admin.ask({ type: "end_tournament", tournament: "One" });
  await admin.ask({ type: "create_tournament", tournament: "Two", format: "swiss", class: "7b" });

  const page = await visit(t, browser, server.url);
  await typeCode(page, codes.Ada);
  await press(page, "Enter the tournament Two");
  await see(page, "You are entered in Two");
});

test("a code that is half typed stays when the class's tournament opens, and when it ends", async (t) => {
  const { server, admin, codes } = await startClass(t, ["Ada"]);
  const page = await visit(t, browser, server.url);
  await page.getByLabel("Or your class code").click();
  await page.keyboard.type(codes.Ada.slice(0, 3));
  await admin.ask({ type: "create_tournament", tournament: "One", format: "swiss", class: "7b" });
  await see(page, "For its tournament, type your class code");
  await page.keyboard.type(codes.Ada.slice(3, 6));
  await admin.ask({ type: "end_tournament", tournament: "One" });
  await see(page, "Or your class code");
  await page.keyboard.type(codes.Ada.slice(6));
  assert.equal(await page.getByLabel("class code").inputValue(), codes.Ada);
  await page.keyboard.press("Enter");
  await signedInAs(page, "Ada");
});

test("a member's bot plays under their code while they play too", async (t) => {
  const { server, admin, codes } = await startClass(t, ["Ada"]);
  await admin.ask({ type: "create_tournament", tournament: "Bots", format: "swiss", class: "7b", break_ms: 0 });
  await admin.ask({ type: "add_bot", tournament: "Bots", bot: "easy" });
  const page = await visit(t, browser, `${server.url}#/code/${codes.Ada}`);
  await signedInAs(page, "Ada");
  await follow(page, "Bot lab");
  await writeCode(page, LAB_CODE);
  await page.getByRole("combobox", { name: "Tournament" }).fill("Bots");
  await press(page, "Enter it");
  await see(page, "Waiting for the tournament to start");
  await inspect(page, "lab-member");
  await follow(page, "Play");
  await press(page, "Play");
  await see(page, "Waiting for an opponent");
  await page.reload();
  await see(page, "Waiting for an opponent");

  await admin.ask({ type: "watch", tournament: "Bots" });
  admin.send({ type: "start_tournament", tournament: "Bots" });
  const { players, reason } = await admin.next(({ result }) => result);
  assert.match(reason, /line|full/);
  assert.deepEqual(Object.values(players).sort(), ["Ada (bot)", "easy bot"]);
  await follow(page, "Bot lab");
  await see(page, "Bots is over");
});

/** A browser as the first release left it, with Ada in a game. Cy had used it before her. */
async function usedBrowser(t) {
  const server = await startServer(t, "--grace", "900");
  const [ada, cy] = [await peer(t, server, "Ada"), await peer(t, server, "Cy")];
  for (const player of [ada, cy]) {
    await player.ask({ type: "play", bot: "easy" });
    await player.ask({ type: "move", row: 1, col: 1 });
    await player.close();
  }
  const left = {
    name: "Ada",
    "token:ada": ada.welcome.token,
    "tab:ada": "0.5",
    "token:cy": cy.welcome.token,
    code: LAB_CODE,
    botName: "Robo",
  };
  const origin = {
    origin: new URL(server.url).origin,
    localStorage: Object.entries(left).map(([name, value]) => ({ name, value })),
  };
  return { server, page: await visit(t, browser, server.url, { storageState: { cookies: [], origins: [origin] } }) };
}

test("what the first release left is offered, and opens whole", async (t) => {
  const { server, page } = await usedBrowser(t);
  await see(page, "Are you Ada?");
  assert.equal(await page.getByLabel("Your name").inputValue(), "");
  assert.equal((await (await adminOf(t, server)).ask({ type: "who" })).connected, 0);
  await inspect(page, "first-release");
  await press(page, "Continue as Ada");
  await page.getByRole("button", { name: "Row 1, column 1, O" }).waitFor();
  await follow(page, "Bot lab");
  assert.equal(await codeOf(page), LAB_CODE);
  assert.equal(await page.getByLabel("Bot's name").inputValue(), "Robo");

  await follow(page, "Back to your game");
  await confirm(page, "Resign");
  await see(page, "You resigned");
  await follow(page, "Play");
  const next = await reopen(page, server.url);
  await join(next, "cy");
  assert.doesNotMatch(await stored(next), /\bada\b|Robo/i);
  await press(next, "Continue as cy");
  await next.getByRole("button", { name: "Row 1, column 1, O" }).waitFor();
});

test("what the first release left is removed for someone else", async (t) => {
  const { page } = await usedBrowser(t);
  await press(page, "That is not me");
  assert.doesNotMatch(await stored(page), /\bada\b|token|Robo/i);
  await join(page, "Ada");
  await see(page, "Someone else has that name");
});

async function signInLink(t, ...flags) {
  const server = await serve(t, "--sign-in-link", ...flags);
  while (!/ticket.*\n/.test(server.output)) await once(server.child.stdout, "data");
  return server.output.trim().split("\n").at(-1);
}

test("a sign-in link opens the teacher's page once, and leaves no secret in the address", async (t) => {
  const link = await signInLink(t);
  const teacher = await visit(t, browser, link, { expected: /403/ });
  await see(teacher, "New tournament");
  assert.equal(new URL(teacher.url()).hash, "#/teacher");
  await inspect(teacher, "signed-in-by-link");
  await teacher.goBack();
  assert.equal(teacher.url(), "about:blank");

  await Promise.all([teacher.waitForResponse("**/sign-in"), teacher.goto(link)]);
  await see(teacher, "New tournament");
  assert.equal(await teacher.locator("#notice").textContent(), "");

  const late = await visit(t, browser, link, { expected: /403/ });
  await see(late, /used up.*The admin key is in .*admin-key/);
  await late.getByLabel("Admin key").waitFor();
  assert.equal(new URL(late.url()).hash, "#/teacher");
  await inspect(late, "link-used-up");
});

test("a sign-in link needs no password, in a new tab or in one that is asking for it", async (t) => {
  const flags = ["--password", "sesame", "--admin-key", "clé à 100%"];
  const page = await visit(t, browser, await signInLink(t, ...flags));
  await see(page, "New tournament");
  assert.equal(await page.getByRole("dialog").count(), 0);

  const link = await signInLink(t, ...flags);
  await page.goto(new URL(link).origin);
  await page.getByRole("dialog").waitFor();
  await page.goto(link);
  await see(page, "New tournament");
  assert.equal(await page.getByRole("dialog").count(), 0);
});
