// Connect Four, Ultimate and the ten levels, in the browser and in the terminal.
import assert from "node:assert/strict";
import { after, test } from "node:test";
import { adminOf, follow, join, playBo } from "./steps.js";
import { inspect, launchBrowser, peer, press, see, startServer, terminal, visit } from "./support.js";

const browser = await launchBrowser();
after(() => browser.close());

const cell = (page, row, col) => page.getByRole("button", { name: `Row ${row}, column ${col},` });
const preset = (name) => (page) => page.getByRole("radio", { name }).check();
const ULTIMATE_START = ["4 3", "4 1", "3 3", "1 1", "5 3"]; // O wins the centre board.

test("with gravity, any cell of a column shows and plays its lowest one", async (t) => {
  const server = await startServer(t);
  const { page, bo, game } = await playBo(t, browser, server, { prepare: preset("Connect Four") });
  await cell(page, 0, 3).hover();
  await page.locator('.pointed[data-mark="O"][aria-label^="Row 5, column 3"]').waitFor();
  for (let row = 5; row > 2; row--) {
    await cell(page, 0, 3).click();
    await bo.next((state) => state.your_turn && String(state.last) === `${row},3`);
    await bo.ask({ type: "move", game, col: 4 });
    await page.locator(`.last[aria-label^="Row ${row}, column 4, X"]`).waitFor();
  }
  assert.equal(
    await page.locator(".last").evaluate((last) => getComputedStyle(last, "::before").animationName),
    "fall",
  );
  await page.getByText("How to play").click();
  await see(page, "your mark falls");
  await inspect(page, "gravity");
  await cell(page, 5, 3).click();
  await see(page, "You win!");
  await follow(page, "Review");
  await see(page, "Bo lost the game at move");
});

test("in Ultimate, a first tap shows where a move sends the opponent", async (t) => {
  const server = await startServer(t);
  const phone = { hasTouch: true, viewport: { width: 360, height: 740 } };
  const { page, bo, game } = await playBo(t, browser, server, { prepare: preset("Ultimate"), ...phone });
  const corners = (kind) =>
    page
      .locator(`.overlay.${kind}`)
      .evaluateAll((all) =>
        all.map(({ style }) => ["--row", "--col"].map((name) => style.getPropertyValue(name)).join()),
      );
  await cell(page, 0, 2).tap();
  await see(page, "It sends your opponent to the top right board.");
  assert.deepEqual(await corners("target"), ["0,6"]);
  for (const [ply, move] of [...ULTIMATE_START, "6 2"].entries()) {
    const [row, col] = move.split(" ").map(Number);
    if (ply % 2) {
      await bo.ask({ type: "move", game, row, col });
    } else {
      await cell(page, row, col).tap();
      await page.locator(`.aimed[aria-label^="Row ${row}, column ${col},"]`).tap();
    }
    await page.locator(`.last[aria-label^="Row ${row}, column ${col},"]`).waitFor();
    assert.deepEqual(await corners("last-move"), [`${row},${col}`]);
  }
  assert.deepEqual([await corners("open"), await corners("closed")], [["0,6"], ["3,3"]]);
  assert.equal(await page.locator('.small-board .mark[data-mark="O"]').count(), 1);
  await cell(page, 8, 8).tap();
  await see(page, "Play in the top right board.");
  await cell(page, 1, 7).tap();
  await see(page, "lets your opponent choose");
  await inspect(page, "ultimate");
});

test("an invitation's link keeps its variant, whoever opens it first", async (t) => {
  const server = await startServer(t);
  const ada = await visit(t, browser, server.url);
  await preset("Ultimate")(ada);
  await join(ada, "Ada", "Invite a friend by link");
  const link = await ada.getByLabel("The room's link").inputValue();
  await press(ada, "Leave");
  const bo = await visit(t, browser, server.url + new URL(link).hash);
  await see(bo, "Ultimate, private");
});

test("after a game, the browser offers the next level up and down, on the same board", async (t) => {
  const page = await visit(t, browser, (await startServer(t)).url);
  await preset("Connect Four")(page);
  await page.getByLabel("Its level").selectOption("level3");
  await join(page, "Ada", "Play the computer");
  await press(page, "Resign");
  await press(page, "Yes, resign");
  await page.getByRole("button", { name: "Easier: level 2" }).waitFor();
  await inspect(page, "next-level");
  await press(page, "Harder: level 4");
  await see(page, "level4 bot");
  await see(page, "6×7, 4 in a row with gravity");
});

test("the lab's sample plays both variants, and can be entered in a tournament of one", async (t) => {
  const server = await startServer(t);
  const admin = await adminOf(t, server);
  await admin.ask({ type: "create_tournament", tournament: "Cup", format: "swiss", variant: "ultimate", games: 1 });
  const lab = await visit(t, browser, `${server.url}#/lab`);
  for (const board of ["gravity", "ultimate"]) {
    await lab.getByRole("combobox", { name: "Board" }).selectOption(board);
    await press(lab, "Try it");
    await lab.locator(`.board.${board}`).waitFor();
    await see(lab, "1 game: ");
  }
  await press(lab, "Enter it");
  await see(lab, "Cup");
  await lab.getByRole("button", { name: "Leave the tournament" }).waitFor();
  await admin.ask({ type: "add_bot", tournament: "Cup", bot: "level2" });
  await admin.ask({ type: "watch", tournament: "Cup" });
  await admin.ask({ type: "start_tournament", tournament: "Cup" });
  assert.match((await admin.next((state) => state.result)).reason, /line|full/);
});

test("the projector shows a variant's boards", async (t) => {
  const server = await startServer(t);
  const admin = await adminOf(t, server);
  await admin.ask({
    type: "create_tournament",
    tournament: "Cup",
    format: "swiss",
    variant: "ultimate",
    openings: 20,
    clock: { move_ms: 600_000 },
  });
  for (const name of ["Ada", "Bo", "Cy", "Di"])
    await (await peer(t, server, name)).ask({ type: "enter", tournament: "Cup" });
  await admin.ask({ type: "start_tournament", tournament: "Cup" });
  const page = await visit(t, browser, `${server.url}#/projector/Cup`);
  await page.locator(".tile").nth(1).locator(".small-board.open").first().waitFor();
  await inspect(page, "projector-ultimate");
});

test("in a terminal, the cursor picks a column and shows where the mark will land", async (t) => {
  const screen = terminal(t);
  screen.keys("ttt local --preset connect4", "Enter");
  await screen.see(/ 5 {4}│ {3}│ {3}│ o │/);
  screen.keys("Enter", "Up");
  await screen.see(/ 4 {4}│ {3}│ {3}│ x │[^]* 5 {4}│ {3}│ {3}│\[O\]│/);
  screen.keys("?");
  await screen.see(/your mark falls[^]*is a tie/);
  screen.keys("0", "Enter", "3", "Enter", "0", "Enter", "3", "Enter", "0", "Enter", "3", "Enter");
  await screen.see(/(\*O\*[^]*){4}O wins!/);
  screen.keys("quit", "Enter");
  await screen.see(/[#$]\s*$/);
});

test("in a terminal, a tall board with gravity scrolls, and Enter still drops the mark", async (t) => {
  const screen = terminal(t);
  screen.keys("ttt local --variant gravity --size 32x4", "Enter");
  await screen.see(/31 [ .]+o/);
  screen.keys("-N", "31", "Up");
  await screen.see(/\n 0 {2}\./);
  screen.keys("Enter");
  await screen.see(/30 [ .]+x/);
  screen.keys("quit", "Enter");
  await screen.see(/[#$]\s*$/);
});

test("in a terminal, Ultimate fits 80x24 with its rules, and the next level is offered", async (t) => {
  const screen = terminal(t);
  screen.keys("ttt local --preset ultimate", "Enter");
  await screen.see(/Sends X to the centre board/);
  for (const move of ULTIMATE_START) screen.keys(move, "Enter");
  await screen.see(/\/---\\[^]* 6 {2}\. {2}\. {2}\. {2}│ +│ *\n/);
  screen.keys("?");
  await screen.see(/ 8 {2}\.[^]*three small boards[^]*any open one\./);
  screen.keys("quit", "Enter");
  await screen.see(/[#$]\s*$/);

  screen.keys("ttt local --preset ultimate --bot level3", "Enter");
  await screen.see(/Your turn/);
  screen.keys("resign", "Enter");
  await screen.see(/Type harder to play level4, or easier for level2\./);
  screen.keys("harder", "Enter");
  await screen.see(/Ultimate[^]*level4 bot[^]*Your turn/);
  screen.keys("quit", "Enter");
  await screen.see(/[#$]\s*$/);
});
