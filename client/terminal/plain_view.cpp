// Boards and prompts as lines of text, for pipes, screen readers and simple terminals.
#include <fmt/core.h>

#include <iostream>
#include <utility>

#include "client/terminal/drawing.hpp"
#include "client/terminal/output.hpp"
#include "client/terminal/phrases.hpp"
#include "client/terminal/standings.hpp"
#include "client/terminal/view.hpp"
#include "common/os/console.hpp"

namespace ttt::client {
namespace {

class PlainView final : public View {
 public:
  bool attended() const override { return attended_; }

  // All else comes before the board, so that the board and the line under it are always the last thing shown.
  void show(const message::State& state) override {
    std::cout << '\n';
    const bool taken_back = std::exchange(ply_shown_, state.ply) > state.ply && introduced_ == state.game;
    if (std::exchange(introduced_, state.game) != state.game) {
      say(phrases::introduction(state));
      if (state.built_in) say(fmt::format("The server itself plays {}.", phrases::built_in_marks(state)));
      if (!state.rules.is_plain() && !state.result) conclude(phrases::rules(state.rules));
    }
    if (taken_back) {
      say("The move was taken back.");
    } else if (state.last && state.ply > state.openings.value_or(0) &&
               (state.turn || state.line || state.reason == Reason::full)) {
      const Mark mover = mover_at(state.ply - 1);
      if (mover != state.you)
        say(fmt::format("{} played {}.", letter(mover), name_of(*state.last, state.rules, notation_)));
    }
    if (const auto& time = state.time_ms) {
      say(fmt::format("Time left: O {}, X {}", phrases::time_left(time->nought), phrases::time_left(time->cross)));
    }
    if (state.paused) say(phrases::pause(true));
    if (state.result) {
      const std::string cause = read_by_a_person_ ? phrases::cause_for_person(state) : phrases::cause(state);
      if (!cause.empty()) say(cause);
      if (state.series) say(phrases::series_score(state, *state.series));
    }
    print_board(state);
    prompt_ = drawing_for(state.rules).prompt(state, notation_);
    if (state.result) {
      say(read_by_a_person_ ? phrases::verdict_for_person(state) : phrases::verdict(*state.result));
    } else if (state.turn) {
      say(fmt::format("---{}'s turn---", letter(*state.turn)));
      if (state.you && !state.your_turn) say(fmt::format("Waiting for {} to move...", state.players[*state.turn]));
    }
  }

  void show(const message::Presence& presence, const std::string& name) override {
    say(phrases::presence(presence, name));
  }

  void show(const message::Clocks& clocks) override { say(phrases::pause(clocks.paused)); }

  // The standings change with every result, so they are printed only once a round.
  void show(const message::Standings& standings) override {
    const std::pair stage{standings.status, standings.round};
    if (std::exchange(standings_shown_for_, stage) == stage) return;
    say(headline(standings));
    conclude(lines_of(standings_table(standings.standings)));
  }

  void show(const ReviewPage& page) override {
    std::cout << '\n';
    print_board(page.state);
    say(page.place);
    if (std::exchange(last_comment_, page.comment) != page.comment) say(page.comment);
    say(fmt::format("{}{}{}a move's number, or done.",
                    page.has_later ? "Press Enter for the next move. Or type " : "Type ",
                    page.has_earlier ? "back, " : "", page.game_has_mistakes ? "mistake, " : ""));
  }

  void close_review() override { last_comment_.clear(); }

  void browse(Review review) override {
    std::optional<int> last_ply;
    for (const message::State& state : review.states()) {
      const std::string finding = review.finding_at(state.ply);
      if (std::exchange(last_ply, state.ply) != state.ply && !finding.empty()) say(finding);
      if (&state == &review.states().back() && !review.verdict().empty()) say(review.verdict());
      show(state);
    }
  }

  void use_notation(Notation notation) override {
    if (read_by_a_person_) notation_ = notation;
  }

  void say(const std::string& text) override { client::say(text); }
  void advise(const std::vector<std::string>& lines) override { conclude(lines); }
  void ask_for_move() override { say(prompt_); }
  void conclude(const std::vector<std::string>& lines) override {
    for (const std::string& line : lines) say(line);
  }
  std::optional<std::string> read_line() override { return os::Console::get().take_line(); }
  bool input_ended() const override { return os::Console::get().input_ended(); }
  Wait wait() const override {
    return {[] { return os::Console::get().has_input(); }};
  }

 private:
  void print_board(const message::State& state) const {
    std::cout << (read_by_a_person_ ? drawing_for(state.rules).as_text(state, notation_) : display_board(state.board));
  }

  bool attended_ = os::Console::is_terminal(os::Standard::input);
  bool read_by_a_person_ = attended_ && os::Console::is_terminal(os::Standard::output);
  std::optional<GameId> introduced_;
  Notation notation_ = Notation::row_and_column;
  int ply_shown_ = 0;
  std::string prompt_;
  std::string last_comment_;
  std::optional<std::pair<Status, int>> standings_shown_for_;
};

}  // namespace

std::unique_ptr<View> open_plain_view() { return std::make_unique<PlainView>(); }

}  // namespace ttt::client
