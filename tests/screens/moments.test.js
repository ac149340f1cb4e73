// The game at the centre: live boards, clocks, the end of a game, offers on a small phone, and a hidden tab.
import assert from "node:assert/strict";
import { after, test } from "node:test";
import {
  adminOf,
  beat,
  choosing,
  confirm,
  follow,
  isInSight,
  join,
  move,
  pickGame,
  playBo,
  startClass,
  typeCode,
  visitAsTeacher,
} from "./steps.js";
import { hide, inspect, launchBrowser, peer, press, see, startServer, terminal, visit } from "./support.js";

const browser = await launchBrowser();
after(() => browser.close());

const SMALL_PHONE = { viewport: { width: 360, height: 560 } };

async function winTopRow(page, bo) {
  for (const col of [0, 1, 2]) {
    await move(page, 0, col);
    if (col < 2) await bo.ask({ type: "move", row: 1, col });
  }
  await see(page, "You win!");
}

test("the home page and Watch show each move of the games that are being played", async (t) => {
  const server = await startServer(t);
  const [ada, bo] = [await peer(t, server, "Ada"), await peer(t, server, "Bo")];
  await ada.ask({ type: "play" });
  await bo.ask({ type: "play" });
  const page = await visit(t, browser, server.url);
  assert.equal(await page.locator(".presets .thumbnail").count(), 6);
  for (const [address, mover, mark, col] of [
    ["", ada, "nought", 0],
    ["#/watch", bo, "cross", 1],
  ]) {
    await page.goto(server.url + address);
    const marks = page.getByRole("link", { name: "Ada v Bo" }).locator(`path.${mark}`);
    assert.equal(await marks.getAttribute("d"), "");
    await mover.ask({ type: "move", row: 0, col });
    await marks.and(page.locator('[d^="M"]')).waitFor();
    await inspect(page, `live-${mark}`);
  }
});

test("on a small phone, the board, an offer, the result, the score and Rematch are all in sight", async (t) => {
  const server = await startServer(t);
  const { page, bo } = await playBo(t, browser, server, { ...SMALL_PHONE, prepare: choosing({ Clock: "3+2" }) });
  const button = (name) => page.getByRole("button", { name, exact: true });
  const board = await page.locator(".board").boundingBox();
  for (const part of [page.locator(".board"), page.locator(".clock").last(), button("Resign")])
    assert.ok(await isInSight(part));
  await bo.ask({ type: "offer", what: "draw" });
  for (const part of [page.getByText("Bo offers a draw.").first(), button("Accept"), button("Decline")])
    assert.ok(await isInSight(part));
  assert.deepEqual(await page.locator(".board").boundingBox(), board);

  await winTopRow(page, bo);
  await bo.ask({ type: "rematch" });
  const panel = page.locator(".panel");
  for (const text of ["Bo offers a rematch.", "You win!", "You 1 – 0 Bo", /^Rematch$/])
    assert.ok(await isInSight(panel.getByText(text)), text);
});

test("the winning line is drawn, and nothing moves for someone who asks for less motion", async (t) => {
  const { page, bo } = await playBo(t, browser, await startServer(t));
  await winTopRow(page, bo);
  const ends = (line) => ["x1", "y1", "x2", "y2"].map((name) => line[name].baseVal.value.toFixed(1));
  assert.deepEqual(await page.locator(".stroke line").evaluate(ends), ["0.2", "0.5", "2.8", "0.5"]);
  const animations = () =>
    [...document.querySelectorAll("#page *")]
      .flatMap((element) => [null, "::before", "::after"].map((part) => getComputedStyle(element, part).animationName))
      .filter((name) => name !== "none");
  assert.ok((await page.evaluate(animations)).includes("draw"));
  await page.emulateMedia({ reducedMotion: "reduce" });
  assert.deepEqual(await page.evaluate(animations), []);
});

test("a clock warns, by its look and by a note, when time is short", async (t) => {
  const countNotes = () => (OscillatorNode.prototype.stop = () => (window.notes = (window.notes ?? 0) + 1));
  const prepare = async (page) => {
    await page.evaluate(countNotes);
    await choosing({ Clock: "3+2" })(page);
  };
  const { page } = await playBo(t, browser, await startServer(t), { movableClock: true, prepare });
  assert.equal(await page.locator(".clock.low").count(), 0);
  await page.clock.fastForward("02:45");
  await page.locator(".player.turn .clock.low").waitFor();
  assert.equal(await page.evaluate("window.notes"), 2);
  await inspect(page, "low-time");
});

test("a hidden tab's title says when the player is needed", async (t) => {
  const { page, bo } = await playBo(t, browser, await startServer(t));
  await move(page, 0, 0);
  await hide(page);
  const titled = (title) => page.waitForFunction((wanted) => document.title === wanted, title, { polling: 50 });
  await titled("ttt");
  await bo.ask({ type: "move", row: 1, col: 1 });
  await titled("● Your turn · ttt");
  await bo.ask({ type: "resign" });
  await titled("You win! Bo resigned. · ttt");
  await bo.ask({ type: "rematch" });
  await titled("● Rematch? · ttt");
});

test("any other game keeps the opponent and the privacy, and a decline leaves room for another", async (t) => {
  const server = await startServer(t);
  const { page, bo } = await playBo(t, browser, server, { prepare: choosing({ private: true }) });
  await bo.ask({ type: "resign" });
  await press(page, "Change the game");
  const dialog = page.getByRole("dialog");
  await dialog.getByText("Something else").click();
  await dialog.getByLabel("Rows").fill("8");
  await inspect(page, "change-the-game");
  await press(page, "Offer it");
  const offer = await bo.next(({ type }) => type === "challenged" || type === "opponent_left");
  assert.deepEqual([offer.type, offer.terms.rows, offer.private], ["challenged", 8, true]);

  await bo.ask({ type: "decline", player: "Ada" });
  await see(page, "Bo declined.");
  await see(page, "You win!");
  await pickGame(page, "Change the game", "Gomoku");
  await bo.next("challenged");
  await press(page, "Cancel");
  await bo.next("challenge_withdrawn");
  await pickGame(page, "Change the game", "Connect Four");
  await bo.next("challenged");
  const next = await bo.ask({ type: "accept", player: "Ada" });
  assert.deepEqual([next.variant, next.private, next.you], ["gravity", true, "O"]);
  await see(page, "You 1 – 0 Bo");
});

test("a friend's link lists its games, and leads a spectator to the rematch", async (t) => {
  const server = await startServer(t);
  const [ada, bo] = [await peer(t, server, "Ada"), await peer(t, server, "Bo")];
  const room = { room: "ours", private: true };
  await beat(ada, bo, room);
  for (const player of [ada, bo]) await player.ask({ type: "play", ...room });
  const page = await visit(t, browser, `${server.url}#/room/ours/private`);
  await page.getByRole("list", { name: "Games at this link" }).getByText("Ada wins!").waitFor();
  await inspect(page, "link-games");
  await follow(page, "Watch them");
  await see(page, "You are watching live");
  await ada.ask({ type: "resign" });
  await see(page, "Bo wins!");
  for (const player of [ada, bo]) await player.ask({ type: "rematch" });
  await page.waitForURL(/#\/game\/3\/ours$/);
  await see(page, "Bo to move");
});

test("My games has totals, the record against each opponent, and the highest level beaten", async (t) => {
  const server = await startServer(t);
  const [ada, bo] = [await peer(t, server, "Ada"), await peer(t, server, "Bo")];
  await beat(ada, bo);
  await beat(ada, bo);
  await beat(bo, ada);
  // On so large a board, a random player is most unlikely to spoil a row, and another is tried if it does.
  let state = await ada.ask({ type: "play", bot: "random", rows: 32, cols: 32, k: 3 });
  for (let index = 0; !state.result; index++) {
    if (state.board[index >> 5][index % 32] !== ".") continue;
    ada.send({ type: "move", row: index >> 5, col: index % 32 });
    state = await ada.next(({ your_turn, result }) => your_turn || result);
  }
  const { code } = await ada.ask({ type: "transfer", token: ada.welcome.token });
  const page = await visit(t, browser, server.url);
  await join(page, code, "Show me here");
  await follow(page, "My games");
  await page.getByRole("row", { name: /^Bo .* 2 0 1$/ }).waitFor();
  await page.getByRole("row", { name: "32×32, 3 in a row random" }).waitFor();
  assert.deepEqual(await page.locator(".totals dd").allTextContents(), ["4", "3", "0", "1"]);
  await inspect(page, "my-games");
});

test("a player is told truly of a result that was given to their game, and of being removed", async (t) => {
  const server = await startServer(t);
  const admin = await adminOf(t, server);
  await admin.ask({ type: "create_tournament", tournament: "Cup", format: "swiss", break_ms: 0 });
  const page = await visit(t, browser, server.url);
  await join(page, "Ada", "Enter the tournament Cup");
  await see(page, "Waiting for the tournament to start");
  await (await peer(t, server, "Bo")).ask({ type: "enter", tournament: "Cup" });
  await admin.ask({ type: "start_tournament", tournament: "Cup" });
  await see(page, /Your turn|to move/);
  await admin.ask({ type: "correct_result", tournament: "Cup", game: 1, result: "tie" });
  await see(page, "Last game: It's a tie. The organiser decided the result.");
  await admin.ask({ type: "remove_player", tournament: "Cup", player: "Ada" });
  await see(page, "You are no longer in Cup");
  assert.doesNotMatch(await page.locator("#page").innerText(), /left the game/);
});

test("a class tournament's page leads with the code, and a pupil's page marks a corrected game", async (t) => {
  const { server, codes } = await startClass(t, ["Ada", "Bo"]);
  const admin = await adminOf(t, server);
  await admin.ask({ type: "create_tournament", tournament: "Cup", format: "swiss", class: "7b", games: 1 });
  const page = await visit(t, browser, `${server.url}#/enter/Cup`);
  await see(page, "It is for a class");
  assert.equal(await page.getByLabel("Your name").count(), 0);
  await inspect(page, "class-entry");
  await typeCode(page, codes.Ada);
  await see(page, "Waiting for the tournament to start");
  await (await peer(t, server, undefined, { code: codes.Bo })).ask({ type: "enter", tournament: "Cup" });
  await admin.ask({ type: "start_tournament", tournament: "Cup" });
  await confirm(page, "Resign");
  await see(page, "You resigned");
  await admin.ask({ type: "correct_result", tournament: "Cup", game: 1, result: "tie" });

  const teacher = await visitAsTeacher(t, browser, `${server.url}#/pupil/Ada`);
  await see(teacher, "Corrected: it counts as a tie.");
  await follow(teacher, "Ada v Bo");
  await see(teacher, "Corrected: it counts as a tie.");
});

test("a terminal takes a friend's link, whoever comes first, and both have one score", async (t) => {
  const server = await startServer(t);
  const page = await visit(t, browser, server.url);
  await page.getByLabel("Blitz").check();
  await join(page, "Ada", "Invite a friend by link");
  const { hash } = new URL(await page.getByLabel("The room's link").inputValue());
  await press(page, "Leave");
  const bo = terminal(t);
  bo.keys(`ttt play '${server.url}${hash}' --name Bo`, "Enter");
  await bo.see(/Waiting for an opponent/);
  await page.goto(server.url + hash);
  await see(page, "Bo is waiting");
  await see(page, "15×15, 5 in a row, 3 min + 2 s, private");
  await press(page, "Join");
  await confirm(page, "Resign");
  await press(page, "Rematch");
  await bo.see(/offers a rematch/);
  bo.keys("decline", "Enter");
  await see(page, "Bo declined.");

  bo.keys("board classic", "Enter");
  await press(page, "Accept");
  await see(page, "Your turn");
  await confirm(page, "Resign");
  await see(page, "You 0 – 2 Bo");
  await bo.see(/After 2 games: Ada 0, Bo 2/);
});

test("a rematch is in view during the review on a small phone, and can be declined there", async (t) => {
  const { page, bo } = await playBo(t, browser, await startServer(t), {
    ...SMALL_PHONE,
    prepare: choosing({ Rows: "15" }),
  });
  await bo.ask({ type: "resign" });
  await follow(page, "Review");
  await see(page, "Press a free cell");
  await bo.ask({ type: "rematch" });
  const decline = page.getByRole("button", { name: "Decline" });
  assert.ok(await isInSight(decline));
  await decline.click();
  assert.equal((await bo.next("declined")).player, "Ada");
});

test("a game against the computer gives way to a friend's link, if the player agrees", async (t) => {
  const server = await startServer(t);
  await (await peer(t, server, "Bo")).ask({ type: "play", room: "ours", private: true });
  const page = await visit(t, browser, server.url);
  await join(page, "Ada", "Play the computer");
  await move(page, 1, 1);
  await page.goto(`${server.url}#/room/ours/private`);
  await confirm(page, "Join");
  await see(page, "Bo to move");
});
