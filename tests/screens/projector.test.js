// The projector, with thirty long names, on the screens that classrooms have.
import assert from "node:assert/strict";
import { after, test } from "node:test";
import { shortener } from "../../client/web/app/short_names.js";
import { follow, startClass, THIRTY_NAMES as LONG_NAMES } from "./steps.js";
import { inspect, KEY, launchBrowser, peer, press, see, visit } from "./support.js";

const browser = await launchBrowser();
after(() => browser.close());

const LOOKALIKES = [
  "Mohammed Al-Farsi",
  "Mohammed Al-Fahad",
  "Mohammed Abdelrahman",
  "Mohammad Abdelrahman",
  "Mohammed Ali",
  "Wilhelmina Christopherson",
  "Wilhelmina Christophersen",
];
const THIRTY_NAMES = [...LONG_NAMES.slice(0, 30 - LOOKALIKES.length), ...LOOKALIKES];

/** Runs in the page. Gives the names that read like someone else's, and the table cells whose text runs together. */
function findConfusions() {
  const owners = new Map();
  const shared = [...document.querySelectorAll(".projector .name")].filter(({ textContent, title }) => {
    if (!owners.has(textContent)) owners.set(textContent, title);
    return !textContent || owners.get(textContent) !== title;
  });
  const textBox = (cell) => {
    const range = document.createRange();
    range.selectNodeContents(cell);
    return range.getBoundingClientRect();
  };
  const crowded = [...document.querySelectorAll(".projector :is(th, td) + :is(th, td)")].filter((cell) => {
    const before = cell.previousElementSibling;
    const isOfNumbers = before.previousElementSibling && before.textContent && cell.textContent;
    return (
      isOfNumbers && textBox(cell).left - textBox(before).right < 0.4 * parseFloat(getComputedStyle(cell).fontSize)
    );
  });
  return [
    ...shared.map(({ title }) => `alike: ${title}`),
    ...crowded.map(({ textContent }) => `crowded: ${textContent}`),
  ];
}

/** Nothing is small, cut short, off the screen or easy to confuse. */
async function checkWall(page, name) {
  await inspect(page, name);
  for (const [width, height] of [
    [1024, 768],
    [1920, 1080],
    [1280, 720],
  ]) {
    await page.setViewportSize({ width, height });
    await page.evaluate(() => new Promise((drawn) => requestAnimationFrame(() => requestAnimationFrame(drawn))));
    if (process.env.TTT_SCREENSHOTS)
      await page.screenshot({ path: `${process.env.TTT_SCREENSHOTS}/${name}-${width}x.png` });
    const faults = [...(await findMisfits(page)), ...(await page.evaluate(findConfusions))];
    assert.deepEqual(faults.slice(0, 5), [], `${name} at ${width}`);
  }
}

function findMisfits(page) {
  return page.evaluate(() =>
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
  await page.getByLabel("Or a class code").fill(codes[THIRTY_NAMES[0]]);
  await press(page, "Sign in");
  return { server, admin, page, order, enter, playRound };
}

const tiles = (page, count) => page.waitForFunction((n) => document.querySelectorAll(".tile").length === n, count);

const preferredForms = (names) => names.map(shortener(names)).map(([first]) => first);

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
  assert.deepEqual(preferredForms(names), Object.values(expected));
  assert.deepEqual(preferredForms(["Mohammed Al-Farsi", "Mohammed Abdelrahman", "Mohammed Ali", "Pupil Number 345"]), [
    "Mohammed Al-F.",
    "Mohammed Ab.",
    "Mohammed Ali",
    "Pupil 345",
  ]);
});

test("however short a name gets, it is nobody else's", () => {
  const awkward = [
    "Ada Lind",
    "Lind, Ada",
    "Ada Maria Lind",
    "Ada Lindqvist",
    "Ada Lind (2)",
    "Ada",
    "---",
    "李小龙",
    "李小明",
  ];
  const names = [...LONG_NAMES, ...LOOKALIKES, ...awkward];
  const shorten = shortener(names);
  const forms = names.flatMap(shorten);
  assert.deepEqual(forms, [...new Set(forms)]);
  assert.deepEqual(
    LOOKALIKES.map((name) => shorten(name).at(-1)),
    ["M. Al-Far.", "M. Al-Fah.", "M…med Ab.", "Mohammad", "M. Ali", "W. C…son", "W. C…sen"],
  );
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
  await press(page, "Standings");
  await page.locator(".wall-standings").waitFor();
  await see(page, "Players on the same points are ranked by opponents' points");
  const { standings } = await order("standings");
  const level = standings.find(({ ranked_by }) => ranked_by?.includes("buchholz"));
  const itsRow = page.locator("tbody tr", { has: page.getByTitle(level.name, { exact: true }) });
  const [, ...numbers] = await itsRow.locator("td").allTextContents();
  assert.deepEqual(numbers.map(parseFloat), [level.points, level.wins, level.ties, level.losses, level.buchholz]);
  await checkWall(page, "wall-final-standings");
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
  await press(page, "Standings");
  await see(page, "ranked by the rounds that they won");
  await checkWall(page, "wall-knockout-standings");
});

test("a cross table that is wider than the wall shows each of its blocks in turn", async (t) => {
  const { server, admin } = await startClass(t, []);
  await admin.ask({ type: "create_tournament", tournament: "Cup", format: "swiss", clock: { move_ms: 600_000 } });
  for (let number = 1; number <= 40; number++)
    await (await peer(t, server, `Pupil Number ${number}`)).ask({ type: "enter", tournament: "Cup" });
  await admin.ask({ type: "start_tournament", tournament: "Cup" });
  const page = await visit(t, browser, `${server.url}#/projector/Cup`, { movableClock: true });
  await press(page, "Cross table");
  await checkWall(page, "wall-cross-40");
  const block = () =>
    page
      .locator(".cross-table")
      .evaluate((cross) =>
        ["th:last-child", "tr:last-child .rank"].map((part) => cross.querySelector(part).textContent).join(" by "),
      );
  const blocks = new Set();
  for (let turn = 0; turn < 12 && blocks.size < 6; turn++) {
    blocks.add(await block());
    await page.clock.runFor(4000);
  }
  assert.deepEqual([...blocks].sort(), ["20 by 14", "20 by 28", "20 by 40", "40 by 14", "40 by 28", "40 by 40"]);
});
