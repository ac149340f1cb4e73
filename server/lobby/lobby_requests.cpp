// The hub's answers to the requests by which two people meet for a casual game.
#include <algorithm>
#include <set>

#include "server/hub/hub.hpp"

namespace ttt::server {

Problem Hub::handle(Session& session, const request::Lobby& lobby) {
  const auto room = parse_optional_name("room", lobby.room);
  if (!room) return room.error();
  const Viewer& viewer = session.viewer;
  std::set<TournamentId> hidden;
  for (const auto& [id, tournament] : runner_.unfinished()) {
    if (!viewer.may_see(*tournament)) hidden.insert(id);
  }
  message::Lobby answer{.waiting = lobby_.waiters(viewer, *room)};
  for (const auto& [connection, each] : sessions_) {
    if (answer.people.size() == limits::listed_people) break;
    const Player* player = each.player.get();
    if (player == nullptr || !player->is_shown_to(viewer)) continue;
    // A member is known to the class anyway. Anyone else may have been given the roster's name.
    if (player->member == nullptr && hidden.contains(player->tournament())) continue;
    const bool is_on_their_roster = session.player && session.player->roster == player->roster;
    if (player->roster != 0 && !viewer.admin && !is_on_their_roster) continue;
    answer.people.push_back({player->name.text, player->is_engaged()});
  }
  std::ranges::sort(answer.people, {}, &message::Present::name);
  context_.outbox.send(session.connection, answer);
  return std::nullopt;
}

Problem Hub::handle(Session& session, const request::Play& play) {
  return after_any_opening(session, lobby_.play(session.player, play));
}

Problem Hub::handle(Session& session, const request::Join& join) {
  return after_any_opening(session, lobby_.join(session.player, join));
}

Problem Hub::handle(Session& session, const request::Challenge& challenge) {
  return lobby_.challenge(session.player, challenge);
}

Problem Hub::handle(Session& session, const request::Accept& accept) {
  return after_any_opening(session, lobby_.accept(session.player, accept));
}

Problem Hub::handle(Session& session, const request::Rematch& rematch) {
  return after_any_opening(session, lobby_.rematch(session.player, rematch));
}

Problem Hub::handle(Session& session, const request::Decline& decline) {
  const auto name = parse_name_field("player", decline.player);
  if (!name) return name.error();
  const PlayerHold other = players_.holder_of(*name);
  if (!other || !(lobby_.decline(*session.player, *other) || game_offers_.decline(*session.player, *other)))
    return Error{ErrorCause::nothing_offered, "That player is asking you for nothing now.", {.player = name->text}};
  context_.outbox.send(session.connection, message::Done{});
  return std::nullopt;
}

Problem Hub::after_any_opening(Session& session, Problem problem) {
  const LiveGame* live = session.player->game();
  if (!problem && live != nullptr && live->game.awaits_opening()) answer_with_next_state(session);
  return problem;
}

}  // namespace ttt::server
