// Class lists in the browser: the teacher's preview, and the pupil whose name is not on the list.
import assert from "node:assert/strict";
import { after, test } from "node:test";
import { adminOf, join, signedInAs, startClass, visitAsTeacher } from "./steps.js";
import { inspect, launchBrowser, press, see, startServer, visit } from "./support.js";

const browser = await launchBrowser();
after(() => browser.close());

const upload = (page, name, bytes) =>
  page
    .getByLabel("Class list")
    .setInputFiles({ name, mimeType: "application/octet-stream", buffer: Buffer.from(bytes, "latin1") });
const box = (page, name) => page.getByRole("checkbox", { name });

async function makeClass(t, server, teacher) {
  await teacher.getByLabel("Name of the class").fill("7b");
  await press(teacher, "Make the class");
  await see(teacher, "Class 7b");
  return (await (await adminOf(t, server)).ask({ type: "class", class: "7b" })).members.map(({ name }) => name);
}

test("a file is previewed, with its encoding chosen and its rows ticked", async (t) => {
  const server = await startServer(t);
  const teacher = await visitAsTeacher(t, browser, `${server.url}#/class`, { expected: /status of 422/ });
  await upload(teacher, "broken.xlsx", "PK\x03\x04\0\0not a workbook");
  await see(teacher, "broken.xlsx: ");
  await teacher.getByLabel("Name of the class").fill("7b");
  await press(teacher, "Make the class");
  await see(teacher, "Fix the list first");

  const rows = [
    "First name;Last name;Role",
    "\xa3ukasz;W\xb9s;Student",
    "Ida;Voss;Student",
    "Omar;Reyl;Student",
    "Test;Student;Student",
  ];
  await upload(teacher, "7b.csv", rows.join("\r\n"));
  await see(teacher, "The text in line 2 is not UTF-8. Press the spelling that is right, or save the list as .xlsx.");
  await inspect(teacher, "roster-spellings");
  await press(teacher, "Make the class");
  await see(teacher, "Fix the list first");
  await press(teacher, "£ukasz W¹s Western European");
  await box(teacher, "£ukasz W¹s").waitFor();
  await press(teacher, "Łukasz Wąs Central European");
  await box(teacher, "Łukasz Wąs").waitFor();
  await see(teacher, "3 names");
  await teacher.getByRole("row", { name: /Test Student.*Left out/ }).waitFor();
  await box(teacher, "Omar Reyl").uncheck();
  await box(teacher, "Test Student").check();
  await inspect(teacher, "roster-file");
  assert.deepEqual(await makeClass(t, server, teacher), ["Łukasz Wąs", "Ida Voss", "Test Student"]);
});

test("a paste whose columns are unclear waits for the teacher to pick them, in order", async (t) => {
  const server = await startServer(t);
  const teacher = await visitAsTeacher(t, browser, `${server.url}#/class`);
  await teacher.getByLabel("Or paste").fill("Voss\tRed\tIda\nReyl\tBlue\tOmar\n");
  await see(teacher, "Tick the columns that make up a name");
  await inspect(teacher, "roster-unclear");
  await box(teacher, "Column 3").check();
  await box(teacher, "Column 1").check();
  await see(teacher, "Ida Voss");
  assert.deepEqual(await makeClass(t, server, teacher), ["Ida Voss", "Omar Reyl"]);
});

test("a list that is added to a class shows who is new, and a member is added only as a namesake", async (t) => {
  const { server, admin } = await startClass(t, ["Ida Voss", "Omar Reyl"]);
  const teacher = await visitAsTeacher(t, browser, `${server.url}#/class/7b`);
  await teacher.getByText("Add members").click();
  await teacher.getByLabel("Or paste").fill("Ida Voss\nReyl Omar");
  await see(teacher, "0 new names, and 2 in the class already.");
  await press(teacher, "Add these names");
  await see(teacher, "Everyone on the list is in the class already.");

  await teacher.getByLabel("Or paste").fill("Ida Voss\nOmar Reyl\nZoë Marchal\nIda Voss\nBo Lind");
  await see(teacher, "3 new names, and 2 in the class already.");
  await box(teacher, "Add as a namesake: Omar Reyl").check();
  await box(teacher, "Bo Lind").uncheck();
  await see(teacher, "2 new names, 1 namesake, 1 in the class already, and 1 row left out.");
  await inspect(teacher, "roster-namesakes");
  await press(teacher, "Add these names");
  await see(teacher, "0 of 5 here");
  const { members } = await admin.ask({ type: "class", class: "7b" });
  assert.deepEqual(
    members.map(({ name }) => name),
    ["Ida Voss", "Omar Reyl", "Zoë Marchal", "Ida Voss (2)", "Omar Reyl (2)"],
  );
});

test("a pupil whose name is not on the roster picks one, and only the teacher sees the attempt", async (t) => {
  const server = await startServer(t);
  const teacher = await visitAsTeacher(t, browser, `${server.url}#/teacher`);
  await teacher.getByLabel("Name", { exact: true }).fill("Cup");
  await teacher.getByLabel("Or paste").fill("Zoë Marchal\nIda Voss\nOmar Reyl");
  await press(teacher, "Create");
  await see(teacher, "Not joined yet: Zoë Marchal, Ida Voss, Omar Reyl");

  const zoe = await visit(t, browser, `${server.url}#/enter/Cup`);
  await join(zoe, "marchal zoe", "Join");
  await signedInAs(zoe, "Zoë Marchal");
  const ida = await visit(t, browser, `${server.url}#/enter/Cup`);
  await join(ida, "Ida Rudeword", "Join");
  await see(ida, "Which of these is you?");
  assert.deepEqual(await ida.locator(".choices button").allTextContents(), ["Ida Voss"]);
  await inspect(ida, "pick-name");
  await press(ida, "Ida Voss");
  await signedInAs(ida, "Ida Voss");
  await ida.reload();
  await see(ida, "You are entered in Cup");
  await teacher.getByRole("row", { name: "Ida Rudeword Ida Voss" }).waitFor();

  const dev = await visit(t, browser, `${server.url}#/enter/Cup`);
  await join(dev, "Dev Okafor", "Join");
  await see(dev, "Your name is not on that tournament's list");
  assert.doesNotMatch(await dev.content(), /Omar/);
  await teacher.getByText("Add to the list").click();
  await teacher.getByLabel("Or paste").fill("Dev Okafor");
  await press(teacher, "Add these names");
  await see(teacher, "Not joined yet: Omar Reyl, Dev Okafor");
  await inspect(teacher, "attempts");
  await press(dev, "Try again");
  await see(dev, "You are entered in Cup");

  await teacher.goto(`${server.url}#/projector/Cup`);
  await see(teacher, "3 joined");
  assert.doesNotMatch(await teacher.content(), /Rudeword/);
});
