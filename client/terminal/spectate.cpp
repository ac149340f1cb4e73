#include "client/terminal/spectate.hpp"

#include "client/session/server_error.hpp"
#include "client/terminal/input_line.hpp"
#include "client/terminal/phrases.hpp"
#include "client/terminal/standings.hpp"
#include "common/os/interrupts.hpp"

namespace ttt::client {
namespace {

bool asked_to_quit(View& view) {
  while (const auto line = view.read_line()) {
    if (is_command(*line, Command::quit)) return true;
  }
  return false;
}

/// Shows one game at a time. Of a tournament's many games, it takes up another when the one on show ends.
class Commentary {
 public:
  explicit Commentary(View& view) : view_(view) {}

  void show(const Incoming& incoming) {
    if (const auto* notice = std::get_if<Notice>(&incoming)) view_.say(notice->text);
    if (const auto* message = std::get_if<Message>(&incoming)) message->visit([this](const auto& held) { on(held); });
  }

 private:
  void on(const auto& /*a message that means nothing to a spectator*/) {}
  void on(const message::Waiting&) { view_.say("Waiting for a game to start in that room..."); }
  void on(const message::Welcome&) { shown_.reset(); }

  void on(const message::Presence& presence) {
    if (shown_ && shown_->game == presence.game) view_.show(presence, shown_->players[presence.mark]);
  }

  void on(const message::Clocks& clocks) {
    if (shown_ && shown_->game == clocks.game) view_.show(clocks);
  }

  void on(const message::State& state) {
    if (state.tournament && shown_ && !shown_->result && shown_->game != state.game) return;
    shown_ = state;
    view_.show(state);
  }

  void on(const message::Standings& standings) {
    std::vector<std::string> lines = lines_of(standings_table(standings.standings));
    lines.insert(lines.begin(), headline(standings));
    if (standings.status == Status::finished) {
      view_.conclude(lines);
    } else {
      view_.show(standings);
    }
  }

  View& view_;
  std::optional<message::State> shown_;
};

/// The newest of `games` that the players of `last` have had since.
std::optional<GameId> later_game(const message::Games& games, const message::State& last) {
  for (const message::Summary& game : games.games) {
    if (game.game > last.game && (game.players == last.players || game.players == last.players.swapped()))
      return game.game;
  }
  return std::nullopt;
}

}  // namespace

void follow(Channel& channel, request::Watch watch, View* view) {
  std::optional<message::State> ended;
  const bool attended = view != nullptr && view->attended();
  std::optional<Commentary> commentary;
  if (view != nullptr) commentary.emplace(*view);
  while (!os::interrupted() && !(attended && asked_to_quit(*view))) {
    const Incoming incoming = channel.receive(attended ? view->wait() : Wait{});
    if (const auto* refused = message_in<message::Refused>(incoming)) throw ServerError(*refused);
    const bool welcomed = message_in<message::Welcome>(incoming) != nullptr;
    if (welcomed) channel.send(watch);
    if (commentary) {
      commentary->show(incoming);
    } else if (const auto* message = std::get_if<Message>(&incoming); message != nullptr && !welcomed) {
      print_json(*message);
    }
    if (const auto* state = message_in<message::State>(incoming); state != nullptr && state->result && watch.game) {
      // A script is given the one game that it asked for, and a person the rest of its series.
      if (!attended || !state->more.value_or(false)) return;
      ended = *state;
      const Mark person = state->built_in && state->built_in->nought ? CROSS : NOUGHT;
      channel.send(request::List{.player = state->players[person], .room = watch.room, .limit = 5});
    }
    if (const auto* games = message_in<message::Games>(incoming); games != nullptr && ended) {
      watch.game = later_game(*games, *ended);
      if (!watch.game) return;
      channel.send(watch);
    }
    if (const auto* standings = message_in<message::Standings>(incoming);
        standings != nullptr && standings->status == Status::finished)
      return;
  }
}

}  // namespace ttt::client
