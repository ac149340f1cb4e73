#include "engine/training/tune.hpp"

#include <fmt/core.h>

#include <cmath>
#include <mutex>

#include "engine/training/parallel.hpp"
#include "engine/training/self_play.hpp"

namespace ttt::training {
namespace {

using engine::SearchSettings;

struct Tunable {
  const char* name;
  int SearchSettings::* value;
  int nudge;  ///< A change that is large enough to alter the play a little.
  int least = 0;
};

constexpr std::array tunables = std::to_array<Tunable>({
    {"defence_cost", &SearchSettings::defence_cost, 25},
    {"four_cost", &SearchSettings::four_cost, 25, 25},
    {"threatened_extension", &SearchSettings::threatened_extension, 50},
    {"reduction_a_doubling", &SearchSettings::reduction_a_doubling, 8},
    {"reduction_a_shortfall", &SearchSettings::reduction_a_shortfall, 15},
    {"defence_reduction_a_shortfall", &SearchSettings::defence_reduction_a_shortfall, 15},
    {"principal_reduction_less", &SearchSettings::principal_reduction_less, 35},
    {"cut_reduction_more", &SearchSettings::cut_reduction_more, 30},
    {"moves_at_a_leaf", &SearchSettings::moves_at_a_leaf, 120, 100},
    {"moves_a_ply", &SearchSettings::moves_a_ply, 70},
    {"shortfall_at_a_leaf", &SearchSettings::shortfall_at_a_leaf, 70},
    {"shortfall_a_ply", &SearchSettings::shortfall_a_ply, 25},
    {"futility_margin", &SearchSettings::futility_margin, 80},
    {"futility_a_ply", &SearchSettings::futility_a_ply, 60},
    {"razor_margin", &SearchSettings::razor_margin, 300},
    {"razor_a_ply", &SearchSettings::razor_a_ply, 180},
    {"unknown_reduction", &SearchSettings::unknown_reduction, 35},
    {"aspiration_window", &SearchSettings::aspiration_window, 60, 20},
});
static_assert(tunables.size() * sizeof(int) == sizeof(SearchSettings));

/// For each setting, how many nudges it is from where it began.
using Offsets = std::array<double, tunables.size()>;

/// How far one game's lead moves each offset, at first. It falls to 0 by the end.
constexpr double first_step = 0.022;
constexpr Rules tuning_rules{15, 15, 5};

engine::Knowledge moved(engine::Knowledge knowledge, const Offsets& offsets, const Offsets& nudges = {}, int sign = 0) {
  for (std::size_t i = 0; i < tunables.size(); ++i) {
    int& value = knowledge.settings.*tunables[i].value;
    value += static_cast<int>(std::lround((offsets[i] + (sign * nudges[i])) * tunables[i].nudge));
    value = std::max(value, tunables[i].least);
  }
  return knowledge;
}

// A side that has found a win is trusted to finish it.
Mark winner_between(const ByMark<engine::Knowledge>& players, const std::vector<engine::Square>& opening,
                    std::uint64_t positions) {
  engine::Position position((Board(tuning_rules)));
  for (const engine::Square square : opening) position.play(square);
  ByMark<engine::TranspositionTable> tables{engine::TranspositionTable(128 * positions),
                                            engine::TranspositionTable(128 * positions)};
  while (position.free_cells() > tuning_rules.cells() / 2) {
    const Mark mover = position.turn();
    const Turn turn = search_turn(position, tables[mover], players[mover], positions);
    if (position.threat(mover, turn.played) == engine::Threat::five || turn.score >= engine::decisive_score)
      return mover;
    position.play(turn.played);
  }
  return EMPTY;
}

}  // namespace

SearchSettings tune(const engine::Knowledge& start, const TuneOptions& options) {
  Offsets offsets{};
  std::mutex guard;
  in_parallel(options.pairs, options.threads, [&](std::size_t number) {
    std::mt19937_64 random(engine::scatter(options.seed) + number);
    Offsets nudges;
    for (double& nudge : nudges) nudge = random() % 2 == 0 ? 1 : -1;
    std::unique_lock lock(guard);
    const ByMark<engine::Knowledge> players{moved(start, offsets, nudges, +1), moved(start, offsets, nudges, -1)};
    lock.unlock();

    const std::vector<engine::Square> opening = varied_opening(tuning_rules, *start.network, random);
    const int lead = winner_between(players.swapped(), opening, options.positions) -
                     winner_between(players, opening, options.positions);
    const double step = first_step * (1 - (static_cast<double>(number) / static_cast<double>(options.pairs)));
    lock.lock();
    for (std::size_t i = 0; i < offsets.size(); ++i) offsets[i] += step * lead * nudges[i];
  });
  return moved(start, offsets).settings;
}

std::string to_text(const SearchSettings& settings) {
  std::string text;
  for (const Tunable& tunable : tunables) text += fmt::format("int {} = {};\n", tunable.name, settings.*tunable.value);
  return text;
}

}  // namespace ttt::training
