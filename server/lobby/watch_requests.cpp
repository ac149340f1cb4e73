#include "server/lobby/watch_requests.hpp"

#include "server/runtime/answers.hpp"

namespace ttt::server {
namespace {

struct FoundGame {
  bool finished = false;
  std::string state;
};

}  // namespace

Problem WatchRequests::handle(Session& session, const request::Watch& asked) {
  const auto target = target_of(asked, session.viewer);
  if (!target) return target.error();
  return is_live(*target) ? watch_live(session, *target) : watch_stored(session, *target, true);
}

bool WatchRequests::is_live(const GameTarget& target) const {
  return target.game ? games_.running.find(*target.game) != nullptr : rooms_.find(*target.room) != nullptr;
}

Problem WatchRequests::watch_live(const Session& session, const GameTarget& target) {
  const LiveGame* live = games_.running.find(target.game ? *target.game : rooms_.game_in(*target.room));
  if (live != nullptr && !target.may_see(live->header)) return no_such_game();
  if (live != nullptr && !live->is_shown_to(session.viewer)) return not_for_outsiders("game");
  const Topic topic = target.game ? Topic::game(*target.game) : Topic::room(*target.room);
  if (auto problem = games_.subscriptions.add(session.connection, topic)) return problem;
  if (live == nullptr || live->game.awaits_opening()) return context_.answer(session, message::Waiting{});
  games_.announcer.show(session.connection, *live, target.knows_room_of(live->header));
  return std::nullopt;
}

// The game may start, and even end, while it is being looked up.
Problem WatchRequests::watch_stored(Session& session, const GameTarget& target, bool is_first_try) {
  const auto read = [target](Archive& archive) -> Checked<FoundGame> {
    const auto record = find_game(archive, target);
    if (!record) return record.error();
    return FoundGame{record->ending.has_value(), json_of(state_of(game_of(*record), labels_of(*record, target), {}))};
  };
  const auto answer = [this, target, is_first_try](Session& asker, const Checked<FoundGame>& found) -> Problem {
    if (is_live(target)) return watch_live(asker, target);
    if (found && !found->finished && is_first_try) return watch_stored(asker, target, false);
    // A room can be watched for its next game, whoever played the last.
    if (!found && (target.game || found.error().code == ErrorCode::damaged)) return found.error();
    if (!target.game) {
      if (auto problem = games_.subscriptions.add(asker.connection, Topic::room(*target.room))) return problem;
    }
    context_.outbox.send_encoded(asker.connection, found ? found->state : json_of(message::Waiting{}));
    return std::nullopt;
  };
  context_.storage.update_archive();
  return read_history(context_, session, read, answer);
}

}  // namespace ttt::server
