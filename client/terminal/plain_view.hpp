// Boards and prompts as lines of text, for pipes, screen readers and simple terminals.
#pragma once

#include "client/terminal/text_grid.hpp"
#include "client/terminal/view.hpp"
#include "common/os/console.hpp"

namespace ttt::client {

class PlainView final : public View {
 public:
  bool attended() const override { return attended_; }
  void show(const message::State& state) override;
  void show(const message::Presence& presence, const std::string& name) override;
  void show(const message::Clocks& clocks) override;
  void show(const message::Standings& standings) override;
  void browse(const std::vector<message::State>& states, const Review& review) override;
  void say(const std::string& text) override { client::say(text); }
  void ask_for_move() override { say("Enter row and column:"); }
  void conclude(const std::vector<std::string>& lines) override {
    for (const std::string& line : lines) say(line);
  }
  std::optional<std::string> read_line() override { return os::Console::get().take_line(); }
  bool input_ended() const override { return os::Console::get().input_ended(); }
  Wait wait() const override {
    return {[] { return os::Console::get().has_input(); }};
  }

 private:
  bool attended_ = os::Console::is_terminal(os::Standard::input);
  bool read_by_a_person_ = attended_ && os::Console::is_terminal(os::Standard::output);
  std::optional<GameId> introduced_;
  int ply_shown_ = 0;
  std::optional<std::pair<Status, int>> standings_shown_for_;
};

}  // namespace ttt::client
