// How a board is shown and aimed at in a terminal. This class draws the plain game. Each variant has a file beside it
// that changes what it must, and one line in `drawing_for`.
#pragma once

#include "client/terminal/scene.hpp"

namespace ttt::client {

class Drawing {
 public:
  virtual ~Drawing() = default;

  // For the full-screen view.
  virtual BoardLayout fit(const Rules& rules, const BoardLayout::Room& room) const;
  /// The scene has a state.
  virtual void draw(Screen& screen, const Scene& scene, const BoardLayout& layout) const;
  /// Where the cursor goes when it is put on `cell`.
  virtual Cell aim(const message::State& /*state*/, Cell cell) const { return cell; }
  /// Where the cursor goes when a new position is shown.
  virtual Cell cursor_for(const message::State& state, Cell cursor) const { return aim(state, cursor); }
  /// The cells that the last mark is shown in, one after another, before it comes to rest.
  virtual std::vector<Cell> path_of_last_mark(const message::State& /*state*/) const { return {}; }
  /// The ways to move, for the footer.
  virtual std::string keys(const Rules& rules) const;

  // For the plain view.
  /// The board for a person to read.
  virtual std::string as_text(const message::State& state, Notation notation) const;
  virtual std::string prompt(const message::State& state, Notation notation) const;

  /// A sentence for the help.
  virtual std::string how_to_move() const;

 protected:
  static Mark mark_in(const message::State& state, Cell cell);
  /// What an empty cell shows.
  virtual char blank(const Scene& scene, const BoardLayout& layout, Cell cell) const;
  void draw_numbers_and_cells(Screen& screen, const Scene& scene, const BoardLayout& layout) const;

 private:
  void draw_cell(Screen& screen, const Scene& scene, const BoardLayout& layout, Cell cell) const;
};

const Drawing& drawing_for(const Rules& rules);

}  // namespace ttt::client
