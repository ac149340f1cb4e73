// The teacher's pages for a class, its cards, and its ratings.
import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { after, test } from "node:test";
import {
  beat,
  confirm,
  downloaded,
  follow,
  LONG_NAME,
  signedInAs,
  signOut,
  startClass,
  stored,
  visitAsTeacher,
} from "./steps.js";
import { inspect, KEY, launchBrowser, peer, press, see, visit } from "./support.js";

const browser = await launchBrowser();
after(() => browser.close());

const openMember = (page, name) => page.locator(".members").getByText(name, { exact: true }).click();

test("the teacher sees who is here, and looks after the members", async (t) => {
  const { server, admin, codes } = await startClass(t, ["Ada", "Bo", "<b>Cy", LONG_NAME]);
  await admin.ask({ type: "create_class", class: "8a" });
  const teacher = await visitAsTeacher(t, browser, `${server.url}#/teacher`);
  await see(teacher, "8a");
  await inspect(teacher, "teacher");
  await follow(teacher, "7b");
  await see(teacher, "0 of 4 here");
  const ada = await visit(t, browser, `${server.url}#/code/${codes.Ada}`);
  await see(teacher, "1 of 4 here");
  for (const code of Object.values(codes)) assert.ok(!(await teacher.content()).includes(code));

  await openMember(teacher, "Ada");
  await press(teacher, "Show code of Ada");
  await see(teacher, codes.Ada);
  await inspect(teacher, "class");
  await press(teacher, "Rename Ada");
  await teacher.getByRole("textbox", { name: "A new name" }).fill("Ada Lind");
  await press(teacher, "OK");
  await signedInAs(ada, "Ada Lind");
  await openMember(teacher, "Ada Lind");
  await press(teacher, "Move Ada Lind");
  await press(teacher, "OK");
  await see(teacher, "Ada Lind is now in 8a");
  await see(ada, "Class 8a");

  const bo = await peer(t, server, undefined, { code: codes.Bo });
  await openMember(teacher, "Bo");
  await confirm(teacher, "New code for Bo");
  assert.equal((await bo.next("error")).code, "signed_out");
  await openMember(teacher, "<b>Cy");
  await confirm(teacher, "Remove <b>Cy");
  await see(teacher, "0 of 2 here");
  await teacher.getByText("Add members").click();
  await teacher.getByLabel("Or paste").fill("Dev Okafor");
  await press(teacher, "Add these names");
  await see(teacher, "0 of 3 here");
  const { members } = await admin.ask({ type: "class", class: "7b" });
  assert.deepEqual(
    members.map(({ name }) => name),
    ["Bo", LONG_NAME, "Dev Okafor"],
  );

  await teacher.getByLabel("Name", { exact: true }).fill("Week 1");
  await press(teacher, "Create");
  await see(teacher, "Week 1: open for entries");
  assert.equal((await admin.ask({ type: "standings", tournament: "Week 1" })).class, "7b");
  await follow(teacher, "Class 7b");
  await see(teacher, "Not finished yet: Week 1 (not started)");
  await see(teacher, "The class can be deleted once Week 1 has ended");
  await admin.ask({ type: "end_tournament", tournament: "Week 1" });
  await confirm(teacher, "Delete the class");
  await see(teacher, "Connected now");
  assert.deepEqual((await admin.ask({ type: "classes" })).classes, [{ class: "8a", members: 1 }]);

  await signOut(teacher);
  assert.ok(!(await stored(teacher)).includes(KEY));
  for (const page of ["class/8a", "cards/8a", "pupil/Ada%20Lind"]) {
    await teacher.goto(`${server.url}#/${page}`);
    await teacher.getByLabel("Admin key").waitFor();
  }
});

test("thirty cards print on one sheet, with QR codes that were never in an address", async (t) => {
  const names = [LONG_NAME, ...Array.from({ length: 29 }, (_, i) => `Pupil Number ${i + 2}`)];
  const { server, codes } = await startClass(t, names, "--public-url", "https://games.school.test/ttt");
  const teacher = await visitAsTeacher(t, browser, `${server.url}#/class/7b`);
  const requests = [];
  teacher.on("request", (request) => requests.push([request.method(), request.url(), request.postData()]));
  await follow(teacher, "Print the cards");
  await see(teacher, "30 cards");
  const link = (name) => `https://games.school.test/ttt/#/code/${codes[name]}`;
  assert.deepEqual(
    requests.filter(([, url]) => url.includes("qr.svg")),
    names.map((name) => ["POST", `${server.url}secret-qr.svg`, link(name)]),
  );
  assert.equal(await teacher.locator(".sheet").isVisible(), false);
  for (const format of ["A4", "Letter"]) {
    const pdf = await teacher.pdf({ format });
    if (process.env.TTT_SCREENSHOTS) writeFileSync(`${process.env.TTT_SCREENSHOTS}/cards-${format}.pdf`, pdf);
    assert.equal(pdf.toString("latin1").match(/\/Type \/Page\b/g).length, 1, format);
  }
  await teacher.getByLabel("Show the cards on this screen").check();
  await see(teacher, codes[LONG_NAME]);
  await inspect(teacher, "cards");

  await follow(teacher, "Back to the class");
  await openMember(teacher, names[7]);
  await follow(teacher, `Card of ${names[7]}`);
  await see(teacher, "1 card ");
  assert.deepEqual(await teacher.locator(".sheet p").allTextContents(), [
    names[7],
    "Class 7b",
    codes[names[7]],
    "games.school.test/ttt",
  ]);
  const svg = await (await fetch(`${server.url}qr.svg?${encodeURIComponent(link(names[7]))}`)).text();
  assert.ok(svg.includes(`d="${await teacher.locator(".sheet path").last().getAttribute("d")}"`));
});

test("a pupil sees their rating, their games and the ladders, and the teacher gets the term", async (t) => {
  const { server, admin, codes } = await startClass(t, ["Ada", "Bo", LONG_NAME]);
  const member = (name, more) => peer(t, server, undefined, { code: codes[name], ...more });
  const [ada, bo, max] = [await member("Ada"), await member("Bo"), await member(LONG_NAME)];
  const page = await visit(t, browser, `${server.url}#/ladder/7b`);
  await see(page, "Sign in to see this");
  await inspect(page, "shut-out");
  await page.getByLabel("Admin key").fill(KEY);
  await press(page, "Unlock");
  await see(page, "Nobody has a rating yet");
  await signOut(page);
  await beat(ada, bo);
  await beat(max, ada);
  await beat(ada, max);
  await beat(bo, ada, { rows: 4, cols: 4 });
  await beat(await member("Bo", { as_bot: true }), await member("Ada", { as_bot: true }));
  const { ladder } = await admin.ask({ type: "ladder", class: "7b" });
  const { rating } = ladder.find(({ name }) => name === "Ada");

  await page.goto(`${server.url}#/code/${codes.Ada}`);
  await follow(page, "My rating and games");
  await page.getByRole("img", { name: `The rating went from 1500 to ${rating}.` }).waitFor();
  await see(page, "after 3 rated games");
  await see(page, "Bots: 3×3");
  await page.getByRole("link", { name: "Bo v Ada" }).waitFor();
  await page.getByText("Game by game").first().click();
  await inspect(page, "pupil");
  await follow(page, "The ladder of 7b");
  await page.getByRole("region", { name: "Ladder" }).getByText(LONG_NAME).waitFor();
  assert.deepEqual(
    await page.locator("td:nth-child(3)").allTextContents(),
    ladder.map((line) => `${line.rating} ± ${line.deviation}`),
  );
  await inspect(page, "ladder");
  await page.getByLabel("Players and board").selectOption("Bots: 3×3, 3 in a row");
  await see(page, "Bo (bot)");

  const teacher = await visitAsTeacher(t, browser, `${server.url}#/class/7b`, { locale: "de-DE" });
  assert.match(await downloaded(teacher, "Download the term's CSV"), new RegExp(`^Ada;.*${rating};`, "m"));
  await teacher.getByLabel("CSV for a spreadsheet").selectOption("commas");
  assert.match(await downloaded(teacher, "Download the term's CSV"), new RegExp(`^Ada,.*${rating},`, "m"));
  await openMember(teacher, "Ada");
  await follow(teacher, "Games of Ada");
  await see(teacher, "after 3 rated games");
});
