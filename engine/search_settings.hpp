// The numbers that steer alpha-beta. `ttt-train tune` plays them against small changes, and prints better ones.
#pragma once

namespace ttt::engine {

/// Depths are in hundredths of a ply, so that a move can cost less than a whole one.
inline constexpr int whole_ply = 100;

struct SearchSettings {
  // How much depth a defence or a four uses up. Any other move uses a whole ply.
  int defence_cost = 2;
  int four_cost = 90;
  int threatened_extension = 126;  ///< How far past its depth a search still answers an open three.

  // Later moves are searched less deep: by this much for each doubling of their number and of the depth, and for each
  // factor of e by which the network thinks them less likely than its first choice.
  int reduction_a_doubling = 24;
  int reduction_a_shortfall = 43;
  int defence_reduction_a_shortfall = 46;
  int principal_reduction_less = 62;
  int cut_reduction_more = 35;

  // Near the leaves, moves that come too late or are ranked too far below the best are not searched at all.
  int moves_at_a_leaf = 319;  ///< In hundredths of a move.
  int moves_a_ply = 185;
  int shortfall_at_a_leaf = 144;
  int shortfall_a_ply = 86;

  // A position's moves are not searched when its estimate is this far outside the window.
  int futility_margin = 156;
  int futility_a_ply = 252;
  int razor_margin = 653;
  int razor_a_ply = 771;

  int unknown_reduction = 72;  ///< A position for which the table has no move is searched this much less deep.
  int aspiration_window = 113;
};

}  // namespace ttt::engine
