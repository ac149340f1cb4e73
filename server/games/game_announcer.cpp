#include "server/games/game_announcer.hpp"

#include "server/runtime/answers.hpp"

namespace ttt::server {

void answer_with_next_state(Context& context, Session& session) {
  postpone_answer(context, session);
  session.player->game()->asker = session.connection;
}

void GameAnnouncer::tell_state(LiveGame& live) {
  Outbox& outbox = context_.outbox;
  message::StateView state = live.state(context_.now.steady);
  const Outbox::Slice prepared = outbox.prepare(state);
  const ConnectionId asker = std::exchange(live.asker, ConnectionId::none);
  for (const Mark mark : both_marks) {
    const ConnectionId player = live.seats[mark]->connection;
    const auto send = [&] { outbox.send_to_player(player, prepared, live.viewpoint(mark), state.more == false); };
    if (player == asker && asker != ConnectionId::none) {
      Session& session = context_.sessions.at(asker);
      outbox.answering_late(asker, std::exchange(session.postponed_id, std::nullopt).value(), send);
      context_.requests.update(session);
    } else {
      send();
    }
  }

  const std::vector<ConnectionId> watchers = spectators_of(live);
  if (watchers.empty()) return;
  state.room.reset();
  const Outbox::Slice without_room = live.hides_room ? outbox.prepare(state) : prepared;
  for (const ConnectionId watcher : watchers) {
    const bool knows_room = !live.hides_room || subscriptions_.has(watcher, Topic::room(*live.header.setup.room));
    outbox.send(watcher, knows_room ? prepared : without_room, message::Viewpoint{});
  }
}

void GameAnnouncer::tell_presence(const LiveGame& live, Mark mark) {
  if (live.game.awaits_opening()) return;
  Outbox& outbox = context_.outbox;
  const Outbox::Slice prepared = outbox.prepare(presence(live, mark));
  outbox.send(live.seats[other(mark)]->connection, prepared);
  for (const ConnectionId watcher : spectators_of(live)) outbox.send(watcher, prepared);
}

void GameAnnouncer::tell_who_is_away(const LiveGame& live) {
  for (const Mark mark : both_marks) {
    if (!live.seats[mark]->online()) tell_presence(live, mark);
  }
}

void GameAnnouncer::tell_clocks(const LiveGame& live) {
  const auto left = live.game.time_left(context_.now.steady);
  if (!left || live.game.awaits_opening()) return;
  Outbox& outbox = context_.outbox;
  const Outbox::Slice prepared = outbox.prepare(message::Clocks{live.header.id, live.game.is_paused(), *left});
  for (const Mark mark : both_marks) outbox.send(live.seats[mark]->connection, prepared);
  for (const ConnectionId watcher : spectators_of(live)) outbox.send(watcher, prepared);
}

// A room can be watched before it is known who will play there, so each watcher of a casual game is checked here.
// A tournament ends the watches of its own outsiders.
std::vector<ConnectionId> GameAnnouncer::spectators_of(const LiveGame& live) const {
  std::vector<ConnectionId> watchers = subscriptions_.of(live.header);
  std::erase_if(watchers, [&](ConnectionId watcher) {
    return live.mark_of(watcher) != EMPTY || (!live.in_tournament() && !live.is_shown_to(context_.viewer_on(watcher)));
  });
  return watchers;
}

void GameAnnouncer::show(ConnectionId to, const LiveGame& live, bool knows_room) {
  if (live.game.awaits_opening()) return;
  Outbox& outbox = context_.outbox;
  message::StateView state = live.state(context_.now.steady);
  if (live.hides_room && !knows_room) state.room.reset();
  if (const Mark you = live.mark_of(to); you != EMPTY) {
    outbox.send_to_player(to, outbox.prepare(state), live.viewpoint(you), state.more == false);
  } else {
    outbox.send(to, outbox.prepare(state), message::Viewpoint{});
  }
  for (const Mark mark : both_marks) {
    if (!live.seats[mark]->online()) outbox.send(to, presence(live, mark));
  }
}

message::Presence GameAnnouncer::presence(const LiveGame& live, Mark mark) const {
  const Player& player = *live.seats[mark];
  message::Presence presence{.game = live.header.id, .mark = mark, .online = player.online()};
  if (const auto until = player.grace.when()) presence.grace_ms = std::max(Millis{}, *until - context_.now.steady);
  if (live.game.control() && !live.game.clock_running()) presence.clock_stopped = true;
  return presence;
}

}  // namespace ttt::server
