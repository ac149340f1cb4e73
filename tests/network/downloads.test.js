// Chromium holds back most downloads over plain HTTP from another machine. The pages must say what to press exactly
// where it does. This needs the full browser, which calls home, so only downloads.sh runs it, in a network namespace.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { test } from "node:test";
import { signedInAs, startClass } from "../screens/steps.js";
import { folder, KEY, peer, press, see, seeIn, startServer } from "../screens/support.js";

assert.ok(process.env.TTT_IN_NAMESPACES, "Run this with downloads.sh.");

const { chromium } = createRequire(import.meta.url)("playwright-core");
const ADVICE = /Insecure download blocked.*press Keep/;

/** Playwright takes over downloads and lets all of them through, so this hands them back to the browser. */
async function openChromium(t, options) {
  const home = folder(t);
  const saved = `${home}/saved`;
  mkdirSync(`${home}/Default`);
  writeFileSync(`${home}/Default/Preferences`, JSON.stringify({ download: { default_directory: saved } }));
  const executablePath =
    process.env.TTT_TEST_CHROMIUM ?? execFileSync("sh", ["-c", "command -v chromium"], { encoding: "utf8" }).trim();
  const context = await chromium.launchPersistentContext(home, {
    executablePath,
    args: ["--no-proxy-server"],
    ...options,
  });
  context.setDefaultTimeout(Number(process.env.TTT_TEST_PATIENCE_MS ?? 90_000));
  const [page] = context.pages();
  await (await context.newCDPSession(page)).send("Browser.setDownloadBehavior", { behavior: "default" });
  const list = await context.newPage();
  await list.goto("chrome://downloads");

  /** Presses the control, and keeps the file if the browser holds it back. Returns whether it did, and the contents. */
  async function download(control, name) {
    await page.bringToFront();
    await control.click();
    await list.bringToFront();
    const item = list.locator("downloads-item", { hasText: name });
    const warning = item.getByText(/insecure|secure connection/i).filter({ visible: true });
    await warning.or(item.getByRole("link", { name })).first().waitFor();
    const wasHeld = (await warning.count()) > 0;
    if (wasHeld) {
      assert.equal(existsSync(`${saved}/${name}`), false, name);
      await item.getByRole("button", { name: "More actions" }).click();
      await item.getByRole("menuitem", { name: "Download insecure file" }).click();
    }
    await seeIn(() => String(existsSync(`${saved}/${name}`)), /true/);
    await page.bringToFront();
    return { wasHeld, text: readFileSync(`${saved}/${name}`, "latin1") };
  }

  /** The page advises the user if and only if the browser holds the file back. */
  async function check(control, name, isHeld, contents) {
    const { wasHeld, text } = await download(control, name);
    assert.equal(wasHeld, isHeld, name);
    assert.equal(ADVICE.test(await page.locator("main").innerText()), isHeld, name);
    assert.match(text, contents, name);
  }
  return { page, check, close: () => context.close() };
}

/** The browser is closed before the test's folders are deleted, since its profile is in one. */
async function inChromium(t, use, options) {
  const { close, ...browser } = await openChromium(t, options);
  await use(browser).finally(close);
}

function offering(t, name, text) {
  const path = `${folder(t)}/${name}`;
  writeFileSync(path, text);
  return ["--offer", path];
}

const linkTo = (page, name) => page.getByRole("link", { name, exact: true });
const buttonCalled = (page, name) => page.getByRole("button", { name, exact: true });

test("an offered program is held back and a text file is not, and the home page says so", (t) =>
  inChromium(t, async ({ page, check }) => {
    await page.goto((await startServer(t, ...offering(t, "ttt.exe", "MZ, a program"))).url);
    await check(linkTo(page, "ttt.exe"), "ttt.exe", true, /^MZ, a program$/);
    await page.goto((await startServer(t, ...offering(t, "week 1.txt", "Homework"))).url);
    await check(linkTo(page, "week 1.txt"), "week 1.txt", false, /^Homework$/);
  }));

test("the lab's own file and the starters are held back, and the lab says what to press", (t) =>
  inChromium(t, async ({ page, check }) => {
    await page.goto(`${(await startServer(t)).url}#/lab`);
    await page.getByLabel("Language").selectOption("python");
    await see(page, "list of strings");
    assert.doesNotMatch(await page.locator("main").innerText(), ADVICE);
    await check(buttonCalled(page, "Save to a file"), "bot.py", true, /def choose_move/);
    await page.locator("#notice p").click();
    await page.getByText("Write a bot on your own computer").click();
    await check(linkTo(page, "Bot.java"), "Bot.java", true, /class Bot/);
    await check(linkTo(page, "bot.js"), "bot.js", true, /tellResult/);
  }));

test("of the teacher's files, tables come at once, and a zip or a hand-in is held back", (t) =>
  inChromium(t, async ({ page, check }) => {
    const { server, admin, codes } = await startClass(t, ["Ada"], "--no-worker");
    const ada = await peer(t, server, undefined, { code: codes.Ada });
    await admin.ask({ type: "create_assignment", class: "7b", assignment: "One" });
    await ada.ask({ type: "hand_in", assignment: "One", file: "mine.py", data: btoa("# Ada's bot") });
    await admin.ask({ type: "create_tournament", tournament: "Cup", format: "swiss" });
    await ada.ask({ type: "enter", tournament: "Cup" });
    await admin.ask({ type: "add_bot", tournament: "Cup", bot: "easy" });
    await admin.ask({ type: "start_tournament", tournament: "Cup" });

    await page.goto(`${server.url}#/teacher/Cup`);
    await page.getByLabel("Admin key").fill(KEY);
    await press(page, "Unlock");
    await signedInAs(page, "Teacher");
    await check(buttonCalled(page, "Standings CSV"), "Cup-standings.csv", false, /Ada/);
    await check(buttonCalled(page, "Games JSON"), "Cup-games.json", false, /Ada/);
    await page.goto(`${server.url}#/assignment/7b/One`);
    await check(buttonCalled(page, "Everything, as a zip"), "7b One.zip", true, /^PK/);
    await linkTo(page, "Ada").click();
    await check(buttonCalled(page, "Download this version"), "mine.py", true, /^# Ada's bot$/);
  }));

test("another browser is given no advice", (t) =>
  inChromium(
    t,
    async ({ page }) => {
      await page.goto((await startServer(t, ...offering(t, "ttt.exe", "MZ"))).url);
      await see(page, "For Windows");
      assert.doesNotMatch(await page.locator("main").innerText(), ADVICE);
    },
    { userAgent: "Mozilla/5.0 (X11; Linux x86_64; rv:128.0) Gecko/20100101 Firefox/128.0" },
  ));
