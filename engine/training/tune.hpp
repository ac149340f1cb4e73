// Tunes the search's settings by simultaneous perturbation (SPSA): all are nudged at random, the nudged search plays
// the opposite nudge, and the settings move towards the winner.
#pragma once

#include <string>

#include "engine/alpha_beta.hpp"

namespace ttt::training {

struct TuneOptions {
  std::size_t pairs = 5'000;  ///< How many pairs of games to play. A pair shares an opening.
  std::uint64_t positions = 10'000;
  std::uint64_t seed = 1;
  unsigned threads = 1;
};

/// Returns better settings, found by playing five in a row on 15x15.
engine::SearchSettings tune(const engine::Knowledge& start, const TuneOptions& options);

/// Writes a line for each setting, in the form that search_settings.hpp has.
std::string to_text(const engine::SearchSettings& settings);

}  // namespace ttt::training
