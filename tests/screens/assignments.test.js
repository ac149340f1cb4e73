// An assignment from start to finish, as the teacher and two pupils see it. The server's own worker marks it.
import assert from "node:assert/strict";
import { after, test } from "node:test";
import { downloaded, follow, signedInAs, startClass, tryIt, typeCode, visitAsTeacher, writeCode } from "./steps.js";
import { inspect, launchBrowser, press, see, visit } from "./support.js";

const browser = await launchBrowser();
after(() => browser.close());

const NEVER_BLOCKS = `LINES = [(0, 1, 2), (3, 4, 5), (6, 7, 8), (0, 3, 6), (1, 4, 7), (2, 5, 8), (0, 4, 8), (2, 4, 6)]

def choose_move(board, me, k, game):
    cells = "".join(board)
    print("I see", cells)
    for mark in [me]:
        for line in LINES:
            marks = [cells[place] for place in line]
            if marks.count(mark) == 2 and "." in marks:
                return divmod(line[marks.index(".")], 3)
    return game["legal"][0]
`;
const BLOCKS = NEVER_BLOCKS.replace("[me]", '[me, "OX"[me == "O"]]');
const SMALL_LAPTOP = { width: 1366, height: 625 };

async function openAssignment(t, server, name, code) {
  const page = await visit(t, browser, server.url, { viewport: SMALL_LAPTOP });
  await typeCode(page, code);
  await signedInAs(page, name);
  await page.getByRole("link", { name: /Win or block/ }).click();
  await see(page, "never misses a win");
  return page;
}

async function assertAllFits(lab) {
  await lab.setViewportSize(SMALL_LAPTOP);
  if (process.env.TTT_SCREENSHOTS) await lab.screenshot({ path: `${process.env.TTT_SCREENSHOTS}/lab-fits.png` });
  for (const part of [".CodeMirror", "#after-editor", ".result .caption", ".result .output"]) {
    const { y, height } = await lab.locator(part).boundingBox();
    assert.ok(y >= 0 && y + height <= SMALL_LAPTOP.height, `${part} ends at ${y + height}`);
  }
}

test("a teacher sets a task, pupils write it and hand it in, and all follow the marks, the league and the finals", async (t) => {
  const { server, codes } = await startClass(t, ["Ida Voss", "Omar <b>Reyl", "Tess Quill"]);
  const teacher = await visitAsTeacher(t, browser, `${server.url}#/class/7b`);
  await teacher.getByText("Set an assignment").click();
  await inspect(teacher, "set-assignment");
  await press(teacher, "Set it");
  await see(teacher, "0 of 3 have handed in");

  const ida = await openAssignment(t, server, "Ida Voss", codes["Ida Voss"]);
  await ida.getByLabel("Language").selectOption("python");
  await see(ida, "list of strings");
  await tryIt(ida, NEVER_BLOCKS, "1 game: ");
  await press(ida, "Puzzles");
  await see(ida, /solved \d+ of \d+/i);
  await see(ida, "I see");
  await assertAllFits(ida);
  await inspect(ida, "lab-puzzles");
  await press(ida, "Hand in");
  await see(ida, "The server stored version 1");
  await ida.getByRole("button", { name: "Run this position", exact: true }).first().waitFor();
  await inspect(ida, "lab-mark");
  await writeCode(ida, BLOCKS);
  await ida.getByRole("button", { name: "Run this position", exact: true }).first().click();
  await press(ida, "Hand in");
  await see(ida, "100 out of 100");

  const omar = await openAssignment(t, server, "Omar <b>Reyl", codes["Omar <b>Reyl"]);
  await press(omar, "Mark");
  const buffer = Buffer.from("// <script>alert(1)</script>\nconst chooseMove = (board, me, k, game) => game.legal[0];");
  await omar.locator("#hand-in-file").setInputFiles({ name: "mine.js", mimeType: "text/plain", buffer });
  await see(omar, "out of 100");
  await press(omar, "League");
  await omar
    .getByRole("button", { name: /against Ida Voss/ })
    .first()
    .click();
  await press(omar, "Back");
  await inspect(omar, "lab-league");

  await see(teacher, "2 of 3 have handed in");
  await inspect(teacher, "assignment");
  await follow(teacher, "Omar <b>Reyl");
  await see(teacher, "<script>alert(1)</script>");
  await teacher.getByLabel("Your own mark").fill("45");
  await press(teacher, "Set the mark");
  await see(teacher, "The mark is 45");
  await inspect(teacher, "hand-in");
  await follow(teacher, "Win or block");
  await see(teacher, "set by you");
  assert.match(await downloaded(teacher, "The marks, as CSV"), /Ida Voss,ok,100,[^]*Omar <b>Reyl,ok,45,/);
  assert.match(await downloaded(teacher, "Everything, as a zip"), /Ida Voss\/bot\.py/);

  await follow(teacher, "League");
  await see(teacher, "level10");
  await inspect(teacher, "league");
  await follow(teacher, "Projector");
  await see(teacher, "Ida Voss");
  await inspect(teacher, "league-projector");
  await teacher.goto(`${server.url}#/assignment/7b/Win or block`);
  await press(teacher, "Close it");
  await press(omar, "Mark");
  await see(omar, "Your teacher has closed this assignment");
  await press(teacher, "Hold the finals");
  await see(teacher, "Ida Voss (bot)");
  await see(teacher, "Omar <b>Reyl (bot)");
  await inspect(teacher, "finals");
});
