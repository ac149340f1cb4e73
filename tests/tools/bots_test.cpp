#include "engine/puzzles.hpp"
#include "tests/support/test_hub.hpp"
#include "tools/runner/bots/bot.hpp"
#include "tools/runner/bots/gomocup_words.hpp"
#include "tools/runner/process/stopwatch.hpp"

namespace ttt::test {

using namespace tools;

TEST_CASE("a player is a level or a kind of program, and nothing else") {
  CHECK(parse_spec("hard:20").move_time == Millis(20));
  for (const char* bad : {"expert", "text:", "hard:soon", "text:run \"open", "./bot"})
    CHECK_THROWS_AS(parse_spec(bad), std::invalid_argument);
}

TEST_CASE("a bot's time stands still while the process does") {
  const Stopwatch::Clock::time_point start{};
  Stopwatch stopwatch(start);
  CHECK(stopwatch.read(start + Millis(60)) == Millis(60));
  CHECK(stopwatch.read(start + Millis(3060)) == Millis(60));
  CHECK(stopwatch.read(start + Millis(3100)) == Millis(100));
}

TEST_CASE("on a busy machine a program is charged for its own time alone") {
  const os::ProcessorUse before{.running = Millis(500), .waiting = {{0, Millis(700)}, {999, Millis(90'000)}}};
  const auto charged = [&](int elapsed, int running, const std::vector<int>& waits) {
    os::ProcessorUse after{.running = before.running + Millis(running), .waiting = {{0, Millis(700)}}};
    for (int thread = 0; const int wait : waits) after.waiting[thread++] += Millis(wait);
    return on_an_idle_machine(Millis(elapsed), before, after).count();
  };
  CHECK(charged(1000, 100, {900}) == 100);
  CHECK(charged(1000, 100, {400, 500}) == 100);
  CHECK(charged(1000, 0, {0}) == 1000);                     // It slept.
  CHECK(charged(1000, 1000, std::vector(8, 875)) == 1000);  // Its threads kept each other waiting.
  CHECK(charged(700'000, 10'000, {690'000}) == 10'000);     // It has a worker's share of a core that is in full use.
  // However long it waits, its clock does not stand still.
  CHECK(charged(30'000, 0, {30'000}) == 300);
  CHECK(charged(30'000, 500, std::vector(120, 250)) == 5000);
  CHECK(on_an_idle_machine(Millis(1000), {}, {.running = Millis(100)}) == Millis(250));
}

TEST_CASE("an engine's move may have spaces in it and text after it") {
  for (const char* line : {"7,11", " 7 , 11", "7,11 depth 9", "7,11,1", "7,11\t+350"})
    CHECK(gomocup::leading_cell(line) == Cell{.row = 11, .col = 7});
  for (const char* line : {"", "7", "7,", "depth 7,11"}) CHECK(!gomocup::leading_cell(line));
}

TEST_CASE("an engine's name is taken from whatever it says to ABOUT") {
  CHECK(gomocup::name_in_about(R"(name="Pine", version="1.2 for Linux", author="A")") == "Pine 1.2");
  CHECK(gomocup::name_in_about(R"(author="A. Smith", version="7.9")") == "A. Smith 7.9");
  CHECK(gomocup::name_in_about("Pine 3") == "Pine 3");
}

TEST_CASE("every puzzle can be solved, and a perfect player solves it") {
  const Rules rules = GENERATE(Rules{}, Rules{4, 4, 3}, Rules{6, 6, 4}, Rules{15, 15, 5});
  const std::vector<Puzzle> puzzles = engine::make_puzzles(rules, {}, 3, 1);
  CHECK(puzzles.size() == (rules == Rules{} ? 9 : 15));
  const auto hard = make_bot(parse_spec("hard"), {.repeatable = true});
  for (const Puzzle& puzzle : puzzles) {
    Board board = puzzle.game.board();
    INFO(word(puzzle.theme) << '\n' << display_board(board));
    CHECK(puzzle.is_solved_by(ask_for_move(*hard, puzzle.game, 1)->cell));
    REQUIRE(!board.set(board.turn(), puzzle.solutions.front().row, puzzle.solutions.front().col));
    CHECK(board.win_or_tie().has_value() == (puzzle.theme == Theme::win));
  }
}

TEST_CASE("a built-in player may be as late as an engine may, and no later") {
  Game game(Rules{15, 15, 5}, TimeControl::each_move(Millis(30)));
  REQUIRE(!game.replay({Cell{7, 7}}));
  const message::State state = state_of(game, {.id = 1, .players = {"O", "X"}}, {});
  // It is told of more time than it is given, which is what a stall of the machine comes to.
  const Turn turn{.game = game, .state = state, .patience = Millis(1)};
  const auto answer_with = [&](Millis overrun) {
    const auto hard = make_bot(parse_spec("hard"), {.engine_overrun = overrun});
    hard->new_game(1);
    return *hard->move(turn);
  };
  const Answer excused = answer_with(std::chrono::hours(1));
  CHECK(excused.charged <= Millis(1));
  const Answer held_to_it = answer_with(Millis(0));
  CHECK(held_to_it.charged == held_to_it.took);
}

TEST_CASE("a built-in bot is asked for its moves, also after a restart, and not once its game is over") {
  TestHub hub;
  Client& ada = hub.join("Ada");
  CHECK(ada.ask({{"type", "play"}, {"bot", "expert"}})["code"] == "bad_request");
  CHECK(ada.ask({{"type", "play"}, {"bot", "hard"}})["players"] == Json{{"O", "Ada"}, {"X", "hard bot"}});
  ada.move(0, 0);
  REQUIRE(hub.jobs.size() == 1);

  hub.restart();
  hub.pass(std::chrono::hours(1));
  Client& back = hub.join("Ada", {{"token", ada.token}});
  REQUIRE(hub.jobs.size() == 1);
  const server::Ticket ticket = hub.jobs.begin()->first;
  hub.run_jobs();
  hub.hub().job_finished(ticket, {}, hub.now());
  hub.deliver();
  CHECK(back.state["board"] == Json{"OX.", "...", "..."});

  back.move(2, 2);
  back.ask({{"type", "resign"}});
  CHECK(hub.jobs.empty());
  CHECK(back.ask({{"type", "rematch"}})["you"] == "X");
  CHECK(hub.jobs.size() == 1);
}

}  // namespace ttt::test
