#include "common/os/vectors.hpp"
#include "engine/helper_threads.hpp"
#include "engine/root_search.hpp"
#include "tests/engine/boards.hpp"
#include "tests/puzzles/signature.hpp"

namespace ttt::test {

using namespace engine;

// A change that is only meant to be quicker must leave this number alone. Any other needs a match: see
// docs/contributing/training.md.
TEST_CASE("the search visits the same positions with any compiler, system and processor") {
  constexpr std::uint64_t expected = 226'486;
  CHECK(search_signature() == expected);
  const bool had_wide_vectors = std::exchange(os::wide_vectors, false);
  CHECK(search_signature() == expected);
  os::wide_vectors = had_wide_vectors;
}

TEST_CASE("a win that alpha-beta reports is one, on any number of threads, and it leaves the position as it was") {
  const int threads = GENERATE(1, 3);
  int wins = 0;
  for (unsigned seed = 0; seed < 600; ++seed) {
    CAPTURE(seed);
    const Board board =
        played_down_to(10, {4, 4 + static_cast<int>(seed % 2), seed % 3 == 0 ? 4 : 3, seed % 4 == 0}, seed);
    if (board.win_or_tie()) continue;
    Position position(board);
    if (position.count(board.turn(), Threat::five) > 0) continue;
    TranspositionTable table(1 << 16);
    const Knowledge knowledge = Knowledge::built_in(board.rules());
    BusyPositions busy;
    const HelperThreads helpers(threads, [&, position](int, Budget budget) mutable {
      RootSearch(position, table, knowledge, {}, &busy).deepen_fully(budget);
    });
    RootSearch search(position, table, knowledge, {}, &busy);
    Meter meter({.positions = 5'000});
    search.deepen_fully(Budget(meter));
    REQUIRE(position.hash() == Position(board).hash());
    if (search.score() < decisive_score) continue;
    REQUIRE(Minimax().winner_of(after(board, cell_of(search.best()))) == board.turn());
    ++wins;
  }
  CHECK(wins > 10);
}

TEST_CASE("the choice of a deeper search outranks a shallower one's, even if it is not finished") {
  Position position(after(after(create_board(15, 15), {7, 7}), {6, 7}));
  TranspositionTable table(1 << 20);
  RootSearch search(position, table, Knowledge::built_in(position.rules()));
  Meter meter({});
  int unfinished_choices = 0;
  while (search.depth() < 8) {
    const RootSearch::Choice before = search.choice();
    const bool finished = search.deepen(Budget(meter).positions(100));
    const RootSearch::Choice choice = search.choice();
    CHECK(choice.square == search.best());
    if (finished) CHECK(choice == RootSearch::Choice{search.depth(), search.score(), search.best()});
    if (choice.depth > before.depth) CHECK(choice > before);
    unfinished_choices += choice.depth > search.depth() ? 1 : 0;
    if (!finished) search.deepen(Budget(meter));
  }
  CHECK(unfinished_choices > 0);
}

TEST_CASE("a table that the system has no room for is refused, with its size") {
  CHECK_THROWS_WITH(TranspositionTable(std::size_t{1} << 60U),
                    "there is not enough memory for a table of 1099511627776 MiB");
}

TEST_CASE("a full table gives up its shallowest entry, and then those of earlier searches") {
  TranspositionTable table(64);
  const auto store = [&](std::uint64_t hash, int depth) {
    table.store(hash, {.depth = depth, .bound = TranspositionTable::Bound::lower});
  };
  for (const int depth : {30, 10, 40, 20, 35}) store(static_cast<std::uint64_t>(depth), depth);
  CHECK(!table.find(10));
  CHECK(table.find(20));

  table.begin_search();
  store(1, 15);
  store(2, 15);
  CHECK(table.find(1));
  CHECK(!table.find(30));
  CHECK(table.find(40));
}

TEST_CASE("threads that share a table never read one position's entry as another's") {
  TranspositionTable table(64);
  std::atomic<int> mixed_up = 0;
  const auto write_and_read = [&](int turn) {
    const int number = turn % 11;
    const std::uint64_t hash = scatter(static_cast<std::uint64_t>(number));
    if (const auto entry = table.find(hash); entry && (entry->score != number || entry->move != number)) ++mixed_up;
    table.store(hash, {.score = number, .move = number, .bound = TranspositionTable::Bound::exact});
  };
  {
    const HelperThreads helpers(3, [&](int number, Budget budget) {
      for (int turn = number; budget.spend(); turn = (turn + number) % 11) write_and_read(turn);
    });
    for (int turn = 0; turn < 300'000; ++turn) write_and_read(turn);
  }
  CHECK(mixed_up == 0);
}

}  // namespace ttt::test
