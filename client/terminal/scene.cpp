#include "client/terminal/scene.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "client/terminal/drawing.hpp"
#include "client/terminal/phrases.hpp"
#include "common/protocol/names.hpp"
#include "common/protocol/report.hpp"

namespace ttt::client {
namespace {

constexpr int header_lines = 3;
constexpr int footer_lines = 2;
constexpr int least_news_lines = 2;
/// News goes beside a board that leaves it fewer lines than the first of these, and as many columns as the second.
constexpr int ample_news_lines = 6;
constexpr int least_news_width = 24;
constexpr int standings_width = 34;
constexpr int room_to_type = 4;

void draw_header(Screen& screen, const Scene& scene, const message::State& state) {
  Terms terms = terms_of(state);
  terms.games = 1;
  // A private room's name is its key, and often only random letters.
  const std::string place = state.tournament.value_or(state.is_private ? "private" : state.room.value_or("ttt"));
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

std::string status_of(const Scene& scene, const message::State& state) {
  if (state.result) return (scene.review ? scene.review->place + ' ' : "") + phrases::ending(state);
  if (scene.review) return scene.review->place;
  const Mark turn = state.turn.value_or(NOUGHT);
  const std::string paused = state.paused ? "Paused: the clocks stand still. " : "";
  if (state.you) return paused + (state.your_turn ? "Your turn." : fmt::format("Waiting for {}.", state.players[turn]));
  return fmt::format("{}{}'s turn.", paused, letter(turn));
}

void draw_lines(Screen& screen, const std::vector<std::string>& lines, Cell corner, int bottom) {
  for (std::size_t i = 0; i < lines.size() && corner.row < bottom; ++i) screen.put(corner.row++, corner.col, lines[i]);
}

// Lines are broken at spaces, so one long word may still be too wide.
std::vector<std::string> wrapped(const std::vector<std::string>& news, int width) {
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
  return lines;
}

/// A part of the screen that news may have.
struct NewsArea {
  Cell corner;
  int height = 0;
  int width = 0;

  bool is_wide_enough(const std::vector<std::string>& news) const {
    return std::ranges::all_of(wrapped(news, width), [&](const auto& line) { return display_width(line) <= width; });
  }
  bool holds(const std::vector<std::string>& news) const {
    return std::ssize(wrapped(news, width)) <= height && is_wide_enough(news);
  }
  std::vector<std::string> newest_of(const std::vector<std::string>& news) const {
    std::vector<std::string> lines = wrapped(news, width);
    lines.erase(lines.begin(), lines.end() - std::clamp<std::ptrdiff_t>(height, 0, std::ssize(lines)));
    return lines;
  }
};

std::vector<std::string> all_news(const Scene& scene) {
  std::vector<std::string> news = scene.news;
  if (scene.review && !scene.review->comment.empty()) news.push_back(scene.review->comment);
  news.insert(news.end(), scene.advice.begin(), scene.advice.end());
  return news;
}

/// Lays the board out, and returns the place for the news. The board gives way only to a page that fits nowhere else.
NewsArea share_room(const Screen& screen, const Scene& scene, const std::vector<std::string>& news,
                    BoardLayout& layout) {
  const Rules& rules = scene.state.value().rules;
  const int bottom = screen.height() - footer_lines;
  const int room = bottom - header_lines;
  const Cell first = layout.first;
  const auto leave_below = [&](int lines) {
    layout = drawing_for(rules).fit(rules, {header_lines, room - lines, screen.width(), first, scene.cursor});
    return NewsArea{{layout.bottom(), 0}, bottom - layout.bottom(), screen.width()};
  };
  const NewsArea below = leave_below(least_news_lines);
  // A board that scrolls says so at its right, and one in groups has a caption beside its heading.
  const Cell corner{header_lines + (layout.group > 0 ? 1 : 0),
                    layout.right() + (layout.count.row < rules.rows ? 9 : 2)};
  const NewsArea beside{corner, bottom - corner.row, screen.width() - corner.col};
  const bool may_go_beside = beside.width >= least_news_width && beside.is_wide_enough(news);

  if (!scene.news_comes_first)
    return may_go_beside && below.height < ample_news_lines && scene.standings.empty() ? beside : below;
  if (below.holds(news)) return below;
  if (may_go_beside && beside.holds(news)) return beside;
  return leave_below(std::clamp(static_cast<int>(wrapped(news, screen.width()).size()), 0, std::max(room * 3 / 4, 0)));
}

}  // namespace

void draw(Screen& screen, const Scene& scene, BoardLayout& layout) {
  screen.start_frame();
  const int prompt_line = screen.height() - footer_lines;
  const std::vector<std::string> news = all_news(scene);
  NewsArea area{{0, 0}, prompt_line, screen.width()};
  Cell standings_corner;
  if (const auto& state = scene.state) {
    area = share_room(screen, scene, news, layout);
    draw_header(screen, scene, *state);
    drawing_for(state->rules).draw(screen, scene, layout);
    standings_corner = {header_lines + (layout.group > 0 ? 1 : 0),
                        std::max(screen.width() - standings_width, layout.right() + 8)};
  }
  const std::vector<std::string> lines = area.newest_of(news);
  if (!scene.standings.empty() && area.corner.col == 0) {
    area.corner.row = prompt_line - static_cast<int>(lines.size());
    draw_lines(screen, scene.standings, standings_corner, area.corner.row);
  }
  draw_lines(screen, lines, area.corner, prompt_line);

  screen.put(prompt_line + 1, 0, scene.footer + std::string(static_cast<std::size_t>(screen.width()), ' '),
             {.inverse = true});
  const int after_status =
      scene.state
          ? screen.put(prompt_line, 0, std::string(trimmed(status_of(scene, *scene.state))) + ' ', {.bold = true})
          : 0;
  const int identity_column = screen.width() - display_width(printable(scene.identity)) - 1;
  if (identity_column > after_status + room_to_type + std::ssize(scene.typed))
    screen.put(prompt_line, identity_column, scene.identity, {.dim = true});
  screen.finish_frame(prompt_line, screen.put(prompt_line, after_status, "> " + scene.typed));
}

}  // namespace ttt::client
