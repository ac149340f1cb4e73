// Where a game is shown and its moves are typed. A view makes all that it prints safe for a terminal.
#pragma once

#include <memory>
#include <optional>
#include <string>

#include "client/session/channel.hpp"
#include "client/terminal/actions.hpp"
#include "client/terminal/review.hpp"

namespace ttt::client {

class View {
 public:
  virtual ~View() = default;

  /// Whether a person is at the keyboard, who may type at any time.
  virtual bool attended() const = 0;

  virtual void show(const message::State& state) = 0;
  virtual void show(const message::Presence& presence, const std::string& name) = 0;
  virtual void show(const message::Clocks& clocks) = 0;
  virtual void show(const message::Standings& standings) = 0;
  virtual void say(const std::string& text) = 0;
  virtual void ask_for_move() = 0;

  /// Says what to type next. A view that can, takes away the advice that it gave before.
  virtual void advise(const std::vector<std::string>& lines) = 0;

  /// Keeps what can be done in sight, if the view can.
  virtual void show_actions(const Actions& /*actions*/) {}

  /// From now on, boards are labelled and cells are named in this way.
  virtual void use_notation(Notation notation) = 0;

  /// Shows a position of a review in place of the game, until `close_review`.
  virtual void show(const ReviewPage& page) = 0;
  virtual void close_review() {}

  /// Says who the player is, if the view can keep that in sight.
  virtual void show_identity(const std::string& /*text*/) {}

  /// A full-screen view hides what was printed before it, and shows standings beside the board.
  virtual bool is_full_screen() const { return false; }

  /// Goes through the whole of a review, for a program that has nothing else to do.
  virtual void browse(Review review) = 0;

  /// What is said next must be seen whole. The board scrolls for it only if it fits neither below nor beside.
  virtual void start_page() {}

  /// Moves the cursor, if the view has one.
  virtual void point_at(Cell /*cell*/) {}

  /// Shows lines that must stay on the screen after the program has ended.
  virtual void conclude(const std::vector<std::string>& lines) = 0;

  /// The next line of input, if a whole one is there. It never waits.
  virtual std::optional<std::string> read_line() = 0;
  virtual bool input_ended() const = 0;

  /// What to wait for before `read_line` is worth calling again.
  virtual Wait wait() const = 0;
};

enum class Role : std::uint8_t { player, spectator };

/// Full-screen on a terminal that can do it, unless `plain`; otherwise the plain view.
std::unique_ptr<View> open_view(bool plain, Role role);
std::unique_ptr<View> open_plain_view();

}  // namespace ttt::client
