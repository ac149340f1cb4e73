#include "server/games/stored_games.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "common/protocol/limits.hpp"

namespace ttt::server {
namespace {

// What is kept of the finished tournaments that were asked about. The latest is kept whatever its size.
constexpr std::size_t most_kept_tournaments = 32;
constexpr std::size_t most_kept_pairings = 200'000;
constexpr std::size_t most_kept_classes = 32;

message::Summary summary_of(const GameRecord& record, const GameTarget& reader) {
  const Terms& terms = record.header.setup.terms;
  Game unplayed(terms.rules, terms.clock, terms.openings);
  if (record.ending) unplayed.end(record.ending->outcome, {});
  message::Record summary = record_of(unplayed, labels_of(record, reader), record.header.started_at);
  summary.ply = static_cast<int>(record.moves.size());
  return std::move(static_cast<message::Summary&>(summary));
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
  if (header.setup.tournament != 0) labels.tournament = header.setup.tournament_name;
  return labels;
}

Error damaged(const std::runtime_error& error) {
  return {ErrorCause::damaged, std::string("The server's data file is damaged: ") + error.what() + '.'};
}

Error no_such_game() {
  return {ErrorCause::no_such_game, "There is no such game. A private one needs its room's name too."};
}

Error no_such_tournament() {
  return {ErrorCause::no_such_tournament, "There is no tournament of that name. Check its spelling."};
}

Error not_for_outsiders(std::string_view thing) {
  return {ErrorCause::not_for_outsiders,
          fmt::format("That {} is shown only to the pupils on its list, and to their teacher. Sign in with the code on "
                      "your card, or with the admin key.",
                      thing)};
}

message::Games History::list(GameQuery query) {
  GameTarget reader{.asker = query.viewer};
  if (query.room_key) reader.room = Name{.key = *query.room_key};
  const std::vector<GameRecord> records = archive_->games(query);

  message::Games answer;
  for (const GameRecord& record : records) answer.games.push_back(summary_of(record, reader));
  if (records.size() < query.limit) return answer;
  query.before = records.back().header.id;
  if (archive_->has_games(query)) answer.next = query.before;
  return answer;
}

Checked<GameRecord> History::find(const GameTarget& target) {
  std::optional<GameRecord> record;
  if (target.game) {
    record = archive_->game(*target.game);
    if (!record || !target.may_see(record->header)) return no_such_game();
  } else {
    auto latest = archive_->games({.room_key = target.room.value().key, .with_private = true});
    if (latest.empty()) return Error{ErrorCause::no_such_game, "No game has been played in that room."};
    record = std::move(latest.front());
  }
  if (!archive_->shows_game_to(target.asker, record->header.id)) return not_for_outsiders("game");
  game_of(*record);
  return std::move(*record);
}

Checked<ResultCounts> History::score(const ScoreQuery& query) {
  if (query.player == 0 || query.opponent == 0) return ResultCounts{};
  const ByMark<PlayerId> players{query.player, query.opponent.value_or(query.player)};
  for (const Mark mark : both_marks) {
    if (!query.viewer.plays_in(players) && !query.viewer.may_see_class(archive_->player(players[mark]).class_id))
      return not_for_outsiders("score");
  }
  // A built-in player may have a million games, so they are counted from its opponent's side.
  if (!query.opponent || !archive_->player(query.player).bot) return archive_->score(query);
  const ResultCounts theirs = archive_->score({*query.opponent, query.player, query.viewer});
  return ResultCounts{.wins = theirs.losses, .ties = theirs.ties, .losses = theirs.wins};
}

message::Tournaments History::tournaments(const Viewer& viewer) {
  return {archive_->tournament_headings(viewer, limits::listed_finished_tournaments)};
}

const FinishedTournament* History::finished_tournament(TournamentKey key) {
  std::erase_if(kept_, [&](const auto& entry) { return entry.first.edition < key.edition; });
  if (const auto found = std::ranges::find_if(kept_, [&](const auto& entry) { return entry.first == key; });
      found != kept_.end()) {
    kept_.splice(kept_.begin(), kept_, found);
    return &found->second;
  }
  auto tournament = archive_->tournament(key.id);
  if (!tournament) return nullptr;
  std::vector<Row> rows = standings_of(*tournament);
  kept_.emplace_front(key, FinishedTournament{std::move(*tournament), std::move(rows)});

  std::size_t pairings = 0;
  for (const auto& entry : kept_) pairings += entry.second.tournament.pairings.size();
  while (kept_.size() > most_kept_tournaments || (kept_.size() > 1 && pairings > most_kept_pairings)) {
    pairings -= kept_.back().second.tournament.pairings.size();
    kept_.pop_back();
  }
  return &kept_.front().second;
}

const ClassLadders& History::ladders(LaddersKey key) {
  std::erase_if(kept_ladders_, [&](const ClassLadders& kept) { return kept.key().edition < key.edition; });
  if (const auto found = std::ranges::find(kept_ladders_, key, &ClassLadders::key); found != kept_ladders_.end()) {
    kept_ladders_.splice(kept_ladders_.begin(), kept_ladders_, found);
  } else {
    kept_ladders_.emplace_front(key);
  }
  if (kept_ladders_.size() > most_kept_classes) kept_ladders_.pop_back();
  kept_ladders_.front().catch_up(*archive_);
  return kept_ladders_.front();
}

}  // namespace ttt::server
