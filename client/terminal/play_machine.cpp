// What the PlayMachine does with messages and with time.
#include "client/terminal/play_machine.hpp"

#include <fmt/core.h>

#include "client/session/server_error.hpp"
#include "client/terminal/phrases.hpp"

namespace ttt::client {
namespace {

bool refuses_entry(ErrorCause cause) {
  return cause == ErrorCause::no_such_tournament || cause == ErrorCause::tournament_over ||
         cause == ErrorCause::no_late_entries || cause == ErrorCause::was_removed ||
         cause == ErrorCause::not_in_class || cause == ErrorCause::not_on_roster ||
         cause == ErrorCause::not_for_outsiders;
}

bool refuses_transfer(const Error& error) {
  return error.cause == ErrorCause::transfer_of_member || error.field == "token" ||
         error.cause == ErrorCause::unknown_type;
}

}  // namespace

PlayMachine::PlayMachine(PlaySettings settings, const TerminalFacts& terminal)
    : context_{.terminal = terminal, .recovery = Recovery(std::move(settings.first_request), terminal.attended)},
      next_game_(context_, std::move(settings.casual_game)),
      identity_(context_, std::move(settings.server)),
      wanted_tournament_(std::move(settings.tournament)),
      bell_(settings.bell) {}

PlayMachine::Wants PlayMachine::wants() const {
  if (mode_ == Mode::finished) return Wants::nothing;
  if (mode_ == Mode::asking_script) return Wants::line_at_once;
  if (context_.room_preview.asks_player()) return Wants::line;
  if (is_leaving() || awaiting_ != Awaiting::nothing || review_.awaits_record()) return Wants::message;
  // A person may type at any time, but a script's lines are kept for its turns.
  return attended() || is_my_turn() ? Wants::message_or_line : Wants::message;
}

void PlayMachine::on_incoming(const Incoming& incoming) {
  if (is_leaving()) {
    // An entry may be confirmed only after the player has said to go. It would keep their name, so it is left too.
    if (const auto* entered = message_in<message::Entered>(incoming); entered != nullptr && !entered_tournament_) {
      entered_tournament_ = entered->tournament;
      context_.send(request::Leave{{.tournament = entered_tournament_}});
      awaits_second_left_ = true;
    }
    if (message_in<message::Left>(incoming) == nullptr || std::exchange(awaits_second_left_, false)) return;
    if (is_playing()) context_.conclude({"You left the game."});
    phase_ = Phase::after_casual_game;
    finish();
    return;
  }
  Recovery::Step step{.pass_on = incoming};
  if (const auto* message = std::get_if<Message>(&incoming)) {
    if (message->is<message::Welcome>()) review_.forget_requests();
    if (review_.take_answer(*message) || context_.room_preview.take_answer(*message)) return;
    step = context_.recovery.receive(*message);
  }
  if (step.send) context_.room_preview.send(*step.send);
  if (const auto* notice = std::get_if<Notice>(&step.pass_on)) on(*notice);
  if (const auto* message = std::get_if<Message>(&step.pass_on)) message->visit([this](const auto& held) { on(held); });
}

std::optional<Instant> PlayMachine::on_time(Instant now) {
  if (mode_ == Mode::running) return next_game_.poll_lobby(now);
  // The program waits a moment for `left`, so that the opponent hears "left" and not "lost the connection".
  if (is_leaving() && !leave_by_) leave_by_ = now + std::chrono::seconds(2);
  if (leave_by_ && now >= *leave_by_) finish();
  return leave_by_;
}

void PlayMachine::finish() {
  if (mode_ == Mode::finished) return;
  if (mode_ == Mode::signing_out) {
    context_.add(effect::SignOut{});
    context_.conclude({"Signed out."});
  } else if (context_.room_preview.asks_player()) {
    context_.conclude({"You did not join."});
  } else if (is_playing() && context_.on_a_server()) {
    context_.conclude({"Your seat is held for now. Run the same command to carry on."});
  }
  mode_ = Mode::finished;
}

// A script that gets no rematch has nothing more to do.
void PlayMachine::finish_script() {
  if (phase_ == Phase::after_casual_game && !attended()) finish();
}

void PlayMachine::on(const Notice& notice) {
  review_.forget_requests();
  // Once the games are over there is nothing to reconnect for.
  if (phase_ == Phase::after_casual_game && !next_game_.has_moved_on()) {
    context_.conclude({"The server has closed the connection."});
    finish();
  } else {
    context_.say(notice.text);
  }
}

void PlayMachine::on(const message::Welcome& welcome) {
  const bool is_first = !context_.on_a_server();
  identity_.on(welcome);
  offers_.clear();  // The server repeats those that still stand.
  next_game_.on(welcome);
  if (is_first || welcome.new_player) {
    for (const std::string& line : phrases::greeting(welcome, wanted_tournament_.has_value())) context_.say(line);
  }
  if (welcome.class_tournaments) offer_tournament(*welcome.class_tournaments, welcome.tournament);
}

void PlayMachine::on(const message::Renamed& renamed) {
  identity_.set_name(renamed.name);
  context_.say(fmt::format("You are now called {}.", renamed.name));
}

void PlayMachine::on(const message::ClassTournaments& news) {
  identity_.on(news);
  offer_tournament(news.tournaments, entered_tournament_);
}

void PlayMachine::offer_tournament(const std::vector<message::TournamentHeading>& all,
                                   const std::optional<std::string>& entered) {
  if (wanted_tournament_ && !entered_tournament_) return;
  if (tournament_prompt_.offer(all, entered) && !is_playing()) tournament_prompt_.show();
}

void PlayMachine::on(const message::State& state) {
  // A draw offer stands until this player moves. A request for a take-back lapses with any move.
  const bool has_moved = state.ply > context_.state.ply && mover_at(state.ply - 1) == state.you;
  if (has_moved || state.game != context_.state.game || state.result) offers_.clear();
  std::erase(offers_, Offering::takeback);

  review_.close();
  context_.state = state;
  awaiting_ = Awaiting::nothing;
  phase_ = Phase::playing;
  if (state.result && !state.more.value_or(false)) phase_ = Phase::after_casual_game;
  if (state.result && state.tournament) phase_ = Phase::between_tournament_games;
  next_game_.on(state);
  if (!context_.on_a_server()) local_score_.add(state);

  if (state.your_turn && context_.against_a_person()) ring_bell();
  context_.add(state);
  if (!offers_.empty()) context_.say(phrases::offer({Offering::draw}, context_.opponent(), true));
  if (phase_ == Phase::after_casual_game) after_casual_game();
  prompt_for_move();
}

void PlayMachine::after_casual_game() {
  if (attended()) {
    if (context_.on_a_server()) {
      context_.send(request::Score{.player = context_.name, .opponent = context_.opponent(), .running = true});
    } else if (is_more_than_this_match(local_score_.games())) {
      context_.say(local_score_.text());
    }
    say_choices();
  } else if (next_game_.opponent_is_there()) {
    mode_ = Mode::asking_script;
  } else {
    finish();
  }
}

bool PlayMachine::is_more_than_this_match(int games) const {
  return games > context_.state.series.value_or(Series{}).of;
}

void PlayMachine::prompt_for_move() {
  if (is_my_turn() && awaiting_ == Awaiting::nothing) context_.add(effect::AskForMove{});
}

void PlayMachine::ring_bell() {
  if (bell_ && attended()) context_.add(effect::RingBell{});
}

void PlayMachine::on(const message::Score& score) {
  if (is_playing()) return;
  const int games = score.running.value_or(message::RunningScore{}).games();
  if (context_.state.result != Result::aborted && is_more_than_this_match(games))
    context_.say(running_score_text(score));
  if (score.wins + score.ties + score.losses > games) context_.say(phrases::record(score));
}

void PlayMachine::on(const message::Challenged& challenge) {
  ring_bell();
  if (attended()) next_game_.on(challenge);
}

void PlayMachine::on(const message::Offered& offered) {
  context_.say(phrases::offer(offered, context_.opponent(), offers_.empty()));
  offers_.push_back(offered.what);
}

void PlayMachine::on(const message::Done& done) {
  // A built-in player replies to an offer at once, so a script's next line waits for that too.
  if (awaiting_ == Awaiting::answer) awaiting_ = context_.against_a_person() ? Awaiting::nothing : Awaiting::state;
  next_game_.on(done);
}

void PlayMachine::on(const message::Declined& declined) {
  if (declined.what) {
    context_.say(phrases::declined(declined));
    awaiting_ = Awaiting::nothing;
    prompt_for_move();
  } else {
    next_game_.on(declined);
    finish_script();
  }
}

void PlayMachine::on(const message::Hint& hint) {
  awaiting_ = Awaiting::nothing;
  context_.add(effect::PointAt{hint.cell});
  context_.say(fmt::format("Hint: {}.", name_of(hint.cell, context_.state.rules, context_.spoken_notation())));
  prompt_for_move();
}

void PlayMachine::on(const message::Presence& presence) {
  context_.add(effect::ShowPresence{presence, context_.state.players[presence.mark]});
  if (attended()) prompt_for_move();
}

void PlayMachine::on(const message::Clocks& clocks) {
  context_.add(clocks);
  if (attended()) prompt_for_move();
}

void PlayMachine::on(const message::Entered& entered) {
  if (entered_tournament_ != entered.tournament) context_.say("You are entered in " + entered.tournament + '.');
  entered_tournament_ = entered.tournament;
  tournament_prompt_.on(entered);
  if (!is_playing() || context_.state.tournament != entered.tournament) phase_ = Phase::between_tournament_games;
}

void PlayMachine::on(const message::Placing& placing) {
  tournament_news_.tell(placing);
  if (placing.status == Status::paused) tournament_prompt_.show();
}

void PlayMachine::on(const message::Standings& standings) {
  if (tournament_news_.tell(standings)) finish();
}

void PlayMachine::on(const message::TournamentOver& over) {
  phase_ = Phase::between_tournament_games;
  if (tournament_news_.tell(over)) finish();
}

void PlayMachine::on(const message::OpponentLeft& left) {
  if (phase_ != Phase::after_casual_game) return;
  next_game_.on(left);
  finish_script();
}

void PlayMachine::on(const message::Refused& refused) {
  if (refused.not_joined && !refused.not_joined->empty() && wanted_tournament_ && attended()) {
    context_.say(refused.message);
    tournament_prompt_.ask_for_name(*wanted_tournament_, *refused.not_joined);
    return;
  }
  if (refuses_transfer(refused)) {
    context_.say(in_plain_words(refused));
    return;
  }
  if (awaiting_ == Awaiting::answer) {
    awaiting_ = Awaiting::state;
  } else if (next_game_.take_refusal(refused)) {
    finish_script();
    return;
  } else if (phase_ == Phase::before_first_game || refuses_entry(refused.cause)) {
    throw ServerError(refused);  // The player cannot have the game or the tournament that they came for.
  }
  // These two mean that the game moved on before the request arrived, and a state tells the player so.
  if (refused.code == ErrorCode::stale || refused.code == ErrorCode::not_playing) return;
  awaiting_ = Awaiting::nothing;
  // The server's sentence counts rows and columns from 0, which the board of someone who uses letters does not.
  const bool has_letters = notation_on(context_.state.rules, context_.notation) == Notation::letter_and_number;
  if (has_letters && refused.legal) {
    context_.say(refused.cause == ErrorCause::occupied ? "Player already there!" : "Play in a cell that has a dot.");
  } else {
    context_.say(in_plain_words(refused));
  }
  prompt_for_move();
}

}  // namespace ttt::client
