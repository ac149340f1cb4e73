// A match's pairings, openings, statistics and file formats.
#include <random>

#include "tests/support/test.hpp"
#include "tools/match/book.hpp"
#include "tools/match/ratings.hpp"
#include "tools/match/repeats.hpp"
#include "tools/match/sgf.hpp"
#include "tools/match/sprt.hpp"

namespace ttt::test {
namespace {

using namespace tools;

constexpr Rules gomoku_rules{15, 15, 5};

MatchPlan plan_between(const Words& levels, int games) {
  MatchPlan plan{.names = levels, .terms = {.rules = gomoku_rules, .games = games}, .jobs = 2};
  for (const std::string& level : levels) plan.players.push_back(parse_spec(level));
  return plan;
}

MatchGames games_of(const MatchPlan& plan) {
  MatchGames games;
  play_match(plan, games, {});
  return games;
}

Opening first_moves(const MatchGame& game, int plies) {
  return {game.record.moves.begin(), game.record.moves.begin() + plies};
}

/// Adds two games with these moves, of which two are the opening. The first player wins both.
void add_won_pair(MatchGames& games, const std::vector<Cell>& moves) {
  for (const Mark first_players : both_marks) {
    MatchGame game{{}, first_players == NOUGHT ? ByMark<std::size_t>{0, 1} : ByMark<std::size_t>{1, 0}, {}, 2};
    game.record.moves = moves;
    game.record.result = win_for(first_players);
    games.emplace(std::ssize(games) + 1, game);
  }
}

std::string flaw_of_book(const std::string& text) {
  try {
    read_book(text, gomoku_rules);
  } catch (const std::runtime_error& error) {
    return error.what();
  }
  return "none";
}

/// How many of `runs` tests of 0 against 50 Elo accept 50, where a fifth of the games are ties.
int acceptances_at(double true_elo, int runs) {
  std::mt19937 random(1);  // NOLINT(*-random-generator-seed): the test must repeat.
  const auto halves_of_a_game = [&] {
    const double chance = static_cast<double>(random()) / std::mt19937::max();
    if (chance < 0.2) return 1U;
    return chance < 0.1 + expected_share(true_elo) ? 2U : 0U;
  };
  int accepted = 0;
  for (int run = 0; run < runs; ++run) {
    Sprt sprt{.elo0 = 0, .elo1 = 50};
    while (!sprt.accepted()) {
      const unsigned first = halves_of_a_game();
      ++sprt.pairs.at(first + halves_of_a_game());
    }
    if (sprt.accepted() == Hypothesis::h1) ++accepted;
  }
  return accepted;
}

}  // namespace

TEST_CASE("a random opening is played from both sides") {
  MatchPlan plan = plan_between({"random", "easy"}, 4);
  plan.opening_plies = 4;
  const MatchGames games = games_of(plan);
  CHECK(first_moves(games.at(1), 4) == first_moves(games.at(2), 4));
  CHECK(first_moves(games.at(1), 4) != first_moves(games.at(3), 4));
  CHECK(games.at(1).players == games.at(2).players.swapped());
}

TEST_CASE("in a gauntlet the first player meets each of the others, through the same book") {
  MatchPlan plan = plan_between({"medium", "random", "easy"}, 6);
  plan.gauntlet = true;
  plan.book = read_book("a1b2\nc3d4\n", gomoku_rules);
  const MatchGames games = games_of(plan);
  REQUIRE(games.size() == 12);
  for (const auto& [id, game] : games) {
    CHECK(game.players[id % 2 == 1 ? NOUGHT : CROSS] == 0);
    CHECK(first_moves(game, 2) == plan.book.at(static_cast<std::size_t>((id - 1) % 6 / 2 % 2)));
  }
}

TEST_CASE("every pair of players gets the same random openings") {
  MatchPlan plan = plan_between({"easy", "random", "random"}, 3);
  plan.gauntlet = GENERATE(true, false);
  plan.opening_plies = 4;
  const MatchGames games = games_of(plan);
  REQUIRE(games.size() == (plan.gauntlet ? 6 : 9));
  for (const auto& [id, game] : games) CHECK(first_moves(game, 4) == first_moves(games.at(((id - 1) % 3) + 1), 4));
}

TEST_CASE("an opening that was saved from one side is played from the other, whatever the seed would give") {
  MatchPlan plan = plan_between({"easy", "random", "random"}, 2);
  plan.opening_plies = 4;
  MatchGames games = games_of(plan);
  games.erase(3);
  games.erase(6);
  ++plan.seed;
  play_match(plan, games, {});
  for (const GameId id : {3, 6}) CHECK(first_moves(games.at(id), 4) == first_moves(games.at(1), 4));
}

TEST_CASE("a pair repeats if both its games do, in whatever order the opening was laid") {
  MatchGames games;
  add_won_pair(games, {{0, 0}, {1, 1}, {2, 2}, {3, 3}});
  add_won_pair(games, {{2, 2}, {1, 1}, {0, 0}, {3, 3}});
  const MatchPlan plan = plan_between({"easy", "easy"}, 4);
  CHECK(count_repeats(plan, games) == std::vector{0});
  for (auto& [id, game] : games) game.opening_plies = 3;
  CHECK(count_repeats(plan, games) == std::vector{2});
  games.at(4).record.moves.back() = {4, 4};
  CHECK(count_repeats(plan, games) == std::vector{0});
  games.erase(4);
  CHECK(count_repeats(plan, games) == std::vector{1});
}

TEST_CASE("copies of a won pair are no evidence, and end an SPRT only once its whole book brings nothing new") {
  MatchPlan plan = plan_between({"easy", "easy"}, 1000);
  plan.book.resize(150);
  MatchSprt sprt({.elo0 = 0, .elo1 = 20}, plan);
  MatchGames games;
  const auto add_copies = [&](Cell move, int count) {
    for (int copy = 0; copy < count; ++copy) add_won_pair(games, {move});
    sprt.catch_up(games);
  };
  add_copies({0, 0}, 150);
  add_copies({0, 1}, 150);
  CHECK(!sprt.is_over());
  add_copies({0, 0}, 1);
  CHECK(sprt.only_repeats());
  CHECK(sprt.test().pairs == PairCounts{0, 0, 0, 0, 2});
  CHECK(!sprt.test().accepted());
}

TEST_CASE("copies of games neither move a rating nor narrow its error") {
  const Elo once = fit_ratings(2, {{0, 1, {5, 1, 2}}}).front();
  const Elo ten_times = fit_ratings(2, {{0, 1, {50, 10, 20}, 72}}).front();
  CHECK(std::lround(ten_times.difference) == std::lround(once.difference));
  CHECK(std::lround(ten_times.error) == std::lround(once.error));
}

TEST_CASE("a book may be in either notation, with any line endings") {
  const std::vector<Opening> expected{{{7, 7}, {5, 8}}, {{14, 0}, {0, 14}, {9, 9}}};
  CHECK(read_book("0,0, 1,-2\n-7,7, 7,-7, 2,2\n", gomoku_rules) == expected);
  CHECK(read_book("h8i6\r\n\r\nA15o1j10", gomoku_rules) == expected);
  CHECK(read_book("h8 i6\r-7,7,7,-7,2,2\r", gomoku_rules) == expected);
}

TEST_CASE("a book's flaw is named with its line") {
  CHECK_HAS(flaw_of_book("h8\nh8p1"), "line 2: move 2 is off the 15x15 board");
  CHECK_HAS(flaw_of_book("0,0, 0,0"), "line 1: move 2 is in a taken cell");
  CHECK_HAS(flaw_of_book("a1a2b1b2c1c2d1d2e1"), "line 1: move 9 ends the game");
  CHECK_HAS(flaw_of_book("0,0, 1"), "line 1: that is not an opening");
  CHECK_HAS(flaw_of_book("0,99999999999"), "line 1: that is not an opening");
  CHECK_HAS(flaw_of_book("\n"), "no openings");
}

TEST_CASE("SGF has the column first, O as Black, and names as text") {
  MatchGame game;
  game.record.rules = {6, 7, 5};
  game.record.result = win_for(CROSS);
  game.record.moves = {{0, 6}, {5, 1}};
  game.record.move_times_ms = {Millis(0), Millis(25)};
  game.fault = Fault{Reason::time};
  game.opening_plies = 1;
  const std::string sgf = sgf_of(game, {"a]b", "c\\"});
  CHECK(sgf.starts_with("(;FF[4]GM[4]"));
  CHECK_HAS(sgf, "SZ[7:6]");
  CHECK_HAS(sgf, R"(PB[a\]b]PW[c\\]RE[W+T])");
  CHECK(sgf.ends_with(";B[ga]C[opening];W[bf]C[25 ms])\n"));
}

TEST_CASE("an SGF file has a game whatever its version and its comment say") {
  const auto line = [](const std::string& version, const std::string& comment, const std::string& move) {
    return "(;FF[4]AP[ttt:" + version + "]SZ[3]GN[1]PB[a]PW[b]RE[0]GC[" + comment + "];B[" + move + "]C[0 ms])\n";
  };
  const std::string file = line("1.1.0", "3x3, 3 in a row", "aa");
  CHECK(sgf_missing_from(file, {line("9.0.0", "Three in a row", "aa")}) == "");
  CHECK(!sgf_missing_from(file, {line("1.1.0", "3x3, 3 in a row", "bb")}));
}

TEST_CASE("three wins in four games is about 191 Elo, and a sweep is finite") {
  const auto lead = [](Score score) { return fit_ratings(2, {{0, 1, score}}).front(); };
  CHECK(std::lround(lead({7500, 0, 2500}).difference) == 191);
  CHECK(std::lround(lead({7500, 0, 2500}).error) == 8);
  CHECK(std::lround(lead({0, 10, 0}).difference) == 0);
  CHECK(std::isfinite(lead({10, 0, 0}).error));
}

TEST_CASE("one fit recovers the ratings that made the results, whoever met whom") {
  constexpr std::array<double, 4> truth{0, 100, 300, -200};
  const auto pair = [&](std::size_t first, std::size_t second) {
    const auto wins = static_cast<int>(100'000 * expected_share(truth.at(first) - truth.at(second)));
    return HeadToHead{first, second, {wins, 0, 100'000 - wins}};
  };
  const auto pairs = GENERATE_REF(std::vector{pair(0, 1), pair(0, 2), pair(0, 3)},
                                  std::vector{pair(0, 1), pair(1, 2), pair(2, 3), pair(3, 0)});
  std::vector<long> leads;
  for (const Elo& elo : fit_ratings(4, pairs)) leads.push_back(std::lround(elo.difference));
  CHECK(leads == std::vector<long>{-67, 67, 333, -333});  // Each over the average of the other three.
}

// The counts and the ratios are among those with which fastchess tests its own SPRT.
TEST_CASE("the log likelihood ratio agrees with published values") {
  CHECK(std::lround(100 * Sprt{0.5, 2.5, {223, 9863, 21279, 10037, 246}}.log_likelihood_ratio()) == -307);
  CHECK(std::lround(100 * Sprt{0, 2, {871, 26175, 55983, 26678, 821}}.log_likelihood_ratio()) == -498);
  CHECK(!Sprt{0, 10}.accepted());
}

TEST_CASE("an SPRT is wrong about one time in twenty, either way", "[slow]") {
  const int false_positives = acceptances_at(0, 1000);
  const int false_negatives = 1000 - acceptances_at(50, 1000);
  for (const int errors : {false_positives, false_negatives}) CHECK((errors >= 25 && errors <= 70));
}

}  // namespace ttt::test
