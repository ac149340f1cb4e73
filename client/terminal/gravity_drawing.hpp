// A board with gravity. The cursor picks a column and rests where the mark will land, and each mark is seen to fall.
#pragma once

#include <algorithm>

#include "client/terminal/drawing.hpp"

namespace ttt::client {

class GravityDrawing final : public Drawing {
 public:
  Cell aim(const message::State& state, Cell cell) const override {
    if (!state.legal) return cell;
    const auto landing = std::ranges::find(*state.legal, cell.col, &Cell::col);
    return landing != state.legal->end() ? *landing : Cell{0, cell.col};
  }

  void draw(Screen& screen, const Scene& scene, const BoardLayout& layout) const override {
    draw_numbers_and_cells(screen, scene, layout);
    if (scene.show_cursor && layout.heading_lines() == 1) {
      screen.put(layout.top, layout.column_of(scene.cursor.col),
                 (scene.cursor.col < 10 ? " " : "") + std::to_string(scene.cursor.col) + ' ',
                 {.bold = true, .inverse = true});
    }
  }

  std::vector<Cell> path_of_last_mark(const message::State& state) const override {
    std::vector<Cell> path;
    for (int row = 0; state.last && row < state.last->row; ++row) path.push_back({row, state.last->col});
    return path;
  }

  std::string keys(const Rules& /*rules*/) const override { return "Arrows+Enter, click or column"; }
  std::string prompt(const message::State& state, Notation /*notation*/) const override {
    return Drawing::prompt(state, Notation::column);
  }
  std::string how_to_move() const override { return "To move, type a column, counted from 0 at the left, such as 2."; }

 private:
  // The mark that is about to be played is shown in lower case.
  char blank(const Scene& scene, const BoardLayout& layout, Cell cell) const override {
    const message::State& state = scene.state.value();
    if (cell != aim(state, scene.cursor) || !state.your_turn || scene.moving_mark)
      return Drawing::blank(scene, layout, cell);
    return state.turn == NOUGHT ? 'o' : 'x';
  }
};

}  // namespace ttt::client
