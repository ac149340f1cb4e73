// The terminal client as a state machine. Messages, typed lines and the time go in, and effects come out: requests to
// send and things to show. It does no I/O. play.cpp drives it, and its first lines trace a move there and back.
// play_machine.cpp has what it does with messages, and play_commands.cpp what it does with typed lines.
// play_actions.cpp says which of those lines make sense at each moment.
#pragma once

#include "client/terminal/identity_prompt.hpp"
#include "client/terminal/next_game.hpp"
#include "client/terminal/play.hpp"
#include "client/terminal/review_prompt.hpp"
#include "client/terminal/running_score.hpp"
#include "client/terminal/tournament_news.hpp"
#include "client/terminal/tournament_prompt.hpp"

namespace ttt::client {

class PlayMachine {
 public:
  /// What the driver should give the machine next.
  enum class Wants : std::uint8_t {
    message,
    message_or_line,
    line,
    line_at_once,  ///< The line that is there already, or else an empty one.
    nothing,       ///< The machine has finished.
  };

  PlayMachine(PlaySettings settings, const TerminalFacts& terminal);
  PlayMachine(const PlayMachine&) = delete;
  PlayMachine& operator=(const PlayMachine&) = delete;

  Wants wants() const;
  Actions actions() const;
  /// Throws std::runtime_error if play cannot go on.
  void on_incoming(const Incoming& incoming);
  void on_line(std::string_view line);
  /// Throws std::runtime_error in the middle of a game.
  void on_end_of_input();
  /// Call it after each of the above. It returns when it must be called again, if nothing happens before then.
  std::optional<Instant> on_time(Instant now);
  /// Finishes at once, and leaves any game as it stands.
  void finish();

  /// What must be done, in order, since the last call.
  Effects take_effects() { return std::exchange(context_.effects, {}); }

 private:
  /// Where the player is.
  enum class Phase : std::uint8_t {
    before_first_game,
    playing,
    after_casual_game,
    between_tournament_games,
  };
  /// Where the program is.
  enum class Mode : std::uint8_t {
    running,
    asking_script,  ///< A script's game is over, and its next line may ask for a rematch.
    leaving,        ///< The server has yet to answer `leave`.
    signing_out,    ///< The same, and this computer will then forget the player.
    finished,
  };
  /// What the server must send before another line is read.
  enum class Awaiting : std::uint8_t {
    nothing,
    state,   ///< After a move or a resignation, or once an offer has gone to a built-in player.
    answer,  ///< After an offer, a decline or a request for a hint.
  };

  bool is_playing() const { return phase_ == Phase::playing; }
  bool is_my_turn() const { return is_playing() && context_.state.your_turn; }
  bool is_leaving() const { return mode_ == Mode::leaving || mode_ == Mode::signing_out; }
  /// With no server, a game in which nobody has moved can be changed for another.
  bool is_unplayed_local_game() const {
    return !context_.on_a_server() && context_.state.ply <= context_.state.openings.value_or(0);
  }
  void add_actions_in_game(Actions& actions) const;
  bool attended() const { return context_.terminal.attended; }

  void on(const auto& message) { next_game_.on(message); }
  void on(const Notice& notice);
  void on(const message::Welcome& welcome);
  void on(const message::Renamed& renamed);
  void on(const message::ClassTournaments& news);
  void on(const message::State& state);
  void on(const message::Score& score);
  void on(const message::Transfer& transfer) { identity_.on(transfer); }
  void on(const message::Challenged& challenge);
  void on(const message::Offered& offered);
  void on(const message::Done& done);
  void on(const message::Declined& declined);
  void on(const message::Hint& hint);
  void on(const message::Presence& presence);
  void on(const message::Clocks& clocks);
  void on(const message::Entered& entered);
  void on(const message::Placing& placing);
  void on(const message::Standings& standings);
  void on(const message::TournamentOver& over);
  void on(const message::OpponentLeft& left);
  void on(const message::Refused& refused);
  void after_casual_game();
  bool is_more_than_this_match(int games) const;
  void offer_tournament(const std::vector<message::TournamentHeading>& all, const std::optional<std::string>& entered);
  void ring_bell();
  void prompt_for_move();
  void finish_script();

  void take_line_in_review(std::string_view line);
  void obey_line(std::string_view line);
  void obey(NamedCell named);
  void obey(Cell cell);
  void obey(Column column);
  void obey(Command command);
  void obey(const VerbCommand& command);
  void obey(std::monostate /*a line that means nothing*/) { say_choices(); }
  void send_move(std::optional<int> row, int col);
  bool could_be_misread(NamedCell named);
  void use_notation(Notation notation);
  void say_help();
  void sign_out();
  void say_choices();
  void offer(Offering what);
  void send_and_await(Awaiting what, const Request& request);
  void leave(Mode how);
  // Each returns its condition, and tells the player what is wrong if that is false.
  bool require(bool condition, const char* otherwise);
  bool require_server();
  bool require_free_to_choose();

  PlayContext context_;
  NextGame next_game_;
  TournamentPrompt tournament_prompt_{context_};
  TournamentNews tournament_news_{context_};
  ReviewPrompt review_{context_};
  IdentityPrompt identity_;
  LocalScore local_score_;

  Phase phase_ = Phase::before_first_game;
  Mode mode_ = Mode::running;
  Awaiting awaiting_ = Awaiting::nothing;
  std::optional<Instant> leave_by_;
  std::vector<Offering> offers_;  ///< Those of the opponent that still stand, oldest first.
  std::optional<std::string> wanted_tournament_;
  std::optional<std::string> entered_tournament_;
  bool awaits_second_left_ = false;
  bool was_warned_of_signing_out_ = false;  ///< By the answer to the last line.
  bool bell_;
};

}  // namespace ttt::client
