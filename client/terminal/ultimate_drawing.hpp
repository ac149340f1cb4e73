// Ultimate's nine small boards. Only the cells that may be played have a dot, a won board is one large mark, and arrows
// point at the board to which the cursor's cell sends the opponent.
#pragma once

#include <fmt/core.h>

#include <algorithm>

#include "client/terminal/drawing.hpp"
#include "common/game/ultimate_rules.hpp"

namespace ttt::client {

class UltimateDrawing final : public Drawing {
 public:
  BoardLayout fit(const Rules& rules, const BoardLayout::Room& room) const override {
    return BoardLayout{.top = room.top, .cell_width = 3, .cell_height = 1, .group = 3}.scrolled(rules, room);
  }

  Cell cursor_for(const message::State& state, Cell cursor) const override {
    if (!state.your_turn || !state.legal || state.legal->empty() || is_legal(state, cursor)) return cursor;
    return (*state.legal)[state.legal->size() / 2];
  }

  void draw(Screen& screen, const Scene& scene, const BoardLayout& layout) const override {
    const message::State& state = scene.state.value();
    draw_numbers_and_cells(screen, scene, layout);
    const bool is_aiming = scene.show_cursor && state.your_turn && is_legal(state, scene.cursor);
    const std::optional<Cell> target = is_aiming ? target_of(state, scene.cursor) : std::nullopt;
    for (int row = layout.first.row; row < layout.first.row + layout.count.row; ++row) {
      for (int col = 0; col < 9; col += 3) {
        if (col >= layout.first.col && col + 3 <= layout.first.col + layout.count.col)
          draw_row_of_small_board(screen, scene, layout, {row, col},
                                  target == UltimateRules::small_board_of({row, col}));
      }
    }
    if (!is_aiming) return;
    const char opponent = letter(other(state.turn.value_or(NOUGHT)));
    screen.put(layout.top, layout.right() + 2,
               target ? fmt::format("Sends {} to {}.", opponent, UltimateRules::name_of(*target))
                      : fmt::format("Lets {} choose any open board.", opponent));
  }

  std::string as_text(const message::State& state, Notation notation) const override {
    std::string text = "  ";
    for (int col = 0; col < 9; ++col)
      text += fmt::format("{:>{}}", column_label(col, state.rules, notation), col == 3 || col == 6 ? 6 : 3);
    text += '\n';
    for (int row = 0; row < 9; ++row) {
      if (row == 3 || row == 6) text += "   ----------+-----------+----------\n";
      text += fmt::format("{:>2} ", row_label(row, state.rules, notation));
      for (int col = 0; col < 9; ++col) {
        const Mark mark = mark_in(state, {row, col});
        if (col == 3 || col == 6) text += " | ";
        text += fmt::format(" {} ", mark != EMPTY || is_legal(state, {row, col}) ? letter(mark) : ' ');
      }
      text += '\n';
    }
    // Large marks would mean nothing to a screen reader.
    for (int index = 0; index < 9; ++index) {
      const Cell small_board{index / 3, index % 3};
      if (const Mark won = mark_of_letter(state_of(state, small_board)); won != EMPTY)
        text += fmt::format("{} has won {}.\n", letter(won), UltimateRules::name_of(small_board));
    }
    return text;
  }

  std::string prompt(const message::State& state, Notation notation) const override {
    std::vector<Cell> open = state.legal.value_or(std::vector<Cell>());
    std::ranges::transform(open, open.begin(), UltimateRules::small_board_of);
    const std::string question = Drawing::prompt(state, notation);
    if (open.empty() || std::ranges::count(open, open.front()) < std::ssize(open))
      return "Play in any open board. " + question;
    const Cell small_board = open.front();
    if (notation != Notation::letter_and_number)
      return fmt::format("Play in {}. {}", UltimateRules::name_and_range_of(small_board), question);
    const Cell first{small_board.row * 3, small_board.col * 3};
    return fmt::format("Play in {}. Enter a cell from {} to {}:", UltimateRules::name_of(small_board),
                       name_of(first, state.rules, notation),
                       name_of({first.row + 2, first.col + 2}, state.rules, notation));
  }

 private:
  static bool is_legal(const message::State& state, Cell cell) {
    return state.legal && std::ranges::count(*state.legal, cell) > 0;
  }

  static char state_of(const message::State& state, Cell small_board) {
    return state.boards.value()[static_cast<std::size_t>(small_board.row)][static_cast<std::size_t>(small_board.col)];
  }

  /// Nothing if the opponent will be free to choose. The move itself may close the board that it points at.
  static std::optional<Cell> target_of(const message::State& state, Cell move) {
    std::vector<std::string> rows = state.board;
    rows[static_cast<std::size_t>(move.row)][static_cast<std::size_t>(move.col)] = letter(state.turn.value_or(NOUGHT));
    const Cell target = UltimateRules::small_board_after(move);
    return UltimateRules::is_open(rows, target) ? std::optional(target) : std::nullopt;
  }

  char blank(const Scene& scene, const BoardLayout& /*layout*/, Cell cell) const override {
    return is_legal(scene.state.value(), cell) ? '.' : ' ';
  }

  /// `start` is the leftmost of the row's three cells.
  static void draw_row_of_small_board(Screen& screen, const Scene& scene, const BoardLayout& layout, Cell start,
                                      bool is_target) {
    constexpr std::array large_nought{"  /---\\  ", "  |   |  ", "  \\---/  "};
    constexpr std::array large_cross{"   \\ /   ", "    X    ", "   / \\   "};
    const message::State& state = scene.state.value();
    const Cell small_board = UltimateRules::small_board_of(start);
    const int line = layout.line_of(start.row);
    const int column = layout.column_of(start.col);
    if (start.col < 6) screen.put(line, column + 10, "│", {.dim = true});
    if (start.row % 3 == 2 && line + 1 < layout.bottom())
      screen.put(line + 1, column - 1, start.col < 6 ? "───────────┼" : "───────────", {.dim = true});
    if (is_target) {
      screen.put(line, column - 1, ">", {.bold = true});
      screen.put(line, column + 9, "<", {.bold = true});
    }
    const Mark won = mark_of_letter(state_of(state, small_board));
    if (won == EMPTY) return;
    const bool in_line = state.line && std::ranges::count(*state.line, small_board, UltimateRules::small_board_of) > 0;
    std::string text = (won == NOUGHT ? large_nought : large_cross).at(static_cast<std::size_t>(start.row % 3));
    if (in_line) text.front() = text.back() = '*';
    screen.put(line, column, text, {.colour = won, .bold = true, .inverse = in_line});
    // The large mark must not hide the last move, or the cursor.
    for (Cell cell = start; cell.col < start.col + 3; ++cell.col) {
      const bool has_cursor = scene.show_cursor && state.your_turn && cell == scene.cursor;
      if (has_cursor) screen.put(line, layout.column_of(cell.col), "   ", {.inverse = true});
      if (cell != state.last || in_line) continue;
      screen.put(line, layout.column_of(cell.col), "[", {.colour = won});
      screen.put(line, layout.column_of(cell.col) + 2, "]", {.colour = won});
    }
  }
};

}  // namespace ttt::client
