import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { after, test } from "node:test";
import { confirm, follow, join, move, pick, REMEMBER, visitAsTeacher } from "./steps.js";
import { folder, inspect, KEY, launchBrowser, peer, press, see, startServer, visit } from "./support.js";

const browser = await launchBrowser();
after(() => browser.close());

const HTML_NAME = "<img src=x onerror=alert(1)>";

test("two browsers meet by a room's link, and play through a reload and a server restart", async (t) => {
  const server = await startServer(t);
  const ada = await visit(t, browser, server.url);
  await inspect(ada, "home");
  await ada.getByText("More options").click();
  await ada.getByLabel("Room, to meet").fill("<b>ours/1");
  await ada.getByLabel("Clock").last().selectOption("10+5");
  await inspect(ada, "options");
  await join(ada, "Ada");
  const link = new URL(await ada.getByLabel("The room's link").inputValue());
  await inspect(ada, "waiting");
  const bo = await visit(t, browser, server.url + link.hash);
  await join(bo, HTML_NAME, "Join");
  await move(ada, 0, 0);
  await move(bo, 0, 1);
  await ada.reload();
  await see(ada, "Your turn");
  await ada.keyboard.press("Enter");
  await see(bo, "Your turn");
  assert.equal(await bo.locator("#announcer").textContent(), "O played row 1, column 1. Your turn");
  await inspect(bo, "game");

  await server.restart();

  await bo.reload();
  await move(bo, 2, 0);
  await see(ada, "Your turn");
  for (const key of ["ArrowDown", "ArrowRight", "Enter"]) await ada.keyboard.press(key);
  await see(ada, "You win!");
  await see(ada, HTML_NAME);
  assert.equal(await ada.locator("#page img").count(), 0);
  await inspect(ada, "won");

  await press(ada, "Rematch");
  await see(bo, "offers a rematch");
  await press(bo, "Rematch");
  await confirm(bo, "Resign");
  await see(ada, "resigned");

  await bo.goto(`${server.url}#/watch`);
  await see(bo, "Ada v");
  await inspect(bo, "watch");
  await bo.getByRole("link", { name: "Ada v" }).click();
  await press(bo, `${HTML_NAME} lost the game at move 2`);
  await see(bo, "allowed a forced win. Better was row 1, column 1");
  await see(bo, "Move 2 of 5");
  await inspect(bo, "replay");
});

test("a teacher asks for openings and a pace, and sees a crash as a crash", async (t) => {
  const server = await startServer(t);
  const teacher = await visitAsTeacher(t, browser, `${server.url}#/teacher`);
  await teacher.getByLabel("Name", { exact: true }).fill("cup");
  await teacher.getByText("Board, clock and length").click();
  await teacher.getByLabel("Games").fill("1");
  await teacher.getByLabel("Start from").selectOption("2");
  await teacher.getByLabel("Pace").selectOption("250");
  await inspect(teacher, "varied-form");
  await press(teacher, "Create");
  await teacher.waitForURL(/cup$/);
  const bots = [await peer(t, server, "Robo"), await peer(t, server, "Tin")];
  for (const bot of bots) await bot.ask({ type: "enter", tournament: "cup" });
  await press(teacher, "Start");
  const { game, ply, pace_ms } = await bots[0].next("state");
  assert.deepEqual([ply, pace_ms], [2, 250]);
  await bots[0].ask({ type: "resign", game, reason: "crash" });
  await teacher.getByText("Correct a result").click();
  await see(teacher, "Tin won, Robo crashed");

  await teacher.goto(`${server.url}#/game/${game}`);
  await see(teacher, "Tin wins! Robo crashed.");
  await see(teacher, "from 2 random moves");
  assert.equal(await teacher.getByRole("list", { name: "Moves" }).getByRole("button", { disabled: true }).count(), 1);
});

test("a browser plays a TCP client behind a password, and a second tab takes over without a fight", async (t) => {
  const server = await startServer(t, "--password", "sesame");
  const bot = await peer(t, server, "Robo", { password: "sesame" });
  bot.send({ type: "play" });
  const enter = async (page) => {
    await page.getByLabel("needs a password").last().fill("sesame");
    await press(page, "OK");
    await join(page, "Ada", "Play", REMEMBER);
  };
  const first = await visit(t, browser, server.url);
  await enter(first);
  await bot.next("state");
  bot.send({ type: "move", row: 1, col: 1 });
  await see(first, "Your turn");

  const second = await first.context().newPage();
  await second.goto(server.url);
  await enter(second);
  await see(first, "perhaps in another tab");
  await move(second, 0, 0);
  assert.deepEqual((await bot.next((message) => message.ply === 2)).board, ["X..", ".O.", "..."]);
});

test("a teacher runs a tournament from roster to export, with 15 games on the projector", async (t) => {
  const server = await startServer(t);
  const teacher = await visit(t, browser, `${server.url}#/teacher`);
  await inspect(teacher, "key");
  for (const key of ["guess", KEY]) {
    await teacher.getByLabel("Admin key").fill(key);
    await press(teacher, "Unlock");
    await see(teacher, key === KEY ? "New tournament" : "not this server's admin key");
  }
  const firsts = "Ada Bo Chloé Dev Emre Fatima Gus Hana Ivo Jun Kofi Lena Mia Noor".split(" ");
  const names = ["=1+1", ...firsts.flatMap((first) => [`${first} Lind`, `${first} Okafor`])];
  await teacher.getByLabel("Name", { exact: true }).fill("7b");
  await teacher.getByLabel("Class list").setInputFiles({
    name: "7b.csv",
    mimeType: "text/csv",
    buffer: Buffer.from(`Name\nZoë\n${names.join("\n")}`, "latin1"),
  });
  await teacher.getByRole("button", { name: /^Zoë/ }).first().click();
  await see(teacher, "30 names");
  await teacher.getByText("Board, clock and length").click();
  await teacher.getByLabel("Clock").selectOption("10+5");
  await inspect(teacher, "create");
  await press(teacher, "Create");
  await see(teacher, "Not joined yet: Zoë");

  const [projector] = await Promise.all([teacher.waitForEvent("popup"), follow(teacher, "Open the projector")]);
  const pupils = [];
  for (const name of names) pupils.push(await peer(t, server, name));
  // The order of entry decides the pairings.
  for (const pupil of pupils) {
    pupil.send({ type: "enter", tournament: "7b" });
    await pupil.next("entered");
  }
  await see(projector, "29 joined");
  await inspect(projector, "projector-open");
  const zoe = await visit(t, browser, server.url);
  await join(zoe, "Zoë", "Enter the tournament 7b");
  await see(zoe, "Waiting for the tournament to start");
  await press(teacher, "Start");
  await Promise.all(
    pupils.slice(0, 28).map(async (pupil, i) => {
      for (let state; (state = await pupil.next("state")).ply < 4;) {
        const free = [...state.board.join("")].flatMap((cell, at) => (cell === "." ? [at] : []));
        const cell = free[(i * 5 + state.ply) % free.length];
        if (state.your_turn) pupil.send({ type: "move", game: state.game, row: Math.floor(cell / 3), col: cell % 3 });
      }
    }),
  );
  await projector.locator(".tile").nth(14).waitFor();
  await press(teacher, "Pause");
  for (const screen of [teacher, projector, zoe]) await see(screen, /clocks stand still/i);
  await inspect(projector, "projector-paused");
  await inspect(zoe, "game-paused");
  await confirm(zoe, "Resign");
  await see(zoe, "The tournament is paused");
  await teacher.getByText("Correct a result").click();
  await pick(teacher, /^Correct .*Zoë/, "Tie");
  await see(teacher, "tie, corrected");
  await press(teacher, "Rename Bo Lind");
  await teacher.getByLabel("A new name").last().fill("Bo L.");
  await press(teacher, "OK");
  await see(projector, "Bo L.");
  await confirm(teacher, "Remove Bo L.");
  await inspect(teacher, "removed");
  await press(teacher, "Readmit Bo L.");
  await teacher.getByRole("button", { name: "Remove Bo L." }).waitFor();
  await press(teacher, "Resume");
  await inspect(projector, "projector");
  await inspect(teacher, "controls");
  await press(projector, "Cross table");
  await inspect(projector, "projector-cross");

  await confirm(teacher, "End");
  await see(zoe, "7b is over. Your rank: 1");
  const [download] = await Promise.all([teacher.waitForEvent("download"), press(teacher, "Download the results")]);
  assert.match(readFileSync(await download.path(), "utf8"), /^\uFEFFrank,name,points[^]*1,Zoë,0.5,[^]*,'=1\+1,/);
  await confirm(teacher, "Delete the tournament");
  await see(teacher, "New tournament");
  assert.deepEqual((await pupils[0].ask({ type: "tournaments" })).tournaments, []);
});

test("a WebSocket client meets the same limits as any other", async (t) => {
  const page = await visit(t, browser, (await startServer(t)).url);
  const lastCode = (count, padding) =>
    page.evaluate(
      ([count, padding]) =>
        new Promise((resolve) => {
          const socket = new WebSocket(`ws://${location.host}/ws`);
          let last;
          socket.onopen = () => Array.from({ length: count }, () => socket.send('{"type":"ping"}'.padEnd(padding)));
          socket.onmessage = ({ data }) => (last = JSON.parse(data).code);
          socket.onclose = () => resolve(last);
        }),
      [count, padding],
    );
  assert.equal(await lastCode(1, 65_537), "too_long");
  assert.equal(await lastCode(5000, 0), "rate_limited");
});

test("links and QR codes have the public URL, and only a real built-in player has the badge", async (t) => {
  const server = await startServer(t, "--public-url", "https://school.test/ttt");
  const teacher = await peer(t, server, "teacher", { guest: true, admin_key: KEY });
  teacher.send({ type: "create_tournament", tournament: "7b", format: "swiss" });
  teacher.send({ type: "add_bot", tournament: "7b", bot: "hard" });
  await teacher.next(({ standings }) => standings?.length === 1);
  const impostor = await peer(t, server, "hard bot built-in");
  impostor.send({ type: "enter", tournament: "7b" });
  await impostor.next("entered");

  const page = await visit(t, browser, `${server.url}#/projector/7b`);
  await see(page, "2 joined");
  await see(page, "school.test/ttt");
  const code = decodeURIComponent(await page.getByAltText("QR code").getAttribute("src"));
  assert.equal(code, "qr.svg?https://school.test/ttt/#/enter/7b");
  assert.equal(await page.locator(".badge").count(), 1);
  await inspect(page, "badge-projector");

  teacher.send({ type: "start_tournament", tournament: "7b" });
  const { game } = await impostor.next("state");
  await page.locator(".boards .badge").waitFor();
  await inspect(page, "badge-wall");
  await page.goto(`${server.url}#/game/${game}`);
  await page.locator(".player .clock").first().waitFor();
  assert.equal(await page.locator(".badge").count(), 1);
  await inspect(page, "badge-game");
});

test("the home page links the offered files by relative addresses, and a browser saves them", async (t) => {
  const files = {
    "ttt.exe": Buffer.alloc(15 * 1024 ** 2, "MZ"),
    "Übung 1, 50% #2 & more.html": Buffer.from(HTML_NAME),
  };
  const home = folder(t);
  for (const [name, bytes] of Object.entries(files)) writeFileSync(`${home}/${name}`, bytes);
  const server = await startServer(t, ...Object.keys(files).flatMap((name) => ["--offer", `${home}/${name}`]));
  const page = await visit(t, browser, server.url);
  await see(page, "ttt.exe 15.0 MB");
  await see(page, "more.html 28 bytes");
  await see(page, "For Windows");
  await inspect(page, "downloads");
  for (const [name, bytes] of Object.entries(files)) {
    const link = page.getByRole("link", { name });
    assert.equal(await link.getAttribute("href"), `download/${encodeURIComponent(name)}`);
    const [download] = await Promise.all([page.waitForEvent("download"), link.click()]);
    assert.equal(download.suggestedFilename(), name);
    assert.ok(readFileSync(await download.path()).equals(bytes));
  }

  await Promise.all([page.waitForResponse("**/downloads"), page.goto((await startServer(t)).url)]);
  await page.getByLabel("Your name").fill("Ada");
  assert.equal(await page.getByText("Downloads").count(), 0);
});
