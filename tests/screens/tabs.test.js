// One connection for all of a tab's pages, and what a browser's tabs leave alone.
import assert from "node:assert/strict";
import { after, test } from "node:test";
import { adminOf, confirm, follow, join, move, REMEMBER, signedInAs, signOut, visitAsTeacher } from "./steps.js";
import { launchBrowser, peer, press, see, startServer, visit } from "./support.js";

const browser = await launchBrowser();
after(() => browser.close());

/** Gathers the requests of each connection that the page opens from now on. */
function connectionsOf(page) {
  const connections = [];
  page.on("websocket", (socket) => {
    const requests = [];
    connections.push(requests);
    socket.on("framesent", ({ payload }) => requests.push(JSON.parse(payload)));
  });
  return connections;
}

test("a game goes on over the same connection while its player looks at other pages", async (t) => {
  const server = await startServer(t);
  const [bo, cy] = [await peer(t, server, "Bo"), await peer(t, server, "Cy")];
  const other = await cy.ask({ type: "play", bot: "easy" });
  await bo.ask({ type: "play" });
  const ada = await visit(t, browser, server.url);
  await join(ada, "Ada");
  await see(ada, "Bo to move");

  const connections = connectionsOf(ada);
  await ada.reload();
  await see(ada, "Bo to move");
  await follow(ada, "Watch");
  await ada.getByRole("link", { name: "Cy v" }).click();
  await see(ada, "You are watching live");
  await follow(ada, "Bot lab");
  await bo.ask({ type: "move", row: 1, col: 1 });
  await see(ada, "It is your move");
  await follow(ada, "Back to your game");
  await move(ada, 0, 0);

  assert.equal(connections.length, 1);
  const gamesOf = (kind) => connections[0].flatMap(({ type, game }) => (type === kind ? game : [])).sort();
  assert.ok(gamesOf("watch").includes(other.game));
  assert.deepEqual(gamesOf("leave"), gamesOf("watch"));
});

test("an entrant who looks at the projector and leaves it is still entered", async (t) => {
  const server = await startServer(t);
  const admin = await adminOf(t, server);
  await admin.ask({ type: "create_tournament", tournament: "Cup", format: "swiss" });
  await admin.ask({ type: "add_bot", tournament: "Cup", bot: "easy" });
  const ada = await visit(t, browser, `${server.url}#/enter/cup`);
  await join(ada, "Ada", "Join");
  await see(ada, "Waiting for the tournament to start");
  await ada.goto(`${server.url}#/projector/cup`);
  await see(ada, "2 joined");
  await signedInAs(ada, "Ada");
  await ada.goto(`${server.url}#/watch`);
  await see(ada, "Nobody is playing now");
  await admin.ask({ type: "start_tournament", tournament: "Cup" });
  await see(ada, "It is your move");
});

test("a second tab only looks on until it is asked to play, and signing out ends both", async (t) => {
  const server = await startServer(t);
  const first = await visit(t, browser, server.url);
  await first.getByText("More options").click();
  await first.getByLabel("Its level").selectOption("random");
  await first.getByLabel("Rows").fill("7");
  await join(first, "Ada", "Play the computer", REMEMBER);
  await move(first, 0, 0);

  const second = await first.context().newPage();
  const connections = connectionsOf(second);
  await second.goto(`${server.url}#/watch`);
  await second.getByRole("link", { name: "Ada v random bot" }).waitFor();
  await signedInAs(second, "Ada");
  await follow(second, "Play");
  await see(second, "perhaps in another tab");
  assert.deepEqual(
    connections.map(([hello]) => hello.guest),
    [true],
  );

  await press(second, "Play here instead");
  await see(first, "perhaps in another tab");
  await see(second, "Your turn");
  await server.restart();
  await second.reload();
  await see(second, "Your turn");
  await first.reload();
  await see(first, "perhaps in another tab");

  await Promise.all([first.waitForEvent("load"), signOut(second, confirm)]);
  await see(first, "You have no game");
  assert.equal(await first.locator("#who").count(), 0);
});

test("news from the server leaves a dialog, its text and the focus as they were", async (t) => {
  const server = await startServer(t);
  const admin = await adminOf(t, server);
  await admin.ask({ type: "create_tournament", tournament: "Cup", format: "swiss" });
  await (await peer(t, server, "Ada")).ask({ type: "enter", tournament: "Cup" });
  const teacher = await visitAsTeacher(t, browser, `${server.url}#/teacher/Cup`);
  await press(teacher, "Rename Ada");
  await teacher.getByRole("textbox", { name: "A new name" }).fill("Ada L");
  await admin.ask({ type: "add_bot", tournament: "Cup", bot: "easy" });
  await see(teacher, "Players (2)");
  await teacher.keyboard.type("ind\n");
  await teacher.getByRole("button", { name: "Rename Ada Lind" }).waitFor();
});
