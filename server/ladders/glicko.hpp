// Mark Glickman's Glicko-2 rating system.
#pragma once

#include <span>

namespace ttt::server {

struct Rating {
  double rating = 1500;
  double deviation = 350;
  double volatility = 0.06;
  bool operator==(const Rating&) const = default;
};

struct GlickoGame {
  Rating opponent;
  double score = 0;   ///< 1, 0.5 or 0.
  double weight = 1;  ///< How much of a game it counts as.
};

/// The rating after one rating period with these games. Games that weigh less than one in all make that part of a
/// period, and say nothing about the volatility.
Rating after_period(const Rating& before, std::span<const GlickoGame> games);

}  // namespace ttt::server
