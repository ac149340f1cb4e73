// The teacher's desk: finding things, controls that are offered only where they work, and what each action says.
import assert from "node:assert/strict";
import { after, test } from "node:test";
import { adminOf, confirm, follow, LONG_NAME, pick, startClass, THIRTY_NAMES, visitAsTeacher } from "./steps.js";
import { inspect, launchBrowser, peer, press, see, startServer } from "./support.js";

const browser = await launchBrowser();
after(() => browser.close());

const PROTOCOL_WORDS =
  /aborted|round_robin|buchholz|sonneborn|level\d|\bundefined\b|\bnull\b|\bNaN\b|[a-z]_[a-z]|"\w+" must/i;

/** Besides the usual checks, the page has no word of the protocol. */
async function check(page, name) {
  assert.doesNotMatch(await page.locator("main").innerText(), PROTOCOL_WORDS, name);
  await inspect(page, name);
}

const told = (page, text) => page.locator("#notice").getByText(text).waitFor();
const buttonsIn = (part) => part.getByRole("button").allTextContents();
const rowOf = (page, table, name) => page.getByRole("region", { name: table, exact: true }).getByRole("row", { name });
const offers = async (page, name) => (await page.getByRole("button", { name, exact: true }).count()) > 0;

/** Makes a tournament of one game a pairing, and enters the pupils, who are protocol peers by name. */
async function openTournament(admin, tournament, pupils, more) {
  const terms = { format: "swiss", games: 1, break_ms: 0, clock: { move_ms: 600_000 } };
  await admin.ask({ type: "create_tournament", tournament, ...terms, ...more });
  for (const pupil of Object.values(pupils)) await pupil.ask({ type: "enter", tournament });
  const order = (type, fields) => admin.ask({ type, tournament, ...fields });
  await order("watch");

  /** Waits for the round, in each game of which X then resigns. */
  async function playRound(round) {
    const hasBegun = (message) => message.round === round && message.pairings?.some(({ game }) => game);
    if (!hasBegun(await order("standings"))) await admin.next(hasBegun);
    for (const { game, players, result } of (await order("results")).games)
      if (!result) await pupils[players.X].ask({ type: "resign", game });
  }
  return { order, playRound };
}

async function peersCalled(t, server, names, codes) {
  const pupils = {};
  for (const name of names) pupils[name] = await peer(t, server, codes ? undefined : name, { code: codes?.[name] });
  return pupils;
}

test("the list has each tournament's date, class, format and winner, and runs one again", async (t) => {
  const { server, admin, codes } = await startClass(t, ["Ada", "Bo"]);
  const pupils = await peersCalled(t, server, ["Ada", "Bo"], codes);
  for (let number = 1; number <= 5; number++) {
    const { order } = await openTournament(admin, `Trial ${number}`, {}, { format: "arena" });
    await order("end_tournament");
  }
  const { order, playRound } = await openTournament(admin, "Week 1", pupils, {
    format: "round_robin",
    class: "7b",
    rows: 6,
    cols: 6,
    k: 4,
  });
  await order("start_tournament");
  await playRound(1);
  await admin.ask({ type: "create_tournament", tournament: "Week 2", format: "knockout" });

  const teacher = await visitAsTeacher(t, browser, `${server.url}#/teacher`);
  const item = (name) => teacher.locator(".tournament-list li", { hasText: name });
  await see(teacher, "Won by Ada");
  assert.match(await item("Week 1").innerText(), /Won by Ada\s+Today, .* · Class 7b · Round robin\s+Run again/);
  assert.match(await item("Week 2").innerText(), /Not started\s+Today, .* · Knockout$/);
  assert.match(await item("Trial 5").innerText(), /Ended without a winner/);
  assert.equal(await item("Trial 1").isVisible(), false);
  await check(teacher, "desk-list");
  await teacher.getByText("Earlier tournaments (1)").click();
  await item("Trial 1").waitFor();

  await press(teacher, "Run again Week 1");
  assert.equal(await teacher.getByRole("dialog").getByRole("textbox").inputValue(), "Week 3");
  await press(teacher, "OK");
  await told(teacher, "Week 3 is open for entries. It has the settings of Week 1, and its class.");
  await see(teacher, "Not joined yet: Ada, Bo");
  const [first, again] = [await order("standings"), await admin.ask({ type: "standings", tournament: "Week 3" })];
  assert.deepEqual([again.format, again.class, again.terms], [first.format, first.class, first.terms]);
  await follow(teacher, "Class 7b");
  await see(teacher, "The class can be deleted once Week 3 has ended.");
  assert.equal(await offers(teacher, "Delete the class"), false);
  await check(teacher, "desk-class");

  await follow(teacher, "Week 1");
  await see(teacher, "Week 1: final standings");
  await admin.ask({ type: "delete_tournament", tournament: "Week 3" });
  await follow(teacher, "Class 7b");
  await confirm(teacher, "Delete the class");
  await told(teacher, "The class 7b has been deleted.");
  await see(teacher, "A deleted class");
  assert.deepEqual(await buttonsIn(item("Week 1")), []);
});

test("a game is found by a pupil's name and corrected, and the standings explain their ranks", async (t) => {
  const names = THIRTY_NAMES.filter((_, index) => index % 4 === 1);
  const { server, admin, codes } = await startClass(t, names);
  const pupils = await peersCalled(t, server, names, codes);
  const { order, playRound } = await openTournament(admin, "Cup", pupils, { class: "7b" });
  await order("start_tournament");
  for (const round of [1, 2]) await playRound(round);
  const teacher = await visitAsTeacher(t, browser, `${server.url}#/teacher/Cup`);
  await see(teacher, "round 3 of 3");
  await teacher.getByText("Correct a result").click();
  await see(teacher, "12 games");
  const search = teacher.getByLabel("Find a game by a player's name");
  await search.fill("nobody");
  await see(teacher, "No game has a player called “nobody”.");
  await search.fill("LINDQVIST desiree");
  const games = rowOf(teacher, "Games", "Desirée");
  await see(teacher, "3 games");
  assert.equal(await games.count(), 3);
  await check(teacher, "desk-running");

  await games
    .first()
    .getByRole("button", { name: /^Correct/ })
    .click();
  await teacher
    .getByRole("dialog", { name: /^Stop .* now/ })
    .getByRole("combobox")
    .selectOption("Tie");
  await press(teacher, "OK");
  await told(teacher, /The result of .*Desirée.* is now: Tie\./);
  const ending = await pupils[names.find((name) => name.startsWith("Desirée"))].next(
    ({ reason }) => reason === "cancelled",
  );
  assert.equal(ending.result, "tie");
  await games
    .last()
    .getByRole("button", { name: /^Correct/ })
    .click();
  await teacher.getByRole("dialog").getByRole("combobox").selectOption("Both lose");
  await press(teacher, "OK");
  await see(teacher, "Both lost, corrected");

  await playRound(3);
  await see(teacher, "final standings");
  await see(teacher, "Players on the same points are ranked by opponents' points (the points of everyone they met");
  for (const { name, wins, ties, losses, ranked_by = [] } of (await order("standings")).standings) {
    const [, player, , ...numbers] = await rowOf(teacher, "Standings", name).locator("td").allTextContents();
    assert.deepEqual(numbers.map(Number), [wins, ties, losses]);
    assert.equal(/(?<!beaten )opponents' points [\d½]/.test(player), ranked_by.includes("buchholz"), player);
  }
  assert.deepEqual(await buttonsIn(games.first()), ["Correct"]);
  await check(teacher, "desk-finished");
});

test("a knockout offers only what can still be done, and says what was done", async (t) => {
  const server = await startServer(t);
  const admin = await adminOf(t, server);
  const names = ["Ada", "Bo", "Cy", "Dev", "Eve"];
  const pupils = await peersCalled(t, server, names);
  const { Eve: eve, ...four } = pupils;
  const entered = {};
  const { playRound } = await openTournament(admin, "Cup", entered, { format: "knockout", roster: names });
  Object.assign(entered, four);
  const teacher = await visitAsTeacher(t, browser, `${server.url}#/teacher/Cup`);
  await see(teacher, "It can start once two players have joined.");
  assert.equal(await teacher.getByRole("button", { name: "Start" }).isDisabled(), true);
  for (const name of ["Pause", "Games CSV"]) assert.equal(await offers(teacher, name), false, name);
  assert.equal(await teacher.getByText("Correct a result").count(), 0);
  await check(teacher, "desk-open");

  for (const pupil of [...Object.values(four), eve]) await pupil.ask({ type: "enter", tournament: "Cup" });
  await confirm(teacher, "Remove Eve");
  await told(teacher, "Eve has been removed.");
  assert.deepEqual((await teacher.locator("#page").innerText()).match(/Eve/g), ["Eve"]);
  await press(teacher, "Readmit Eve");
  await told(teacher, "Eve is back in the tournament.");
  await confirm(teacher, "Remove Eve");
  await press(teacher, "Start");
  await told(teacher, "The tournament has started.");
  for (const name of ["Add", "Readmit Eve"]) assert.equal(await offers(teacher, name), false, name);
  assert.equal(await teacher.getByText("Add to the list").count(), 0);

  await playRound(1);
  await see(teacher, "round 2 of 2");
  assert.equal(await teacher.locator("#notice").textContent(), "");
  await press(teacher, "Pause");
  await told(teacher, "The tournament is paused.");
  await teacher.getByText("Correct a result").click();
  await see(teacher, "A knockout's earlier rounds cannot be changed");
  assert.deepEqual(await buttonsIn(rowOf(teacher, "Games", "Ada v Dev")), []);
  await confirm(teacher, "Play again Ada v Bo");
  await told(teacher, "Ada v Bo will be played again.");
  await press(teacher, "Resume");
  await told(teacher, "The tournament is running again.");

  await confirm(teacher, "Remove Dev");
  await told(teacher, "Dev has been removed.");
  assert.match(await rowOf(teacher, "Standings", "Dev").innerText(), /Dev removed/);
  assert.deepEqual(await buttonsIn(rowOf(teacher, "Standings", "Dev")), ["Readmit"]);
  assert.doesNotMatch(await teacher.locator("#page").innerText(), /(join|joined yet|Removed.*):.*Dev/);
  await check(teacher, "desk-knockout");

  await playRound(2);
  await see(teacher, "final standings");
  await rowOf(teacher, "Games", "Ada v Bo").getByText("Ada won").waitFor();
  await press(teacher, "Correct Ada v Bo");
  await teacher.getByRole("dialog").waitFor();
  assert.deepEqual(await teacher.getByRole("dialog").getByRole("option").allTextContents(), [
    "Leave it as it is",
    "Bo (X) wins",
  ]);
  await press(teacher, "Cancel");
  await pick(teacher, "Correct Ada v Bo", "Bo (X) wins");
  await told(teacher, "The result of Ada v Bo is now: Bo won.");
  await press(teacher, "Download the results");
  await told(teacher, /^Look for Cup-standings.csv in your downloads\.$/);
  await confirm(teacher, "Delete the tournament");
  await told(teacher, "Cup has been deleted.");
});

test("each entrant has only the buttons that work for them, and a tournament for anyone has no list to add to", async (t) => {
  const { server, admin, codes } = await startClass(t, ["Ada"]);
  const pupils = {
    ada: await peer(t, server, undefined, { code: codes.Ada }),
    bot: await peer(t, server, undefined, { code: codes.Ada, as_bot: true }),
    cy: await peer(t, server, "Cy"),
  };
  await openTournament(admin, "Cup", pupils);
  const teacher = await visitAsTeacher(t, browser, `${server.url}#/teacher/Cup`);
  await teacher.getByLabel("Built-in bot").selectOption("Easy");
  await press(teacher, "Add");
  await told(teacher, "A built-in bot has joined: easy.");
  const rows = await teacher.getByRole("region", { name: "Standings" }).locator("tbody tr").all();
  assert.deepEqual(await Promise.all(rows.map(buttonsIn)), [
    ["Rename", "Remove"],
    ["Remove"],
    ["Reseat", "Rename", "Remove"],
    ["Remove"],
  ]);
  assert.equal(await teacher.getByText("Add to the list").count(), 0);
  await press(teacher, "Rename Cy");
  await teacher.getByRole("textbox", { name: "A new name" }).fill("Cyrus");
  await press(teacher, "OK");
  await told(teacher, "Cy is now called Cyrus.");
  await check(teacher, "desk-entrants");
});

test("the forms and a class's page leave out what would have no effect", async (t) => {
  const { server, admin } = await startClass(t, []);
  const teacher = await visitAsTeacher(t, browser, `${server.url}#/class/7b`);
  await see(teacher, "There are no members yet.");
  assert.equal(await teacher.getByText(/Print the cards|The term/).count(), 0);
  await admin.ask({ type: "add_members", class: "7b", names: ["Ada"] });
  await teacher.locator(".members summary").click();
  await teacher.getByRole("button", { name: "Remove Ada" }).waitFor();
  assert.equal(await offers(teacher, "Move Ada"), false);
  await admin.ask({ type: "create_class", class: "8a" });
  await teacher.getByRole("button", { name: "Move Ada" }).waitFor();

  await teacher.getByText("Board, clock and length").click();
  await teacher.getByLabel("Rounds", { exact: true }).fill("0");
  await teacher.getByLabel("Format").selectOption("arena");
  await teacher.getByLabel("Minutes", { exact: true }).waitFor();
  assert.equal(await teacher.getByLabel("Rounds", { exact: true }).count(), 0);

  await teacher.getByText("Set an assignment").click();
  await teacher.getByLabel("Task").selectOption("My own");
  await teacher.getByLabel("Its name").fill("Console");
  await teacher.locator("select[name=game]").waitFor();
  await teacher.getByLabel("The mark is for").selectOption("No bot: a console game for two people, on 3×3");
  await teacher.locator("select[name=game]").waitFor({ state: "detached" });
  await check(teacher, "desk-forms");
  await press(teacher, "Set it");
  await told(teacher, "Console is set.");
  await see(teacher, "0 of 1 have handed in");
  assert.equal(await offers(teacher, "Everything, as a zip"), false);
  await check(teacher, "desk-assignment");
  await confirm(teacher, "Delete the assignment");
  await told(teacher, "Console has been deleted.");
});

test("cards carry the class's name, and thirty fit a sheet even with the longest names", async (t) => {
  const server = await startServer(t, "--public-url", "https://games.computing.school.test/ttt");
  const admin = await adminOf(t, server);
  const teacher = await visitAsTeacher(t, browser, `${server.url}#/teacher`);
  const classes = {
    "Year 9 Computer Science, Thursday afternoons, in the new wing: B": (index) => `${LONG_NAME.slice(0, 61)} ${index}`,
    "Computing Year 9 (B)": (index) => `Maximiliane Wilhelmina ${10 + index}`,
  };
  for (const [name, nameOf] of Object.entries(classes)) {
    await admin.ask({
      type: "create_class",
      class: name,
      names: Array.from({ length: 30 }, (_, index) => nameOf(index)),
    });
    await teacher.goto(`${server.url}#/cards/${encodeURIComponent(name)}`);
    await see(teacher, `The cards of ${name}`);
    await teacher.getByLabel("Show the cards on this screen").check();
    await teacher.locator(".sheet li").first().waitFor();
    assert.equal(await teacher.locator(".sheet li").getByText(`Class ${name}`, { exact: true }).count(), 30);
    await inspect(teacher, `desk-cards-${name.length}`);
    for (const format of ["A4", "Letter"])
      assert.equal((await teacher.pdf({ format })).toString("latin1").match(/\/Type \/Page\b/g).length, 1, format);
  }
});
