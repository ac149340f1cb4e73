// Finding the program among a hand-in's files. Nothing is run here.
#include "common/assets/assets.hpp"
#include "common/sheets/assignment_files.hpp"
#include "common/sheets/zip_writer.hpp"
#include "tests/support/test.hpp"
#include "tools/runner/languages/contents.hpp"
#include "tools/runner/languages/project.hpp"
#include "tools/runner/languages/source_bytes.hpp"
#include "tools/runner/languages/source_text.hpp"
#include "tools/runner/languages/starter_code.hpp"

namespace ttt::test {
namespace {

using namespace tools;

std::optional<Project> program_among(Files files) { return find_projects(std::move(files), {}).program; }

const std::string java_main = " { public static void main(String[] args) { Brain.think(System.in); } }";

}  // namespace

TEST_CASE("the program is told from its helpers, its tests and its old copies") {
  const auto project = program_among({{"work/play.py", "import sys\nfrom brain import think"},
                                      {"work/brain.py", "def think(): pass"},
                                      {"work/test_brain.py", "import brain"},
                                      {"work/old/bot.py", "import sys\nsys.stdin"},
                                      {"work/notes.txt", ""}});
  CHECK(project.value().entry == "play.py");
  CHECK(project.value().rivals.empty());
  CHECK(program_among({{"a.py", "input()"}, {"bot.py", "input()"}}).value().rivals == Words{"a.py"});
  CHECK(!program_among({{"bot.pdf", ""}}));
}

TEST_CASE("the pupil's own work is chosen over what it was started from") {
  const std::string starter(find_asset("starters/bot.py").value());
  CHECK(program_among(
            {{"bot.py", starter},
             {"mine.py", "import os\n" + std::string(starter).replace(starter.find("random.choice"), 13, "min")}})
            .value()
            .entry == "mine.py");
  CHECK(
      program_among({{"src/Empty.java", "public class Empty { public static void main(String[] args) {} }"},
                     {"src/Play.java", "public class Play { public static void main(String[] args) { Loop.run(); } }"},
                     {"src/Loop.java", "class Loop { Lines lines; }"},
                     {"src/Lines.java", "class Lines { Object in = System.in; }"},
                     {"nbproject/project.properties", "main.class=Empty"}})
          .value()
          .main_class == "Play");
}

TEST_CASE("a Java class is found whatever its file is called, and NetBeans settles a doubt") {
  Files files{{"src/Bot (1).java", "package game.ai;\n// class Draft\npublic class Bot" + java_main},
              {"src/Brain.java", "package game.ai; class Brain {}"},
              {"src/Unused.java", "class Unused { broken"}};
  const Project project = program_among(files).value();
  CHECK(project.main_class == "game.ai.Bot");
  CHECK(project.compiled == Words{"ttt-java/game/ai/Bot.java", "ttt-java/game/ai/Brain.java"});

  files["src/Other.java"] = "public class Other" + java_main;
  files["nbproject/project.properties"] = "main.class=Other\r\n";
  CHECK(program_among(files).value().main_class == "Other");
}

TEST_CASE("C files are compiled together, but for those that are included or have a main of their own") {
  const Project project = program_among({{"bot.c", "#include \"table.c\"\nint main(void) { scanf(); }"},
                                         {"table.c", ""},
                                         {"search.cpp", ""},
                                         {"try.c", "int main() {}"}})
                              .value();
  CHECK(project.compiled == Words{"bot.c", "search.cpp"});
  CHECK(project.language == Language::cpp);
}

TEST_CASE("the bot's function is told from a call, a method and a comment") {
  for (const char* text : {"def choose_move(board, me, k): pass", "choose_move = Bot().move",
                           "def choose_move(b: dict[a, b], me, k, game):"})
    CHECK(defines_bot_function(text, Language::python));
  for (const char* text : {"# def choose_move(a, b, c)", "class A:\n def choose_move(self, a, b): pass",
                           "choose_move(a, b, c)", "def choose_move(b: dict[a, b, c]):"})
    CHECK(!defines_bot_function(text, Language::python));
  for (const char* text :
       {"function chooseMove(board) {}", "const chooseMove = () => 1", "module.exports = { chooseMove(b) {} }"})
    CHECK(defines_bot_function(text, Language::javascript));
  CHECK(!defines_bot_function("chooseMove(a, b, c); // function chooseMove(", Language::javascript));
  CHECK(defines_bot_function("class A { static int[] chooseMove(int[][] b, int me, int k) {} }", Language::java));
  CHECK(!defines_bot_function("class A { int[] move = B.chooseMove(b, 1, 3); }", Language::java));
}

TEST_CASE("a function is taken before an untouched starter, and a file with no input is never tried as a program") {
  const std::string starter(find_asset("starters/bot.py").value());
  const Projects projects = find_projects({{"bot.py", starter}, {"mine.py", "def choose_move(b, me, k): pass"}}, {});
  CHECK(projects.function.value().entry == "mine.py");
  CHECK(!projects.program);
  CHECK(is_untouched_starter("# Ida Voss\r\n" + starter, Language::python));
  CHECK(is_untouched_starter(starters_in(Language::javascript).front(), Language::javascript));
  CHECK(!is_untouched_starter(manual_examples_in(Language::python).front(), Language::python));
}

TEST_CASE("a function that returns nothing gives way to one that does, whatever their files are called") {
  const Files files{{"bot.py", "def choose_move(b, me, k): pass"},
                    {"mine.py", "def choose_move(b, me, k): return 0, 0"}};
  CHECK(find_projects(files, {}).function.value().entry == "mine.py");
}

TEST_CASE("a notebook's cells may write files") {
  CHECK(read_notebook(R"json({"cells": [{"cell_type": "code", "source": "%%writefile lines.py\nA = 0"},
    {"cell_type": "code", "source": "%%writefile lines.py \nA = 1"},
    {"cell_type": "code", "source": "%%writefile -a 'lines.py'\nB = 2"}]})json")
            .value()
            .written == Files{{"lines.py", "A = 1\nB = 2\n"}});
}

TEST_CASE("a page's data and its commented scripts are not its program") {
  CHECK(scripts_within("<!-- <script>old(</script> -->\n<script type='application/ld+json'>{\n\"a\": 1}</script>\n"
                       "<script type=text/javascript>play()</script>") == "\n\n\nplay();");
  for (const char* cut_off : {"", "<", "<!--", "<script", "<script>"}) CHECK(scripts_within(cut_off).size() <= 1);
}

TEST_CASE("source is changed only where its tools could not take it") {
  const std::string declared =
      "# coding: cp1250\nNAME = '\xC1rp\xE1"
      "d'";
  CHECK(fit_for_tools(declared, Language::python) == declared);
  CHECK(fit_for_tools("char c = '\xE4';", Language::c) == "char c = '\xE4';");
  CHECK(fit_for_tools("int zähler;", Language::java) == "int zähler;");
  CHECK(fit_for_tools("\xEF\xBB\xBF"
                      "class A {}",
                      Language::java) == "class A {}");
  CHECK(fit_for_tools(std::string("\xFF\xFE\xE4\0", 4), Language::python) == "ä");
  CHECK(fit_for_tools("z\xE4hler z\xB3oty", Language::java) == "zǤhler zƳoty");
  // These four bytes are the mark of an encoding that no editor writes.
  CHECK(fit_for_tools("\xDD\x73\x66\x73", Language::python) == "ǝsfs");
}

TEST_CASE("a notebook's code is its code cells, without the notebook's own commands") {
  CHECK(read_notebook(R"json({"cells": [{"cell_type": "markdown", "source": ["a"]}, 7,
    {"cell_type": "code", "source": ["%matplotlib inline\n", "b = (7\n", " % 2)"]},
    {"cell_type": "code", "source": "%%bash\nls"}, {"cell_type": "code", "source": "if b:\n  !ls"}]})json")
            .value()
            .code ==
        std::string(notebook_cell_mark) + "pass\nb = (7\n % 2)\n" + notebook_cell_mark + "if b:\n  pass\n");
  for (const char* bytes : {"", "[]", R"({"cells": 1})"}) CHECK(!read_notebook(bytes));
  CHECK(!read_notebook(R"({"cells": )" + std::string(1000, '[') + std::string(1000, ']') + '}'));
}

TEST_CASE("the file that ttt hand-in was given is marked, and not an earlier bot that it imports") {
  const std::string function = "def choose_move(board, me, k): return 0, 0\n";
  const std::string zip = sheets::zip_of({{"week2.py", "from bot import winner\n" + function}, {"bot.py", function}});
  CHECK(find_projects(read_upload("week2.py.zip", zip).files, {}).function.value().entry == "week2.py");
}

TEST_CASE("lines that end in a lone CR are lines, to the runner and on the teacher's page") {
  const std::string source = "# My bot.\rdef choose_move(board, me, k):\r\n    pass\r";
  CHECK(defines_bot_function(fit_for_tools(source, Language::python), Language::python));
  CHECK(sheets::sources_of("bot.py", source).at(0).text == "# My bot.\ndef choose_move(board, me, k):\n    pass\n");
}

TEST_CASE("the teacher is shown the files of a zip that are marked, and not those that a tool made") {
  const std::string zip = sheets::zip_of(
      {{"./bot.py", "x"}, {"./.git/config", "x"}, {"node_modules/a/index.js", "x"}, {"venv\\lib\\site.py", "x"}});
  CHECK(read_upload("work.zip", zip).files == Files{{"work/bot.py", "x"}});
  const auto shown = sheets::sources_of("work.zip", zip);
  REQUIRE(shown.size() == 1);
  CHECK(shown[0].path == "./bot.py");
}

}  // namespace ttt::test
