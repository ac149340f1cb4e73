#include "client/terminal/play.hpp"

#include <fmt/format.h>

#include <iostream>

#include "client/session/remote.hpp"
#include "client/terminal/entry_prompt.hpp"
#include "client/terminal/lobby_prompt.hpp"
#include "client/terminal/phrases.hpp"
#include "client/terminal/running_score.hpp"
#include "client/terminal/standings.hpp"
#include "common/os/console.hpp"
#include "common/os/interrupts.hpp"
#include "common/protocol/overloaded.hpp"
#include "common/protocol/presets.hpp"

namespace ttt::client {
namespace {

constexpr Millis lobby_interval{2000};

class Play {
 public:
  Play(Channel& channel, View& view, Wishes wishes)
      : channel_(channel),
        view_(view),
        another_(std::move(wishes.another)),
        wanted_tournament_(std::move(wishes.tournament)),
        bell_(wishes.bell) {}

  void run() {
    while (!done_ && !os::interrupted()) {
      // Messages come first, so that a line is never read for a prompt that has been overtaken.
      if (handle(channel_.receive({.timeout = Millis{}}))) continue;
      if (listening() && read_input()) continue;
      const Wait wait = listening() ? view_.wait() : Wait{.timeout = view_.wait().timeout};
      handle(channel_.receive(watch_the_lobby() ? wait.at_most(lobby_interval) : wait));
    }
    if (phase_ == Phase::playing && on_a_server_)
      view_.conclude({"Your seat is held for now. Run the same command to carry on."});
  }

 private:
  enum class Phase : std::uint8_t { seeking, playing, between_games, over, awaiting_rematch };

  bool my_turn() const { return phase_ == Phase::playing && state_.your_turn; }
  bool listening() const { return !answer_due_ && (view_.attended() || my_turn()); }
  std::string opponent() const { return state_.players[other(state_.you.value_or(NOUGHT))]; }
  bool against_a_person() const { return on_a_server_ && !state_.built_in; }

  // Two friends who ask for different boards must learn of each other.
  bool watch_the_lobby() {
    if (!waiting_ || !view_.attended() || another_.room || server_is_old_) return false;
    if (now() >= next_lobby_at_) {
      next_lobby_at_ = now() + lobby_interval;
      channel_.send(request::Lobby{});
    }
    return true;
  }

  /// For a request that was typed. If it is refused, the player is told why and carries on.
  void ask(const Request& request) {
    asked_by_hand_ = true;
    channel_.send(request);
  }

  void ring() const {
    if (bell_ && view_.attended() && os::Console::is_terminal(os::Standard::output)) std::cout << '\a' << std::flush;
  }

  bool handle(const Incoming& incoming) {
    if (const auto* notice = std::get_if<Notice>(&incoming)) {
      // With the games over there is nothing to reconnect for.
      done_ = phase_ == Phase::over || phase_ == Phase::awaiting_rematch;
      done_ ? view_.conclude({"The server has closed the connection."}) : view_.say(notice->text);
    } else if (const auto* message = std::get_if<Message>(&incoming)) {
      std::visit([this](const auto& held) { on(held); }, *message);
    }
    return !std::holds_alternative<std::monostate>(incoming);
  }

  void on(const auto& /*a message that means nothing to a player*/) {}

  void on(const message::Welcome& welcome) {
    name_ = welcome.name;
    lobby_.clear();
    asked_by_hand_ = false;
    class_name_ = welcome.class_name;
    show_identity();
    if (!std::exchange(on_a_server_, true) || welcome.new_player) {
      for (const std::string& line : phrases::greeting(welcome, wanted_tournament_.has_value())) view_.say(line);
    }
    if (welcome.class_tournaments) offer(*welcome.class_tournaments, welcome.tournament);
  }

  void on(const message::Renamed& renamed) {
    name_ = renamed.name;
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

  void on(const message::Waiting&) {
    asked_by_hand_ = false;
    if (phase_ == Phase::awaiting_rematch)
      return view_.say(fmt::format("Waiting for {} to accept the rematch...", opponent()));
    waiting_ = true;
    if (challenged_) return view_.say(fmt::format("Waiting for {} to accept... Type cancel to stop.", *challenged_));
    view_.say(another_.room ? fmt::format("Waiting for an opponent in room {}...", *another_.room)
                            : "Waiting for an opponent...");
  }

  void on(const message::State& state) {
    state_ = state;
    if (state.is_private && another_.room) another_.is_private = true;  // Whoever joined need not have known.
    answer_due_ = waiting_ = asked_by_hand_ = false;
    challenged_.reset();
    offered_.reset();
    lobby_.clear();
    score_.add(state);
    if (state.your_turn && against_a_person()) ring();
    phase_ = state.result && !state.more.value_or(false) ? Phase::over : Phase::playing;
    if (state.result && state.tournament) phase_ = Phase::between_games;
    view_.show(state);
    if (phase_ == Phase::over) {
      rematch_possible_ = state.reason != Reason::abandoned;
      if (view_.attended() && score_.games() > (state.series ? state.series->of : 1)) view_.say(score_.text());
      if (view_.attended() && on_a_server_ && !server_is_old_) channel_.send(request::Score{name_, opponent()});
      after_the_game();
    }
    prompt();
  }

  void on(const message::Score& score) {
    if (score.wins + score.ties + score.losses > score_.games()) view_.say(phrases::record(score));
  }

  void on(const message::Lobby& lobby) {
    if (phase_ != Phase::playing) lobby_.show(lobby, name_, std::exchange(wants_whole_lobby_, false));
  }

  void on(const message::Challenged& challenge) {
    if (!view_.attended()) return;
    ring();
    lobby_.add(challenge);
  }

  void on(const message::ChallengeWithdrawn& withdrawn) { lobby_.remove(withdrawn); }

  void on(const message::Offered& offered) {
    offered_ = offered.what;
    view_.say(phrases::offer(offered, opponent()));
  }

  // What a built-in player says to an offer follows at once, so a script's next line waits for that.
  void on(const message::Done&) {
    asked_by_hand_ = false;
    if (against_a_person()) answer_due_ = false;
  }

  void on(const message::Declined& declined) {
    view_.say(phrases::declined(declined));
    answer_due_ = false;
    if (declined.what) return prompt();
    stop_waiting();
  }

  void on(const message::Hint& hint) {
    answer_due_ = false;
    view_.point_at(hint.cell);
    view_.say(fmt::format("Hint: {} {}.", hint.cell.row, hint.cell.col));
    prompt();
  }

  void on(const message::Presence& presence) {
    view_.show(presence, state_.players[presence.mark]);
    if (view_.attended()) prompt();
  }

  void on(const message::Entered& entered) {
    if (std::exchange(tournament_, entered.tournament) != entered.tournament)
      view_.say("You are entered in " + entered.tournament + '.');
    if (entry_.asks_for_name() || entry_.is_for(entered.tournament)) entry_.close();
    if (phase_ != Phase::playing || state_.tournament != tournament_) phase_ = Phase::between_games;
  }

  void on(const message::Placing& placing) {
    view_.say(describe(placing));
    if (placing.status == Status::paused) entry_.show();
    in_a_knockout_ = placing.format == Format::knockout;
    const bool fits = view_.is_full_screen() && std::cmp_less_equal(placing.of, limits::cross_table_entrants);
    if (fits || (in_a_knockout_ && view_.attended())) channel_.send(request::Standings{{placing.tournament}});
  }

  void on(const message::Standings& standings) {
    if (view_.is_full_screen()) view_.show(standings);
    const std::string decided = phrases::how_decided(standings, name_);
    const bool is_news = !decided.empty() && std::exchange(decision_told_, decided) != decided;
    if (last_words_.empty()) {
      if (is_news) view_.say(decided);
    } else if (standings.status == Status::finished) {
      if (is_news) last_words_.insert(last_words_.begin(), decided);
      finish_tournament();
    }
  }

  // Only the standings say how a level final was settled.
  void on(const message::TournamentOver& over) {
    last_words_ = describe(over);
    if (!in_a_knockout_ || !view_.attended() || !over.rank) return finish_tournament();
    channel_.send(request::Standings{{over.tournament}});
  }

  void finish_tournament() {
    view_.conclude(last_words_);
    phase_ = Phase::over;
    done_ = true;
  }

  void on(const message::RematchOffered&) { view_.say(opponent() + " offers a rematch. Type rematch to accept."); }

  void on(const message::OpponentLeft&) {
    if (phase_ != Phase::over && phase_ != Phase::awaiting_rematch) return;
    phase_ = Phase::over;
    if (!std::exchange(rematch_possible_, false)) return;
    view_.say(opponent() + " has left, or wants another game.");
    after_the_game();
  }

  void on(const message::Refused& refused) {
    if (refused.not_joined && !refused.not_joined->empty() && wanted_tournament_ && view_.attended()) {
      view_.say(refused.message);
      entry_.ask_for_name(*wanted_tournament_, *refused.not_joined);
      return entry_.show();
    }
    const bool by_hand = std::exchange(asked_by_hand_, false);
    if (refused.code == ErrorCode::unknown_type) {
      server_is_old_ = true;
      if (!by_hand) return;
    }
    if (by_hand || (challenged_ && phase_ == Phase::seeking)) {
      answer_due_ = false;
      view_.say(server_is_old_ ? "This server is too old for that." : refused.message);
      return phase_ == Phase::seeking && !waiting_ ? stop_waiting() : prompt();
    }
    if (phase_ == Phase::seeking || refused.code == ErrorCode::forbidden ||
        (tournament_ && refused.code == ErrorCode::not_found))
      throw ServerError(refused);
    if (phase_ == Phase::awaiting_rematch) return on(message::OpponentLeft{});
    // These mean that the game moved on before the request arrived, which the view has shown.
    if (refused.code == ErrorCode::stale || refused.code == ErrorCode::not_playing) return;
    answer_due_ = false;
    view_.say(refused.message);
    prompt();
  }

  void prompt() {
    if (my_turn() && !answer_due_) view_.ask_for_move();
  }

  void after_the_game() {
    if (view_.attended()) {
      view_.say(rematch_possible_ ? "Type rematch to play again, board for another game, or quit."
                                  : "Type play to find another opponent, lobby to see who is here, or quit.");
      return entry_.show();
    }
    // A script gets a rematch by having the word ready as its next line.
    const bool again = rematch_possible_ && parse_typed(view_.read_line().value_or("")) == Typed(Command::rematch);
    again ? obey(Command::rematch) : void(done_ = true);
  }

  void stop_waiting() {
    waiting_ = rematch_possible_ = false;
    challenged_.reset();
    phase_ = Phase::over;
    channel_.send(request::Leave{});
    after_the_game();
  }

  bool read_input() {
    if (const auto line = view_.read_line()) {
      if (const auto enter = entry_.answer(*line); enter && phase_ != Phase::playing) {
        if (std::exchange(waiting_, false)) channel_.send(request::Leave{});
        channel_.send(*enter);
        return true;
      }
      const auto numbered = phase_ != Phase::playing ? lobby_.meaning_of_number(*line) : std::nullopt;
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
    if (phase_ == Phase::seeking) return view_.say("Type lobby to see who is here. Or: board, cancel, help, quit.");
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
        for (const std::string& line : phrases::help(phase_ == Phase::playing, on_a_server_)) view_.say(line);
        return;
      case Command::draw: return offer(Offering::draw);
      case Command::undo: return offer(Offering::takeback);
      case Command::hint:
        if (!my_turn()) return view_.say("A hint is for your turn in a game.");
        answer_due_ = true;
        return ask(request::Hint{state_.game});
      case Command::lobby:
        if (!may_meet_others()) return;
        wants_whole_lobby_ = true;
        if (server_is_old_) return view_.say("This server is too old for that.");
        return channel_.send(request::Lobby{});
      case Command::cancel:
        return waiting_ || phase_ == Phase::awaiting_rematch ? stop_waiting()
                                                             : view_.say("You are waiting for nobody.");
      case Command::bell: bell_ = !bell_; return view_.say(bell_ ? "The bell is on." : "The bell is off.");
      case Command::resign:
        if (phase_ != Phase::playing) return view_.say("There is no game to resign.");
        channel_.send(request::Resign{state_.game});
        answer_due_ = true;
        return;
      case Command::rematch:
        if (tournament_) return view_.say("In a tournament, your next game comes by itself.");
        if (phase_ != Phase::over) return view_.say("A rematch can be asked for once the game is over.");
        if (!rematch_possible_) return after_the_game();
        phase_ = Phase::awaiting_rematch;
        return channel_.send(request::Rematch{});
      case Command::play:
        if (phase_ != Phase::over && phase_ != Phase::awaiting_rematch && (phase_ != Phase::seeking || waiting_))
          return guide();
        return seek(another_);
      case Command::quit: return quit();
      case Command::sign_out:
        quit();
        channel_.sign_out();
        return view_.conclude({"Signed out."});
    }
  }

  void obey(const Phrase& phrase) {
    if (phrase.verb == Verb::board) return change_board(phrase.object);
    if (phase_ == Phase::playing && (phrase.verb == Verb::accept || phrase.verb == Verb::decline)) {
      const auto what = std::exchange(offered_, std::nullopt);
      if (!what) return view_.say("Nothing is on offer.");
      return phrase.verb == Verb::accept ? offer(*what) : ask(request::Decline{opponent()});
    }
    if (!may_meet_others()) return;
    const auto request = lobby_.request_for(phrase, another_);
    if (request) phrase.verb == Verb::challenge ? seek(*request) : ask(*request);
  }

  bool may_meet_others() {
    const bool may = on_a_server_ && phase_ != Phase::playing && !tournament_;
    if (!may) view_.say(on_a_server_ ? "That is for between casual games." : "That needs a server. See ttt play.");
    return may;
  }

  void offer(Offering what) {
    if (phase_ != Phase::playing) return view_.say("No game is going on.");
    if (against_a_person() && view_.attended()) view_.say(fmt::format("Asking {}...", opponent()));
    answer_due_ = true;
    ask(request::Offer{what, state_.game, state_.ply});
  }

  /// Gives up any wait for another: a `play` or a `challenge`.
  void seek(const Request& request) {
    if (std::exchange(waiting_, false)) channel_.send(request::Leave{});
    const auto* challenge = std::get_if<request::Challenge>(&request);
    challenged_ = challenge != nullptr ? std::optional(challenge->player) : std::nullopt;
    phase_ = Phase::seeking;
    ask(request);
  }

  // After a game with a person, the new board is put to that person.
  void change_board(const std::string& text) {
    const auto terms = parse_board(text);
    if (!terms) {
      return view_.say(fmt::format("Type board and one of {}; or a size, such as 15x15, or 7x7 4 for four in a row.",
                                   fmt::join(words(Preset{}), ", ")));
    }
    if (const auto checked = resolve(*terms); !checked) return view_.say(checked.error().message);
    if (on_a_server_ && !may_meet_others()) return;
    another_.terms = *terms;
    if (phase_ != Phase::seeking && rematch_possible_ && against_a_person())
      return seek(request::Challenge{{opponent(), *terms}, state_.room, state_.is_private});
    seek(another_);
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
  request::Play another_;
  std::optional<std::string> wanted_tournament_;
  bool bell_;
  EntryPrompt entry_{view_};
  LobbyPrompt lobby_{view_};
  RunningScore score_;
  Instant next_lobby_at_;
  std::optional<std::string> challenged_;  ///< Whom the player has challenged.
  std::optional<Offering> offered_;        ///< By the opponent.
  std::string decision_told_;
  std::vector<std::string> last_words_;
  bool in_a_knockout_ = false;
  bool wants_whole_lobby_ = false;
  bool server_is_old_ = false;
  bool asked_by_hand_ = false;
  std::string name_;
  std::optional<std::string> class_name_;
  message::State state_;
  std::optional<std::string> tournament_;
  Phase phase_ = Phase::seeking;
  bool on_a_server_ = false;
  bool waiting_ = false;
  bool answer_due_ = false;
  bool rematch_possible_ = false;
  bool done_ = false;
};

}  // namespace

void play(Channel& channel, View& view, Wishes wishes) { Play(channel, view, std::move(wishes)).run(); }

}  // namespace ttt::client
