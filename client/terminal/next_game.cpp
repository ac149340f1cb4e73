#include "client/terminal/next_game.hpp"

#include <fmt/core.h>

#include <utility>

#include "client/session/server_error.hpp"
#include "client/terminal/phrases.hpp"
#include "common/protocol/names.hpp"
#include "common/protocol/presets.hpp"
#include "common/protocol/report.hpp"

namespace ttt::client {

NextGame::NextGame(PlayContext& context, request::Play wanted) : context_(context), wanted_(std::move(wanted)) {
  if (wanted_.bot) computer_game_ = wanted_;
  wanted_.bot.reset();
}

void NextGame::on(const message::Welcome& /*welcome*/) {
  unanswered_ = Unanswered::nothing;
  lobby_.clear();
}

void NextGame::on(const message::Waiting& /*waiting*/) {
  unanswered_ = Unanswered::nothing;
  if (waiting_for_ == WaitingFor::rematch) {
    context_.say(fmt::format("Waiting for {} to accept the rematch...", context_.opponent()));
  } else if (waiting_for_ == WaitingFor::challenge) {
    if (!partner_ || name_key(*partner_) != name_key(challenged_)) dismiss_opponent();
    context_.say(fmt::format("Waiting for {} to accept...", challenged_));
  } else {
    last_opponent_ = LastOpponent::dismissed;
    waiting_for_ = WaitingFor::anyone;
    context_.say(fmt::format("Waiting for an opponent{}...", wanted_.room ? " in room " + *wanted_.room : ""));
  }
  say_choices();
}

void NextGame::on(const message::State& state) {
  is_offered_a_rematch_ = false;
  // The second player in a private room need not have given --private, but their next game must be private too.
  if (state.is_private && wanted_.room) wanted_.is_private = true;
  // A game that was taken up again after a break need not be the one that was asked for.
  if (state.built_in && state.you && !state.tournament) {
    if (!computer_game_) computer_game_ = game_against_computer();
    computer_game_->bot = (*state.built_in)[other(*state.you)];
  }
  if (context_.against_a_person()) computer_game_.reset();
  if (computer_game_) level_ = computer_game_->bot.value_or(level_);
  waiting_for_ = WaitingFor::nothing;
  unanswered_ = Unanswered::nothing;
  last_opponent_ = state.reason == Reason::abandoned ? LastOpponent::gone : LastOpponent::present;
  partner_.reset();
  if (opponent_is_there() && context_.against_a_person()) partner_ = context_.opponent();
  lobby_.clear();
}

void NextGame::on(const message::Challenged& challenge) {
  lobby_.add(challenge);
  say_choices();
}

void NextGame::on(const message::ChallengeWithdrawn& withdrawn) {
  if (lobby_.remove(withdrawn) && !context_.state.turn) say_choices();
}

void NextGame::on(const message::Declined& declined) {
  context_.say(phrases::declined(declined));
  waiting_for_ = WaitingFor::nothing;
  if (declined.lapse && declined.lapse != Lapse::unanswered) dismiss_opponent();
  if (unanswered_ == Unanswered::nothing) say_choices();
}

void NextGame::on(const message::RematchOffered& /*offered*/) {
  is_offered_a_rematch_ = true;
  context_.say(context_.opponent() + " offers a rematch. Type rematch to accept.");
}

void NextGame::on(const message::OpponentLeft& /*left*/) {
  is_offered_a_rematch_ = false;
  if (waiting_for_ == WaitingFor::rematch) waiting_for_ = WaitingFor::nothing;
  // An opponent who answers a request for a rematch with another game has not gone anywhere.
  if (!opponent_is_there() || lobby_.has_challenge(context_.opponent())) return;
  last_opponent_ = LastOpponent::gone;
  if (has_moved_on()) return;
  context_.say(context_.opponent() + " has left, or wants another game.");
  say_choices();
}

bool NextGame::take_refusal(const message::Refused& refused) {
  const Unanswered request = std::exchange(unanswered_, Unanswered::nothing);
  // Recovery sends a challenge again after a reconnection, so that can be refused long after its first answer.
  if (request == Unanswered::nothing && waiting_for_ != WaitingFor::challenge) return false;
  // A rematch that reached the opponent as a challenge is a wait which the server does not end by itself.
  if (refused.cause == ErrorCause::already_waiting && wait_to_repeat_) {
    unanswered_ = request;
    context_.send(request::Leave{});
    context_.send(*std::exchange(wait_to_repeat_, std::nullopt));
    return true;
  }
  const bool names_self = refused.cause == ErrorCause::wrong_value && refused.field == "player";
  context_.say(names_self ? "That is you. Challenge someone else." : in_plain_words(refused));
  const bool is_out_of_reach = refused.cause == ErrorCause::no_such_player || refused.cause == ErrorCause::player_busy;
  if (is_out_of_reach && partner_ && refused.player == partner_) dismiss_opponent();
  if (request == Unanswered::wait_in_place_of_queue) {
    waiting_for_ = WaitingFor::anyone;
    computer_game_.reset();
    context_.send(wanted_);
  } else if (request != Unanswered::reply) {
    waiting_for_ = WaitingFor::nothing;
  }
  if (waiting_for_ == WaitingFor::nothing) say_choices();
  return true;
}

// Two friends who ask for different boards are never paired, so each is shown that the other is waiting.
std::optional<Instant> NextGame::poll_lobby(Instant now) {
  if (waiting_for_ != WaitingFor::anyone || !context_.terminal.attended || wanted_.room) return std::nullopt;
  if (now >= next_poll_) {
    next_poll_ = now + std::chrono::seconds(2);
    context_.send(request::Lobby{});
  }
  return next_poll_;
}

void NextGame::obey(Command command) {
  if (command == Command::lobby) {
    lobby_.ask_who_is_here();
  } else if (command == Command::harder || command == Command::easier) {
    change_level(command == Command::harder);
  } else if (command == Command::play && waiting_for_ == WaitingFor::anyone) {
    say_choices();
  } else if (command == Command::play) {
    dismiss_opponent();
    computer_game_.reset();
    start_waiting(WaitingFor::anyone, wanted_);
  } else if (command == Command::rematch && !context_.state.result) {
    context_.say("A rematch can be asked for once a game is over.");
  } else if (command == Command::rematch) {
    if (waiting_for_ != WaitingFor::rematch) start_waiting(WaitingFor::rematch, request::Rematch{context_.state.game});
  } else if (waiting_for_ == WaitingFor::nothing) {
    context_.say("You are waiting for nobody.");
  } else {
    stop_waiting();
    context_.say("You have stopped waiting.");
    say_choices();
  }
}

void NextGame::obey(const VerbCommand& command) {
  if (command.verb == Verb::board) {
    change_board(command.argument);
  } else if (command.verb == Verb::computer) {
    play_computer(command.argument);
  } else {
    answer_or_challenge(command);
  }
}

void NextGame::answer_rematch(bool accepts) {
  is_offered_a_rematch_ = false;
  if (accepts) {
    obey(Command::rematch);
    return;
  }
  unanswered_ = Unanswered::reply;
  context_.send(request::Decline{context_.opponent()});
  context_.say("You have declined the rematch.");
}

void NextGame::answer_or_challenge(const VerbCommand& command) {
  if ((command.verb == Verb::accept || command.verb == Verb::decline) && command.argument.empty() &&
      may_answer_rematch()) {
    answer_rematch(command.verb == Verb::accept);
    return;
  }
  const auto request = lobby_.request_for(command, wanted_);
  if (request && command.verb == Verb::challenge) {
    start_waiting(WaitingFor::challenge, *request);
  } else if (request) {
    unanswered_ = Unanswered::reply;
    context_.send(*request);
    if (command.verb == Verb::decline) say_choices();
  }
}

// After a game against a person, that person is challenged to the new board, in private if the last game was.
void NextGame::change_board(const std::string& text) {
  auto terms = parse_board(text);
  if (!terms) {
    context_.say(fmt::format("Type board and one of {}; or a size, such as 15x15, or 7x7 4 for four in a row.",
                             joined(words(Preset{}), ", ")));
    return;
  }
  terms->games = wanted_.terms.games;
  if (!from_word<Preset>(text)) terms->clock = wanted_.terms.clock;
  const auto checked = resolve(*terms);
  if (!checked) {
    context_.say(in_plain_words(checked.error()));
    return;
  }
  wanted_.terms = *terms;
  if (computer_game_) {
    computer_game_->terms = *terms;
    start_waiting(WaitingFor::computer, *computer_game_);
  } else if (!partner_) {
    start_waiting(WaitingFor::anyone, wanted_);
  } else if (lobby_.has_challenge(*partner_, *checked)) {
    answer_or_challenge({Verb::accept, *partner_});
  } else {
    // The marks are swapped, as in a rematch.
    const Mark mark = other(context_.state.you.value_or(CROSS));
    start_waiting(WaitingFor::challenge,
                  request::Challenge{{*partner_, *terms}, context_.state.room, context_.state.is_private, mark});
  }
}

std::optional<Level> NextGame::level_just_played() const {
  return context_.state.result && context_.against_the_computer() && computer_game_ ? computer_game_->bot
                                                                                    : std::nullopt;
}

void NextGame::change_level(bool harder) {
  const auto level = level_just_played();
  const auto level_beside = harder ? harder_than : easier_than;
  const auto next = level ? level_beside(*level, context_.state.rules) : std::nullopt;
  if (!next) {
    context_.say(level ? phrases::other_levels(*level, context_.state.rules)
                       : "That is for after a game against the computer.");
    return;
  }
  play_computer(std::string(word(*next)));
}

void NextGame::play_computer(const std::string& level_text) {
  const auto level = level_text.empty() ? level_ : parse_level(level_text);
  if (!level) {
    context_.say("Type computer and a level: a number from 1 to 10, or random, easy, medium or hard.");
    return;
  }
  if (!computer_game_) computer_game_ = game_against_computer();
  computer_game_->bot = level;
  start_waiting(WaitingFor::computer, *computer_game_);
}

// It is on the board that the player is waiting for, or else on the last one. It leaves their room free for a friend.
request::Play NextGame::game_against_computer() const {
  const bool follows_a_game = context_.state.you && waiting_for_ != WaitingFor::anyone;
  request::Play game{.terms = follows_a_game ? fields_of(terms_of(context_.state)) : wanted_.terms};
  if (follows_a_game && context_.state.chosen_opening) game.terms.openings.reset();
  if (wanted_.is_private || (follows_a_game && context_.state.is_private)) {
    game.room = context_.terminal.secret_room_name();
    game.is_private = true;
  }
  return game;
}

// The server lets a player wait for one thing at a time. A wait for a rematch is the only one that it ends by itself.
void NextGame::start_waiting(WaitingFor what, const Request& request) {
  const bool leaves_queue = waiting_for_ == WaitingFor::anyone && what != WaitingFor::anyone;
  if (waiting_for_ != WaitingFor::rematch) stop_waiting();
  context_.send(request);
  waiting_for_ = what;
  wait_to_repeat_ = request;
  is_offered_a_rematch_ = false;
  if (what == WaitingFor::challenge) computer_game_.reset();
  unanswered_ = leaves_queue ? Unanswered::wait_in_place_of_queue : Unanswered::wait;
  if (const auto* challenge = request.as<request::Challenge>()) challenged_ = challenge->player;
}

void NextGame::stop_waiting() {
  if (waiting_for_ != WaitingFor::nothing) context_.send(request::Leave{});
  waiting_for_ = WaitingFor::nothing;
}

void NextGame::dismiss_opponent() {
  last_opponent_ = LastOpponent::dismissed;
  partner_.reset();
}

bool NextGame::may_answer_rematch() const {
  return is_offered_a_rematch_ && !has_moved_on() && lobby_.oldest_challenge() == nullptr;
}

bool NextGame::has_moved_on() const {
  return last_opponent_ == LastOpponent::dismissed || waiting_for_ == WaitingFor::anyone ||
         waiting_for_ == WaitingFor::challenge || waiting_for_ == WaitingFor::computer;
}

void NextGame::say_choices() const {
  if (!context_.terminal.attended) return;
  if (const message::Challenged* challenge = lobby_.oldest_challenge()) {
    context_.advise({fmt::format("Type accept to play {}, or decline.", challenge->from)});
  } else if (waiting_for_ == WaitingFor::anyone) {
    context_.advise({"Type computer to play the computer instead, or lobby to see who is here."});
  } else if (waiting_for_ != WaitingFor::nothing) {
    context_.advise({"Type cancel to stop waiting."});
  } else if (opponent_is_there()) {
    std::vector<std::string> lines{fmt::format("Type rematch to play again, {}or board to change the game.",
                                               context_.has_game_to_review() ? "review to go over it, " : "")};
    if (const auto level = level_just_played()) lines.push_back(phrases::other_levels(*level, context_.state.rules));
    context_.advise(std::move(lines));
  } else {
    context_.advise({"Type play to find an opponent, computer to play the computer, or lobby to see who is here."});
  }
}

void NextGame::add_to(Actions& actions) const {
  const auto add = [&](bool is_possible, std::string_view command) {
    if (is_possible) actions.commands.push_back(command);
  };
  const auto level = level_just_played();
  add(lobby_.oldest_challenge() != nullptr, "accept");
  add(lobby_.oldest_challenge() != nullptr || may_answer_rematch(), "decline");
  add(opponent_is_there() && waiting_for_ == WaitingFor::nothing, "rematch");
  add(context_.has_game_to_review(), "review");
  add(level && harder_than(*level, context_.state.rules), "harder");
  add(level && easier_than(*level, context_.state.rules), "easier");
  add(waiting_for_ != WaitingFor::nothing, "cancel");
  add(true, "board");
  add(true, "computer");
  add(waiting_for_ != WaitingFor::anyone, "play");
  add(context_.on_a_server(), "lobby");
}

}  // namespace ttt::client
