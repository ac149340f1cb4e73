// A link between a browser and the server that a test can cut, or stall without either side being told.
import { once } from "node:events";
import { connect, createServer } from "node:net";
import { HOST } from "./support.js";

export async function badLink(t, server) {
  const pairs = new Set();
  let mode = "good";

  const proxy = createServer((near) => {
    near.on("error", () => {});
    if (mode === "cut") {
      proxy.emit("refusal");
      near.destroy();
      return;
    }
    const far = connect(server.port, HOST).on("error", () => {});
    const pair = { near, far, isDead: mode === "stalled" };
    pairs.add(pair);
    near.on("data", (bytes) => pair.isDead || far.write(bytes)).on("close", () => pair.isDead || far.end());
    far.on("data", (bytes) => pair.isDead || near.write(bytes)).on("close", () => pair.isDead || near.end());
  });
  await once(proxy.listen(0, "127.0.0.1"), "listening");

  function hangUp() {
    for (const { near, far } of pairs) for (const socket of [near, far]) socket.destroy();
    pairs.clear();
  }
  t.after(() => {
    hangUp();
    proxy.close();
  });

  return {
    url: `http://127.0.0.1:${proxy.address().port}/`,
    /** Both sides see their connections end, and new ones are refused. */
    cut() {
      mode = "cut";
      hangUp();
    },
    async refusals(count) {
      while (count-- > 0) await once(proxy, "refusal");
    },
    /** All that is sent is lost. */
    stall() {
      mode = "stalled";
      for (const pair of pairs) pair.isDead = true;
    },
    /** New connections work again. One that has lost bytes is of no more use. */
    mend() {
      if (mode === "stalled") hangUp();
      mode = "good";
    },
  };
}
