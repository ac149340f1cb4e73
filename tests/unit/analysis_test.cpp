#include "common/engine/analysis.hpp"

#include "tests/support/test.hpp"

namespace ttt::test {

TEST_CASE("analysis finds the move that ignored an open three") {
  const std::vector<Move> moves{{{7, 5}},  {{0, 2}}, {{7, 6}},  {{0, 6}}, {{7, 7}},
                                {{0, 10}}, {{7, 8}}, {{0, 14}}, {{7, 9}}};
  engine::Engine player(1);
  const engine::Analysis analysis = engine::analyse(player, {15, 15, 5}, moves, {});
  REQUIRE(!analysis.mistakes.empty());
  CHECK(analysis.mistakes.back().ply == 5);
  CHECK(analysis.mistakes.back().better.row == 7);
}

}  // namespace ttt::test
