#include "client/terminal/plain_view.hpp"

#include <fmt/core.h>

#include <iostream>
#include <utility>

#include "client/terminal/phrases.hpp"
#include "client/terminal/standings.hpp"

namespace ttt::client {
namespace {

std::string board_with_coordinates(const message::State& state) {
  std::string text = "  ";
  for (int col = 0; col < state.rules.cols; ++col) text += fmt::format("{:3}", col);
  int row = 0;
  for (const std::string& cells : state.board) {
    text += fmt::format("\n{:2}", row++);
    for (const char cell : cells) text += fmt::format("{:>3}", cell == 'O' || cell == 'X' ? cell : '.');
  }
  return text + '\n';
}

}  // namespace

// All else comes before the board, so that the board and the line under it are always the last thing shown.
void PlainView::show(const message::State& state) {
  std::cout << '\n';
  const bool taken_back = std::exchange(ply_shown_, state.ply) > state.ply && introduced_ == state.game;
  if (std::exchange(introduced_, state.game) != state.game) {
    say(phrases::introduction(state));
    if (state.built_in) say(fmt::format("The server itself plays {}.", phrases::built_in_marks(state)));
  }
  if (taken_back) {
    say("The move was taken back.");
  } else if (state.last && state.ply > state.openings.value_or(0) &&
             (state.turn || state.line || state.reason == Reason::full)) {
    const Mark mover = mover_at(state.ply - 1);
    if (mover != state.you) say(fmt::format("{} played {} {}.", letter(mover), state.last->row, state.last->col));
  }
  if (const auto& time = state.time_ms) {
    say(fmt::format("Time left: O {}, X {}", phrases::time_left(time->nought), phrases::time_left(time->cross)));
  }
  if (state.paused) say(phrases::pause(true));
  if (state.result) {
    if (const std::string cause = phrases::cause(state); !cause.empty()) say(cause);
    if (state.series) say(phrases::series_score(state, *state.series));
  }
  const bool is_large = state.rules.cells() > Rules{}.cells();
  std::cout << (read_by_a_person_ && is_large ? board_with_coordinates(state) : display_board(state.board));
  if (state.result) {
    say(phrases::verdict(*state.result));
  } else if (state.turn) {
    say(fmt::format("---{}'s turn---", letter(*state.turn)));
    if (state.you && !state.your_turn) say(fmt::format("Waiting for {} to move...", state.players[*state.turn]));
  }
}

void PlainView::browse(const std::vector<message::State>& states, const Review& review) {
  std::map<int, std::string> findings = review.findings;
  for (const message::State& state : states) {
    if (const auto finding = findings.extract(state.ply)) say(finding.mapped());
    if (&state == &states.back() && !review.verdict.empty()) say(review.verdict);
    show(state);
  }
}

void PlainView::show(const message::Presence& presence, const std::string& name) {
  say(phrases::presence(presence, name));
}

void PlainView::show(const message::Clocks& clocks) { say(phrases::pause(clocks.paused)); }

// The standings change with every result, so they are printed only once a round.
void PlainView::show(const message::Standings& standings) {
  const std::pair stage{standings.status, standings.round};
  if (std::exchange(standings_shown_for_, stage) == stage) return;
  say(headline(standings));
  conclude(lines_of(standings_table(standings.standings)));
}

}  // namespace ttt::client
