// Boards and prompts as lines of text, for pipes, screen readers and simple terminals.
#pragma once

#include "client/terminal/view.hpp"

namespace ttt::client {

class PlainView final : public View {
 public:
  bool attended() const override { return attended_; }
  void show(const message::State& state) override;
  void show(const message::Presence& presence, const std::string& name) override;
  void show(const message::Standings& standings) override;
  void say(const std::string& text) override;
  void ask_for_move() override { say("Enter row and column:"); }
  void conclude(const std::vector<std::string>& lines) override {
    for (const std::string& line : lines) say(line);
  }
  std::optional<std::string> read_line() override;
  bool input_ended() const override { return ended_ && input_.empty(); }
  Wait wait() const override { return {ended_ ? posix::no_descriptor : posix::standard_input}; }

 private:
  bool attended_ = posix::is_terminal(posix::standard_input);
  std::optional<GameId> introduced_;
  std::optional<std::pair<Status, int>> standings_shown_for_;
  std::string input_;
  bool ended_ = false;
};

}  // namespace ttt::client
