// All that the full-screen view shows, and how it is drawn.
#pragma once

#include "client/terminal/board_layout.hpp"
#include "client/terminal/review.hpp"
#include "client/terminal/screen.hpp"
#include "common/protocol/messages.hpp"

namespace ttt::client {

struct Scene {
  std::optional<message::State> state;
  Millis thinking{};  ///< To take off the clock of the side to move.
  std::vector<std::string> news;
  bool news_comes_first = false;     ///< Before the board, if there is no room for both.
  std::vector<std::string> advice;   ///< What to type next. It comes after the news.
  std::optional<ReviewPage> review;  ///< If `state` is a position in a review.
  Notation notation = Notation::row_and_column;
  std::vector<std::string> standings;
  Cell cursor;
  bool show_cursor = false;
  std::optional<Cell> moving_mark;  ///< Where the last mark is shown while it is on its way to its cell.
  std::string typed;
  std::string footer;
  std::string identity;
};

/// Draws a frame. `layout` is the last frame's, and becomes this one's.
void draw(Screen& screen, const Scene& scene, BoardLayout& layout);

}  // namespace ttt::client
