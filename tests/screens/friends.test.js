// The lobby, offers, scores, the review and Watch.
import assert from "node:assert/strict";
import { after, test } from "node:test";
import { beat, confirm, follow, join, LONG_NAME, move, pickGame, playBo, signedInAs, THIRTY_NAMES } from "./steps.js";
import { inspect, launchBrowser, peer, press, see, startServer, visit } from "./support.js";

const browser = await launchBrowser();
after(() => browser.close());

test("two friends who ask for different boards see each other, and one press starts the game", async (t) => {
  const server = await startServer(t);
  for (const [i, name] of THIRTY_NAMES.entries()) {
    const other = await peer(t, server, name);
    if (i % 10 === 0) await other.ask({ type: "play", rows: 9 + i, cols: 9, clock: { move_ms: 5000 } });
    if (i % 10 === 1) await other.ask({ type: "play", bot: "easy" });
  }
  const [ada, bo] = [await visit(t, browser, server.url), await visit(t, browser, server.url)];
  await ada.getByLabel("Gomoku15×15").check();
  await inspect(ada, "lobby");
  await join(ada, LONG_NAME);
  await join(bo, "Bo");
  await see(bo, "15×15, 5 in a row");
  await inspect(bo, "lobby-waiting");
  await press(bo, `Join ${LONG_NAME}`);
  await move(ada, 7, 7);
  await move(bo, 14, 14);
  assert.equal(await ada.locator(".numbers.across").innerText(), [...Array(15).keys()].join("\n"));
  await inspect(ada, "gomoku");
});

test("a challenge is shown with its terms on any page, and declining silences the challenger", async (t) => {
  const server = await startServer(t);
  const [pest, bo] = [await peer(t, server, "Pest"), await peer(t, server, "Bo")];
  const ada = await visit(t, browser, server.url);
  await join(ada, "Ada", "Show me here");
  await signedInAs(ada, "Ada");
  await follow(ada, "Watch");
  await pest.ask({ type: "challenge", player: "Ada", rows: 7, cols: 7, games: 3 });
  await see(ada, "challenges you: 7×7, 5 in a row, 3 games");
  await inspect(ada, "challenged");
  await press(ada, "Decline");
  await pest.next("declined");
  pest.send({ type: "challenge", player: "Ada" });
  assert.equal((await pest.next("error")).code, "forbidden");

  await follow(ada, "Play");
  await press(ada, "Challenge Bo");
  await bo.next("challenged");
  await bo.ask({ type: "decline", player: "Ada" });
  await see(ada, "Bo declined.");
  await press(ada, "Back");
  await bo.ask({ type: "challenge", player: "Ada" });
  await press(ada, "Accept");
  await see(ada, "Bo to move");

  await bo.ask({ type: "resign" });
  await pickGame(ada, "Change the game", "Classic");
  await bo.next("challenged");
  await bo.ask({ type: "challenge", player: "Ada" });
  await see(ada, "Bo to move");
});

test("friends take a move back, agree a draw, keep the score and change the board", async (t) => {
  const server = await startServer(t);
  const { page, bo } = await playBo(t, browser, server);
  await see(page, "You 0 – 0 Bo");
  await move(page, 0, 0);
  await press(page, "Take back");
  await bo.next("offered");
  await bo.ask({ type: "offer", what: "takeback" });
  await see(page, "The move was taken back");
  await press(page, "Offer a draw");
  await bo.next("offered");
  await bo.ask({ type: "decline", player: "Ada" });
  await see(page, "Bo declined the draw");
  await bo.ask({ type: "offer", what: "draw" });
  await see(page, "Bo offers a draw");
  await inspect(page, "offered");
  await press(page, "Accept");
  await see(page, "A draw was agreed");

  await pickGame(page, "Change the game", "Four in a row");
  assert.equal((await bo.next("challenged")).terms.k, 4);
  await bo.ask({ type: "accept", player: "Ada" });
  await bo.ask({ type: "resign" });
  await see(page, "You 1½ – ½ Bo");
  await press(page, "Leave");
  await press(page, "Play the computer");
  await see(page, "Your turn");
  await confirm(page, "Leave");
  await press(page, "Challenge Bo");
  await bo.next("challenged");
  await bo.ask({ type: "accept", player: "Ada" });
  await see(page, "You 1½ – ½ Bo");

  await bo.ask({ type: "resign" });
  await bo.ask({ type: "challenge", player: "Ada", games: 2 });
  await press(page, "Accept");
  await see(page, "You 0 – 0 Bo");
  await see(page, "Your record against Bo: 2 won, 1 tied, 0 lost");
});

test("a draw offer is still there when the friend who made it has moved", async (t) => {
  const { page, bo, game } = await playBo(t, browser, await startServer(t));
  await move(page, 0, 0);
  await bo.ask({ type: "offer", what: "draw", game });
  await bo.ask({ type: "move", game, row: 1, col: 1 });
  await see(page, "Your turn");
  await press(page, "Accept");
  await see(page, /agreed/i);
});

test("someone who names a room sees its terms before joining", async (t) => {
  const server = await startServer(t);
  const bo = await peer(t, server, "Bo");
  await bo.ask({ type: "play", room: "den", clock: { move_ms: 1000 } });
  const page = await visit(t, browser, server.url);
  await page.getByText("More options").click();
  await page.getByLabel("Room").fill("den");
  await join(page, "Ada");
  await see(page, /1 s.* a move/);
  await inspect(page, "room-terms");
  assert.deepEqual((await bo.ask({ type: "list" })).games, []);
});

test("against the computer there are undo and a hint", async (t) => {
  const page = await visit(t, browser, (await startServer(t)).url);
  await join(page, "Ada", "Play the computer");
  await move(page, 0, 0);
  await see(page, "Your turn");
  await press(page, "Undo");
  await see(page, "The move was taken back");
  assert.equal(await page.getByRole("button", { name: /empty$/ }).count(), 9);
  await press(page, "Hint");
  await page.locator(".cell.hint").waitFor();
});

test("a note sounds on your turn, until it is turned off", async (t) => {
  const server = await startServer(t);
  const countNotes = () => (OscillatorNode.prototype.stop = () => (window.notes = (window.notes ?? 0) + 1));
  const { page, bo } = await playBo(t, browser, server, { prepare: (each) => each.evaluate(countNotes) });
  assert.equal(await page.evaluate("window.notes"), 1);
  await page.getByLabel("Sound on my turn").uncheck();
  await move(page, 0, 0);
  await bo.ask({ type: "move", row: 1, col: 1 });
  await see(page, "Your turn");
  assert.equal(await page.evaluate("window.notes"), 1);
  await page.reload();
  assert.equal(await page.getByLabel("Sound on my turn").isChecked(), false);
});

test("Watch turns its pages, finds a player and follows a series", async (t) => {
  const server = await startServer(t);
  const [ada, bo, max] = [
    await peer(t, server, "Ada Lind"),
    await peer(t, server, "Bo"),
    await peer(t, server, LONG_NAME),
  ];
  await beat(ada, bo);
  for (let i = 0; i < 15; i++) await beat(max, bo);
  const page = await visit(t, browser, `${server.url}#/watch`);
  await see(page, /^Today, /);
  await inspect(page, "watch-pages");
  await press(page, "Older");
  await see(page, "Ada Lind v Bo");
  await page.getByLabel("Find a player").fill("ada");
  await press(page, "Find");
  await follow(page, "Ada Lind");
  await see(page, "1 won, 0 tied, 0 lost");

  await ada.ask({ type: "play", games: 2 });
  const { game } = await bo.ask({ type: "play", games: 2 });
  await page.getByRole("list", { name: "Being played" }).getByRole("link").click();
  await see(page, "You are watching live");
  await ada.ask({ type: "resign", game });
  await see(page, "Bo wins game 1");
  await see(page, "game 2 of 2");
});
