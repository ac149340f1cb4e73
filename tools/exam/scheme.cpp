#include "tools/exam/scheme.hpp"

#include "tools/runner/languages/source_players.hpp"

namespace ttt::tools {

ExamSettings settings_in(const Scheme& scheme) {
  TermsFields fields = scheme.terms;
  fields.openings.reset();
  const auto terms = resolve(fields);
  if (!terms) throw std::invalid_argument(terms.error().message);
  ExamSettings settings{.task = scheme.task.value_or(Task::bot),
                        .terms = *terms,
                        .opening_plies = scheme.terms.openings,
                        .seed = static_cast<std::uint64_t>(scheme.seed.value_or(1)),
                        .weights = scheme.weights.value_or("")};
  if (scheme.start_ms) settings.start_time = Millis(*scheme.start_ms);
  if (scheme.puzzles) settings.themes = *scheme.puzzles;
  if (scheme.positions) settings.own_positions = read_own_positions(*scheme.positions, terms->rules);
  return settings;
}

ProjectWish wish_in(const Scheme& scheme) {
  ProjectWish wish{.is_console_game = scheme.task == Task::game};
  if (scheme.adapter) wish.adapter = adapter_in(scheme.adapter_name.value_or(""), *scheme.adapter);
  return wish;
}

}  // namespace ttt::tools
