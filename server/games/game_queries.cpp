#include "server/games/game_queries.hpp"

#include "server/games/stored_games.hpp"
#include "server/games/totals.hpp"
#include "server/runtime/answers.hpp"

namespace ttt::server {
namespace {

constexpr int default_page = 50;
constexpr Millis score_handicap{200};  ///< A score reads all of a player's games, so quicker reads go first.

}  // namespace

Problem GameQueries::handle(Session& session, const request::List& list) {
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
  if (const auto& name = *player) query.player = id_of(*name, session);
  query.with_private = query.room_key || (session.viewer.player != 0 && query.player == session.viewer.player);

  context_.storage.update_archive();
  return answer_from_history(context_, session,
                             [query, with_boards = list.with_boards.value_or(false)](Archive& archive) {
                               return Encoded{json_of(list_games(archive, query, with_boards))};
                             });
}

Problem GameQueries::handle(Session& session, const request::Replay& asked) {
  const auto target = target_of(asked, session.viewer);
  if (!target) return target.error();
  context_.storage.update_archive();
  return answer_from_history(context_, session, [target = *target](Archive& archive) -> Checked<Encoded> {
    const auto record = find_game(archive, target);
    if (!record) return record.error();
    message::Record answer = record_of(game_of(*record), labels_of(*record, target), record->header.started_at);
    answer.corrected_to = record->corrected_to;
    return Encoded{json_of(answer)};
  });
}

Problem GameQueries::handle(Session& session, const request::Analyse& asked) {
  const auto target = target_of(asked, session.viewer);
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
  return read_history(
      context_, session, [target = *target](Archive& archive) { return find_game(archive, target); }, answer);
}

Problem GameQueries::handle(Session& session, const request::Score& asked) {
  const auto player = parse_name_field("player", asked.player);
  if (!player) return player.error();
  const auto opponent = parse_optional_name("opponent", asked.opponent);
  if (!opponent) return opponent.error();

  ScoreQuery query{.player = id_of(*player, session), .viewer = session.viewer};
  message::Score answer{player->text};
  if (const auto& name = *opponent) {
    query.opponent = id_of(*name, session);
    if (query.opponent != 0) answer.opponent_id = query.opponent;
    answer.opponent = name->text;
  }
  context_.storage.update_archive();
  const bool with_running = asked.running.value_or(false) && query.opponent;
  const auto read = [query, answer, with_running, now = context_.now.wall](Archive& archive) -> Checked<Encoded> {
    const auto counts = count_results(archive, query);
    if (!counts) return counts.error();
    message::Score score{answer.player, answer.opponent, counts->wins,
                         counts->ties,  counts->losses,  answer.opponent_id};
    if (with_running) score.running = running_score(archive, query, now);
    return Encoded{json_of(score)};
  };
  return answer_from_history(context_, session, read, score_handicap);
}

Problem GameQueries::handle(Session& session, const request::Totals& asked) {
  const auto player = parse_name_field("player", asked.player);
  if (!player) return player.error();
  const ScoreQuery query{.player = id_of(*player, session), .viewer = session.viewer};
  context_.storage.update_archive();
  const auto read = [query, name = player->text](Archive& archive) -> Checked<Encoded> {
    auto totals = totals_of(archive, query);
    if (!totals) return totals.error();
    totals->player = name;
    return Encoded{json_of(*totals)};
  };
  return answer_from_history(context_, session, read, score_handicap);
}

// A guest who gave a player's token means that player by their name, even if a namesake has come since.
PlayerId GameQueries::id_of(const Name& name, const Session& asker) {
  const PlayerId own = asker.viewer.player;
  if (!asker.player && own != 0 && context_.storage.player(own).name.key == name.key) return own;
  return players_.id_of(name, asker.player.get()).value_or(0);
}

// This is read on the hub's thread, because `welcome` must say whether the game is there. It is only one row.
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
