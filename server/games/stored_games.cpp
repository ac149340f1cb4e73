#include "server/games/stored_games.hpp"

namespace ttt::server {
namespace {

message::Summary summary_of(const GameRecord& record, const GameTarget& reader) {
  const Terms& terms = record.header.setup.terms;
  Game unplayed(terms.rules, terms.clock, terms.openings);
  if (record.ending) unplayed.end(record.ending->outcome, {});
  message::Record summary = record_of(unplayed, labels_of(record, reader), record.header.started_at);
  summary.ply = static_cast<int>(record.moves.size());
  summary.corrected_to = record.corrected_to;
  return std::move(static_cast<message::Summary&>(summary));
}

// The moves are not checked against the rules, which for long games would be slow.
std::vector<std::string> last_board_of(const GameRecord& record) {
  const Rules& rules = record.header.setup.terms.rules;
  std::vector board(static_cast<std::size_t>(rules.rows), std::string(static_cast<std::size_t>(rules.cols), '.'));
  bool is_noughts = true;
  for (const auto& [cell, took] : record.moves) {
    if (cell.row >= rules.rows || cell.col >= rules.cols)
      throw DamagedRecord("game", record.header.id, "breaks the rules");
    board[static_cast<std::size_t>(cell.row)][static_cast<std::size_t>(cell.col)] = is_noughts ? 'O' : 'X';
    is_noughts = !is_noughts;
  }
  return board;
}

}  // namespace

bool GameTarget::knows_room_of(const GameHeader& header) const { return room || asker.plays_in(header.players); }

bool GameTarget::may_see(const GameHeader& header) const {
  if (room) return header.setup.room && header.setup.room->key == room->key;
  return !header.setup.is_private || knows_room_of(header);
}

GameLabels labels_of(const GameRecord& record, const GameTarget& reader) {
  const GameHeader& header = record.header;
  GameLabels labels{header.id, record.names, record.bots, header.series};
  if (header.setup.room && (!record.room_has_private_games || reader.knows_room_of(header)))
    labels.room = header.setup.room->text;
  labels.is_private = header.setup.is_private;
  labels.chosen_opening = header.setup.chosen_opening;
  if (header.setup.tournament != 0) labels.tournament = header.setup.tournament_name;
  return labels;
}

Error no_such_game() {
  return {ErrorCause::no_such_game, "There is no such game. A private one needs its room's name too."};
}

Checked<GameTarget> target_of(const request::Target& asked, const Viewer& asker) {
  const auto room = parse_optional_name("room", asked.room);
  if (!room) return room.error();
  if (!asked.game && !*room) return field_error(ErrorCause::missing_field, "game", R"(or "room" is needed)");
  return GameTarget{asked.game, *room, asker};
}

message::Games list_games(Archive& archive, GameQuery query, bool with_boards) {
  GameTarget reader{.asker = query.viewer};
  if (query.room_key) reader.room = Name{.key = *query.room_key};
  const std::vector<GameRecord> records = archive.games(query);

  message::Games answer;
  for (const GameRecord& record : records) {
    answer.games.push_back(summary_of(record, reader));
    if (with_boards) answer.games.back().board = last_board_of(record);
  }
  if (records.size() < query.limit) return answer;
  query.before = records.back().header.id;
  if (archive.has_games(query)) answer.next = query.before;
  return answer;
}

Checked<GameRecord> find_game(Archive& archive, const GameTarget& target) {
  std::optional<GameRecord> record;
  if (target.game) {
    record = archive.game(*target.game);
    if (!record || !target.may_see(record->header)) return no_such_game();
  } else {
    auto latest = archive.games({.room_key = target.room.value().key, .with_private = true});
    if (latest.empty()) return Error{ErrorCause::no_such_game, "No game has been played in that room."};
    record = std::move(latest.front());
  }
  if (!archive.shows_game_to(target.asker, record->header.id)) return not_for_outsiders("game");
  game_of(*record);  // It throws if the moves are not legal.
  return std::move(*record);
}

Checked<ResultCounts> count_results(Archive& archive, const ScoreQuery& query) {
  if (query.player == 0 || query.opponent == 0) return ResultCounts{};
  const ByMark<PlayerId> players{query.player, query.opponent.value_or(query.player)};
  for (const Mark mark : both_marks) {
    if (!query.viewer.plays_in(players) && !query.viewer.may_see_class(archive.player(players[mark]).class_id))
      return not_for_outsiders("score");
  }
  // A built-in player may have a million games, so they are counted from its opponent's side.
  if (!query.opponent || !archive.player(query.player).bot) return archive.score(query);
  const ResultCounts theirs = archive.score({*query.opponent, query.player, query.viewer});
  return ResultCounts{.wins = theirs.losses, .ties = theirs.ties, .losses = theirs.wins};
}

}  // namespace ttt::server
