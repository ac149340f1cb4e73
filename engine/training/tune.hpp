// Tunes the search's settings by simultaneous perturbation (SPSA): all are nudged at random, the nudged search plays
// the opposite nudge, and the settings move towards the winner.
#pragma once

#include <string>

#include "engine/alpha_beta.hpp"

namespace ttt::training {

struct TuneOptions {
  std::size_t pairs = 5'000;  ///< Of games from one opening.
  std::uint64_t positions = 10'000;
  std::uint64_t seed = 1;
  unsigned threads = 1;
};

/// On 15x15 with k=5.
engine::SearchSettings tune(const engine::Knowledge& start, const TuneOptions& options);

/// A line for each, as search_settings.hpp has them.
std::string to_text(const engine::SearchSettings& settings);

}  // namespace ttt::training
