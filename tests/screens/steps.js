// What people do in the browser, and the classes that they do it in, for several tests to share.
import { readFileSync } from "node:fs";
import { KEY, peer, press, see, startServer, visit } from "./support.js";

export const KEEP = "This is my own computer";
export const LONG_NAME = "Maximiliane Wilhelmina Theodora von Hohenberg-Schwarzenfels-Lind";

const GIVEN = "Alexandra Bartholomew Christopher Desirée Evangelina Fatima Guillermo Anne-Sophie Oluwaseun Siobhán";
const FAMILY = ["Lindqvist-Okafor", "Lumumba de la Cruz", "van der Westhuizen"];
export const THIRTY_NAMES = GIVEN.split(" ").flatMap((given) => FAMILY.map((family) => `${given} ${family}`));

export const [REMEMBER, FORGET] = ["Yes, remember me", "No, forget me"];

/** Answers the question about being remembered, if the last press has raised it. */
export async function answerIfAsked(page, answer = FORGET) {
  await page.evaluate(() => new Promise((drawn) => requestAnimationFrame(() => requestAnimationFrame(drawn))));
  const button = page.getByRole("dialog").getByRole("button", { name: answer });
  if (await button.isVisible()) await button.click();
}

export async function join(page, name, button = "Play", answer = FORGET) {
  await page.getByLabel("Your name").fill(name);
  await press(page, button);
  await answerIfAsked(page, answer);
}

export async function move(page, row, col) {
  await see(page, "Your turn");
  await press(page, `Row ${row}, column ${col}, empty`);
  await page.getByRole("button", { name: new RegExp(`Row ${row}, column ${col}, [OX]`) }).waitFor();
}

/** Presses a button that asks first, and agrees. */
export async function confirm(page, name) {
  await press(page, name);
  await page.getByRole("button", { name: /^Yes, (?!remember)/ }).click();
}

/** Presses a button that offers choices, and picks one. */
export async function pick(page, name, choice) {
  await page.getByRole("button", { name }).click();
  await page.getByRole("dialog").getByRole("combobox").selectOption(choice);
  await press(page, "OK");
}

/** Picks one of the games that have names, in the dialog that a button opens. */
export async function pickGame(page, name, game) {
  await press(page, name);
  await page
    .getByRole("dialog")
    .getByRole("radio", { name: new RegExp(`^${game}`) })
    .check();
  await page
    .getByRole("dialog")
    .getByRole("button", { name: /^(Offer it|Play)$/ })
    .click();
}

export async function isInSight(locator) {
  const [{ x, y, width, height }, screen] = [await locator.boundingBox(), locator.page().viewportSize()];
  return x >= 0 && y >= 0 && x + width <= screen.width && y + height <= screen.height;
}

export const absent = (page, text) => page.locator("#page, #notice").getByText(text).waitFor({ state: "detached" });

export const writeCode = (page, code) =>
  page.locator(".CodeMirror").evaluate((element, text) => element.CodeMirror.setValue(text), code);
export async function tryIt(lab, code, outcome) {
  await writeCode(lab, code);
  await press(lab, "Try it");
  await see(lab, outcome);
}
export const codeOf = (page) => page.locator(".CodeMirror").evaluate((element) => element.CodeMirror.getValue());

export const follow = (page, name) => page.getByRole("link", { name, exact: true }).click();
export const signedInAs = (page, name) => page.locator("#who").getByText(name, { exact: true }).waitFor();

export async function typeCode(page, code) {
  await page.getByLabel("class code").fill(code);
  await press(page, "Sign in");
}

/** Signing out loads the page afresh. */
export const signOut = (page, how = press) => Promise.all([page.waitForEvent("load"), how(page, "Sign out")]);

/** All that the browser has stored for the site, as text. */
export const stored = (page) => page.evaluate(() => JSON.stringify([{ ...localStorage }, { ...sessionStorage }]));

/** Closes the tab and opens another, which has what outlasts a browser and nothing else. */
export async function reopen(page, url) {
  const next = await page.context().newPage();
  // Leaving first has the old page say its goodbyes before the new one loads.
  await page.goto("about:blank");
  await page.close();
  await next.goto(url);
  return next;
}

export const adminOf = (t, server) => peer(t, server, "admin", { guest: true, admin_key: KEY });

/** A server with the class 7b, and its members' codes by name. */
export async function startClass(t, names, ...flags) {
  const server = await startServer(t, ...flags);
  const admin = await adminOf(t, server);
  const { members } = await admin.ask({ type: "create_class", class: "7b", names });
  return { server, admin, codes: Object.fromEntries(members.map(({ name, code }) => [name, code])) };
}

/** The teacher's browser, unlocked. */
export async function visitAsTeacher(t, browser, url, options) {
  const page = await visit(t, browser, url, options);
  await page.getByLabel("Admin key").fill(KEY);
  await press(page, "Unlock");
  await signedInAs(page, "Teacher");
  return page;
}

export async function downloaded(page, button) {
  const [download] = await Promise.all([page.waitForEvent("download"), press(page, button)]);
  return readFileSync(await download.path(), "utf8");
}

/** A browser that is O in a game against the peer Bo, who has accepted its challenge. */
export async function playBo(t, browser, server, { url = server.url, prepare, ...options } = {}) {
  const bo = await peer(t, server, "Bo");
  const page = await visit(t, browser, url, options);
  await prepare?.(page);
  await join(page, "Ada", "Challenge Bo");
  await bo.next("challenged");
  const { game } = await bo.ask({ type: "accept", player: "Ada" });
  await see(page, "Your turn");
  return { page, bo, game };
}

/** For `playBo`: fills in the first page's options, by their labels. */
export const choosing = (fields) => async (page) => {
  await page.getByText("More options").click();
  for (const [label, value] of Object.entries(fields)) {
    const field = page.getByLabel(label, { exact: label === "Games" }).last();
    await (value === true ? field.check() : label === "Clock" ? field.selectOption(value) : field.fill(value));
  }
};

/** Two peers play a game in which the first takes the top row. */
export async function beat(winner, loser, terms) {
  await winner.ask({ type: "play", ...terms });
  const { game, k } = await loser.ask({ type: "play", ...terms });
  for (let col = 0; col < k; col++) {
    await winner.ask({ type: "move", game, row: 0, col });
    if (col < k - 1) await loser.ask({ type: "move", game, row: 1, col });
  }
}
