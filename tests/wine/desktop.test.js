// The Windows programs in a console. Wine gives a program that bash starts a console of its own, as a double click does.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { X509Certificate } from "node:crypto";
import { mkdirSync, writeFileSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { test } from "node:test";
import { BIN, folder, launchBrowser, peer, see, seeIn, startServer, terminal, visit } from "../screens/support.js";
import { certificate, EVERY_CELL, GAME_OVER, run, serve } from "../service/support.js";

const WINE = Object.fromEntries(Object.entries(process.env).filter(([name]) => /^(WINE|WINDOWS_)/.test(name)));
const SHELL_PROMPT = /[#$]\s*$/;

/** A Windows console, whose browser only passes on the address that it was asked to open. */
function desktop(t, variables) {
  const tools = folder(t);
  execFileSync("mkfifo", [`${tools}/opened`]);
  writeFileSync(`${tools}/xdg-open`, `#!/bin/sh\nprintf %s "$1" >${tools}/opened\n`, { mode: 0o755 });
  const screen = terminal(t, { ...WINE, PATH: `${tools}:${BIN}:${process.env.PATH}`, ...variables });
  const tty = screen.tmux("display", "-p", "#{pane_tty}").trim();
  return {
    ...screen,
    opened: () => readFile(`${tools}/opened`, "utf8"),
    // Wine makes the terminal raw only at the first read, after the prompt shows. An Enter before that arrives as ^J.
    async seeFirstPrompt(pattern) {
      await screen.see(pattern);
      await seeIn(() => execFileSync("stty", ["-a", "-F", tty], { encoding: "utf8" }), /-icrnl/);
    },
  };
}

test("a double click on ttt.exe asks what to do, and plays full-screen", async (t) => {
  const screen = desktop(t);
  screen.keys("ttt", "Enter");
  await screen.seeFirstPrompt(/What would you like to do\?[^]*q to quit:/);
  for (const [answer, next] of [
    ["3", /How strong/],
    ["random", /The board/],
    ["5x5", /Your turn/],
  ]) {
    screen.keys(answer, "Enter");
    await screen.see(next);
  }
  screen.keys("Up", "Up", "Left", "Left", "Enter");
  await screen.see(/ 0 [ [*]O[^]*Your turn/);
  screen.keys("resign", "Enter");
  await screen.see(/You lose/);
  screen.keys("quit", "Enter");
  await screen.see(/q to quit:\s*$/);
  screen.keys("q", "Enter");
  await screen.see(SHELL_PROMPT);
});

test("a name typed at the prompt arrives whole, and the opponent's is shown", async (t) => {
  const server = await startServer(t);
  const opponent = await peer(t, server, "Łucja Ж");
  await opponent.ask({ type: "play" });
  const screen = desktop(t);
  screen.keys("ttt", "Enter");
  await screen.seeFirstPrompt(/q to quit:/);
  screen.keys(server.address, "Enter");
  await screen.see(/Your name/);
  screen.keys("Zoë 李雷", "Enter");
  assert.equal((await opponent.next("state")).players.X, "Zoë 李雷");
  await screen.see(/O Łucja Ж\n +X Zoë 李/);
});

test("an error waits to be read in a window of its own, but not under a shell", async (t) => {
  const screen = desktop(t);
  screen.keys("ttt-server --bind nowhere", "Enter");
  await screen.seeFirstPrompt(/--bind needs an IP address[^]*Press Enter to close this window.\s*$/);
  screen.keys("Enter");
  await screen.see(SHELL_PROMPT);
  screen.keys('clear; wine cmd /c "Z:$WINDOWS_PROGRAMS/ttt.exe" local --size 1x1; echo "status $?"', "Enter");
  await screen.see(/status 2/);
  assert.doesNotMatch(screen.screen(), /Press Enter/);
});

test("a double click on ttt-server.exe opens the teacher's page signed in, and Ctrl-C stops it", async (t) => {
  const data = `${folder(t)}/Año 7`;
  mkdirSync(data);
  const screen = desktop(t, { TTT_BIND: "127.0.0.1", TTT_PORT: "0", XDG_DATA_HOME: data });
  screen.keys('ttt-server; echo "status $?"', "Enter");
  const link = await screen.opened();
  await screen.see(/Keep this window open/);
  const key = (await readFile(`${data}/ttt/admin-key`, "utf8")).trim();
  assert.ok(!link.includes(key));

  const browser = await launchBrowser();
  const page = await visit(t, browser, link);
  t.after(() => browser.close());
  await see(page, "New tournament");
  assert.match(page.url(), /\/#\/teacher$/);

  screen.keys("C-c");
  await screen.see(/status 0/);
});

test("ttt.exe trusts the authorities in Windows' store", async (t) => {
  const { ca, flags } = certificate(t);
  const words = ["play", `tls://localhost:${(await serve(t, ...flags)).port}`, "--bot", "random"];
  assert.match((await run(t, "ttt", words)).errors, /certificate is not trusted/);

  // The registry keeps a certificate as property 32, in encoding 1, with its length.
  const { raw, fingerprint } = new X509Certificate(ca);
  const blob = Buffer.concat([Buffer.from(Uint32Array.of(32, 1, raw.length).buffer), raw]).toString("hex");
  const entry = "HKLM\\Software\\Microsoft\\SystemCertificates\\Root\\Certificates\\";
  const registry = (verb, ...more) =>
    execFileSync("wine", ["reg", verb, entry + fingerprint.replaceAll(":", ""), ...more, "/f"]);
  registry("add", "/v", "Blob", "/t", "REG_BINARY", "/d", blob);
  t.after(() => registry("delete"));
  assert.match((await run(t, "ttt", words, EVERY_CELL)).output, GAME_OVER);
});
