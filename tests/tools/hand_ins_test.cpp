// Finding each pupil's name and program, and what is written about them. Nothing is run here.
#include "tools/grade/hand_ins.hpp"
#include "common/assets/assets.hpp"
#include "common/os/folders.hpp"
#include "tests/support/test.hpp"
#include "tools/grade/feedback_page.hpp"
#include "tools/grade/grade_report.hpp"
#include "tools/runner/languages/project.hpp"

namespace ttt::test {
namespace {

using namespace tools;

/// A path that ends with '/' is a folder.
HandIns hand_ins_among(const Words& paths) {
  const TempFolder folder;
  for (const std::string& path : paths) {
    os::make_folders(folder / folders_in(path));
    if (!path.ends_with('/')) os::replace_file(folder / path, "");
  }
  return find_hand_ins(folder.path(), folder / "grades");
}

Words pupils_among(const Words& paths) {
  Words pupils;
  for (const HandIn& hand_in : hand_ins_among(paths).found) pupils.push_back(hand_in.pupil);
  return pupils;
}

const std::string java_main = " { public static void main(String[] args) { Brain.think(System.in); } }";

}  // namespace

TEST_CASE("pupils' names are found in each platform's file names") {
  CHECK(pupils_among({"Zoë Kern_101_assignsubmission_file_/", "Ida Voss_102_assignsubmission_file/",
                      "Ida Voss_102_assignsubmission_onlinetext/", "Ida Voss_103_assignsubmission_file_bot.py"}) ==
        Words{"Ida Voss", "Ida Voss (2)", "Zoë Kern"});
  CHECK(pupils_among({"bot - Ida Voss.py", "Omar Reyl - My bot.zip", "Homework 3 - ana/", "Homework 3 - ben/"}) ==
        Words{"ana", "ben", "Ida Voss", "Omar Reyl"});
  CHECK(pupils_among({"vossida_LATE_4411_90210_bot.py", "vossida_LATE_4411_90211_brain.py"}) == Words{"vossida"});
  CHECK(pupils_among({"Bots_ivoss_attempt_2026-03-02-10-11-12_bot.py"}) == Words{"ivoss"});
  CHECK(pupils_among({"Ida Voss - Tic Tac Toe.py", "Omar Reyl - Essay.pdf"}) == Words{"Ida Voss", "Omar Reyl"});
  CHECK(pupils_among({"vossida_4411_90210_work/"}) == Words{"vossida"});
  CHECK(pupils_among({"ida.py", "omar.zip", "lee/"}) == Words{"ida", "lee", "omar"});
}

TEST_CASE("a file that was handed in to Canvas again can be imported by its own name") {
  CHECK(hand_ins_among({"vossida_4411_90211_brain-1.py"}).found.at(0).parts.at(0).name == "brain.py");
}

TEST_CASE("the grades' own folder and stray files are nobody's hand-in") {
  const HandIns all = hand_ins_among({"ida.py", "grades/", "__MACOSX/", ".DS_Store", "list.pdf"});
  CHECK(all.found.size() == 1);
  CHECK(all.left_out == Words{"list.pdf"});
}

TEST_CASE("the program is told from its helpers, its tests and its old copies") {
  const auto project = find_project({{"work/play.py", "import sys\nfrom brain import think"},
                                     {"work/brain.py", "def think(): pass"},
                                     {"work/test_brain.py", "import brain"},
                                     {"work/old/bot.py", "import sys\nsys.stdin"},
                                     {"work/notes.txt", ""}});
  CHECK(project.value().entry == "play.py");
  CHECK(project.value().rivals.empty());
  CHECK(find_project({{"a.py", "input()"}, {"bot.py", "input()"}}).value().rivals == Words{"a.py"});
  CHECK(!find_project({{"bot.pdf", ""}}));
}

TEST_CASE("the pupil's own work is chosen over what it was started from") {
  const std::string starter(find_asset("starters/bot.py").value());
  CHECK(find_project({{"bot.py", starter}, {"mine.py", starter + "# better"}}).value().entry == "mine.py");
  CHECK(find_project({{"src/Empty.java", "public class Empty { public static void main(String[] args) {} }"},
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
  const Project project = find_project(files).value();
  CHECK(project.main_class == "game.ai.Bot");
  CHECK(project.compiled == Words{"ttt-java/game/ai/Bot.java", "ttt-java/game/ai/Brain.java"});

  files["src/Other.java"] = "public class Other" + java_main;
  files["nbproject/project.properties"] = "main.class=Other\r\n";
  CHECK(find_project(files).value().main_class == "Other");
}

TEST_CASE("C files are compiled together, but for those that are included or have a main of their own") {
  const Project project = find_project({{"bot.c", "#include \"table.c\"\nint main(void) { scanf(); }"},
                                        {"table.c", ""},
                                        {"search.cpp", ""},
                                        {"try.c", "int main() {}"}})
                              .value();
  CHECK(project.compiled == Words{"bot.c", "search.cpp"});
  CHECK(project.language == Language::cpp);
}

TEST_CASE("each pupil's page has a name of its own, which any system allows") {
  CHECK(page_names({"../a", "a:b", "a?b", "A_B", "nul"}) ==
        Words{"___a.html", "a_b.html", "a_b (2).html", "A_B (3).html", "nul (2).html"});
}

TEST_CASE("what a pupil wrote or printed stays text, on the page and in the spreadsheet") {
  const Exam exam = make_exam({.clock = TimeControl::each_move(Millis(1000)), .games = 2}, 0, 1);
  const std::string markup = "=<img src=x>\"\x1b[2J";
  const Grade grade{.pupil = "=<img src=x>",
                    .status = GradeStatus::failed,
                    .verdict = markup,
                    .details = markup + "\xff",
                    .notes = {markup},
                    .program = markup,
                    .language = Language::python,
                    .mistakes = {{Board(Rules{}), Cell{99, -1}, {}, markup}}};
  const std::string page = feedback_page(grade, exam);
  CHECK(count_of(page, "&#60;img") == 7);
  for (const char* raw : {"<img", "\x1b", "\xff"}) CHECK(!has(page, raw));
  const std::string csv = grades_csv({grade}, exam, sheets::Dialect::commas);
  CHECK(count_of(csv, "'=<img") == 3);
}

}  // namespace ttt::test
