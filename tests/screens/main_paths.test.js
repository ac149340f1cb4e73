// The main paths, from a link to a review. TTT_TEST_BROWSER=firefox runs them in Firefox.
import assert from "node:assert/strict";
import { after, test } from "node:test";
import { badLink } from "./bad_link.js";
import { confirm, follow, join, move, visitAsTeacher, writeCode } from "./steps.js";
import { launchBrowser, launchFirefox, press, see, startServer, visit } from "./support.js";

const browser = await (process.env.TTT_TEST_BROWSER === "firefox" ? launchFirefox() : launchBrowser());
after(() => browser.close());

const REACHING_PYTHON = `def choose_move(board, me, k):
    try:
        import js
        request = js.XMLHttpRequest.new()
        request.open("GET", "ADDRESShealthz", False)
        request.send()
    except Exception:
        raise ValueError("reached " + "nothing")
    raise ValueError("reached the server")`;

test("friends meet by a link and play through a long outage, and then review the game", async (t) => {
  const server = await startServer(t);
  const link = await badLink(t, server);
  const ada = await visit(t, browser, server.url);
  await join(ada, "Ada", "Invite a friend by link");
  const bo = await visit(t, browser, link.url + new URL(await ada.getByLabel("The room's link").inputValue()).hash);
  await see(bo, "Ada is waiting");
  await join(bo, "Bo", "Join");
  await move(ada, 0, 0);
  await move(bo, 0, 1);

  await bo.evaluate(() => {
    window.sockets = 0;
    window.WebSocket = new Proxy(WebSocket, {
      construct(Socket, [url]) {
        window.sockets++;
        return new Socket(url);
      },
    });
  });
  link.cut();
  await link.refusals(6);
  link.mend();
  await move(ada, 1, 1);
  await move(bo, 2, 0);
  assert.equal(await bo.evaluate("window.sockets"), 1);
  await move(ada, 2, 2);
  await see(bo, "Ada wins!");
  const drawn = await bo
    .locator('.cell[data-mark="O"]')
    .first()
    .evaluate((cell) => getComputedStyle(cell, "::before").borderTopWidth);
  assert.ok(parseFloat(drawn) > 2);
  await follow(bo, "Review");
  await see(bo, "Bo lost the game at move 2");
  await press(ada, "Rematch");
  await see(bo, "Ada offers a rematch");
  await press(bo, "Rematch");
  await see(bo, "Your turn");
});

test("a teacher runs a tournament in which a pupil plays a bot from the lab", async (t) => {
  const server = await startServer(t);
  const teacher = await visitAsTeacher(t, browser, `${server.url}#/teacher`);
  await teacher.getByLabel("Name", { exact: true }).fill("Cup");
  await press(teacher, "Create");
  await see(teacher, "open for entries");
  const projector = await visit(t, browser, `${server.url}#/projector/Cup`);
  const pupil = await visit(t, browser, `${server.url}#/lab`);
  await writeCode(pupil, "function chooseMove() {\n  if (true) {\n  return nothing;\n}");
  await press(pupil, "Try it");
  await see(pupil, /Line 4: .* never closed/);
  await writeCode(pupil, "function chooseMove() {\n  return nothing;\n}");
  await press(pupil, "Try it");
  await see(pupil, "Line 2: ReferenceError");
  await confirm(pupil, "Restore the sample");
  await see(pupil, "array of strings");
  await press(pupil, "Enter it");
  await see(projector, "1 joined");
  await follow(pupil, "Play");
  await join(pupil, "Ada", "Enter the tournament Cup");
  await see(projector, "2 joined");
  await press(teacher, "Start");
  await see(pupil, "Your turn");
  await projector.locator(".tile").waitFor();
  await confirm(pupil, "Resign");
  await see(pupil, "Last game:");
  await confirm(pupil, "Resign");
  await see(projector, /bot \d+ wins!/);
});

test("Python loads from the server, shows an error at its line, reaches nothing, and plays", async (t) => {
  const server = await startServer(t);
  const expected = /Content.Security.Policy/;
  const lab = await visit(t, browser, `${server.url}#/lab`, { expected });
  await lab.getByLabel("Language").selectOption("python");
  await see(lab, "list of strings");
  await writeCode(lab, "def choose_move(board, me, k):\n    print('I see', board[0])\n    return board[9]");
  await press(lab, "Try it");
  await see(lab, "Line 3: IndexError");
  await see(lab, "I see ...");
  await writeCode(lab, REACHING_PYTHON.replace("ADDRESS", server.url));
  await press(lab, "Try it");
  await see(lab, "ValueError: reached nothing");
  await confirm(lab, "Restore the sample");
  await see(lab, "list of strings");
  await press(lab, "Try it");
  await see(lab, /1 game: /);
});
