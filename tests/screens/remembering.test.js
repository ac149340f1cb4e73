// Being the same player tomorrow: the question, a browser that is quit and reopened, and another device.
import assert from "node:assert/strict";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { after, test } from "node:test";
import {
  absent,
  adminOf,
  answerIfAsked,
  confirm,
  follow,
  FORGET,
  isInSight,
  join,
  move,
  playBo,
  REMEMBER,
  reopen,
  signedInAs,
  signOut,
  startClass,
  stored,
  typeCode,
} from "./steps.js";
import { inspect, launchBrowser, launchWithProfile, peer, press, see, startServer, visit } from "./support.js";

const browser = await launchBrowser();
after(() => browser.close());

/** Each call quits the browser, if it is open, and opens it again on the same profile. */
function computer(t) {
  const profile = mkdtempSync(`${tmpdir()}/ttt-test-`);
  let context;
  t.after(async () => {
    await context?.close();
    rmSync(profile, { recursive: true, force: true });
  });
  return async (url) => {
    await context?.close();
    context = await launchWithProfile(profile);
    // A browser that is quit gives its pages no time to tidy up.
    await context.addInitScript(() => addEventListener("pagehide", (event) => event.stopImmediatePropagation(), true));
    const page = await context.newPage();
    await page.goto(url);
    return page;
  };
}

async function loseToTheComputer(page, name, answer) {
  await join(page, name, "Play the computer", answer);
  await confirm(page, "Resign");
  await see(page, "You resigned");
}

async function hasPlayed(page, count) {
  await follow(page, "My games");
  await page.locator(".totals").getByText(`Played${count}`).waitFor();
}

/** It returns once the page has heard from the server that no seat is waiting. */
async function isAStranger(page) {
  await see(page, "Lobby");
  await page.waitForFunction(
    () => localStorage.length === 0 || !Object.keys(localStorage).some((key) => key.startsWith("held:")),
  );
  assert.equal(await page.getByLabel("Your name").inputValue(), "");
}

test("the question is in plain sight on a small phone, with two equal buttons, and is asked once", async (t) => {
  const server = await startServer(t);
  await peer(t, server, "Bo");
  const page = await visit(t, browser, server.url, { viewport: { width: 360, height: 560 } });
  await page.getByLabel("Your name").fill("Bo");
  await page.keyboard.press("Enter");
  const dialog = page.getByRole("dialog", { name: "Remember me on this device?" });
  await page.keyboard.press("Enter");
  const [yes, no] = [REMEMBER, FORGET].map((name) => dialog.getByRole("button", { name }));
  assert.ok((await isInSight(yes)) && (await isInSight(no)));
  const looks = (button) => button.evaluate((self) => [self.offsetWidth, self.offsetHeight, self.className]);
  assert.deepEqual(await looks(yes), await looks(no));
  await inspect(page, "remember");
  await yes.click();
  await see(page, "Someone else has that name");

  await page.getByLabel("Your name").fill("Ada");
  await press(page, "Play");
  await see(page, "Waiting for an opponent");
  await signedInAs(await reopen(page, server.url), "Ada");
});

test("a player who is remembered has their game, their score and their history after the browser is quit", async (t) => {
  const server = await startServer(t);
  const open = computer(t);
  let page = await open(server.url);
  await loseToTheComputer(page, "Ada", REMEMBER);
  await press(page, "Rematch");
  await see(page, "Your turn");

  page = await open(server.url);
  await see(page, "Your turn");
  await see(page, "You 0 – 1 easy bot");
  await confirm(page, "Resign");
  await see(page, "You 0 – 2 easy bot");

  page = await open(server.url);
  await signedInAs(page, "Ada");
  const bo = await peer(t, server, "Bo");
  while (!(await bo.ask({ type: "lobby" })).people.some(({ name }) => name === "Ada"))
    await page.evaluate(() => new Promise(requestAnimationFrame));
  assert.equal(await page.getByText("somewhere else").count(), 0);
  await hasPlayed(page, 2);
});

test("a player who is not remembered resumes a held seat, and otherwise leaves nothing behind", async (t) => {
  const server = await startServer(t);
  const bo = await peer(t, server, "Bo");
  const open = computer(t);
  let page = await open(server.url);
  await join(page, "Ada", "Challenge Bo", FORGET);
  await bo.next("challenged");
  await bo.ask({ type: "accept", player: "Ada" });
  await move(page, 1, 1);

  const secondTab = await page.context().newPage();
  await secondTab.goto(server.url);
  await join(secondTab, "Cy", "Play");
  await see(secondTab, "Waiting for an opponent");
  await see(page, "Bo to move");

  page = await open(server.url);
  await page.getByRole("button", { name: "Row 1, column 1, O" }).waitFor();
  await bo.ask({ type: "move", row: 0, col: 0 });
  await move(page, 2, 2);

  await page.close();
  await bo.next(({ online }) => online === false);
  await bo.ask({ type: "resign" });
  page = await open(server.url);
  await isAStranger(page);
  assert.doesNotMatch(await stored(page), /\bada\b/i);
});

test("the next user of a computer does not take a seat that its player has gone on using elsewhere", async (t) => {
  const server = await startServer(t);
  const { page: first } = await playBo(t, browser, server);
  const { token } = await first.evaluate(() =>
    JSON.parse(Object.entries(localStorage).find(([key]) => key.startsWith("held:"))[1]),
  );
  const page = await reopen(first, "about:blank");
  const phone = await peer(t, server, "Ada", { token });
  let answers = 0;
  const askedTwice = new Promise((resolve) =>
    page.on("websocket", (socket) =>
      socket.on("framereceived", ({ payload }) => payload.includes('"whereabouts"') && ++answers === 2 && resolve()),
    ),
  );
  await page.goto(server.url);
  await askedTwice;
  assert.equal(await page.locator("#who").count(), 0);
  assert.equal((await phone.ask({ type: "move", row: 1, col: 1 })).ply, 1);
});

test("a place in a tournament is resumed at once, but is not left for the next lesson", async (t) => {
  const server = await startServer(t);
  await (await adminOf(t, server)).ask({ type: "create_tournament", tournament: "Cup", format: "swiss" });
  let page = await visit(t, browser, server.url, { movableClock: true });
  await join(page, "Ada", "Enter the tournament Cup");
  await see(page, "Waiting for the tournament to start");
  page = await reopen(page, server.url);
  await see(page, "You are entered in Cup");

  page = await reopen(page, "about:blank");
  await page.clock.fastForward("10:00");
  await page.goto(server.url);
  await isAStranger(page);
});

test("a class code ends with its tab, even in a game, and even if the browser brings the tab back later", async (t) => {
  const { server, codes } = await startClass(t, ["Ada"]);
  const page = await visit(t, browser, server.url, { movableClock: true });
  await loseToTheComputer(page, "Bo", REMEMBER);
  await follow(page, "Play");
  await typeCode(page, codes.Ada);
  await signedInAs(page, "Ada");
  await press(page, "Play the computer");
  await move(page, 1, 1);
  assert.doesNotMatch(await page.evaluate(() => JSON.stringify(localStorage)), /\bada\b/i);

  await page.goto("about:blank");
  await page.clock.fastForward("10:00");
  await page.goto(server.url);
  await see(page, "Lobby");
  assert.doesNotMatch(await stored(page), /\bada\b/i);
  await signedInAs(await reopen(page, server.url), "Bo");
});

/** Types another name over that of someone who has played, and is told whose those games stay. */
async function takeOver(page, name, answer) {
  await follow(page, "Play");
  await page.getByLabel("Your name").fill(name);
  await press(page, "Play the computer");
  await page.getByRole("dialog", { name: /would be another player. .* keeps the games played so far/ }).waitFor();
  await press(page, "Yes, change player");
  if (answer) await press(page, answer);
  await confirm(page, "Resign");
  await see(page, "You resigned");
}

test("people share a computer, and nobody's answer decides for another", async (t) => {
  const server = await startServer(t);
  let page = await visit(t, browser, server.url);
  await loseToTheComputer(page, "Ada", REMEMBER);
  await takeOver(page, "Bo", FORGET);
  await signOut(page, confirm);
  await page.getByRole("button", { name: "Continue as Ada" }).waitFor();
  assert.equal(await page.locator("#who").count(), 0);
  page = await reopen(page, `${server.url}#/`);
  await signedInAs(page, "Ada");
  assert.doesNotMatch(await stored(page), /\bbo\b/i);

  await takeOver(page, "Di", FORGET);
  await takeOver(page, "Cy", REMEMBER);
  assert.doesNotMatch(await page.evaluate(() => JSON.stringify(localStorage)), /\bdi\b/i);
  await takeOver(page, "Di");
  await hasPlayed(page, 2);

  page = await reopen(page, server.url);
  await press(page, "Sign out");
  await page.getByRole("dialog", { name: /You lose your games and scores as Cy/ }).waitFor();
  await press(page, "Cancel");
  await signOut(page, confirm);
  assert.doesNotMatch(await stored(page), /\b(cy|di)\b/i);
  await press(page, "Continue as Ada");
  await hasPlayed(page, 1);
});

test("a game that waits after a restart does not give its player's name to whoever comes much later", async (t) => {
  const server = await startServer(t);
  const { page: first } = await playBo(t, browser, server, { movableClock: true });
  await move(first, 1, 1);
  await server.stop();
  const page = await reopen(first, "about:blank");
  await server.start();
  await page.clock.fastForward("20:00");
  await page.goto(server.url);
  await isAStranger(page);
});

test("a remembered player keeps their name while a namesake is using it", async (t) => {
  const server = await startServer(t);
  let page = await visit(t, browser, server.url);
  const watcher = await peer(t, server, "Cy");
  await loseToTheComputer(page, "Ada", REMEMBER);
  page = await reopen(page, "about:blank");
  while ((await watcher.ask({ type: "lobby" })).people.length > 1)
    await page.evaluate(() => new Promise(requestAnimationFrame));
  const namesake = await peer(t, server, "Ada");
  await page.goto(server.url);
  await see(page, "Someone else is here as Ada just now");
  await hasPlayed(page, 1);
  await namesake.close();
  await follow(page, "Play");
  await press(page, "Play the computer");
  await see(page, "Your turn");
});

test("the computer plays after one press, and a name that is typed later keeps that game", async (t) => {
  const page = await visit(t, browser, (await startServer(t)).url, { viewport: { width: 360, height: 560 } });
  assert.ok(await isInSight(page.getByRole("button", { name: "Play the computer" })));
  await press(page, "Play the computer");
  await move(page, 1, 1);
  await confirm(page, "Resign");
  assert.ok(await isInSight(page.getByText("Remember me on this device?")));
  await inspect(page, "unnamed");
  await press(page, "Yes");
  await follow(page, "Play");
  await press(page, "Play");
  await see(page, "Type your name first");
  await page.getByLabel("Your name").fill("Ada");
  await press(page, "Play");
  await see(page, "Waiting for an opponent");
  const next = await reopen(page, page.url().split("#")[0]);
  await signedInAs(next, "Ada");
  await hasPlayed(next, 1);
});

test("someone who has played with no name can still be given their place back", async (t) => {
  const server = await startServer(t);
  const admin = await adminOf(t, server);
  await admin.ask({ type: "create_tournament", tournament: "Cup", format: "swiss" });
  const earlier = await peer(t, server, "Ada");
  await earlier.ask({ type: "enter", tournament: "Cup" });
  await earlier.close();
  const page = await visit(t, browser, server.url);
  await loseToTheComputer(page, "");
  await follow(page, "Play");
  await join(page, "Ada", "Enter the tournament Cup");
  await see(page, "ask whoever runs that tournament");
  await admin.ask({ type: "reseat", player: "Ada" });
  await press(page, "Enter the tournament Cup");
  await see(page, "You are entered in Cup");
});

test("a name goes to another device by its link, with its game, and to a terminal by its code", async (t) => {
  const server = await startServer(t);
  const { page: laptop, bo } = await playBo(t, browser, server);
  await move(laptop, 1, 1);
  await follow(laptop, "Ada");
  await press(laptop, "Get a link and a code");
  const { hash } = new URL(await laptop.getByLabel("The link for your other device").inputValue());
  await inspect(laptop, "account");

  const phone = await visit(t, browser, server.url + hash);
  await inspect(phone, "transfer");
  await press(phone, "Continue");
  await answerIfAsked(phone, REMEMBER);
  await phone.getByRole("button", { name: "Row 1, column 1, O" }).waitFor();
  const late = await visit(t, browser, server.url + hash);
  await press(late, "Continue");
  await answerIfAsked(late);
  await see(late, "That code is wrong, used or too old");

  await see(laptop, "Your name is on the other device now");
  await follow(laptop, "Play");
  await see(laptop, "You are playing somewhere else now");
  await bo.ask({ type: "resign" });
  await phone.close();
  await absent(laptop, "somewhere else");

  await follow(laptop, "Ada");
  await press(laptop, "Get a link and a code");
  const transfer = (await laptop.locator("code").textContent()).split(" ").at(-1);
  const terminal = await peer(t, server, undefined, { transfer });
  assert.equal((await terminal.ask({ type: "totals", player: "Ada" })).wins, 1);
});

test("friends read nothing of teachers, cards, codes or the protocol", async (t) => {
  const server = await startServer(t);
  const { page, bo } = await playBo(t, browser, server);
  await bo.ask({ type: "leave" });
  await see(page, "does not count");
  const pages = {
    "": "Lobby",
    watch: "Finished",
    games: "Levels beaten",
    account: "Another device",
    "room/x": "Nobody is waiting",
    "game/1": "does not count",
    "game/x": "no such game",
    "game/99": "no such game",
  };
  for (const [address, text] of Object.entries(pages)) {
    await page.goto(`${server.url}#/${address}`);
    await see(page, text);
    assert.doesNotMatch(
      await page.locator("body").innerText(),
      /teacher|\bcard|reseat|class code|pupil|aborted|NaN|undefined/i,
      address,
    );
  }
  const admin = await adminOf(t, server);
  await admin.ask({ type: "create_tournament", tournament: "Cup", format: "swiss", roster: ["Cy"] });
  await page.goto(`${server.url}#/projector/Cup`);
  await see(page, "Sign in to see this");
  assert.equal(await page.getByLabel("class code").count(), 0);
  await page.goto(`${server.url}#/room/x/private/rows3_k9`);
  await press(page, "Join");
  await see(page, "The number in a row to win must be 3 on this board.");
});
