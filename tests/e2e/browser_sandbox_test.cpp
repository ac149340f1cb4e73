// The browser as a sandbox. These cases run as the test browser_sandbox, which needs both kinds.
#include "tests/e2e/hand_in_folder.hpp"

namespace ttt::test {
namespace {

const Words in_a_browser{"--sandbox", "browser"};

std::string javascript_function(const std::string& each_move) {
  return "function chooseMove(board, me, k, game) {\n  " + each_move + "\n  return game.legal.at(-1);\n}\n";
}

}  // namespace

TEST_CASE("both sandboxes give the same marks to the same bots", "[.][browser]") {
  HandInFolder folder;
  folder.add("perfect.py", perfect_function());
  folder.add("two files/bot.py", "from cells import pick\ndef choose_move(board, me, k): return pick(board)\n");
  folder.add("two files/cells.py",
             "def pick(board):\n    return next((r, s.index('.')) for r, s in enumerate(board) if '.' in s)\n");
  folder.add("last.js", javascript_function("console.log(board);"));
  folder.add("throws.js", javascript_function("if (board[1][1] === 'X') nothing();"));
  folder.add("syntax.py", "def choose_move(board, me, k):\n    return (");
  Json usual = folder.grade({"--sandbox", "bubblewrap"});
  Json browsers = folder.grade(in_a_browser);
  CHECK(usual["perfect"]["mark"] == 100);
  for (const auto& [name, entry] : usual.items()) {
    CAPTURE(name);
    for (const char* field : {"status", "mark", "parts", "scores", "level", "faults"})
      CHECK(browsers[name][field] == entry[field]);
  }
  CHECK_HAS(folder.page_of("throws"), "line 2");
}

TEST_CASE("in a browser a bot reaches nothing, is limited in time and memory, and no other kind is run",
          "[.][browser]") {
  HandInFolder folder;
  write_all(folder.home / "secret.txt", "the teacher's");
  RealServer listener;
  folder.add("reads.py", "def choose_move(board, me, k):\n    raise ValueError(open('" + folder.home / "secret.txt" +
                             "').read())\n");
  folder.add("calls.js", javascript_function("const request = new XMLHttpRequest(); request.open('GET', 'http://" +
                                             listener.address() +
                                             "/healthz', false); request.send(); throw new Error('it ' + 'got out');"));
  folder.add("loop.js", javascript_function("for (const end = Date.now() + 60000; Date.now() < end; );"));
  folder.add("misspelt.py", "def chose_move(board, me, k):\n    return 0, 0\n");
  folder.add("program.c", starter_source("bot.c"));
  Json grades = folder.grade(in_a_browser + Words{"--move-ms", "1000"});
  for (const char* name : {"reads", "calls", "loop"}) CHECK(grades[name]["status"] == "failed");
  CHECK_HAS(folder.page_of("reads"), "FileNotFoundError");
  CHECK(!has(folder.page_of("calls"), "it got out"));
  CHECK(grades["misspelt"]["mark"] == 0);
  CHECK_HAS(folder.page_of("misspelt"), "does not define this function: def choose_move");
  CHECK(grades["program"]["status"] == "not_graded");
  CHECK_HAS(grades["program"]["note"], "needs Linux with bubblewrap");

  HandInFolder greedy;
  greedy.add("memory.js",
             javascript_function("const all = []; while (all.length < 150) all.push(new Uint8Array(1e7).fill(1));"
                                 "for (const end = Date.now() + 60000; Date.now() < end; );"));
  CHECK(greedy.grade(in_a_browser)["memory"]["status"] == "failed");
  CHECK_HAS(greedy.page_of("memory"), "512 MiB");
}

}  // namespace ttt::test
