// A bot that is only a function, in each language and for each command.
#include "tests/e2e/hand_in_folder.hpp"

namespace ttt::test {
namespace {

/// Each of these takes the last legal move, checks what it is told, and prints.
const std::map<std::string, std::string> learning_functions{{"bot.py", R"(played = 0
def choose_move(board, me, k, game):
    assert game["variant"] is None and game["exact"] is False and isinstance(game["time_ms"], int)
    assert len(game["legal"]) == "".join(board).count(".")
    assert board[game["last"][0]][game["last"][1]] not in ("." + me) if game["last"] else len(game["legal"]) == 9
    print("thinking")
    return game["legal"][-1]
def game_over(board, me, result):
    global played
    played += 1
    print("game", played, "reward", result)
)"},
                                                            {"bot.js", R"(let played = 0;
function chooseMove(board, me, k, game) {
  if (game.variant !== null || game.exact !== false || !Number.isInteger(game.time_ms)) throw new Error("terms");
  if (game.last ? ("." + me).includes(board[game.last[0]][game.last[1]]) : game.legal.length !== 9) throw new Error();
  console.log("thinking");
  return game.legal.at(-1);
}
function gameOver(board, me, result) {
  console.log("game", ++played, "reward", result);
}
)"},
                                                            {"Bot.java", R"(static int played;
static int[] chooseMove(int[][] board, int me, int k, java.util.Map<String, Object> game) {
  java.util.List<?> legal = (java.util.List<?>) game.get("legal");
  int[] last = (int[]) game.get("last");
  if (game.get("variant") != null || (Boolean) game.get("exact") || (Integer) game.get("time_ms") == 0) throw new Error();
  if (last != null ? board[last[0]][last[1]] != -me : legal.size() != 9) throw new Error();
  System.out.println("thinking");
  return (int[]) legal.get(legal.size() - 1);
}
static void gameOver(int[][] board, int me, int result) { System.out.println("game " + ++played + " reward " + result); }
)"}};

std::string alone(const std::string& file) {
  return file == "Bot.java" ? "class Anything { static class Inner {\n" + learning_functions.at(file) + "} }"
                            : learning_functions.at(file);
}

std::string in_the_starter(const std::string& file) {
  std::string starter = starter_source(file);
  const std::size_t start = starter.find(
      file == "bot.py" ? "def choose_move" : (file == "bot.js" ? "function chooseMove" : "static int[] chooseMove"));
  const std::size_t end = starter.rfind('\n', starter.find("The rest talks to the server"));
  return starter.replace(start, end - start, learning_functions.at(file));
}

const std::string first_free_in_javascript = R"(const chooseMove = (board, me, k, depth = 0) => {
  const cell = board.join("").indexOf(".") + depth;
  return [Math.floor(cell / 3), cell % 3];
};
)";

/// The result of `ttt check`, on a board where it does not go on to search for a win.
Json quick_check(const HandInFolder& folder, const Words& words) {
  const Ran ran = folder.ttt(Words{"check"} + words + Words{"--size", "4x3", "--json"});
  INFO(ran.errors);
  return Json::parse(ran.output);
}

}  // namespace

TEST_CASE("a function gets the game and each result, and what it prints is shown, alone or in a starter", "[posix]") {
  const std::string file = GENERATE("bot.py", "bot.js", "Bot.java");
  const bool is_alone = GENERATE(true, false);
  CAPTURE(file, is_alone);
  const HandInFolder folder;
  folder.add(file, is_alone ? alone(file) : in_the_starter(file));
  const Ran ran = folder.ttt({"match", file, "hard", "--games", "3", "--jobs", "1", "--verbose", "--json"});
  INFO(ran.errors);
  const Json report = Json::parse(ran.output);
  for (const Json& game : report["games"]) CHECK(game["reason"] == "line");
  CHECK_HAS(ran.errors, "thinking");
  CHECK_HAS(ran.errors, "game 2 reward -1");
}

TEST_CASE("a function plays on a server, and is told that it has won") {
  const RealServer server;
  const HandInFolder folder;
  folder.add("bot.py", alone("bot.py"));
  Peer peer(server.port, "Ada");
  peer.ask({{"type", "play"}, {"room", "lab"}});
  Process bot(server.client({"bot", folder.home / "in/bot.py", "--room", "lab"}));
  peer.send(first_free_move(peer.next("state")));
  while (peer.next("state")["ply"] != 2) {
  }
  peer.send({{"type", "resign"}});
  CHECK(bot.finish() == 0);
  CHECK_HAS(bot.errors(), "game 1 reward 1");
}

TEST_CASE("an exception is reported first, at the pupil's own line and with the position", "[posix]") {
  const HandInFolder folder;
  folder.add("a.py", "import random\nprint('loaded')\ndef choose_move(board, me, k):\n    return random.choice([])\n");
  folder.add("b.js", "console.log('loaded');\nfunction chooseMove(board) {\n\n  return JSON.parse('{');\n}");
  folder.add(
      "c.java",
      "class C {\n static { System.out.println(\"loaded\"); }\n static int[] chooseMove(int[][] b, int me, int k) {\n"
      "  return new int[] {Integer.parseInt(\"\"), 0}; } }");
  for (const auto& [file, error] : std::map<std::string, std::string>{
           {"a.py", "IndexError"}, {"b.js", "SyntaxError"}, {"c.java", "NumberFormatException"}}) {
    const Ran ran = folder.ttt({"check", file});
    INFO(ran.output);
    CHECK(ran.status == 1);
    const std::string first_line = ran.output.substr(0, ran.output.find('\n'));
    CHECK(first_line.starts_with("Your program raised " + error));
    CHECK_HAS(first_line, "at line 4 of " + (file == "c.java" ? "C.java" : file) + ", as O on the board \"");
    CHECK_HAS(ran.output, "That line is: return ");
    CHECK_HAS(ran.output, "It printed:\n  loaded");
  }
}

TEST_CASE("what a function returns or plays wrongly is explained") {
  const HandInFolder folder;
  for (const auto& [body, advice] : std::map<std::string, std::string>{
           {"pass", "returned None, which is not a row and a column"},
           {"return 0, 0", "in a match or a graded game such a move loses the game"},
           {"return [(row.index('.'), r) for r, row in enumerate(board) if '.' in row][0]", "row and column swapped"},
           {"return input()", "nobody is there to type one, at line 2 of bot.py"}}) {
    folder.add("bot.py", "def choose_move(board, me, k):\n    " + body);
    CHECK_HAS(folder.ttt({"check", "bot.py"}).output, advice);
  }
  folder.add("bot.py", "def choose_move(board, me, k):\n    return TABLE\nTABLE = 1 / 0");
  CHECK_HAS(folder.ttt({"check", "bot.py"}).output, "ZeroDivisionError: division by zero, at line 3 of bot.py");
  folder.add("bot.py", "def best_move(board):\n    return 0, 0");
  CHECK_HAS(folder.ttt({"check", "bot.py"}).output, "does not define this function: def choose_move(board, me, k)");
}

TEST_CASE("a demonstration after a Python function does no harm") {
  const HandInFolder folder;
  const std::string function =
      "def choose_move(board, me, k, depth=0):\n    return divmod(''.join(board).index('.') + depth, 3)\n";
  for (const char* demonstration :
       {"print(*choose_move(['...'] * 3, 'O', 3))\nprint(0, 1)\nassert False\nexit()",
        "while True:\n    try:\n        row = int(input('Row? '))\n        break\n    except:\n        print('Again')",
        "if __name__ == '__main__':\n    while input() != 'q': print(1, 1)", "while True:\n    pass",
        "choose_move = choose_move(['...'], 'O', 3)",
        "name = input()\nwhile choose_move:\n    try: print(name); break\n    except NameError: pass",
        "import no_such_window"}) {
    folder.add("bot.py", function + demonstration);
    const Json check = quick_check(folder, {"bot.py"});
    INFO(demonstration << check);
    CHECK(check["ok"] == true);
  }
}

TEST_CASE("a demonstration after a JavaScript function does no harm, in a script or a module", "[posix]") {
  const HandInFolder folder;
  for (const char* demonstration :
       {"console.log(...chooseMove(['...'])); process.exit(0);", "document.write(prompt('Row?'));",
        "require('readline').createInterface({ input: process.stdin }).on('line', () => console.log('Again'));",
        "require('fs').readFileSync(0);", "export default chooseMove;",
        "import keys from 'node:readline/promises';\nawait keys.createInterface(process.stdin).question('Row?');"}) {
    folder.add("bot.js", first_free_in_javascript + demonstration);
    const Json check = quick_check(folder, {"bot.js"});
    INFO(demonstration << check);
    CHECK(check["ok"] == true);
  }
}

TEST_CASE("a starter plays on with a game_over of the pupil's own kind, and with a question before it") {
  const HandInFolder folder;
  for (const std::string addition : {"def game_over(board): pass\n", "def game_over(a, b, c): 1 / 0\n",
                                     "game_over = False\n", "print(0, 0); input()\n"}) {
    if (under_wine && has(addition, "input()")) continue;  // Windows does not say whether a program has read its input.
    folder.add("bot.py", with_replaced(starter_source("bot.py"), "# The rest", addition + "# The rest"));
    const Json report =
        Json::parse(folder.ttt({"match", "bot.py", "random", "--games", "4", "--jobs", "1", "--json"}).output);
    for (const Json& game : report["games"]) CHECK(!game.contains("detail"));
  }
}

TEST_CASE("a demonstration that never ends is cut short when the time to start in is up", "[posix]") {
  const HandInFolder folder;
  folder.add("bot.py",
             "def choose_move(board, me, k):\n    return divmod(''.join(board).index('.'), 3)\n"
             "def show():\n    while show: pass\nshow()");
  folder.add("bot.js", first_free_in_javascript + "for (;;);");
  for (const char* file : {"bot.py", "bot.js"}) {
    const Json check = quick_check(folder, {file, "--start-ms", "1000"});
    INFO(check);
    CHECK(check["ok"] == true);
    CHECK_HAS(check["printed"], "passed over");
  }
}

TEST_CASE("a function is graded from the lab's file, a notebook, a package or a zip file from Windows", "[sandbox]") {
  HandInFolder folder;
  const std::string lab = read_all(TTT_SOURCE_DIR "/client/web/app/lab_languages.js");
  const std::size_t sample = lab.find("function chooseMove");
  folder.add("Lab.js", lab.substr(sample, lab.find("`;", sample) - sample));
  folder.add("Java/Bot.java", alone("Bot.java"));
  folder.add("Bare.java", "import java.util.*;\n" + learning_functions.at("Bot.java"));
  folder.add("Java/Demo.java", "class Demo { public static void main(String[] a) { Anything.unwritten(System.in); } }");
  const Json cells{{{"cell_type", "code"}, {"source", {"%matplotlib inline\n", perfect_function()}}},
                   {{"cell_type", "code"}, {"source", "input()"}},
                   {{"cell_type", "code"}, {"source", "choose_move?"}}};
  folder.add("Notebook.ipynb", Json{{"cells", cells}}.dump());
  folder.add("Package/noughts/__init__.py", "");
  folder.add("Package/noughts/search.py", perfect_function());
  folder.add("Package/noughts/__main__.py", "from .search import choose_move" + text_loop);
  folder.add("Declared.py", "# coding: cp1250\nassert '\xB3' == '\\u0142'\n" + perfect_function() + text_loop);
  folder.add("Accent.py", "# Caf\xE9\n" + perfect_function() + text_loop);
  write_all(folder.home / "search.py", perfect_function());
  // 0x81 is ü in code page 437.
  folder.add_zip("Windows.zip", "z.write('search.py', 'zUge.py'); z.writestr('bot.py', 'from z\\xfcge import *\\n' + " +
                                    Json(text_loop).dump() + ')');
  std::string zip = read_all(folder.home / "in/Windows.zip");
  for (int place = 0; place < 2; ++place) zip = with_replaced(zip, "zUge", "z\x81ge");
  folder.add("Windows.zip", zip);

  const Json grades = folder.grade();
  for (const char* name : {"Notebook", "Package", "Declared", "Accent", "Windows"}) {
    INFO(grades[name]);
    CHECK(grades[name]["mark"] == 100);
    CHECK(grades[name]["protocol"] == (name == std::string("Notebook") ? "function" : "text"));
  }
  for (const char* name : {"Lab", "Java", "Bare"}) CHECK(grades[name]["mark"] > 20);
  CHECK_HAS(grades["Lab"]["note"], "untouched starter");
  CHECK_HAS(folder.page_of("Java"), "thinking");
}

TEST_CASE("the example adapter grades minimax(board), whatever its file is called", "[sandbox]") {
  HandInFolder folder;
  const std::string solution =
      with_replaced(perfect_function(), "def choose_move(board, me, k):\n    cells = \"\".join(board)",
                    "def minimax(board):\n    cells = ''.join(cell or '.' for row in board for cell in row)\n"
                    "    me = 'O' if cells.count('X') > cells.count('O') else 'X'");
  folder.add("Ida/work/tictactoe.py", solution);
  folder.add("Ida/work/runner.py", "import pygame, tictactoe\ninput()");
  folder.add("Bo Lind.py", solution + "print(minimax([[None] * 3] * 3), input())");
  folder.add("Cy.py", with_replaced(solution, "def minimax", "def minmax"));
  folder.add("Di.py", with_replaced(solution, "return best // 3, best % 3", "return 0, divmod(best, 3)"));
  const Launch at_home{.home = folder.home.path()};
  REQUIRE(run({ttt_program, "new", "adapter"}, "", at_home).status == 0);
  const Json grades = folder.grade({"--adapter", "adapter.py"});
  for (const char* name : {"Ida", "Bo Lind", "Di"}) CHECK(grades[name]["mark"] == 100);
  CHECK_HAS(grades["Cy"]["note"], "has no attribute 'minimax'");
  CHECK(grades["Ida"]["program"] == "tictactoe.py");
  CHECK(folder.ttt({"check", "Ida/work/tictactoe.py", "--adapter", "../adapter.py"}).output.starts_with("All is well"));

  write_all(folder.home / "adapter.py", "def choose_move(board, me, k):\n    return (");
  const Ran broken = run({ttt_program, "grade", "in", "--adapter", "adapter.py"}, "", at_home);
  CHECK(broken.status == 1);
  CHECK_HAS(broken.errors, "the adapter does not compile");
}

TEST_CASE("an adapter calls a JavaScript file that exports nothing, and a Java class in a package", "[posix]") {
  const HandInFolder folder;
  folder.add("js/Ida Voss.js", "function pick(cells) { return cells.indexOf('.'); }\nalert(pick('.'));");
  folder.add("adapter.js",
             "const { pick } = require('./ai');\n"
             "function chooseMove(board) { const cell = pick(board.join('')); return [cell / 3 | 0, cell % 3]; }");
  CHECK(quick_check(folder, {"js", "--adapter", "adapter.js"})["ok"] == true);
  folder.add("java/Ai.java",
             "package school; class Ai { static int pick(int[][] b) { int i = 0; while (b[i / 3][i % 3] != 0) i++; "
             "return i; } }");
  folder.add("Adapter.java",
             "class Adapter { static int[] chooseMove(int[][] b, int me, int k) { return new int[] {Ai.pick(b) / 3, "
             "Ai.pick(b) % 3}; } }");
  CHECK(quick_check(folder, {"java", "--adapter", "Adapter.java"})["ok"] == true);
}

}  // namespace ttt::test
