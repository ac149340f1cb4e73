#include "tests/puzzles/signature.hpp"

#include "engine/root_search.hpp"

namespace ttt::test {

std::uint64_t search_signature() {
  using namespace engine;
  constexpr int depth = 9;
  constexpr int moves_a_game = 8;
  Meter meter({});
  for (const Rules rules : {Rules{15, 15, 5}, {15, 15, 5, true}, {20, 20, 5}, {5, 6, 4}, {10, 10, 6}}) {
    Position position((Board(rules)));
    for (const Cell cell : {Cell{1, 3}, {2, 2}, {4, 5}, {3, 4}}) position.play(square_of(cell));
    TranspositionTable table(std::size_t{1} << 20U);
    for (int move = 0; move < moves_a_game && !plain_score(position, 0); ++move) {
      table.begin_search();
      RootSearch search(position, table, Knowledge::built_in(rules));
      search.deepen_to(depth, Budget(meter));
      position.play(search.best());
    }
  }
  return meter.positions();
}

}  // namespace ttt::test
