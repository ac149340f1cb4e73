// A finished game, gone through one position at a time, with the engine's findings in words. `ttt replay` and the
// prompt's `review` both use it. It does no I/O.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "client/terminal/cell_names.hpp"
#include "common/protocol/messages.hpp"

namespace ttt::client {

/// One position of a review, and what there is to say about it.
struct ReviewPage {
  message::State state;
  std::string place;           ///< Such as "Move 3 of 7."
  std::string comment;         ///< The finding on the last move, or else the verdict on the game.
  std::optional<Cell> better;  ///< Where the last move should have gone.
  bool has_earlier = false;
  bool has_later = false;
  bool game_has_mistakes = false;
};

class Review {
 public:
  /// `reader` is the mark that the reader played, if any. Throws std::runtime_error if the moves are not legal.
  explicit Review(message::Record record, std::optional<Mark> reader = {}, Notation notation = {});

  /// False for a game with no result, which is not judged.
  bool needs_analysis() const;
  void set_analysis(const message::Analysis& analysis) { analysis_ = analysis; }

  /// Obeys "next" or an empty line, "back", "mistake", or a move's number. False for any other line.
  bool step(std::string_view line);
  ReviewPage page() const;

  GameId game() const { return record_.game; }
  const std::vector<message::State>& states() const { return states_; }
  /// This and the next are empty if there is nothing to say. `ply` is that of the position after the move.
  std::string finding_at(int ply) const;
  std::string verdict() const;

 private:
  const message::Mistake* mistake_at(int ply) const;
  std::string sentence_on(const message::Mistake& mistake) const;
  void go_to_move(int ply);
  void go_to_next_mistake();

  message::Record record_;
  Notation notation_;
  std::vector<message::State> states_;
  std::optional<message::Analysis> analysis_;
  std::size_t shown_ = 0;
};

}  // namespace ttt::client
