// The real server, Chromium and tmux, for the tests of what people see.
import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { createRequire } from "node:module";
import { connect } from "node:net";
import { tmpdir } from "node:os";
import { createInterface } from "node:readline";
import { setTimeout as pause } from "node:timers/promises";

const require = createRequire(import.meta.url);
export const BIN = process.env.TTT_BIN_DIR ?? new URL("../../build/bin", import.meta.url).pathname;
export const KEY = "the admin key";
export const HOST = process.env.TTT_TEST_HOST ?? "127.0.0.1";
const AXE = readFileSync(require.resolve("axe-core/axe.min.js"), "utf8");

export function folder(t) {
  const path = mkdtempSync(`${tmpdir()}/ttt-test-`);
  t.after(() => rmSync(path, { recursive: true, force: true }));
  return path;
}

/** TTT_TEST_WRAPPER is a command that runs the server on another machine, whose address is TTT_TEST_HOST. */
export async function startServer(t, ...flags) {
  const data = `${folder(t)}/test.db`;
  const server = { port: 0 };
  let child;
  async function start() {
    const options = ["--bind", HOST, "--port", server.port, "--data", data, "--admin-key", KEY, "--log-level", "error"];
    const [program, ...words] = [
      ...(process.env.TTT_TEST_WRAPPER?.split(" ") ?? []),
      `${BIN}/ttt-server`,
      ...options,
      ...flags,
    ];
    child = spawn(program, words, { stdio: ["ignore", "pipe", "inherit"] });
    server.port = Number((await once(createInterface(child.stdout), "line"))[0].split(" ").at(-1));
    server.address = `${HOST}:${server.port}`;
    server.url = `http://${server.address}/`;
  }
  const stop = async () => child.kill("SIGKILL") && once(child, "exit");
  await start();
  t.after(stop);
  return Object.assign(server, { start, stop, restart: () => stop().then(start) });
}

export function rawSocket(t, server) {
  const socket = connect(server.port, HOST).on("error", () => {});
  t.after(() => socket.destroy());
  return socket;
}

/** A client over plain TCP that has said hello. */
export async function peer(t, server, name, more) {
  const socket = rawSocket(t, server);
  const reader = createInterface(socket).on("error", () => {});
  const lines = reader[Symbol.asyncIterator]();
  const send = (request) => socket.write(`${JSON.stringify(request)}\n`);
  async function next(wanted) {
    for (;;) {
      const message = JSON.parse((await lines.next()).value);
      if (typeof wanted === "string" ? message.type === wanted : wanted(message)) return message;
    }
  }
  let lastId = 0;
  /** The answer, which must not be an error. Events that come before it are passed over. */
  async function ask(request) {
    const id = ++lastId;
    send({ ...request, id });
    const answer = await next((message) => message.id === id);
    assert.notEqual(answer.type, "error", answer.message);
    return answer;
  }
  const welcome = await ask({ type: "hello", name, ...more });
  return { send, next, ask, welcome, close: () => once(socket.end(), "close") };
}

/** The path of the first of these commands that is installed. */
function pathOf(...commands) {
  const script = commands.map((command) => `command -v ${command}`).join(" || ");
  return execFileSync("sh", ["-c", script], { encoding: "utf8" }).trim();
}

/** It takes a while to load, so a test that needs no browser does without it. */
const playwright = () => require("playwright-core");

/** The headless shell is Chromium without its toolbars and windows, which take a third of a test's time. */
export function launchBrowser() {
  const executablePath = process.env.TTT_TEST_CHROMIUM ?? pathOf("chromium-headless-shell", "chromium");
  return playwright().chromium.launch({ executablePath, args: ["--disable-quic", "--no-proxy-server"] });
}

/** A browser that keeps its profile in that folder, so that it can be quit and opened again. */
export async function launchWithProfile(profile) {
  const executablePath = process.env.TTT_TEST_CHROMIUM ?? pathOf("chromium-headless-shell", "chromium");
  const args = ["--disable-quic", "--no-proxy-server"];
  const context = await playwright().chromium.launchPersistentContext(profile, { executablePath, args });
  context.setDefaultTimeout(Number(process.env.TTT_TEST_PATIENCE_MS ?? 90_000));
  return context;
}

/** The system's own Firefox, over WebDriver BiDi. It calls home, so use it only in a network namespace. */
export function launchFirefox() {
  const executablePath = process.env.TTT_TEST_FIREFOX ?? pathOf("firefox-esr");
  return playwright()._bidiFirefox.launch({ executablePath });
}

/** Chromium fetches a page's icon when it is idle, and fails to if the tab has gone to about:blank by then. */
const isLateIcon = (line) =>
  line.text().includes("icon.svg' from origin 'null'") ||
  (line.location().url.endsWith("/icon.svg") && line.text().endsWith("net::ERR_FAILED"));

/**
 * A page in a profile of its own. Any console error, other than those `expected`, fails the test. With `movableClock`,
 * the page's time passes as usual, and `page.clock.runFor` moves it on at once.
 */
export async function visit(t, browser, url, { expected = /^$/, movableClock = false, ...options } = {}) {
  const context = await browser.newContext(options);
  context.setDefaultTimeout(Number(process.env.TTT_TEST_PATIENCE_MS ?? 90_000));
  const errors = [];
  context.on("console", (line) => {
    if (line.type() === "error" && !expected.test(line.text()) && !isLateIcon(line)) errors.push(line.text());
  });
  context.on("weberror", (error) => errors.push(error.error().stack));
  t.after(async () => {
    const seen = errors.filter(
      (text) =>
        !/WebSocket connection to .* failed|ERR_(CONNECTION_|EMPTY_RESPONSE|SOCKET_NOT)|connection to.* wss?:/.test(
          text,
        ),
    ); // While a server is down.
    await context.close();
    assert.deepEqual(seen, []);
  });
  if (movableClock) await context.clock.install();
  const page = await context.newPage();
  await page.goto(url);
  return page;
}

/** Really hides a tab of Chromium's. Playwright has every page pretend to be in front, and only its insides can stop that. */
export async function hide(page) {
  const session = page._connection.toImpl(page).delegate._mainFrameSession._client;
  await session.send("Emulation.setFocusEmulationEnabled", { enabled: false });
  for (const state of ["frozen", "active"]) await session.send("Page.setWebLifecycleState", { state });
  assert.equal(await page.evaluate("document.visibilityState"), "hidden");
}

export const press = (page, name) => page.getByRole("button", { name, exact: true }).click();
export const see = (page, text) =>
  page.locator("#page, #notice, #who").getByText(text).filter({ visible: true }).first().waitFor();

/** Runs in the page. Describing all that passes, and sending it here, would take longer than the checks do. */
async function findViolations() {
  const { violations } = await window.axe.run({ preload: false, resultTypes: ["violations"], selectors: false });
  return violations.map(({ id, nodes }) => `${id}: ${nodes[0].html}`);
}

/** No axe-core violations and no sideways scrolling, light and dark, at three sizes. TTT_SCREENSHOTS names a folder to keep pictures in. */
export async function inspect(page, name) {
  if (!(await page.evaluate(() => "axe" in window))) await page.evaluate(`${AXE};undefined`);
  for (const [width, height, colorScheme] of [
    [360, 740, "light"],
    ...(process.env.TTT_SCREENSHOTS ? [[390, 844, "dark"]] : []),
    [1920, 1080, "dark"],
    [1280, 720, "light"],
  ]) {
    await page.setViewportSize({ width, height });
    await page.emulateMedia({ colorScheme });
    if (process.env.TTT_SCREENSHOTS)
      await page.screenshot({ path: `${process.env.TTT_SCREENSHOTS}/${name}-${width}.png`, fullPage: true });
    assert.deepEqual(await page.evaluate(findViolations), [], `${name} at ${width}`);
    assert.ok(
      await page.evaluate(() => document.documentElement.scrollWidth <= innerWidth),
      `${name} is wider than ${width}`,
    );
  }
}

/** A terminal has no event for a change, so this calls `read` until its text matches. */
export async function seeIn(read, pattern) {
  let seen;
  for (const until = Date.now() + 30_000; !pattern.test((seen = read())) && Date.now() < until;) await pause(10);
  assert.match(seen, pattern);
}

/** A shell in a tmux server of its own, with `ttt` on its path. */
export function terminal(t, variables = {}) {
  const home = folder(t);
  const env = {
    PATH: `${BIN}:${process.env.PATH}`,
    HOME: home,
    LANG: "C.UTF-8",
    LOGNAME: "pat",
    PS1: "$ ",
    ...variables,
  };
  const tmux = (...words) => execFileSync("tmux", ["-u", "-S", `${home}/tmux`, ...words], { env, encoding: "utf8" });
  tmux("new-session", "-d", "-x", "80", "-y", "24", "bash --norc");
  const id = Number(tmux("display", "-p", "#{pid}"));
  t.after(() => process.kill(id));
  const screen = (...flags) => tmux("capture-pane", "-p", ...flags);
  return {
    tmux,
    screen,
    keys: (...keys) => tmux("send-keys", ...keys),
    see: (pattern) => seeIn(screen, pattern),
  };
}
