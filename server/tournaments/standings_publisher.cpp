#include "server/tournaments/standings_publisher.hpp"

#include <algorithm>

#include "server/classes/classes.hpp"
#include "server/runtime/answers.hpp"
#include "server/tournaments/tournament_report.hpp"

namespace ttt::server {
namespace {

constexpr Millis least_gap{250};

/// What each entrant would be waiting for.
std::vector<Next> prospects(const LiveTournament& tournament) {
  const std::size_t count = tournament.entrants.size();
  if (tournament.status != Status::running)
    return std::vector(count, tournament.status == Status::open ? Next::start : Next::resume);

  std::vector next(count, tournament.round < tournament.rounds ? Next::round : Next::end);
  if (tournament.format == Format::arena) {
    if (tournament.elapsed < tournament.length) next.assign(count, Next::opponent);
  } else {
    for (auto pairing = tournament.pairings.rbegin();
         pairing != tournament.pairings.rend() && pairing->round == tournament.round; ++pairing) {
      if (!pairing->second) next[pairing->first] = Next::bye;
    }
  }
  for (const std::size_t index : tournament.unfinished) {
    for (const Mark mark : both_marks) next[tournament.pairings[index].seats(0)[mark]] = Next::game;
  }
  for (const Row& row : tournament.rows()) {
    if (row.knocked_out) next[row.entrant] = Next::out;
  }
  return next;
}

}  // namespace

message::Standings StandingsPublisher::standings(const LiveTournament& tournament) const {
  const std::vector<Row>& rows = tournament.rows();
  message::Standings answer = standings_message(tournament, rows, tournament.unfinished);
  if (tournament.format == Format::arena && tournament.status != Status::finished) {
    answer.ends_in_ms = std::max(Millis{}, tournament.length - tournament.elapsed_at(context_.now.steady));
  }
  for (std::size_t rank = 0; rank < rows.size(); ++rank) {
    const LiveTournament::Presence& presence = tournament.presence[rows[rank].entrant];
    const PlayerHold& player = presence.player;
    message::Standing& line = answer.standings[rank];
    line.online = player && player->online();
    if (tournament.status == Status::finished) continue;
    if (player ? player->member != nullptr : presence.withdrew_with_card) line.has_card = true;
    if (player && player->member != nullptr && is_members_bot(*player)) line.members_bot = true;
  }
  for (message::PairingLine& line : answer.pairings) {
    const LiveGame* live = games_.find(line.game.value_or(0));
    if (live == nullptr) continue;
    const Mark turn = live->game.board().turn();
    const Player& awaited = *live->seats[live->seats[other(turn)]->online() ? turn : other(turn)];
    line.waiting_for = tournament.entrants[awaited.doing<activity::Entered>()->entrant].name.text;
  }
  if (!tournament.attempts.empty()) answer.attempts = tournament.attempts;
  std::vector<std::string> removed;
  for (const Entrant& entrant : tournament.entrants) {
    if (entrant.removed && tournament.status != Status::finished) removed.push_back(entrant.name.text);
  }
  if (!removed.empty()) answer.removed = std::move(removed);
  return answer;
}

void StandingsPublisher::answer_with_standings(ConnectionId asker, const TournamentHold& tournament) {
  answer_due(context_, asker,
             [this, tournament](Session& session) { return context_.answer(session, standings(*tournament)); });
}

void StandingsPublisher::changed(LiveTournament& tournament) {
  if (tournament.next_publication.when()) return;
  const Instant when = std::max(context_.now.steady, tournament.published_at + least_gap);
  tournament.next_publication.set(context_.deadlines, when, [this, &tournament] {
    tournament.published_at = context_.now.steady;
    tell_watchers(tournament);
    tell_placings(tournament);
  });
}

void StandingsPublisher::drop_outsiders(const LiveTournament& tournament) {
  std::vector<Topic> topics{Topic::tournament(tournament.id)};
  for (const std::size_t index : tournament.unfinished) {
    if (const Leg* leg = tournament.pairings[index].running()) topics.push_back(Topic::game(leg->game));
  }
  std::set<ConnectionId> outsiders;
  for (const Topic& topic : topics) {
    for (const ConnectionId watcher : subscriptions_.of(topic)) {
      if (context_.viewer_on(watcher).may_see(tournament)) continue;
      subscriptions_.remove(watcher, topic);
      outsiders.insert(watcher);
    }
  }
  for (const ConnectionId outsider : outsiders) context_.send_error(outsider, not_for_outsiders("tournament"));
}

void StandingsPublisher::tell_watchers(const LiveTournament& tournament) {
  const auto watchers = subscriptions_.of(Topic::tournament(tournament.id));
  if (watchers.empty()) return;
  const Outbox::Slice prepared = context_.outbox.prepare(standings(tournament));
  for (const ConnectionId watcher : watchers) context_.outbox.send(watcher, prepared);
}

void StandingsPublisher::tell_placings(LiveTournament& tournament) {
  const std::vector<Row>& rows = tournament.rows();
  const std::vector<Next> next = prospects(tournament);
  for (const Row& row : rows) {
    const PlayerHold& player = tournament.presence[row.entrant].player;
    auto& told = tournament.presence[row.entrant].told;
    if (!player || player->game() != nullptr || player->connection == ConnectionId::none) {
      told.reset();
      continue;
    }
    const message::Placing placing{heading_of(tournament), row.line.rank, static_cast<int>(rows.size()),
                                   row.line.points, next[row.entrant]};
    const std::tuple news{placing.round, placing.rank, placing.points.halves, placing.next};
    if (std::exchange(told, news) != news) context_.outbox.send(player->connection, placing);
  }
}

void StandingsPublisher::publish_ending(const LiveTournament& tournament) {
  tell_watchers(tournament);
  Outbox& outbox = context_.outbox;
  message::SharedEnding shared = ending_of(tournament, tournament.rows(), 0);
  if (tournament.is_being_deleted) shared.standings.clear();
  const Outbox::Slice prepared = outbox.prepare(shared);
  std::set<ConnectionId> watchers = subscriptions_.of(Topic::tournament(tournament.id));
  for (const Row& row : tournament.rows()) {
    const PlayerHold& player = tournament.presence[row.entrant].player;
    if (!player) continue;
    outbox.send(player->connection, prepared,
                tournament.is_being_deleted ? message::OwnRank{} : message::OwnRank{row.line.rank, row.line.unplaced});
    watchers.erase(player->connection);
  }
  for (const ConnectionId watcher : watchers) outbox.send(watcher, prepared, message::OwnRank{});
  subscriptions_.remove_topic(Topic::tournament(tournament.id));
}

}  // namespace ttt::server
