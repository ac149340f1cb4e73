// Fits a network to games, with the Adam optimiser.
#pragma once

#include <functional>

#include "engine/training/model.hpp"

namespace ttt::training {

struct FitOptions {
  int epochs = 6;
  float rate = 0.006F;     ///< The highest learning rate. It falls to 0 by the end.
  float hindsight = 0.6F;  ///< See `add_examples`.
  std::uint64_t seed = 1;
};

/// The games must all be for the same network. A few are held back, and `report` gets the errors on those after each
/// epoch.
engine::Network fit(std::vector<Game> games, const FitOptions& options,
                    const std::function<void(const Errors&)>& report);

}  // namespace ttt::training
