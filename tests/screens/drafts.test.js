// A member's code in the lab: on another computer, through an outage, and in two tabs.
import assert from "node:assert/strict";
import { after, test } from "node:test";
import { badLink } from "./bad_link.js";
import { codeOf, follow, pick, signedInAs, startClass, typeCode, writeCode } from "./steps.js";
import { inspect, launchBrowser, peer, press, see, visit } from "./support.js";

const browser = await launchBrowser();
after(() => browser.close());

const SAVED = "Saved on the server";

async function openLab(t, url, code) {
  const page = await visit(t, browser, url);
  await typeCode(page, code);
  await signedInAs(page, "Ida");
  await follow(page, "Bot lab");
  await codeOf(page);
  return page;
}

/** Saves code with `write`, and waits until the server has that version. */
async function saved(watcher, version, write) {
  await write();
  await watcher.next((message) => message.type === "saved" && message.version === version);
}

async function watchSaves(t, server, code) {
  const watcher = await peer(t, server, "", { guest: true, code });
  watcher.send({ type: "load_code" });
  await watcher.next(({ type }) => type === "code" || type === "error");
  return watcher;
}

test("code is on the next computer, with its language and its earlier versions, after a restart", async (t) => {
  const { server, codes } = await startClass(t, ["Ida"]);
  const watcher = await watchSaves(t, server, codes.Ida);
  const monday = await openLab(t, server.url, codes.Ida);
  await saved(watcher, 1, () => writeCode(monday, "// the first idea"));
  await saved(watcher, 2, () => writeCode(monday, "// the second idea"));
  await see(monday, SAVED);
  await server.stop();
  await writeCode(monday, "// typed while the server was down");
  await see(monday, "Not saved");
  await server.start();
  await see(monday, SAVED);
  await monday.close();

  const tuesday = await openLab(t, server.url, codes.Ida);
  assert.equal(await codeOf(tuesday), "// typed while the server was down");
  await pick(tuesday, "Earlier versions", { index: 1 });
  await see(tuesday, "// the first idea");
});

test("a second computer follows the first, and if both have changed, the pupil chooses and both are kept", async (t) => {
  const { server, codes } = await startClass(t, ["Ida"]);
  const link = await badLink(t, server);
  const lab = await openLab(t, link.url, codes.Ida);
  const other = await watchSaves(t, server, codes.Ida);
  const saveOther = (text) => other.ask({ type: "save_code", language: "javascript", text });
  await saveOther("// from elsewhere");
  await see(lab, "// from elsewhere");

  link.cut();
  await writeCode(lab, "// typed here");
  await saveOther("// typed elsewhere");
  link.mend();
  await see(lab, "Other code was saved");
  await inspect(lab, "lab-conflict");
  await saved(other, 3, () => press(lab, "Keep this code"));
  assert.equal((await other.ask({ type: "load_code" })).text, "// typed here");
  assert.equal((await other.ask({ type: "load_code", version: 2 })).text, "// typed elsewhere");
});

test("the other code is not chosen while the server is away, and an edit is sent after a reload", async (t) => {
  const { server, codes } = await startClass(t, ["Ida"]);
  const link = await badLink(t, server);
  const lab = await openLab(t, link.url, codes.Ida);
  const other = await watchSaves(t, server, codes.Ida);
  link.cut();
  await writeCode(lab, "// typed here");
  await other.ask({ type: "save_code", language: "javascript", text: "// typed elsewhere" });
  link.mend();
  await see(lab, "Other code was saved");
  link.cut();
  await see(lab, "Reconnecting");
  await press(lab, "Use the other");
  await see(lab, "That needs the server");
  link.mend();
  await lab.getByText("Reconnecting").waitFor({ state: "hidden" });
  await saved(other, 3, () => press(lab, "Use the other"));
  assert.equal((await other.ask({ type: "load_code" })).text, "// typed elsewhere");
  await see(lab, SAVED);

  link.cut();
  await writeCode(lab, "// typed before a reload");
  await follow(lab, "Watch");
  lab.on("dialog", (dialog) => dialog.accept());
  await lab.evaluate(() => (WebSocket.prototype.send = () => {}));
  link.mend();
  await saved(other, 4, () => lab.reload());
  assert.equal((await other.ask({ type: "load_code" })).text, "// typed before a reload");
});

test("signing out asks first if another tab has an edit that is not saved", async (t) => {
  const { server, codes } = await startClass(t, ["Ida"]);
  const lab = await openLab(t, server.url, codes.Ida);
  const [second] = await Promise.all([lab.waitForEvent("popup"), lab.evaluate(() => void open("#/watch"))]);
  await signedInAs(second, "Ida");
  await writeCode(lab, `// ${"too long ".repeat(6000)}`);
  await see(lab, "The server saves at most");
  await press(second, "Sign out");
  await second.getByRole("dialog").getByText("not saved yet, and will be lost").waitFor();
});

test("code from before a card was typed becomes the member's only if they say that it is theirs", async (t) => {
  const { server, codes } = await startClass(t, ["Ida"]);
  const watcher = await watchSaves(t, server, codes.Ida);
  async function signInAfterWriting(text) {
    const page = await visit(t, browser, `${server.url}#/lab`);
    await writeCode(page, text);
    await follow(page, "Play");
    await typeCode(page, codes.Ida);
    await signedInAs(page, "Ida");
    await follow(page, "Bot lab");
    await see(page, "Is it yours?");
    return page;
  }
  const shared = await signInAfterWriting("// someone else's");
  await inspect(shared, "lab-code-from-before");
  await press(shared, "No, remove it");
  await shared.getByText("Is it yours?").waitFor({ state: "hidden" });
  await shared.close();

  const own = await signInAfterWriting("// Ida's");
  await saved(watcher, 1, () => press(own, "Yes, use it here"));
  assert.equal((await watcher.ask({ type: "load_code" })).text, "// Ida's");
  await own.getByText("Is it yours?").waitFor({ state: "hidden" });
});
