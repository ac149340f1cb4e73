#include "server/core/bulletin.hpp"

#include <algorithm>

#include "server/tournament/standings.hpp"

namespace ttt::server {
namespace {

constexpr Millis least_gap{250};
constexpr std::size_t rows_in_an_ending = 32;

Next prospect(const Contest& contest, const Row& row) {
  if (contest.status != Status::running) return contest.status == Status::open ? Next::start : Next::resume;
  if (row.knocked_out) return Next::out;
  if (std::ranges::any_of(contest.unfinished,
                          [&](std::size_t index) { return contest.pairings[index].has(row.entrant); }))
    return Next::game;
  if (contest.format == Format::arena) return contest.elapsed < contest.length ? Next::opponent : Next::end;
  for (auto pairing = contest.pairings.rbegin(); pairing != contest.pairings.rend() && pairing->round == contest.round;
       ++pairing) {
    if (pairing->first == row.entrant && !pairing->second) return Next::bye;
  }
  return contest.round < contest.rounds ? Next::round : Next::end;
}

// The whole bracket of a knockout; the games going on in an arena; and otherwise the round, with any game being
// replayed.
std::set<std::size_t> pairings_to_show(const Contest& contest) {
  std::set<std::size_t> shown = contest.unfinished;
  for (std::size_t index = contest.pairings.size(); contest.format != Format::arena && index-- > 0;) {
    if (contest.format != Format::knockout && contest.pairings[index].round != contest.round) break;
    shown.insert(index);
  }
  return shown;
}

message::TournamentOver ending_of(const Tournament& tournament, const std::vector<Row>& rows, PlayerId player) {
  message::TournamentOver over{{tournament.name.text}};
  for (const Row& row : rows) {
    if (tournament.entrants[row.entrant].player == player) over.rank = row.line.rank;
    if (over.standings.size() < rows_in_an_ending) over.standings.emplace_back(row.line).cross.reset();
  }
  return over;
}

}  // namespace

message::Standings Bulletin::standings(const Contest& contest) const {
  message::Standings answer{heading_of(contest), fields_of(contest.terms)};
  if (contest.format == Format::arena && contest.status != Status::finished) {
    answer.ends_in_ms = std::max(Millis{}, contest.length - contest.elapsed_at(context_.now.steady));
  }
  std::set<std::string> joined;
  for (Row& row : standings_of(contest)) {
    const PlayerHold player = row.entrant < contest.presence.size() ? contest.presence[row.entrant].player : nullptr;
    row.line.online = player && player->online();
    if (const Entrant& entrant = contest.entrants[row.entrant]; !contest.roster.empty())
      joined.insert({entrant.name.key, player ? player->first_key : context_.storage.player(entrant.player).first_key});
    answer.standings.push_back(std::move(row.line));
  }
  for (const Name& name : contest.roster) {
    if (!joined.contains(name.key)) answer.not_joined.push_back(name.text);
  }
  for (const std::size_t index : pairings_to_show(contest)) {
    message::PairingLine& line = answer.pairings.emplace_back(line_of(contest, index));
    if (const LiveGame* live = referee_.find(line.game.value_or(0))) {
      const Mark turn = live->game.board().turn();
      line.waiting_for = live->seats[live->seats[other(turn)]->online() ? turn : other(turn)]->name.text;
    }
  }
  return answer;
}

void Bulletin::changed(Contest& contest) {
  if (contest.next_bulletin.when()) return;
  contest.next_bulletin.set(context_.deadlines, std::max(context_.now.steady, contest.published_at + least_gap),
                            [this, &contest] { publish(contest); });
}

void Bulletin::publish(Contest& contest) {
  Outbox& outbox = context_.outbox;
  contest.published_at = context_.now.steady;
  if (const auto watchers = audience_.of(Topic::tournament(contest.id)); !watchers.empty()) {
    const Outbox::Slice prepared = outbox.prepare(standings(contest));
    for (const ConnectionId watcher : watchers) outbox.send(watcher, prepared);
  }
  if (contest.status == Status::finished) return;

  const std::vector<Row> rows = standings_of(contest);
  for (const Row& row : rows) {
    auto& [player, rested_at, told] = contest.presence[row.entrant];
    if (!player || player->game != nullptr || player->connection == ConnectionId::none) {
      told.reset();
      continue;
    }
    const message::Placing placing{heading_of(contest), row.line.rank, static_cast<int>(rows.size()), row.line.points,
                                   prospect(contest, row)};
    const std::tuple news{placing.round, placing.rank, placing.points.halves, placing.next};
    if (std::exchange(told, news) != news) outbox.send(player->connection, placing);
  }
}

void Bulletin::publish_ending(Contest& contest) {
  publish(contest);
  const std::vector<Row> rows = standings_of(contest);
  std::set<ConnectionId> watchers = audience_.of(Topic::tournament(contest.id));
  for (const Contest::Presence& entrant : contest.presence) {
    if (!entrant.player || entrant.player->connection == ConnectionId::none) continue;
    context_.outbox.send(entrant.player->connection, ending_of(contest, rows, entrant.player->id));
    watchers.erase(entrant.player->connection);
  }
  const Outbox::Slice prepared = context_.outbox.prepare(ending_of(contest, rows, 0));
  for (const ConnectionId watcher : watchers) context_.outbox.send(watcher, prepared);
  audience_.remove_topic(Topic::tournament(contest.id));
}

void Bulletin::tell_ending(ConnectionId to, const Tournament& tournament, PlayerId player) {
  context_.outbox.send(to, ending_of(tournament, standings_of(tournament), player));
}

}  // namespace ttt::server
