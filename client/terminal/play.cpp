#include "client/terminal/play.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <iostream>

#include "client/session/remote.hpp"
#include "client/terminal/next_game.hpp"
#include "client/terminal/phrases.hpp"
#include "client/terminal/running_score.hpp"
#include "client/terminal/tournament_news.hpp"
#include "client/terminal/tournament_prompt.hpp"
#include "common/os/console.hpp"
#include "common/os/interrupts.hpp"
#include "common/protocol/overloaded.hpp"

namespace ttt::client {
namespace {

class Play {
 public:
  Play(Channel& channel, View& view, Wishes wishes)
      : channel_(channel),
        view_(view),
        meeting_(channel, view, std::move(wishes.another)),
        wanted_tournament_(std::move(wishes.tournament)),
        bell_(wishes.bell) {}

  void run() {
    while (!done_ && !os::interrupted()) {
      // Messages come first, so that a line is never read for a prompt that has been overtaken.
      if (handle(channel_.receive({.timeout = Millis{}}))) continue;
      if (listening() && read_input()) continue;
      const Wait wait = listening() ? view_.wait() : Wait{.timeout = view_.wait().timeout};
      const auto look_again = meeting_.watch_the_lobby();
      handle(channel_.receive(look_again ? wait.at_most(*look_again) : wait));
    }
    if (phase_ == Phase::playing && on_a_server_)
      view_.conclude({"Your seat is held for now. Run the same command to carry on."});
  }

 private:
  enum class Phase : std::uint8_t { seeking, playing, between_games, over };

  bool my_turn() const { return phase_ == Phase::playing && state_.your_turn; }
  bool listening() const { return !answer_due_ && (view_.attended() || my_turn()); }
  std::string opponent() const { return state_.players[other(state_.you.value_or(NOUGHT))]; }
  bool against_a_person() const { return on_a_server_ && !state_.built_in; }

  void ring() const {
    if (bell_ && view_.attended() && os::Console::is_terminal(os::Standard::output)) std::cout << '\a' << std::flush;
  }

  bool handle(const Incoming& incoming) {
    if (const auto* notice = std::get_if<Notice>(&incoming)) {
      // With the games over there is nothing to reconnect for.
      done_ = phase_ == Phase::over && !meeting_.has_moved_on();
      done_ ? view_.conclude({"The server has closed the connection."}) : view_.say(notice->text);
    } else if (const auto* message = std::get_if<Message>(&incoming)) {
      message->visit([this](const auto& held) { on(held); });
    }
    return !std::holds_alternative<std::monostate>(incoming);
  }

  void on(const auto& other_news) {
    if constexpr (requires { meeting_.on(other_news); }) meeting_.on(other_news);
  }

  void on(const message::Welcome& welcome) {
    name_ = welcome.name;
    offered_.clear();  // The server tells again of those that stand.
    meeting_.on(welcome);
    class_name_ = welcome.class_name;
    show_identity();
    if (!std::exchange(on_a_server_, true) || welcome.new_player) {
      for (const std::string& line : phrases::greeting(welcome, wanted_tournament_.has_value())) view_.say(line);
    }
    if (welcome.class_tournaments) offer(*welcome.class_tournaments, welcome.tournament);
  }

  void on(const message::Renamed& renamed) {
    name_ = renamed.name;
    meeting_.on(renamed);
    show_identity();
    view_.say(fmt::format("You are now called {}.", name_));
  }

  void on(const message::ClassTournaments& news) {
    class_name_ = news.class_name;
    show_identity();
    offer(news.tournaments, tournament_);
  }

  void show_identity() {
    view_.show_identity(fmt::format("{}{} | not you? signout", name_, class_name_ ? ", " + *class_name_ : ""));
  }

  void offer(const std::vector<message::TournamentHeading>& tournaments, const std::optional<std::string>& entered) {
    if (wanted_tournament_ && !tournament_) return;
    if (entry_.offer(tournaments, entered) && phase_ != Phase::playing) entry_.show();
  }

  void on(const message::State& state) {
    // A draw offer outlasts the moves of the player who made it.
    const bool has_moved = state.ply > state_.ply && mover_at(state.ply - 1) == state.you;
    if (has_moved || state.game != state_.game || state.result) offered_.clear();
    std::erase(offered_, Offering::takeback);
    state_ = state;
    answer_due_ = is_asking_ = false;
    meeting_.on(state);
    score_.add(state);
    if (state.your_turn && against_a_person()) ring();
    phase_ = state.result && !state.more.value_or(false) ? Phase::over : Phase::playing;
    if (state.result && state.tournament) phase_ = Phase::between_games;
    view_.show(state);
    if (!offered_.empty()) view_.say(phrases::offer({Offering::draw}, opponent(), true));
    if (phase_ == Phase::over) {
      if (view_.attended() && score_.games() > (state.series ? state.series->of : 1)) view_.say(score_.text());
      if (view_.attended() && on_a_server_ && !meeting_.server_is_old())
        channel_.send(request::Score{name_, opponent()});
      after_the_game();
    }
    prompt();
  }

  void on(const message::Score& score) {
    if (score.wins + score.ties + score.losses > score_.games()) view_.say(phrases::record(score));
  }

  void on(const message::Challenged& challenge) {
    if (!view_.attended()) return;
    ring();
    meeting_.on(challenge);
  }

  void on(const message::Offered& offered) {
    view_.say(phrases::offer(offered, opponent(), offered_.empty()));
    offered_.push_back(offered.what);
  }

  // What a built-in player says to an offer follows at once, so a script's next line waits for that.
  void on(const message::Done& done) {
    is_asking_ = false;
    if (against_a_person()) answer_due_ = false;
    meeting_.on(done);
  }

  void on(const message::Declined& declined) {
    if (!declined.what) {
      meeting_.on(declined);
      return end_a_script();
    }
    view_.say(phrases::declined(declined));
    answer_due_ = false;
    prompt();
  }

  void on(const message::Hint& hint) {
    answer_due_ = is_asking_ = false;
    view_.point_at(hint.cell);
    view_.say(fmt::format("Hint: {} {}.", hint.cell.row, hint.cell.col));
    prompt();
  }

  void on(const message::Presence& presence) {
    view_.show(presence, state_.players[presence.mark]);
    if (view_.attended()) prompt();
  }

  void on(const message::Clocks& clocks) {
    view_.show(clocks);
    if (view_.attended()) prompt();
  }

  void on(const message::Entered& entered) {
    if (std::exchange(tournament_, entered.tournament) != entered.tournament)
      view_.say("You are entered in " + entered.tournament + '.');
    if (entry_.asks_for_name() || entry_.is_for(entered.tournament)) entry_.close();
    if (phase_ != Phase::playing || state_.tournament != tournament_) phase_ = Phase::between_games;
  }

  void on(const message::Placing& placing) {
    tournament_news_.tell(placing);
    if (placing.status == Status::paused) entry_.show();
  }

  void on(const message::Standings& standings) {
    done_ = tournament_news_.tell(standings, state_.you ? state_.players[*state_.you] : name_);
  }

  void on(const message::TournamentOver& over) {
    phase_ = Phase::between_games;
    done_ = tournament_news_.tell(over);
  }

  void on(const message::OpponentLeft& left) {
    if (phase_ != Phase::over) return;
    meeting_.on(left);
    end_a_script();
  }

  /// A script that gets no rematch has nothing more to do.
  void end_a_script() { done_ = done_ || (phase_ == Phase::over && !view_.attended()); }

  void on(const message::Refused& refused) {
    if (refused.not_joined && !refused.not_joined->empty() && wanted_tournament_ && view_.attended()) {
      view_.say(refused.message);
      entry_.ask_for_name(*wanted_tournament_, *refused.not_joined);
      return entry_.show();
    }
    const bool was_asking = std::exchange(is_asking_, false);
    if (!was_asking && meeting_.explain(refused)) return end_a_script();
    const bool is_about_entering =
        refused.code == ErrorCode::forbidden || (tournament_ && refused.code == ErrorCode::not_found);
    if (!was_asking && (phase_ == Phase::seeking || is_about_entering)) throw ServerError(refused);
    // These mean that the game moved on before the request arrived, which the view has shown.
    if (refused.code == ErrorCode::stale || refused.code == ErrorCode::not_playing) return;
    answer_due_ = false;
    view_.say(refused.code == ErrorCode::unknown_type ? "This server is too old for that." : refused.message);
    prompt();
  }

  void prompt() {
    if (my_turn() && !answer_due_) view_.ask_for_move();
  }

  void after_the_game() {
    if (view_.attended()) {
      meeting_.guide();
      return entry_.show();
    }
    // A script gets a rematch by having the word ready as its next line.
    const bool again =
        meeting_.opponent_is_there() && parse_typed(view_.read_line().value_or("")) == Typed(Command::rematch);
    again ? meeting_.rematch() : end_a_script();
  }

  bool read_input() {
    if (const auto line = view_.read_line()) {
      if (const auto enter = entry_.answer(*line); enter && phase_ != Phase::playing) {
        meeting_.stop_waiting();
        channel_.send(*enter);
        return true;
      }
      const auto numbered = phase_ != Phase::playing ? meeting_.meaning_of_number(*line) : std::nullopt;
      std::visit(Overloaded{[this](Cell cell) { move(cell); }, [this](Command command) { obey(command); },
                            [this](const Phrase& phrase) { obey(phrase); }, [this](std::monostate) { guide(); }},
                 numbered ? *numbered : parse_typed(*line));
      if (!done_) prompt();
      return true;
    }
    if (!view_.input_ended()) return false;
    if (phase_ == Phase::playing)
      throw std::runtime_error("the input ended before the game did: there is no line left for the next move");
    done_ = true;
    return true;
  }

  void guide() {
    if (entry_.asks_for_name()) return entry_.show();
    if (phase_ == Phase::over) return after_the_game();
    if (phase_ == Phase::seeking) return meeting_.guide();
    view_.say("Type a row and a column, such as 0 2. Or: help, resign, quit.");
  }

  void move(Cell cell) {
    if (phase_ != Phase::playing) return view_.say("No game is going on yet. Type help for what you can do.");
    if (!my_turn()) return view_.say(explain(Refusal::not_your_turn, state_.rules));
    channel_.send(request::Move{.row = cell.row, .col = cell.col, .game = state_.game, .ply = state_.ply});
    answer_due_ = true;
  }

  void obey(Command command) {
    switch (command) {
      case Command::help:
        view_.start_page();
        for (const std::string& line : phrases::help(phase_ == Phase::playing, on_a_server_)) view_.say(line);
        return;
      case Command::draw: return offer(Offering::draw);
      case Command::undo: return offer(Offering::takeback);
      case Command::hint:
        return my_turn() ? ask(request::Hint{state_.game}) : view_.say("A hint is for your turn in a game.");
      case Command::bell: bell_ = !bell_; return view_.say(bell_ ? "The bell is on." : "The bell is off.");
      case Command::resign:
        if (phase_ != Phase::playing) return view_.say("There is no game to resign.");
        channel_.send(request::Resign{state_.game});
        answer_due_ = true;
        return;
      case Command::lobby:
        if (has_a_server() && is_between_casual_games()) meeting_.list();
        return;
      case Command::cancel: return meeting_.cancel();
      case Command::rematch:
        if (is_between_casual_games()) meeting_.rematch();
        return;
      case Command::play:
        if (is_between_casual_games()) meeting_.play();
        return;
      case Command::quit: return quit();
      case Command::sign_out:
        quit();
        channel_.sign_out();
        return view_.conclude({"Signed out."});
    }
  }

  void obey(const Phrase& phrase) {
    if (phase_ == Phase::playing && (phrase.verb == Verb::accept || phrase.verb == Verb::decline)) {
      if (offered_.empty()) return view_.say("Nothing is on offer.");
      // The oldest, so that none can be slipped in while the word is being typed.
      if (phrase.verb == Verb::accept) return offer(offered_.front());
      offered_.clear();
      return ask(request::Decline{opponent()});
    }
    const bool is_unplayed_here = !on_a_server_ && state_.ply <= state_.openings.value_or(0);
    if (phrase.verb == Verb::board ? is_unplayed_here || is_between_casual_games()
                                   : has_a_server() && is_between_casual_games())
      meeting_.obey(phrase);
  }

  // Each of these two says why, if it is false.
  bool has_a_server() {
    if (!on_a_server_) view_.say("That needs a server. See ttt play.");
    return on_a_server_;
  }

  bool is_between_casual_games() {
    if (tournament_) {
      view_.say("In a tournament, your next game comes by itself.");
    } else if (phase_ == Phase::playing) {
      view_.say("That is for once the game is over.");
    }
    return !tournament_ && phase_ != Phase::playing;
  }

  void offer(Offering what) {
    if (phase_ != Phase::playing) return view_.say("No game is going on.");
    if (against_a_person() && view_.attended() && std::ranges::count(offered_, what) == 0)
      view_.say(fmt::format("Asking {}...", opponent()));
    ask(request::Offer{what, state_.game, state_.ply});
  }

  /// About the game. If it is refused, the player is told why and carries on.
  void ask(const Request& request) {
    answer_due_ = is_asking_ = true;
    channel_.send(request);
  }

  // Waits a moment for the answer, so that the opponent hears "left" and not "lost the connection".
  void quit() {
    done_ = true;
    if (tournament_) channel_.send(request::Leave{{.tournament = tournament_}});
    channel_.send(request::Leave{});
    for (const Instant until = now() + std::chrono::seconds(2); now() < until && !os::interrupted();) {
      if (message_in<message::Left>(channel_.receive({.timeout = until - now()})) == nullptr) continue;
      if (std::exchange(phase_, Phase::over) == Phase::playing) view_.conclude({"You left the game."});
      return;
    }
  }

  Channel& channel_;
  View& view_;
  Meeting meeting_;
  std::optional<std::string> wanted_tournament_;
  bool bell_;
  EntryPrompt entry_{view_};
  TournamentNews tournament_news_{channel_, view_};
  RunningScore score_;
  std::vector<Offering> offered_;  ///< By the opponent, oldest first.
  std::string name_;
  std::optional<std::string> class_name_;
  message::State state_;
  std::optional<std::string> tournament_;
  Phase phase_ = Phase::seeking;
  bool on_a_server_ = false;
  bool answer_due_ = false;
  bool is_asking_ = false;  ///< Whether the answer that is due is to `ask`.
  bool done_ = false;
};

}  // namespace

void play(Channel& channel, View& view, Wishes wishes) { Play(channel, view, std::move(wishes)).run(); }

}  // namespace ttt::client
