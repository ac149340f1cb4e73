// The parts of a mark, near copies, and what is written about a pupil. Nothing is run here.
#include "engine/engine.hpp"
#include "tests/support/test.hpp"
#include "tools/exam/console_games.hpp"
#include "tools/exam/console_reading.hpp"
#include "tools/exam/likely_causes.hpp"
#include "tools/exam/perfect_play.hpp"
#include "tools/grade/feedback_page.hpp"
#include "tools/grade/grade_report.hpp"
#include "tools/grade/similarity.hpp"
#include "tools/runner/languages/starter_code.hpp"

namespace ttt::test {
namespace {

using namespace tools;

/// What `choose` plays in each unfinished position of 3x3.
std::vector<MoveMade> moves_everywhere(const std::function<Cell(const Board&)>& choose) {
  std::vector<MoveMade> moves;
  std::set<std::string> seen;
  for (std::vector<Board> boards{Board(Rules{})}; !boards.empty();) {
    const Board board = boards.back();
    boards.pop_back();
    if (board.win_or_tie() || !seen.insert(cells_of(board)).second) continue;
    moves.push_back({board, choose(board)});
    for (const Cell cell : board.legal_moves())
      static_cast<void>(boards.emplace_back(board).set(board.turn(), cell.row, cell.col));
  }
  return moves;
}

/// The cell that completes one of the first `lines` lines for the first of `marks` that has one, or else the first
/// free.
Cell completing(const Board& board, const std::vector<Mark>& marks, std::size_t lines = 8) {
  const std::string cells = cells_of(board);
  for (const Mark mark : marks) {
    for (const auto& line : std::span(three_by_three_lines).first(lines)) {
      const std::string held{cells[line[0]], cells[line[1]], cells[line[2]]};
      if (std::ranges::count(held, letter(mark)) == 2 && has(held, "."))
        return Rules{}.cell(static_cast<int>(line.at(held.find('.'))));
    }
  }
  return board.legal_moves().front();
}

std::string cause_for(const std::function<Cell(const Board&)>& choose) {
  return likely_cause_of(moves_everywhere(choose)).value_or("");
}

sheets::Fingerprint fingerprint_of_python(const std::string& source) {
  return fingerprint_of(find_projects({{"bot.py", source}}, {}).likeliest().value());
}

/// A different program for each number.
std::string program_numbered(int number) {
  std::string source = "def choose_move(board, me, k):\n";
  for (int line = 0; line < 20; ++line)
    source += "    total = board[" + std::to_string((100 * number) + line) + "] + k * me\n";
  return source;
}

std::vector<Result> announced_at_the_end(const std::string& ending) {
  const std::string prompt = "Three in a row wins. No winner after move 3. X to play: ";
  return results_announced({prompt, prompt, prompt, prompt, prompt, ending}).back();
}

}  // namespace

TEST_CASE("a mark is 100 only if every part that counts is whole, and 0 only if nothing was earned") {
  using enum MarkPart;
  const Weights usual{{optimal, 50}, {unbeatable, 20}, {games, 30}};
  CHECK(mark_of({{optimal, {1}}, {unbeatable, {1}}, {games, {1}}}, usual) == 100);
  CHECK(mark_of({{optimal, {4519.0 / 4520}}, {unbeatable, {1}}, {games, {1}}}, usual) == 99);
  CHECK(mark_of({{optimal, {0.5}}, {unbeatable, {0}}, {games, {1}}}, usual) == 55);
  CHECK(mark_of({{optimal, {0.001}}}, usual) == 1);
  CHECK(mark_of({}, usual) == 0);
  CHECK(mark_of({{optimal, {0.5}}, {games, {1}}}, read_weights("games = 0.5", usual)) == 100);
  for (const char* bad : {"luck=1", "lines=1", "games", "games=-1", "games=nan", "games=0", "games=1,games=2"})
    CHECK_THROWS_AS(read_weights(bad, usual), std::invalid_argument);
}

TEST_CASE("a pattern in a bot's mistakes is named, and a perfect bot has none") {
  CHECK(moves_everywhere([](const Board&) { return Cell{}; }).size() == 4520);
  CHECK(cause_for([](const Board& board) { return best_moves(board, board.turn()).back(); }).empty());
  CHECK(cause_for([](const Board& board) { return board.legal_moves().front(); }).empty());
  CHECK_HAS(cause_for([](const Board& board) { return best_moves(board, other(board.turn())).front(); }),
            "X moves first");
  CHECK_HAS(cause_for([](const Board& board) { return best_moves(board, NOUGHT).front(); }), "always O");
  CHECK_HAS(cause_for([](const Board& board) { return completing(board, {board.turn()}); }), "does not seem to block");
  CHECK_HAS(cause_for([](const Board& board) { return completing(board, {board.turn(), other(board.turn())}); }),
            "far enough ahead");
  CHECK_HAS(cause_for([](const Board& board) { return completing(board, {board.turn(), other(board.turn())}, 7); }),
            "overlook the diagonal from the top right");
  CHECK_HAS(cause_for([](const Board& board) { return completing(board, {other(board.turn()), board.turn()}); }),
            "before you look for a block");
}

TEST_CASE("only a first move that is far slower than the rest is put down to not pruning") {
  Observations seen{.moves = std::vector<MoveMade>(4520, {Board(Rules{}), {}}),
                    .time = Millis(70'000),
                    .slowest_move = Millis(15'000)};
  const BotOptions by_default = options_for_pupils({}, {});
  CHECK_HAS(remarks_on_speed(seen, {}, by_default).at(0), "not pruned");
  seen.time = seen.slowest_move * 4000;
  CHECK(remarks_on_speed(seen, {}, by_default).at(0).starts_with("It is slow:"));
  CHECK(remarks_on_speed({.slowest_move = Millis(100)}, {}, by_default).empty());
}

TEST_CASE("a teacher's positions are read in either layout, and a mistake is told with its line") {
  const auto positions =
      read_own_positions("\xEF\xBB\xBF# Eck\xE4\r\nO../.X./..O 0,1 (1, 0)\r\n\r\noo.\r\nxx.\r\n...\r\n", {});
  REQUIRE(positions.size() == 2);
  CHECK(positions[0].right_moves == std::vector<Cell>{{0, 1}, {1, 0}});
  CHECK(positions[1].game_with({}).board().rows() == Words{"OO.", "XX.", "..."});
  CHECK(positions[1].right_moves == std::vector<Cell>{{0, 2}});
  for (const auto& [text, cause] : std::map<std::string, std::string>{{"\nX../.../...", "line 2: O moves first"},
                                                                      {"OOO/XX./...", "over"},
                                                                      {"O../.../... 0,0", "not a free cell"},
                                                                      {"O../.../... 1", "two numbers"},
                                                                      {"O.../....", "3 cells"},
                                                                      {"O../...", "3 rows"},
                                                                      {"centre", "out of place"},
                                                                      {"# none", "no position"}})
    CHECK_THROWS_WITH(read_own_positions(text, {}), Catch::Contains(cause));
  CHECK_THROWS_WITH(read_own_positions("...../...../...../...../.....", {5, 5, 4}), Catch::Contains("cannot work out"));
}

TEST_CASE("a copy is found under other names, comments, layout and padding, and given code is nobody's") {
  std::string disguised = "# All my own work. You need not change it.\n" + program_numbered(1) + program_numbered(3);
  for (auto at = disguised.find("total = "); at != std::string::npos; at = disguised.find("total = "))
    disguised.replace(at, 8, "sum=\\\n ");
  const std::string example(manual_examples_in(Language::python).front());
  const std::string starter(starters_in(Language::python).front());
  std::vector<sheets::Fingerprint> all;
  for (const std::string& source :
       {program_numbered(1), program_numbered(2), disguised, example, example, starter, starter})
    all.push_back(fingerprint_of_python(source));
  CHECK(sheets::near_copies_among(all) == std::vector<std::vector<std::size_t>>{{2}, {}, {0}, {}, {}, {}, {}});
}

TEST_CASE("code that a whole class has is the teacher's, unless there is nothing else") {
  std::string given;
  for (int part = 10; part < 15; ++part) given += program_numbered(part);
  std::vector<sheets::Fingerprint> all;
  for (int pupil = 0; pupil < 6; ++pupil) all.push_back(fingerprint_of_python(given + program_numbered(pupil)));
  for (const auto& copies : sheets::near_copies_among(all)) CHECK(copies.empty());
  CHECK(sheets::near_copies_among(std::vector(6, all.front())).front().size() == 5);
}

TEST_CASE("a console program's result is read however it is worded, and its prompts are not taken for one") {
  for (const char* text : {"O wins!", "|X|O|\nPlayer O has won", "\x1b[32mNoughts\x1b[0m win.", "The winner is: O",
                           "0wins!", "X loses, O wins", "O wins! 3 in a row.", "O wins\nO has 1 win, X has 0 wins",
                           "O wins! Play again? (yes/no)", "Player 1 wins", "We have a winner!\nO wins\nX wins: 0"})
    CHECK(announced_at_the_end(text) == std::vector{Result::nought_wins});
  for (const char* text : {"Tie.", "It's a DRAW", "Nobody wins", "Cat's game"})
    CHECK(announced_at_the_end(text) == std::vector{Result::tie});
  CHECK(announced_at_the_end("X wins!\nTie.") == std::vector{Result::cross_wins, Result::tie});
  CHECK(announced_at_the_end("Three in a row wins. No winner after move 9. X to play: ").empty());
}

TEST_CASE("each console game ends with its last move, as it says") {
  std::vector<ConsoleGame> games = plain_console_games();
  CHECK(games.size() == 41);
  games.insert(games.end(), long_console_games().begin(), long_console_games().end());
  for (const TakenCellGame& both : taken_cell_games()) games.push_back(both.if_turn_is_kept);
  for (const ConsoleGame& game : games) {
    INFO(game.title);
    Board board(Rules{});
    for (const Cell cell : game.moves) REQUIRE(board.set(board.turn(), cell.row, cell.col) != Refusal::game_over);
    CHECK(board.win_or_tie() == game.result);
  }
  // Of the 126 ways to hold four cells, 48 have a line.
  std::set<std::set<Cell>> held;
  for (const ConsoleGame& game : long_console_games())
    held.insert({game.moves[0], game.moves[2], game.moves[4], game.moves[6]});
  CHECK(held.size() == 78);
}

TEST_CASE("each pupil's page has a name of its own, which any system allows") {
  CHECK(page_names({"../a", "a:b", "a?b", "A_B", "nul"}) ==
        Words{"___a.html", "a_b.html", "a_b (2).html", "A_B (3).html", "nul (2).html"});
  std::string long_name;
  for (int i = 0; i < 63; ++i) long_name += "😀";
  CHECK(page_names({long_name}).front().size() < 200);
}

TEST_CASE("what a pupil wrote or printed stays text, on the page and in the spreadsheet") {
  const Exam exam = make_exam({.terms = {.games = 2}});
  const std::string markup = "=<img src=x>\"\x1b[2J";
  const Grade grade{.pupil = "=<img src=x>",
                    .status = GradeStatus::failed,
                    .verdict = markup,
                    .details = markup + "\xff",
                    .notes = {markup},
                    .program = markup,
                    .language = Language::python,
                    .printed = markup,
                    .mistakes = {{Board(Rules{}), Cell{99, -1}, {}, markup}},
                    .wrong_games = {{markup, {}, markup, markup}}};
  const std::string page = feedback_page(grade, exam);
  CHECK(count_of(page, "&#60;img") == 11);
  for (const char* raw : {"<img", "\x1b", "\xff"}) CHECK(!has(page, raw));
  GradeEntry entry = entry_of(grade, exam, "");
  entry["similar_to"].push_back(grade.pupil);
  const std::string csv = grades_csv({entry}, exam, sheets::Dialect::commas);
  CHECK(count_of(csv, "'=<img") == 4);
}

TEST_CASE("a bot that is too slow to be measured has no level, and not level 0") {
  const auto level_in_report = [](LevelBeaten level) { return entry_of({.level = level}, {}, "")["level"].dump(); };
  CHECK(level_in_report({.number = 0, .is_complete = false}) == "null");
  CHECK(level_in_report({.number = 0}) == "0");
  CHECK(level_in_report({.number = 5, .is_complete = false}) == "5");
}

TEST_CASE("a variant has puzzles of every theme, and a perfect player solves them", "[slow]") {
  for (const Variant variant : {Variant::gravity, Variant::ultimate}) {
    const auto puzzles = engine::make_puzzles(rule_set_of(variant).usual_rules({}, {}), std::nullopt, 5, 1);
    CHECK(puzzles.size() == 25);
    for (const Puzzle& puzzle : puzzles) {
      CAPTURE(puzzle.game.board().rows(), word(puzzle.theme));
      CHECK(puzzle.is_solved_by(engine::Engine(1).choose(Level::hard, puzzle.game.board(), {.positions = 50'000})));
    }
  }
}

TEST_CASE("a teacher's position of Ultimate needs its last move") {
  const Rules rules = rule_set_of(Variant::ultimate).usual_rules({}, {});
  const std::string rows = "........./........./........./........./....O..../........./........./........./.........";
  const auto positions = read_own_positions(rows + " last 4,4 3,3", rules);
  CHECK(positions.at(0).game_with({}).board().legal_moves().size() == 8);
  CHECK(positions.at(0).right_moves == std::vector{Cell{3, 3}});
  CHECK_THROWS_AS(read_own_positions(rows + " 3,3", rules), std::runtime_error);
  CHECK_THROWS_AS(read_own_positions(rows + " last 4,4 0,0", rules), std::runtime_error);
}

}  // namespace ttt::test
