// What must never happen, whatever the link, the fingers and the screen do.
import assert from "node:assert/strict";
import { after, test } from "node:test";
import { readdirSync, readFileSync } from "node:fs";
import { badLink } from "./bad_link.js";
import {
  absent,
  adminOf,
  answerIfAsked,
  choosing,
  confirm,
  follow,
  isInSight,
  join,
  LONG_NAME,
  move,
  pickGame,
  playBo,
  THIRTY_NAMES,
  visitAsTeacher,
} from "./steps.js";
import { inspect, launchBrowser, peer, press, see, startServer, visit } from "./support.js";

const browser = await launchBrowser();
after(() => browser.close());

const WEB = new URL("../../client/web/", import.meta.url);

const clockOf = (page) => page.locator(".player.turn .clock").textContent();
const clockMovesOn = async (page) =>
  page
    .locator(".player.turn .clock")
    .filter({ hasNotText: await clockOf(page) })
    .waitFor();

async function startCup(t, server, names, more) {
  const admin = await adminOf(t, server);
  await admin.ask({
    type: "create_tournament",
    tournament: "Cup",
    format: "swiss",
    clock: { move_ms: 600_000 },
    ...more,
  });
  const pupils = [];
  for (const name of names) pupils.push(await peer(t, server, name));
  for (const pupil of pupils) await pupil.ask({ type: "enter", tournament: "Cup" });
  return { admin, pupils };
}

test("privacy: a link gives the same private game if the host has dropped, and when it is used again", async (t) => {
  const server = await startServer(t);
  const [link, spy] = [await badLink(t, server), await peer(t, server, "Spy")];
  const ada = await visit(t, browser, link.url);
  await ada.getByLabel("Blitz").check();
  await join(ada, "Ada", "Invite a friend by link");
  const { hash } = new URL(await ada.getByLabel("The room's link").inputValue());
  await inspect(ada, "invite");
  link.cut();
  const bo = await visit(t, browser, server.url + hash);
  await see(bo, "Nobody is waiting there now");
  await see(bo, "15×15, 5 in a row, 3 min + 2 s, private");
  await inspect(bo, "invited");
  await join(bo, "Bo", "Join");
  await see(bo, "Waiting for your friend");
  link.mend();
  await see(ada, "Bo to move");
  await confirm(bo, "Resign");
  await pickGame(ada, "Change the game", "Classic");
  await see(bo, "challenges you: 3×3, 3 in a row, private");
  await press(bo, "Accept");
  await confirm(bo, "Resign");
  for (const page of [ada, bo]) await see(page, "resigned");

  for (const page of [ada, bo]) {
    await page.goto(page.url().split("#")[0] + hash.split("/").slice(0, 3).join("/"));
    await press(page, "Join");
    await see(page, /Waiting for your friend|to move/);
  }
  await see(ada, "Your turn");
  assert.deepEqual((await spy.ask({ type: "list" })).games, []);
});

test("privacy: private needs no room, and survives a reload, a rematch and a review", async (t) => {
  const server = await startServer(t);
  const { page, bo, game } = await playBo(t, browser, server, { prepare: choosing({ private: true }) });
  await bo.ask({ type: "resign" });
  await see(page, "You win!");
  await page.reload();
  await follow(page, "Review");
  await see(page, "Bo had not yet lost on the board");
  await press(page, "Rematch");
  assert.equal((await bo.next("challenged")).rematch, game);
  assert.equal((await bo.ask({ type: "rematch", game })).private, true);
  await see(page, "Bo to move");
  await page.getByRole("button", { name: "Resign" }).waitFor();
  assert.deepEqual((await (await peer(t, server, "Spy")).ask({ type: "list" })).games, []);
});

test("privacy: a link that was sent outlasts a second Invite, and a public challenge is not accepted unasked", async (t) => {
  const server = await startServer(t);
  const bo = await peer(t, server, "Bo");
  const page = await visit(t, browser, server.url);
  await join(page, "Ada", "Invite a friend by link");
  const sent = await page.getByLabel("The room's link").inputValue();
  await follow(page, "Play");
  await press(page, "Invite a friend by link");
  assert.equal(await page.getByLabel("The room's link").inputValue(), sent);
  await bo.ask({ type: "challenge", player: "Ada" });
  await confirm(page, "Accept");
  await see(page, "Bo to move");
});

test("slips: another name in the box asks before it costs the game", async (t) => {
  const { page, bo } = await playBo(t, browser, await startServer(t));
  await follow(page, "Play");
  await join(page, "Adele");
  await page.getByRole("dialog").getByText("Ada gives up the game").waitFor();
  await press(page, "Cancel");
  await press(page, "Play the computer");
  await see(page, "Finish it or leave it first");
  await follow(page, "Play");
  await page.getByLabel("Your name").fill("Adele");
  await confirm(page, "Play");
  await answerIfAsked(page);
  assert.equal((await bo.next(({ result }) => result)).reason, "abandoned");
});

test("slips: Resign and Leave ask, and a double tap on Rematch costs nothing", async (t) => {
  const server = await startServer(t);
  const phone = { hasTouch: true, viewport: { width: 360, height: 740 } };
  const { page, bo } = await playBo(t, browser, server, phone);
  for (const name of ["Resign", "Leave"]) {
    for (const [clickCount, key] of [
      [2, "Escape"],
      [1, "Enter"],
    ]) {
      await page.getByRole("button", { name, exact: true }).click({ clickCount });
      await page.getByRole("dialog").waitFor();
      await page.keyboard.press(key);
      await page.getByRole("dialog").waitFor({ state: "detached" });
    }
  }
  await press(page, "Resign");
  await page.getByRole("dialog").waitFor();
  assert.equal((await bo.ask({ type: "resign" })).result, "O");
  await page.getByRole("dialog").waitFor({ state: "detached" });

  await bo.ask({ type: "rematch" });
  await see(page, "offers a rematch");
  const { x, y, width, height } = await page.getByRole("button", { name: "Rematch" }).boundingBox();
  await page.mouse.click(x + width - 5, y + height / 2);
  await see(page, "Bo to move");
  await page.mouse.down({ clickCount: 2 });
  await page.mouse.up({ clickCount: 2 });
  assert.equal((await bo.ask({ type: "move", row: 0, col: 0 })).result, null);
  await see(page, "Your turn");
  assert.equal(await page.getByRole("dialog").count(), 0);
});

test("slips and staleness on the teacher's page", async (t) => {
  const server = await startServer(t);
  const names = [LONG_NAME, ...THIRTY_NAMES.slice(1)];
  const { admin, pupils } = await startCup(t, server, names, { games: 1 });
  const laptop = { viewport: { width: 1366, height: 768 } };
  const teacher = await visitAsTeacher(t, browser, `${server.url}#/teacher/Cup`, laptop);
  const remove = teacher.getByRole("button", { name: `Remove ${LONG_NAME}` });
  const [button, table] = [
    await remove.boundingBox(),
    await teacher.getByRole("region", { name: "Standings" }).boundingBox(),
  ];
  assert.ok(button.x + button.width <= table.x + table.width);

  await teacher.getByRole("button", { name: "Start" }).dblclick({ delay: 100 });
  const { game, players, you } = await pupils[0].next("state");
  const label = `${players.O} v ${players.X}`;
  const being = teacher.getByRole("region", { name: "Games being played" });
  const awaited = being.getByRole("row", { name: LONG_NAME }).locator("td").last();
  await awaited.filter({ hasText: players.O }).waitFor();
  await pupils[names.indexOf(players.O)].ask({ type: "move", game, row: 0, col: 0 });
  await awaited.filter({ hasText: players.X }).waitFor();
  assert.equal((await admin.ask({ type: "standings", tournament: "Cup" })).status, "running");

  await teacher.getByText("Correct a result").click();
  await pupils[0].ask({ type: "resign", game });
  await see(teacher, `${players[you === "O" ? "X" : "O"]} won`);
  await press(teacher, `Correct ${label}`);
  await teacher.getByRole("dialog").waitFor();
  for (const key of ["ArrowDown", "ArrowDown", "Escape"]) await teacher.keyboard.press(key);
  await teacher.getByRole("button", { name: `Play again ${label}` }).dblclick();
  assert.ok((await admin.ask({ type: "results", tournament: "Cup" })).games.every(({ corrected }) => !corrected));
  await teacher.getByRole("button", { name: /^Yes, / }).dblclick();
  assert.equal((await pupils[0].next((state) => state.game > game)).ply, 0);
  assert.equal((await admin.ask({ type: "list", finished: true })).games.length, 1);
  await inspect(teacher, "controls-long");
});

test("staleness: clocks stop with the server and run again with it, and an opponent comes back", async (t) => {
  const server = await startServer(t);
  const { page, bo } = await playBo(t, browser, server, { prepare: choosing({ Clock: "10+5" }) });
  await clockMovesOn(page);
  await server.stop();
  await see(page, "Reconnecting… Your clock may still be running.");
  const stopped = await clockOf(page);
  for (let probes = 0; probes < 4; probes++) await page.waitForEvent("requestfailed");
  assert.equal(await clockOf(page), stopped);

  await server.start();
  await see(page, "The clocks are stopped until both players are back");
  await see(page, /away, \d:\d\d to come back/);
  await peer(t, server, "Bo", { token: bo.welcome.token });
  await absent(page, /^away/);
  await clockMovesOn(page);
  assert.equal(await page.locator("#notice").textContent(), "");
});

test("outages: a challenge shows at once, and signing out warns of an entry that is on its way", async (t) => {
  const server = await startServer(t);
  const link = await badLink(t, server);
  const bo = await peer(t, server, "Bo");
  await startCup(t, server, []);
  const page = await visit(t, browser, link.url);
  await join(page, "Ada", "Show me here");
  await see(page, "Signed in");
  await page.getByRole("button", { name: "Challenge Bo" }).waitFor();
  link.cut();
  await see(page, "Reconnecting");
  await press(page, "Challenge Bo");
  await page.waitForURL(/#\/play$/);
  link.mend();
  await bo.next("challenged");

  await press(page, "Leave");
  await page.getByRole("button", { name: "Enter the tournament Cup" }).waitFor();
  link.stall();
  await press(page, "Enter the tournament Cup");
  await press(page, "Sign out");
  await page.getByRole("dialog", { name: /give you back your place in Cup/ }).waitFor();
});

test("staleness: an error goes with the next success, and an arena counts down", async (t) => {
  const server = await startServer(t);
  const projector = await visit(t, browser, `${server.url}#/projector/Cup`);
  await see(projector, "There is no tournament of that name");
  await startCup(t, server, ["Ada"], { format: "arena" });
  await see(projector, "1 joined");
  await absent(projector, "There is no tournament");

  const teacher = await visitAsTeacher(t, browser, `${server.url}#/teacher/Cup`);
  await see(teacher, "It can start once two players have joined");
  await press(teacher, "Add");
  await press(teacher, "Start");
  for (const page of [teacher, projector]) await see(page, /Cup: 14:\d\d left/);
  assert.equal(await teacher.locator("#notice").textContent(), "The tournament has started.");
});

test("results: a series shows each final position, and tells its loser who won", async (t) => {
  const server = await startServer(t);
  const link = await badLink(t, server);
  const { page, bo, game } = await playBo(t, browser, server, { url: link.url, prepare: choosing({ Games: "3" }) });
  await move(page, 0, 0);
  await confirm(page, "Resign");
  await page.locator(".game > .frame").getByRole("img", { name: "Board: O--" }).waitFor();
  await see(page, "Last game: Bo wins game 1. You resigned.");
  await inspect(page, "series");

  link.cut();
  await bo.ask({ type: "resign", game: game + 1 });
  link.mend();
  await see(page, "Last game: You win game 2. Bo resigned.");
  await confirm(page, "Resign");
  await see(page, "Bo wins the match, 2–1.");
  await inspect(page, "series-over");
});

test("results: a game that is lost during a drop is shown, wherever the player comes back", async (t) => {
  const server = await startServer(t, "--grace", "1");
  const link = await badLink(t, server);
  const { page, bo } = await playBo(t, browser, server, { url: link.url });
  await move(page, 0, 0);
  await bo.ask({ type: "move", row: 1, col: 1 });
  await follow(page, "Watch");
  link.cut();
  await bo.next(({ result }) => result);
  link.mend();
  await see(page, "Your game has ended. Bo wins! You left the game.");
  await follow(page, "Back to your game");
  await page.getByRole("button", { name: "Row 1, column 1, X" }).waitFor();
});

test("results: a knockout that is decided on time says so to its players", async (t) => {
  const server = await startServer(t);
  const { admin, pupils } = await startCup(t, server, ["Bo"], { format: "knockout", games: 2, break_ms: 0 });
  const page = await visit(t, browser, `${server.url}#/enter/Cup`);
  await join(page, "Ada", "Join");
  await see(page, "Waiting for the tournament to start");
  await admin.ask({ type: "start_tournament", tournament: "Cup" });
  for (
    let state;
    (state = await pupils[0].next((each) => each.result === null || each.rank)).type !== "tournament_over";
  )
    if (state.type === "state")
      await admin.ask({ type: "correct_result", tournament: "Cup", game: state.game, result: "tie" });
  await see(page, /The games ended level. (Bo|You) won the round by (using less thinking time|having entered first)/);
});

test("dead ends: a refused name or term keeps the form", async (t) => {
  const server = await startServer(t);
  await peer(t, server, "Bo");
  const page = await visit(t, browser, server.url);
  await choosing({ Games: "4" })(page);
  await page.getByLabel("Start from").selectOption("10");
  await join(page, "Bo");
  await see(page, "Someone else has that name");
  await join(page, "Ada");
  await see(page, "The number of random moves must be from 0 to 7");
  await inspect(page, "refused");
  await press(page, "Go back and change it");
  assert.equal(await page.getByLabel("Games", { exact: true }).inputValue(), "4");
  await page.getByLabel("Rows").fill("9");
  await press(page, "Play");
  await see(page, "9×9, 5 in a row, from 10 random moves, 4 games");
});

test("dead ends: the projector's address leads to the tournament, and leaving it leaves its game", async (t) => {
  const server = await startServer(t);
  const { admin, pupils } = await startCup(t, server, ["Bo"]);
  const page = await visit(t, browser, server.url);
  await see(page, "Enter the tournament Cup");
  await inspect(page, "home-tournament");
  await page.getByLabel("Your name").fill("Ada");
  await page.keyboard.press("Enter");
  await answerIfAsked(page);
  await see(page, "You are entered in Cup");
  await admin.ask({ type: "start_tournament", tournament: "Cup" });
  await see(page, /to move|Your turn/);
  await confirm(page, "Leave the tournament");
  assert.equal((await pupils[0].next(({ result }) => result)).reason, "abandoned");
  await press(page, "Play the computer");
  await see(page, "easy bot");
});

test("dead ends: a move made during a silent drop stays on the board, and is played", async (t) => {
  const server = await startServer(t);
  const link = await badLink(t, server);
  const { page, bo } = await playBo(t, browser, server, { url: link.url, movableClock: true });
  link.stall();
  await press(page, "Row 2, column 1, empty");
  await page.locator('.cell.pending[data-mark="O"]').waitFor();
  await page.clock.runFor(2000);
  await see(page, "The server is not answering");
  await see(page, "Your move will be sent");
  await page.clock.runFor(6000);
  await see(page, "Reconnecting");
  await inspect(page, "stalled");
  link.mend();
  assert.deepEqual((await bo.next(({ ply }) => ply === 1)).last, [2, 1]);
  await see(page, "Bo to move");
});

test("fit: a phone shows all of 15x15, takes two taps for a small cell, and keeps a finding in sight", async (t) => {
  const server = await startServer(t);
  const phone = { hasTouch: true, viewport: { width: 360, height: 640 } };
  const { page, bo } = await playBo(t, browser, server, { ...phone, prepare: choosing({ Rows: "15" }) });
  assert.ok(await isInSight(page.locator(".board")));
  const corner = page.getByRole("button", { name: "Row 14, column 14" });
  await corner.tap();
  await see(page, "Tap the same cell again");
  await corner.tap();
  await bo.next(({ ply }) => ply === 1);
  for (let col = 4; col < 9; col++) {
    await bo.ask({ type: "move", row: 7, col });
    if (col < 8) await move(page, 0, 3 * col - 12);
  }
  await follow(page, "Review");
  await see(page, /Ada lost the game at move \d/);
  await page.getByRole("img", { name: /Ada stood better after \d of the 10 moves/ }).waitFor();
  await page.getByRole("button", { name: /^Ada lost the game/ }).click();
  await page.waitForFunction(
    () => document.querySelector(".hint") && document.querySelector(".board").getBoundingClientRect().top >= 0,
  );
  assert.ok(await isInSight(page.locator(".board")));
  await inspect(page, "review");
});

test("browsers: the page plays with site storage blocked, and its policy names its socket", async (t) => {
  const server = await startServer(t);
  const page = await visit(t, browser, "about:blank");
  await page.addInitScript(() => {
    const get = () => {
      throw new DOMException("Access is denied.", "SecurityError");
    };
    for (const name of ["localStorage", "sessionStorage", "BroadcastChannel"])
      Object.defineProperty(window, name, { get });
  });
  const policy = (await page.goto(server.url)).headers()["content-security-policy"];
  assert.ok(policy.endsWith(`connect-src 'self' ws://${server.address} wss://${server.address}`));
  await see(page, "blocks site storage");
  await join(page, "Ada", "Play the computer");
  await move(page, 1, 1);

  // Safari 15 has neither container units nor the `rotate` property.
  for (const file of readdirSync(WEB).filter((name) => name.endsWith(".css")))
    assert.doesNotMatch(readFileSync(new URL(file, WEB), "utf8"), /\dcq[whib]|\srotate:|\ddvh/, file);
});
