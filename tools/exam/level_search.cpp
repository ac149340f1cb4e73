#include "tools/exam/level_search.hpp"

#include <fmt/core.h>

#include "engine/basics/bits.hpp"
#include "engine/opening.hpp"
#include "tools/exam/perfect_play.hpp"

namespace ttt::tools {
namespace {

constexpr int games_against_a_level = 10;
/// Above the numbers of an exam's other games, and below those of its positions.
constexpr GameId first_game_against_a_level = 9'000;

class LevelMatches {
 public:
  LevelMatches(Questioner& questioner, const Terms& terms, std::uint64_t seed, Millis patience, Bot* stand_in)
      : questioner_(questioner),
        stand_in_(stand_in),
        terms_(terms),
        seed_(seed),
        last_moment_(questioner.seen().time + patience) {
    questioner_.forget_overruns();
  }

  /// Nothing if the match could not be finished. It stops as soon as its result is certain.
  std::optional<bool> beats(int number) {
    const auto opponent = make_bot({.level = numbered_level(number)}, {.repeatable = true});
    ByMark<Points> points;  // As if the bot were always O.
    for (int game = 0; points.nought.halves <= games_against_a_level; ++game) {
      if (points.cross.halves >= games_against_a_level) return false;
      const Observations& seen = questioner_.seen();
      if (seen.time > last_moment_ || seen.overruns_in_a_row > 1 || !seen.lacking.empty()) return std::nullopt;
      const Mark own = mover_at(game);
      const BotGame setup{.labels = {.id = ++last_game_, .players = {"O", "X"}},
                          .terms = terms_,
                          .opening = opening(static_cast<std::size_t>(game / 2)),
                          .seed = seed_};
      const Result result = play(*opponent, own, setup).result();
      points.nought += points_for(own, result);
      points.cross += points_for(other(own), result);
    }
    return true;
  }

 private:
  PlayedGame play(Bot& opponent, Mark own, const BotGame& setup) {
    return stand_in_ != nullptr ? play_whole_game(*stand_in_, own, opponent, setup)
                                : questioner_.play(opponent, own, setup);
  }

  // On 3x3 an opening would leave too little of the game.
  const std::vector<Cell>& opening(std::size_t pair) {
    const int plies = is_three_by_three(terms_.rules) ? 0 : usual_opening_plies(terms_.rules);
    while (openings_.size() <= pair)
      openings_.push_back(engine::random_opening(terms_.rules, plies, engine::scatter(seed_) + openings_.size()));
    return openings_[pair];
  }

  Questioner& questioner_;
  Bot* stand_in_;
  Terms terms_;
  std::uint64_t seed_;
  Millis last_moment_;
  GameId last_game_ = first_game_against_a_level;
  std::vector<std::vector<Cell>> openings_;
};

}  // namespace

std::string LevelBeaten::text() const {
  if (!is_measured()) return "It is too slow to be measured against the levels.";
  if (number == 0) return "It does not yet beat level1.";
  if (is_complete) return fmt::format("The highest level that it beats is level{}.", number);
  return fmt::format("It beats level{}, and is too slow to be tried against all the higher levels.", number);
}

LevelBeaten highest_level_beaten(Questioner& questioner, const Terms& terms, std::uint64_t seed, Millis patience,
                                 Bot* stand_in) {
  LevelMatches matches(questioner, terms, seed, patience, stand_in);
  LevelBeaten beaten;
  for (int lowest_unbeaten = highest_level_number + 1; lowest_unbeaten - beaten.number > 1;) {
    const int number = (beaten.number + lowest_unbeaten) / 2;
    const auto beats = matches.beats(number);
    if (!beats) return {beaten.number, false};
    if (*beats) {
      beaten.number = number;
    } else {
      lowest_unbeaten = number;
    }
  }
  return beaten;
}

}  // namespace ttt::tools
