// The projector, with thirty long names at 1280x720.
import assert from "node:assert/strict";
import { after, test } from "node:test";
import { shortener } from "../../client/web/app/short_names.js";
import { follow, startClass, THIRTY_NAMES } from "./steps.js";
import { inspect, KEY, launchBrowser, peer, press, see, visit } from "./support.js";

const browser = await launchBrowser();
after(() => browser.close());

/** Nothing is small, cut short or off the screen. */
async function checkWall(page, name) {
  await inspect(page, name);
  const faults = await page.evaluate(() =>
    [...document.body.querySelectorAll(".projector *")].flatMap((element) => {
      const box = element.getBoundingClientRect();
      const hasText = [...element.childNodes].some((node) => node.nodeType === Node.TEXT_NODE && node.data.trim());
      const stage = (element.closest(".stage") ?? element.closest(".projector")).getBoundingClientRect();
      return [
        hasText && box.width > 0 && parseFloat(getComputedStyle(element).fontSize) < 18 && "small",
        element.matches(".name, h1") && element.scrollWidth > element.clientWidth && "cut",
        box.width > 0 &&
          (box.top < stage.top - 1 || box.bottom > stage.bottom + 1 || box.right > innerWidth) &&
          "outside",
      ]
        .filter(Boolean)
        .map((fault) => `${fault}: ${element.className} ${element.textContent.slice(0, 30)}`);
    }),
  );
  assert.deepEqual(faults.slice(0, 5), [], name);
}

async function startLesson(t, more) {
  const { server, admin, codes } = await startClass(t, THIRTY_NAMES);
  const terms = { games: 1, break_ms: 0, clock: { move_ms: 600_000 } };
  await admin.ask({ type: "create_tournament", tournament: "Cup", class: "7b", ...terms, ...more });
  const pupils = new Map();
  for (const name of THIRTY_NAMES) pupils.set(name, await peer(t, server, undefined, { code: codes[name] }));
  const page = await visit(t, browser, `${server.url}#/projector/Cup`);
  const order = (type) => admin.ask({ type, tournament: "Cup" });

  const running = async () => (await admin.ask({ type: "list", finished: false })).games;
  /** Both make a few moves, and unless it is to go on, X resigns. */
  async function play({ game, players, ply }, goesOn) {
    for (let turn = ply; turn < 4; turn++)
      await pupils
        .get(players["OX"[turn % 2]])
        .ask({ type: "move", game, row: (game + (turn >> 1)) % 3, col: turn % 2 });
    if (!goesOn) await pupils.get(players.X).ask({ type: "resign", game });
  }
  async function playRound(left = 0) {
    for (const [index, game] of (await running()).entries()) await play(game, index < left);
  }
  const enter = async (names) => {
    for (const name of names) await pupils.get(name).ask({ type: "enter", tournament: "Cup" });
  };
  await see(page, "Sign in to see this");
  await page.getByLabel("the code on a card").fill(codes[THIRTY_NAMES[0]]);
  await press(page, "Sign in");
  return { server, admin, page, order, enter, playRound };
}

const tiles = (page, count) => page.waitForFunction((n) => document.querySelectorAll(".tile").length === n, count);

test("a name is shortened as a teacher would, and no two come out the same", () => {
  const expected = {
    "Bo Lind": "Bo Lind",
    "Ada Lindqvist-Okafor": "Ada Li.",
    "Ada Lumumba de Luca": "Ada Lu.",
    "Okafor, Chidinma Grace": "Chidinma O.",
    "Maximiliane von Hohenberg (bot)": "Maximiliane (bot)",
    "Anne-Sophie-Marie Dupont": "Anne-S. D.",
    "Mohammed Ali Hassan": "Mohammed A. H.",
    "Mohammed Omar Hassan": "Mohammed O. H.",
    "Christopher Robin (2)": "Christopher (2)",
  };
  const names = Object.keys(expected);
  assert.deepEqual(names.map(shortener(names)), Object.values(expected));
  assert.equal(new Set(THIRTY_NAMES.map(shortener(THIRTY_NAMES))).size, 30);
});

test("a Swiss goes from joining to the podium, which follows a correction, and on to the ladder", async (t) => {
  const { server, admin, page, order, enter, playRound } = await startLesson(t, { format: "swiss", rounds: 2 });
  await enter(THIRTY_NAMES.slice(0, 22));
  await see(page, "22 joined, 8 to come");
  await checkWall(page, "wall-joining");
  await enter(THIRTY_NAMES.slice(22));
  await order("start_tournament");
  await playRound(15);
  await tiles(page, 15);
  await checkWall(page, "wall-15");
  const small = await page.locator(".board").first().boundingBox();
  await admin.ask({ type: "rename_player", player: THIRTY_NAMES[0], name: "Sasha" });
  await page.locator(".tile").getByText("Sasha").waitFor();
  await admin.ask({ type: "rename_player", player: "Sasha", name: THIRTY_NAMES[0] });

  await playRound(2);
  await tiles(page, 2);
  await checkWall(page, "wall-2");
  assert.ok((await page.locator(".board").first().boundingBox()).width > 2 * small.width);
  await order("pause_tournament");
  await playRound();
  await tiles(page, 0);
  await checkWall(page, "wall-standings");
  await order("resume_tournament");
  await see(page, "round 2 of 2");
  await tiles(page, 15);
  await playRound();
  await page.locator(".podium").waitFor();
  await checkWall(page, "wall-podium");

  const [{ name }] = (await order("standings")).standings;
  const { game } = (await order("results")).games.find(({ players }) => players.O === name);
  await admin.ask({ type: "correct_result", tournament: "Cup", game, result: "aborted" });
  await page.locator(".podium").getByTitle(name).waitFor({ state: "detached" });
  await press(page, "Cross table");
  await checkWall(page, "wall-cross");
  await press(page, "Ladder");
  await page.locator(".large .ranks").waitFor();
  await checkWall(page, "wall-ladder");
  await page.goto(`${server.url}#/ladder/7b`);
  await page.getByLabel("Admin key").fill(KEY);
  await press(page, "Unlock");
  await follow(page, "Show it on the projector");
  await page.locator(".large .ranks").waitFor();
});

test("a knockout shows the live part of its bracket, and says who won", async (t) => {
  const { page, order, enter, playRound } = await startLesson(t, { format: "knockout", rows: 15, cols: 15 });
  await enter(THIRTY_NAMES);
  await order("start_tournament");
  for (const [round, games] of [14, 8, 4, 2].entries()) {
    await tiles(page, games);
    await playRound(games);
    await checkWall(page, `wall-knockout-${games}`);
    await order("pause_tournament");
    await playRound();
    await tiles(page, 0);
    assert.equal(await page.locator(".pairings li").count(), [16, 8, 4, 6][round]);
    await checkWall(page, `wall-bracket-${games}`);
    await order("resume_tournament");
  }
  await see(page, "Cup: final");
  await tiles(page, 1);
  await playRound();
  await see(page, `${(await order("standings")).standings[0].name} wins!`);
  await checkWall(page, "wall-champion");
});
