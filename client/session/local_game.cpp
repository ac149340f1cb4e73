#include "client/session/local_game.hpp"

#include <utility>

#include "common/os/event_loop.hpp"
#include "common/os/system.hpp"

namespace ttt::client {

LocalGame::LocalGame(const Terms& terms, std::optional<Level> bot, Computer computer)
    : bot_(bot), computer_(std::move(computer)), game_(terms.rules, terms.clock) {
  start_afresh(terms);
}

void LocalGame::start_afresh(const Terms& terms) {
  terms_ = terms;
  opening_to_repeat_.clear();
  // `start` swaps the marks, so the players begin the other way round.
  bot_mark_ = NOUGHT;
  labels_.players = {bot_ ? bot_name(*bot_) : "Player 2", bot_ ? os::login_name() : "Player 1"};
  start({.of = terms.games});
}

void LocalGame::start(const Series& series) {
  ++labels_.id;
  bot_mark_ = other(bot_mark_);
  labels_.series = series;
  labels_.players = labels_.players.swapped();
  game_ = Game(terms_.rules, terms_.clock, terms_.openings);
  if (opening_to_repeat_.empty()) {
    opening_to_repeat_ = computer_.opening(terms_);
    game_.open_with(opening_to_repeat_);
  } else {
    game_.open_with(std::exchange(opening_to_repeat_, {}));
  }
  game_.start_clock(now());
  announce();
}

void LocalGame::send(const Request& request) {
  if (const auto* move = request.as<request::Move>()) {
    if (const auto cell = cell_meant_by(*move, &game_.board())) play(*cell);
  } else if (request.is<request::Resign>()) {
    lose(bot_ ? other(bot_mark_) : game_.board().turn(), Reason::resign);
  } else if (request.is<request::Leave>()) {
    ready_.emplace_back(message::Left{});
  } else if (const auto* offer = request.as<request::Offer>()) {
    grant(offer->what);
  } else if (request.is<request::Hint>()) {
    ready_.emplace_back(message::Hint{labels_.id, game_.board().ply(), computer_.hint(game_.board())});
  } else if (const auto* another = request.as<request::Play>()) {
    bot_ = another->bot;
    if (const auto terms = resolve(another->terms)) start_afresh(*terms);
  } else if (request.is<request::Rematch>() && game_.outcome()) {
    start({.of = terms_.games});
  } else if (request.is<request::Replay>()) {
    ready_.emplace_back(record_of(game_, labels_, 0));
  } else if (request.is<request::Analyse>()) {
    to_analyse_ = record_of(game_, labels_, 0);
    ready_.emplace_back(message::Waiting{});
  }
}

// Two people at one keyboard have agreed before they type an offer. A built-in player never agrees to a draw.
void LocalGame::grant(Offering what) {
  const int plies = game_.plies_to_take_back(other(bot_ ? bot_mark_ : game_.board().turn()));
  if (what == Offering::draw && bot_) {
    ready_.emplace_back(message::Declined{bot_name(*bot_), what});
  } else if (what == Offering::draw) {
    game_.end({Result::tie, Reason::agreed}, game_.thinking(now()));
    announce();
  } else if (plies == 0) {
    ready_.emplace_back(
        message::Refused{Error(ErrorCause::nothing_to_take_back, "You have made no move to take back.")});
  } else {
    game_.take_back(plies, now());
    announce();
  }
}

Incoming LocalGame::receive(const Wait& wait) {
  if (ready_.empty() && to_analyse_) ready_.emplace_back(computer_.analyse(*std::exchange(to_analyse_, std::nullopt)));
  if (ready_.empty() && bot_ && !game_.outcome() && game_.board().turn() == bot_mark_) {
    const Millis time_left = game_.time_left(now()).value_or(ByMark<Millis>{})[bot_mark_];
    play(computer_.move(*bot_, game_, time_left));
  }
  if (ready_.empty()) {
    const auto deadline = game_.deadline();
    os::wait_until(wait.has_input, (deadline ? wait.at_most(*deadline - now()) : wait).timeout);
    if (deadline && now() >= *deadline) lose(game_.board().turn(), Reason::time);
  }
  if (ready_.empty()) return {};
  Message first = std::move(ready_.front());
  ready_.pop_front();
  return first;
}

void LocalGame::play(Cell cell) {
  if (const auto refusal = game_.play(game_.board().turn(), cell, now())) {
    ready_.emplace_back(refusal_of(*refusal, cell, game_, labels_.id));
  } else {
    announce();
  }
}

void LocalGame::lose(Mark loser, Reason reason) {
  game_.end({win_for(other(loser)), reason}, game_.thinking(now()));
  announce();
}

void LocalGame::announce() {
  message::State state = state_of(game_, labels_, now());
  state.your_turn = !state.result;
  ready_.emplace_back(bot_ ? seen_by(state, other(bot_mark_)) : state);
  if (const auto outcome = game_.outcome(); outcome && labels_.series.continues(*outcome)) {
    start(labels_.series.next(outcome->result));
  }
}

}  // namespace ttt::client
