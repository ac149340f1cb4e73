#include "server/games/game_queries.hpp"

#include "server/runtime/answers.hpp"

namespace ttt::server {
namespace {

constexpr int default_page = 50;
constexpr Millis score_handicap{200};  ///< A score reads all of a player's games, so quicker reads go first.

Checked<GameTarget> target_of(const Session& session, const request::Target& asked) {
  const auto room = parse_optional_name("room", asked.room);
  if (!room) return room.error();
  if (!asked.game && !*room) return field_error(ErrorCause::missing_field, "game", R"(or "room" is needed)");
  return GameTarget{asked.game, *room, session.viewer};
}

struct FoundGame {
  bool finished = false;
  std::string state;
};

}  // namespace

Problem GameQueries::list(Session& session, const request::List& list) {
  if (auto problem = check_range("limit", list.limit, 1, limits::listed_games)) return problem;
  const auto player = parse_optional_name("player", list.player);
  if (!player) return player.error();
  const auto room = parse_optional_name("room", list.room);
  if (!room) return room.error();

  GameQuery query{.finished = list.finished,
                  .before = list.before,
                  .limit = static_cast<std::size_t>(list.limit.value_or(default_page)),
                  .viewer = session.viewer};
  if (const auto& name = *room) query.room_key = name->key;
  if (const auto& name = *player) query.player = players_.id_of(*name, session.player.get()).value_or(0);
  query.with_private = query.room_key || (session.viewer.player != 0 && query.player == session.viewer.player);

  context_.storage.update_archive();
  answer_from_history(context_, session,
                      [query](History& history) -> Checked<Encoded> { return Encoded{json_of(history.list(query))}; });
  return std::nullopt;
}

Problem GameQueries::watch(Session& session, const request::Target& asked) {
  const auto target = target_of(session, asked);
  if (!target) return target.error();
  if (is_live(*target)) return watch_live(session, *target);
  watch_stored(session, *target, true);
  return std::nullopt;
}

bool GameQueries::is_live(const GameTarget& target) const {
  return target.game ? referee_.find(*target.game) != nullptr : lobby_.is_in_use(*target.room);
}

bool GameQueries::is_shown_to(const Viewer& viewer, const LiveGame& live) const {
  return live.in_tournament() ? viewer.may_see(*runner_.find(live.header.setup.tournament)) : live.is_shown_to(viewer);
}

Problem GameQueries::watch_live(const Session& session, const GameTarget& target) {
  const LiveGame* live = referee_.find(target.game ? *target.game : lobby_.game_in(*target.room));
  if (live != nullptr && !target.may_see(live->header)) return no_such_game();
  if (live != nullptr && !is_shown_to(session.viewer, *live)) return not_for_outsiders("game");
  const Topic topic = target.game ? Topic::game(*target.game) : Topic::room(*target.room);
  if (auto problem = subscriptions_.add(session.connection, topic)) return problem;
  if (live != nullptr && !live->game.awaits_opening()) {
    announcer_.show(session.connection, *live, target.knows_room_of(live->header));
  } else {
    context_.outbox.send(session.connection, message::Waiting{});
  }
  return std::nullopt;
}

// The game may start, and even end, while it is being looked up.
void GameQueries::watch_stored(Session& session, const GameTarget& target, bool is_first_try) {
  const auto read = [target](History& history) -> Checked<FoundGame> {
    const auto record = history.find(target);
    if (!record) return record.error();
    return FoundGame{record->ending.has_value(), json_of(state_of(game_of(*record), labels_of(*record, target), {}))};
  };
  const auto answer = [this, target, is_first_try](Session& asker, const Checked<FoundGame>& found) -> Problem {
    if (is_live(target)) return watch_live(asker, target);
    if (found && !found->finished && is_first_try) {
      watch_stored(asker, target, false);
      return std::nullopt;
    }
    // A room can be watched for its next game, whoever played the last.
    if (!found && (target.game || found.error().code == ErrorCode::damaged)) return found.error();
    if (!target.game) {
      if (auto problem = subscriptions_.add(asker.connection, Topic::room(*target.room))) return problem;
    }
    context_.outbox.send_encoded(asker.connection, found ? found->state : json_of(message::Waiting{}));
    return std::nullopt;
  };
  context_.storage.update_archive();
  read_history(context_, session, read, answer);
}

Problem GameQueries::stop_watching(const Session& session, const request::Target& asked) {
  const auto room = parse_optional_name("room", asked.room);
  if (!room) return room.error();
  if (const auto& name = *room) subscriptions_.remove(session.connection, Topic::room(*name));
  if (asked.game) subscriptions_.remove(session.connection, Topic::game(*asked.game));
  return std::nullopt;
}

Problem GameQueries::replay(Session& session, const request::Target& asked) {
  const auto target = target_of(session, asked);
  if (!target) return target.error();
  context_.storage.update_archive();
  answer_from_history(context_, session, [target = *target](History& history) -> Checked<Encoded> {
    const auto record = history.find(target);
    if (!record) return record.error();
    return Encoded{json_of(record_of(game_of(*record), labels_of(*record, target), record->header.started_at))};
  });
  return std::nullopt;
}

Problem GameQueries::analyse(Session& session, const request::Target& asked) {
  const auto target = target_of(session, asked);
  if (!target) return target.error();
  const auto answer = [this](Session& asker, const Checked<GameRecord>& record) -> Problem {
    if (!record) return record.error();
    if (!record->ending) return Error{ErrorCause::game_not_over, "Only a finished game is analysed."};
    if (asker.analysis.busy()) return Error{ErrorCause::analysis_running, "Wait for your last analysis first."};
    context_.outbox.send(asker.connection, message::Waiting{});
    // The smallest board takes no longer than a quick move, and so need not wait for a large one's analysis to end.
    const int cells = record->header.setup.terms.rules.cells();
    context_.jobs.start_in_turn(
        asker.analysis, cells == Rules{}.cells() ? Lane::quick_moves : Lane::analysis, {asker.party, Millis(cells)},
        [game = *record](JobTools& tools) { return tools.analyse(game); },
        [this, &asker](const message::Analysis& analysis) { context_.outbox.send(asker.connection, analysis); });
    return std::nullopt;
  };
  context_.storage.update_archive();
  read_history(context_, session, [target = *target](History& history) { return history.find(target); }, answer);
  return std::nullopt;
}

Problem GameQueries::score(Session& session, const request::Score& asked) {
  const auto player = parse_name_field("player", asked.player);
  if (!player) return player.error();
  const auto opponent = parse_optional_name("opponent", asked.opponent);
  if (!opponent) return opponent.error();

  const auto id_of = [&](const Name& name) { return players_.id_of(name, session.player.get()).value_or(0); };
  ScoreQuery query{.player = id_of(*player), .viewer = session.viewer};
  message::Score answer{player->text};
  if (const auto& name = *opponent) {
    query.opponent = id_of(*name);
    answer.opponent = name->text;
  }
  context_.storage.update_archive();
  const auto read = [query, answer](History& history) -> Checked<Encoded> {
    const auto counts = history.score(query);
    if (!counts) return counts.error();
    return Encoded{json_of(message::Score{answer.player, answer.opponent, counts->wins, counts->ties, counts->losses})};
  };
  answer_from_history(context_, session, read, score_handicap);
  return std::nullopt;
}

// One row by its number, read here because `welcome` must say whether it is there.
std::optional<message::State> GameQueries::missed_state(GameId game, PlayerId player) {
  try {
    const auto record = context_.storage.game(game);
    if (!record) return std::nullopt;
    return seen_by(state_of(game_of(*record), labels_of(*record, {.asker = {player}}), {}),
                   record->header.players.nought == player ? NOUGHT : CROSS);
  } catch (const DamagedRecord& error) {
    context_.outbox.log(Notice::Kind::damage, damaged(error).message);
    return std::nullopt;
  }
}

}  // namespace ttt::server
