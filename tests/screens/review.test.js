// The review: its list of moves, its keys, trying other moves, and playing on.
import assert from "node:assert/strict";
import { after, test } from "node:test";
import { beat, playBo } from "./steps.js";
import { inspect, launchBrowser, peer, press, see, startServer, visit } from "./support.js";

const browser = await launchBrowser();
after(() => browser.close());

/** Ada has taken the top row, and Bo two cells of the row under it. */
async function reviewOf(t, terms, address = "1") {
  const server = await startServer(t);
  const ada = await peer(t, server, "Ada");
  await beat(ada, await peer(t, server, "Bo"), terms);
  const page = await visit(t, browser, `${server.url}#/game/${address}`);
  await page.getByRole("list", { name: "Moves" }).waitFor();
  return { page, ada };
}

const cell = (page, row, col) => page.getByRole("button", { name: `Row ${row}, column ${col},` });
const numbers = (page) => page.locator(".cell").allTextContents();

test("the arrow keys work with nothing pressed first, and after a cell or a move has been pressed", async (t) => {
  const { page } = await reviewOf(t);
  assert.deepEqual(await numbers(page), ["1", "3", "5", "2", "4", "", "", "", ""]);
  await page.keyboard.press("ArrowLeft");
  await see(page, "Move 4 of 5");
  await page.getByRole("list", { name: "Moves" }).getByRole("button", { name: "1 O 0,0" }).click();
  await page.keyboard.press("ArrowRight");
  await see(page, "Move 2 of 5");
  await cell(page, 0, 1).click();
  await see(page, "Move 3 of 5");
  await page.keyboard.press("Home");
  await see(page, "The start");
  await page.keyboard.press("End");
  await see(page, "Ada wins!");
});

test("a mistake is said once, and its better move can be tried", async (t) => {
  const { page } = await reviewOf(t);
  await press(page, "Bo lost the game at move 2");
  await see(page, "Bo allowed a forced win. Better was row 1, column 1.");
  assert.equal((await page.locator("#page").innerText()).match(/forced win/g).length, 1);
  await inspect(page, "review-mistake");
  await press(page, "Try it");
  await see(page, /The engine answers row \d, column \d. With best play, it is a tie./);
  await inspect(page, "review-tried");
  await press(page, "Back");
  await see(page, "Move 1 of 5");
});

test("the engine answers another move, and may win by its answer", async (t) => {
  const { page } = await reviewOf(t);
  await press(page, "Back");
  await cell(page, 2, 0).click();
  await see(page, "The engine answers row 1, column 2. That wins for Bo.");
  assert.deepEqual(await numbers(page), ["1", "3", "", "2", "4", "6", "5", "", ""]);
  assert.equal(await page.locator(".stroke").count(), 1);
  assert.ok(await page.getByRole("button", { name: "Play the computer from here" }).isDisabled());
});

test("anyone can play on against the computer as the side to move, and a private position stays private", async (t) => {
  const { page, ada } = await reviewOf(t, { room: "ours", private: true }, "1/ours");
  await press(page, "Back");
  await press(page, "Back");
  await press(page, "Play the computer from here");
  await see(page, "played on from move 3, private");
  await see(page, "Your turn");
  await cell(page, 0, 2).click();
  await page.getByRole("button", { name: "Row 0, column 2, X" }).waitFor();
  assert.deepEqual((await ada.ask({ type: "list", finished: false })).games, []);
});

test("in each variant only a legal move can be tried, and the engine answers it", async (t) => {
  const server = await startServer(t);
  const [ada, bo] = [await peer(t, server, "Ada"), await peer(t, server, "Bo")];
  const page = await visit(t, browser, "about:blank");
  for (const [variant, first, pressed, landed] of [
    ["gravity", [5, 3], [0, 3], [4, 3]],
    ["ultimate", [4, 4], [3, 3], [3, 3]],
  ]) {
    await ada.ask({ type: "play", variant });
    const { game } = await bo.ask({ type: "play", variant });
    await ada.ask({ type: "move", row: first[0], col: first[1] });
    await bo.ask({ type: "resign" });
    await page.goto(`${server.url}#/game/${game}`);
    await see(page, "Press a free cell");
    if (variant === "ultimate") {
      await cell(page, 0, 0).click();
      await see(page, "Play in the centre board.");
    }
    await cell(page, ...pressed).click();
    await see(page, "The engine answers");
    assert.equal(await cell(page, ...landed).textContent(), "2");
    await inspect(page, `review-${variant}`);
  }
});

test("the engine gives no help to someone who is in a game against a person", async (t) => {
  const server = await startServer(t);
  await beat(await peer(t, server, "Cy"), await peer(t, server, "Di"));
  const { page } = await playBo(t, browser, server);
  await page.goto(`${server.url}#/game/1`);
  await press(page, "Start");
  await cell(page, 1, 1).click();
  await see(page, "The engine does not help while you are in a game");
  await see(page, "The start");
});
