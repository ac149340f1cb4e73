// usage: TTT_ROOT=CHROOT node play.js TTT...    For chroots.sh: the host, inside, plays a browser and then the starter.
import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { test } from "node:test";
import { join } from "../screens/steps.js";
import { launchBrowser, press, see, visit } from "../screens/support.js";
import { EVERY_CELL, GAME_OVER } from "../service/support.js";

const root = process.env.TTT_ROOT;

async function host(t, moves) {
  const inside = ["--userspec=pat:pat", root, "env", "--chdir=/home/pat", "HOME=/home/pat", ...process.argv.slice(2)];
  const child = spawn("chroot", [...inside, "host", "--bind", "127.0.0.1", "--port", "0", "--name", "Pat"]);
  t.after(() => child.kill());
  let output = "";
  child.stdout.on("data", (text) => (output += text));
  child.stdin.end(moves);
  const finished = once(child, "close").then(([status]) => ({ status, output }));
  while (!output.includes("Waiting for an opponent")) await once(child.stdout, "data");
  return { address: `127.0.0.1:${output.match(/listening on port (\d+)/)[1]}`, finished };
}

test("a terminal plays a browser", async (t) => {
  const { address, finished } = await host(t, "0 0\n1 1\n2 2\n");
  const browser = await launchBrowser();
  const page = await visit(t, browser, `http://${address}/`);
  t.after(() => browser.close());
  await join(page, "Bo");
  for (const [cell, answer] of [
    ["Row 0, column 1, empty", "Row 1, column 1, O"],
    ["Row 2, column 0, empty", "Row 2, column 2, O"],
  ]) {
    await see(page, "Your turn");
    await press(page, cell);
    await page.getByRole("button", { name: answer }).waitFor();
  }
  assert.match((await finished).output, /^O wins!$/m);
});

test("a terminal plays the bot that `ttt new` wrote", async (t) => {
  const { address, finished } = await host(t, EVERY_CELL);
  const bot = spawn("python3", ["bot.py", address, "Bot"], { cwd: `${root}/home/pat` });
  assert.deepEqual(await once(bot, "close"), [0, null]);
  assert.match((await finished).output, GAME_OVER);
});
