import { test } from "node:test";
import { join } from "../screens/steps.js";
import { launchBrowser, see, visit } from "../screens/support.js";
import { certificate, lines, serve } from "./support.js";

test("a browser plays over HTTPS", async (t) => {
  const { ca, flags } = certificate(t);
  const { port } = await serve(t, ...flags);
  const browser = await launchBrowser();
  const page = await visit(t, browser, `https://127.0.0.1:${port}/`, { ignoreHTTPSErrors: true });
  t.after(() => browser.close());
  const ada = lines({ port, ca });
  await ada.ask({ type: "hello", name: "Ada" });
  await ada.ask({ type: "play" });
  await join(page, "Bo");
  await ada.next("state");
  ada.send({ type: "resign" });
  await see(page, "You win!");
});
