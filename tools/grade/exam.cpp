#include "tools/grade/exam.hpp"

#include "engine/opening.hpp"
#include "engine/position.hpp"

namespace ttt::tools {

Exam make_exam(const Terms& terms, int opening_plies, std::uint64_t seed) {
  constexpr int puzzles_of_each_theme = 10;
  // The seed is scrambled, so that no seed gives the puzzles that `ttt check` shows to pupils.
  Exam exam{terms, seed, make_puzzles(terms.rules, terms.clock, puzzles_of_each_theme, engine::scatter(seed))};
  exam.openings.emplace_back();
  while (2 * std::ssize(exam.openings) < terms.games)
    exam.openings.push_back(
        engine::random_opening(terms.rules, opening_plies, engine::scatter(seed) + exam.openings.size()));
  return exam;
}

}  // namespace ttt::tools
