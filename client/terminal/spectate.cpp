#include "client/terminal/spectate.hpp"

#include "client/session/remote.hpp"
#include "client/terminal/phrases.hpp"
#include "client/terminal/table.hpp"
#include "client/terminal/typed.hpp"

namespace ttt::client {
namespace {

bool asked_to_quit(View& view) {
  while (const auto line = view.read_line()) {
    if (parse_typed(*line) == Typed(Command::quit)) return true;
  }
  return false;
}

void show(View& view, const Incoming& incoming, ByMark<std::string>& players) {
  if (const auto* notice = std::get_if<Notice>(&incoming)) view.say(notice->text);
  if (message_in<message::Waiting>(incoming) != nullptr) view.say("Waiting for a game to start in that room...");
  if (const auto* presence = message_in<message::Presence>(incoming))
    view.say(phrases::presence(*presence, players[presence->mark]));
  if (const auto* state = message_in<message::State>(incoming)) {
    players = state->players;
    view.show(*state);
  }
}

}  // namespace

void follow(Channel& channel, const request::Watch& watch, View* view) {
  const bool attended = view != nullptr && view->attended();
  ByMark<std::string> players;
  while (!posix::interrupted() && !(attended && asked_to_quit(*view))) {
    const Incoming incoming = channel.receive(attended ? view->wait() : Wait{});
    if (const auto* refused = message_in<message::Refused>(incoming)) throw ServerError(*refused);
    if (message_in<message::Welcome>(incoming) != nullptr) {
      channel.send(watch);
    } else if (view != nullptr) {
      show(*view, incoming, players);
    } else if (const auto* message = std::get_if<Message>(&incoming)) {
      print_json(*message);
    }
    if (const auto* state = message_in<message::State>(incoming); state != nullptr && state->result && watch.game)
      return;
  }
}

}  // namespace ttt::client
