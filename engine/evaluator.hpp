// Runs the network on a position as it is searched, redoing only the cells that the moves have changed.
#pragma once

#include "engine/network.hpp"
#include "engine/position.hpp"

namespace ttt::engine {

class Evaluator {
 public:
  /// Every estimate lies between this and its negative.
  static constexpr int largest_score = 6'000;
  /// A move that is ranked this much above another is e times as likely to be the best.
  static constexpr int rank_scale = 100;

  /// Follows `position`, whose moves so far must not be undone.
  Evaluator(const Network& network, const Position& position);

  /// Estimates how good the position is for the side to move.
  int score();

  /// Fills `ranks`, one for each of `moves`.
  void rank(std::span<const Square> moves, std::span<int> ranks);

 private:
  // Throughout, O's view comes first and then X's.
  using Sums = std::array<std::int32_t, feature_count>;
  using Hidden = std::array<float, hidden_count>;

  /// The state after one move. Each cell that the move changed gets a new version, which undoing the move drops.
  struct Step {
    Square square = no_square;
    std::size_t versions_used = 0;
    Sums sums{};
    bool has_hidden = false;
    Hidden hidden{};
  };

  /// A version's cell, and the version that it replaced.
  struct Origin {
    std::uint32_t square;
    std::uint32_t replaced;
  };

  void catch_up();
  void follow(const Position::Played& move);
  const Hidden& hidden();

  const Network& network_;
  const Position& position_;
  std::size_t moves_before_;
  std::vector<Step> steps_;
  std::size_t step_ = 0;            ///< The index of the last step that is in use.
  std::vector<Features> versions_;  ///< Each version's features, before they are clipped.
  std::vector<Origin> origins_;
  std::array<std::uint32_t, square_count> version_of_{};
};

}  // namespace ttt::engine
