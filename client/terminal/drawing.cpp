#include "client/terminal/drawing.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "client/terminal/gravity_drawing.hpp"
#include "client/terminal/ultimate_drawing.hpp"

namespace ttt::client {

const Drawing& drawing_for(const Rules& rules) {
  static const Drawing plain;
  static const GravityDrawing gravity;
  static const UltimateDrawing ultimate;
  switch (rules.variant) {
    case Variant::gravity: return gravity;
    case Variant::ultimate: return ultimate;
    case Variant::plain: break;
  }
  return plain;
}

BoardLayout Drawing::fit(const Rules& rules, const BoardLayout::Room& room) const {
  return BoardLayout::fit(rules, room);
}

std::string Drawing::keys(const Rules& rules) const {
  if (takes(rules, Notation::one_to_nine)) return "Arrows+Enter, click, 1-9 or b2";
  return takes(rules, Notation::letter_and_number) ? "Arrows+Enter, click, 1 1 or b2"
                                                   : "Arrows+Enter, click or row col";
}

std::string Drawing::prompt(const message::State& state, Notation notation) const {
  switch (notation_on(state.rules, notation)) {
    case Notation::letter_and_number: return "Enter a cell, such as b2:";
    case Notation::one_to_nine: return "Enter a cell, from 1 to 9:";
    case Notation::column: return "Enter a column:";
    case Notation::row_and_column: break;
  }
  return "Enter row and column:";
}

std::string Drawing::how_to_move() const {
  return "To move, type the row and then the column, counted from 0 at the top left, such as 0 2.";
}

Mark Drawing::mark_in(const message::State& state, Cell cell) {
  return mark_of_letter(state.board[static_cast<std::size_t>(cell.row)][static_cast<std::size_t>(cell.col)]);
}

char Drawing::blank(const Scene& scene, const BoardLayout& layout, Cell cell) const {
  const Rules& rules = scene.state.value().rules;
  if (scene.show_cursor && takes(rules, Notation::one_to_nine))
    return name_of(cell, rules, Notation::one_to_nine).front();
  return layout.ruled() ? ' ' : '.';
}

void Drawing::draw(Screen& screen, const Scene& scene, const BoardLayout& layout) const {
  draw_numbers_and_cells(screen, scene, layout);
}

// Brackets mark the last move and stars the winning line, so that neither depends on colour.
void Drawing::draw_cell(Screen& screen, const Scene& scene, const BoardLayout& layout, Cell cell) const {
  const message::State& state = scene.state.value();
  Mark mark = mark_in(state, cell);
  if (scene.moving_mark && cell == state.last) mark = EMPTY;
  if (cell == scene.moving_mark) mark = mover_at(state.ply - 1);
  const bool in_line = !scene.moving_mark && state.line && std::ranges::count(*state.line, cell) > 0;
  const std::string_view frame = in_line ? "**" : (state.last == cell && !scene.moving_mark ? "[]" : "  ");
  std::string text{frame[0], mark == EMPTY ? blank(scene, layout, cell) : letter(mark), frame[1]};
  const bool is_better = scene.review && scene.review->better == cell && mark == EMPTY && !scene.moving_mark;
  if (is_better) text[1] = '+';
  text.resize(static_cast<std::size_t>(std::min(3, layout.cell_width)));
  const bool lit = in_line || is_better || (scene.show_cursor && !scene.moving_mark && cell == scene.cursor);
  const bool is_offered = state.legal && std::ranges::count(*state.legal, cell) > 0;
  const int line = layout.line_of(cell.row);
  const int column = layout.column_of(cell.col);
  screen.put(line, column, text,
             {.colour = mark, .bold = mark != EMPTY, .dim = mark == EMPTY && !lit && !is_offered, .inverse = lit});
  if (!layout.ruled()) return;
  const bool last_col = cell.col == state.rules.cols - 1;
  if (!last_col) screen.put(line, column + 3, "│", {.dim = true});
  if (cell.row < state.rules.rows - 1) screen.put(line + 1, column, last_col ? "───" : "───┼", {.dim = true});
}

void Drawing::draw_numbers_and_cells(Screen& screen, const Scene& scene, const BoardLayout& layout) const {
  const Rules& rules = scene.state.value().rules;
  for (int col = layout.first.col; col < layout.first.col + layout.count.col; ++col) {
    const std::string label = fmt::format("{:>2}", column_label(col, rules, scene.notation));
    if (layout.heading_lines() == 1) {
      screen.put(layout.top, layout.column_of(col), label, {.dim = true});
    } else {
      screen.put(layout.top, layout.column_of(col) + 1, label.substr(0, 1), {.dim = true});
      screen.put(layout.top + 1, layout.column_of(col) + 1, label.substr(1), {.dim = true});
    }
  }
  for (int row = layout.first.row; row < layout.first.row + layout.count.row; ++row) {
    screen.put(layout.line_of(row), 0, fmt::format("{:>2}", row_label(row, rules, scene.notation)), {.dim = true});
    for (int col = layout.first.col; col < layout.first.col + layout.count.col; ++col)
      draw_cell(screen, scene, layout, {row, col});
  }
  if (layout.first.row > 0) screen.put(layout.line_of(layout.first.row), layout.right() + 1, "^ more", {.dim = true});
  if (layout.first.row + layout.count.row < rules.rows)
    screen.put(layout.bottom() - 1, layout.right() + 1, "v more", {.dim = true});
}

std::string Drawing::as_text(const message::State& state, Notation notation) const {
  if (takes(state.rules, Notation::one_to_nine)) return display_board(state.board);
  std::string text = "  ";
  for (int col = 0; col < state.rules.cols; ++col)
    text += fmt::format("{:>3}", column_label(col, state.rules, notation));
  int row = 0;
  for (const std::string& cells : state.board) {
    text += fmt::format("\n{:>2}", row_label(row++, state.rules, notation));
    for (const char cell : cells) text += fmt::format("{:>3}", letter(mark_of_letter(cell)));
  }
  return text + '\n';
}

}  // namespace ttt::client
