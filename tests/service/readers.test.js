import assert from "node:assert/strict";
import { test } from "node:test";
import { certificate, dial, lines, serve, webSocket } from "./support.js";

const GUEST = { type: "hello", name: "guest", guest: true, admin_key: "key" };
const STANDINGS = { type: "standings", tournament: "t" };

test("a crowd that never reads is dropped, and those who read keep getting their large answers", async (t) => {
  const { ca, flags } = certificate(t);
  const { port } = await serve(t, ...flags, "--admin-key", "key");
  const teacher = lines({ port });
  await teacher.ask(GUEST);
  const roster = Array.from({ length: 1000 }, (_, i) => String(i).padStart(32, "p"));
  await teacher.ask({ type: "create_tournament", tournament: "t", format: "swiss", roster });

  const crowd = Array.from({ length: 170 }, () => dial({ port }).pause());
  t.after(() => crowd.forEach((deaf) => deaf.destroy()));
  const allSend = (request) => crowd.forEach((deaf) => deaf.write(`${JSON.stringify(request)}\n`));
  allSend(GUEST);

  // Their unread answers grow a little at a time, so that together they reach the server's limit before any one does.
  while (!crowd.every((deaf) => deaf.destroyed)) {
    for (let i = 0; i < 3; i++) allSend(STANDINGS);
    for (const reader of [lines({ port, ca }), await webSocket({ port }), await webSocket({ port, ca })]) {
      await reader.ask(GUEST);
      reader.socket.cork();
      for (let i = 0; i < 28; i++) reader.send(STANDINGS);
      reader.socket.uncork();
      for (let i = 0; i < 28; i++) assert.equal((await reader.next())?.not_joined?.length, 1000);
      reader.socket.destroy();
    }
  }
});
