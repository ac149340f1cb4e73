#include "client/terminal/scene.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "client/terminal/phrases.hpp"
#include "common/protocol/names.hpp"
#include "common/protocol/report.hpp"

namespace ttt::client {
namespace {

constexpr int header_lines = 3;
constexpr int footer_lines = 2;
constexpr int least_news_lines = 2;
constexpr int standings_width = 34;
constexpr int room_to_type = 4;

void draw_header(Screen& screen, const Scene& scene, const message::State& state) {
  Terms terms = terms_of(state);
  terms.games = 1;
  const std::string place = state.tournament.value_or(state.room.value_or("ttt"));
  const std::string series = state.series ? fmt::format(", game {} of {}", state.series->number, state.series->of) : "";
  screen.put(0, screen.put(0, 0, place + "  ", {.bold = true}), describe(terms) + series, {.dim = true});

  const int names_width =
      std::max(display_width(printable(state.players.nought)), display_width(printable(state.players.cross)));
  // Another player may have moved already, and be waiting for the pace.
  const Millis thinking =
      state.your_turn ? scene.thinking : std::max(Millis{}, scene.thinking - state.pace_ms.value_or(Millis{}));
  for (const Mark mark : both_marks) {
    const int line = mark == NOUGHT ? 1 : 2;
    screen.put(line, 0, fmt::format("{} {}", state.turn == mark ? '>' : ' ', letter(mark)),
               {.colour = mark, .bold = true});
    screen.put(line, 4, state.players[mark], {.bold = state.turn == mark});
    std::string details;
    if (state.time_ms)
      details += fmt::format(
          "{:>8}",
          phrases::time_left(std::max(Millis{}, (*state.time_ms)[mark] - (state.turn == mark ? thinking : Millis{}))));
    if (state.series) details += fmt::format("  score {}", state.series->score[mark].value());
    const int end = screen.put(line, 4 + names_width, details + (state.you == mark ? "  (you)" : ""));
    if (state.built_in && (*state.built_in)[mark]) screen.put(line, end + 2, " built-in ", {.inverse = true});
  }
}

// Brackets mark the last move and stars the winning line, so that neither depends on colour.
void draw_cell(Screen& screen, const Scene& scene, const message::State& state, const BoardLayout& layout, Cell cell) {
  const char held = state.board[static_cast<std::size_t>(cell.row)][static_cast<std::size_t>(cell.col)];
  const bool in_line = state.line && std::ranges::find(*state.line, cell) != state.line->end();
  const std::string_view frame = in_line ? "**" : (state.last == cell ? "[]" : "  ");
  std::string text{frame[0], held == '.' && layout.ruled() ? ' ' : held, frame[1]};
  text.resize(static_cast<std::size_t>(std::min(3, layout.cell_width)));
  const Mark mark = held == '.' ? EMPTY : (held == 'O' ? NOUGHT : CROSS);
  const bool lit = in_line || (scene.show_cursor && cell == scene.cursor);
  const int line = layout.line_of(cell.row);
  const int column = layout.column_of(cell.col);
  screen.put(line, column, text, {.colour = mark, .bold = mark != EMPTY, .dim = mark == EMPTY && !lit, .inverse = lit});
  if (!layout.ruled()) return;
  const bool last_col = cell.col == state.rules.cols - 1;
  if (!last_col) screen.put(line, column + 3, "│", {.dim = true});
  if (cell.row < state.rules.rows - 1) screen.put(line + 1, column, last_col ? "───" : "───┼", {.dim = true});
}

void draw_board(Screen& screen, const Scene& scene, const message::State& state, const BoardLayout& layout) {
  for (int col = layout.first.col; col < layout.first.col + layout.count.col; ++col) {
    const bool stacked = layout.heading_lines() == 2;
    if (stacked && col >= 10)
      screen.put(layout.top, layout.column_of(col) + 1, std::to_string(col / 10), {.dim = true});
    screen.put(layout.top + (stacked ? 1 : 0), layout.column_of(col), fmt::format("{:2}", stacked ? col % 10 : col),
               {.dim = true});
  }
  for (int row = layout.first.row; row < layout.first.row + layout.count.row; ++row) {
    screen.put(layout.line_of(row), 0, fmt::format("{:2}", row), {.dim = true});
    for (int col = layout.first.col; col < layout.first.col + layout.count.col; ++col)
      draw_cell(screen, scene, state, layout, {row, col});
  }
  if (layout.first.row > 0) screen.put(layout.line_of(layout.first.row), layout.right() + 1, "^ more", {.dim = true});
  if (layout.first.row + layout.count.row < state.rules.rows)
    screen.put(layout.bottom() - 1, layout.right() + 1, "v more", {.dim = true});
}

std::string status_of(const message::State& state) {
  if (state.result) return phrases::verdict(*state.result) + ' ' + phrases::cause(state);
  const Mark turn = state.turn.value_or(NOUGHT);
  const std::string paused = state.paused ? "Paused: the clocks stand still. " : "";
  if (state.you) return paused + (state.your_turn ? "Your turn." : fmt::format("Waiting for {}.", state.players[turn]));
  return fmt::format("{}{}'s turn.", paused, letter(turn));
}

void draw_lines(Screen& screen, const std::vector<std::string>& lines, Cell corner, int bottom) {
  for (std::size_t i = 0; i < lines.size() && corner.row < bottom; ++i) screen.put(corner.row++, corner.col, lines[i]);
}

// The newest that fit, broken at spaces.
std::vector<std::string> wrapped(const std::vector<std::string>& news, int width, int height) {
  std::vector<std::string> lines;
  for (std::string_view rest : news) {
    while (display_width(rest) > width) {
      const auto space = rest.rfind(' ', static_cast<std::size_t>(width));
      if (space == std::string_view::npos) break;
      lines.emplace_back(rest.substr(0, space));
      rest.remove_prefix(space + 1);
    }
    lines.emplace_back(rest);
  }
  lines.erase(lines.begin(), lines.end() - std::clamp<std::ptrdiff_t>(height, 0, std::ssize(lines)));
  return lines;
}

}  // namespace

void draw(Screen& screen, const Scene& scene, BoardLayout& layout) {
  screen.start_frame();
  const int prompt_line = screen.height() - footer_lines;
  int news_line = 0;
  int standings_column = screen.width() - standings_width;
  if (const auto& state = scene.state) {
    const int room = prompt_line - header_lines;
    const int wanted =
        scene.news_comes_first ? static_cast<int>(wrapped(scene.news, screen.width(), room * 3 / 4).size()) : 0;
    layout = BoardLayout::fit(state->rules, header_lines, room - std::max(wanted, least_news_lines), screen.width(),
                              layout.first, scene.cursor);
    draw_header(screen, scene, *state);
    draw_board(screen, scene, *state, layout);
    news_line = layout.bottom();
    standings_column = std::max(standings_column, layout.right() + 8);
  }
  const std::vector<std::string> news = wrapped(scene.news, screen.width(), prompt_line - news_line);
  const bool beside = !scene.standings.empty();
  const int news_top = beside ? prompt_line - static_cast<int>(news.size()) : news_line;
  draw_lines(screen, scene.standings, {scene.state ? header_lines : 0, scene.state ? standings_column : 0}, news_top);
  draw_lines(screen, news, {news_top, 0}, prompt_line);

  screen.put(prompt_line + 1, 0, scene.keys + std::string(static_cast<std::size_t>(screen.width()), ' '),
             {.inverse = true});
  const int after_status =
      scene.state ? screen.put(prompt_line, 0, std::string(trimmed(status_of(*scene.state))) + ' ', {.bold = true}) : 0;
  const int identity_column = screen.width() - display_width(printable(scene.identity)) - 1;
  if (identity_column > after_status + room_to_type + std::ssize(scene.typed))
    screen.put(prompt_line, identity_column, scene.identity, {.dim = true});
  screen.finish_frame(prompt_line, screen.put(prompt_line, after_status, "> " + scene.typed));
}

}  // namespace ttt::client
