#include "server/ladders/class_reports.hpp"

#include <algorithm>
#include <cmath>
#include <set>
#include <span>

#include "common/protocol/limits.hpp"

namespace ttt::server {
namespace {

int rounded(double value) { return static_cast<int>(std::lround(value)); }

// Best first. Those who have left the class are not listed, though their games still count for their opponents.
std::vector<message::LadderLine> lines_of(const Ladder* ladder, const ClassSnapshot& snapshot, bool bots) {
  std::vector<message::LadderLine> lines;
  if (ladder == nullptr) return lines;
  for (const ClassSnapshot::Pupil& pupil : snapshot.pupils) {
    const auto& [id, name] = pupil.as(bots);
    if (const Ladder::Entry* entry = ladder->find(id))
      lines.push_back({name, 0, rounded(entry->rating.rating), rounded(entry->rating.deviation), entry->games});
  }
  std::ranges::stable_sort(lines, std::greater(), &message::LadderLine::rating);
  for (std::size_t place = 0; place < lines.size(); ++place) {
    const bool level = place > 0 && lines[place].rating == lines[place - 1].rating;
    lines[place].rank = level ? lines[place - 1].rank : static_cast<int>(place + 1);
  }
  return lines;
}

std::optional<message::LadderLine> line_named(const std::vector<message::LadderLine>& lines,
                                              const message::MemberName& name) {
  const auto found = std::ranges::find(lines, name.name, &message::LadderLine::name);
  return found != lines.end() ? std::optional(*found) : std::nullopt;
}

void add_places(message::ClassReport& report, const ClassSnapshot& snapshot, const FinishedTournament& over) {
  std::map<PlayerId, std::optional<int>> places;
  for (const Row& row : over.rows)
    places[over.tournament.entrants[row.entrant].player] =
        row.line.unplaced ? std::nullopt : std::optional(row.line.rank);
  for (const bool bots : {false, true}) {
    const auto took_part = [&](const ClassSnapshot::Pupil& pupil) { return places.contains(pupil.as(bots).id); };
    if (std::ranges::none_of(snapshot.pupils, took_part)) continue;
    report.tournaments.push_back({over.tournament.name.text, bots});
    for (std::size_t index = 0; index < snapshot.pupils.size(); ++index)
      report.pupils[index].places.push_back(value_in(places, snapshot.pupils[index].as(bots).id));
  }
}

// Past the limit, a report says how many ladders it leaves out, and how many games each pupil has on them.
void leave_out_least_used(message::ClassReport& report, const ClassSnapshot& snapshot, const ClassLadders& ladders) {
  if (report.ladders.size() <= limits::exported_ladders) return;
  const auto left_out = std::span(report.ladders).subspan(limits::exported_ladders);
  for (std::size_t index = 0; index < snapshot.pupils.size(); ++index) {
    int games = 0;
    for (const message::LadderKind& kind : left_out) {
      if (const Ladder::Entry* entry = ladders.find(kind)->find(snapshot.pupils[index].as(kind.bots).id))
        games += entry->games;
    }
    report.pupils[index].other_games = games;
  }
  report.ladders_left_out = static_cast<int>(left_out.size());
  report.ladders.resize(limits::exported_ladders);
}

}  // namespace

message::Ladder ladder_of(Archive& archive, const ClassSnapshot& snapshot, const message::LadderKind& kind) {
  const ClassLadders& ladders = snapshot.cache->of(archive, snapshot.id);
  std::vector<message::LadderKind> listed = ladders.by_use();
  listed.resize(std::min(listed.size(), limits::listed_ladders));
  return {{snapshot.name}, kind, lines_of(ladders.find(kind), snapshot, kind.bots), std::move(listed)};
}

message::Ratings ratings_of(Archive& archive, const ClassSnapshot& snapshot, const ClassSnapshot::Pupil& pupil) {
  const ClassLadders& ladders = snapshot.cache->of(archive, snapshot.id);
  message::Ratings answer{{{snapshot.name}, pupil.person.name.name}};
  for (const message::LadderKind& kind : ladders.by_use()) {
    if (answer.ratings.size() == limits::listed_ladders) break;
    const Ladder::Entry* entry = ladders.find(kind)->find(pupil.as(kind.bots).id);
    if (entry == nullptr) continue;
    const auto lines = lines_of(ladders.find(kind), snapshot, kind.bots);
    const auto own = line_named(lines, pupil.as(kind.bots).name);
    if (!own) continue;
    message::OwnRating rating{kind, *own, static_cast<int>(lines.size())};
    for (const Ladder::Step& step : entry->steps)
      rating.history.push_back(
          {step.game, step.ended_at, archive.player(step.opponent).name.text, step.score, rounded(step.rating)});
    answer.ratings.push_back(std::move(rating));
  }
  return answer;
}

message::ClassReport report_of(Archive& archive, const ClassSnapshot& snapshot, TournamentCache& finished) {
  const ClassLadders& ladders = snapshot.cache->of(archive, snapshot.id);
  message::ClassReport report{{snapshot.name}, ladders.by_use()};
  if (report.ladders.empty()) report.ladders.emplace_back();
  if (!snapshot.assignments.empty()) report.assignments = snapshot.assignments;
  std::set<TournamentId> tournaments;
  for (const ClassSnapshot::Pupil& pupil : snapshot.pupils) {
    report.pupils.push_back({pupil.person.name});
    if (report.assignments) report.pupils.back().marks = pupil.marks;
    for (const bool bots : {false, true}) {
      for (const TournamentId id : archive.finished_tournaments_of(pupil.as(bots).id)) tournaments.insert(id);
    }
  }
  leave_out_least_used(report, snapshot, ladders);
  for (const message::LadderKind& kind : report.ladders) {
    const auto lines = lines_of(ladders.find(kind), snapshot, kind.bots);
    for (std::size_t index = 0; index < snapshot.pupils.size(); ++index)
      report.pupils[index].ratings.push_back(line_named(lines, snapshot.pupils[index].as(kind.bots).name));
  }
  for (const TournamentId id : tournaments) {
    const FinishedTournament* over = finished.find(archive, id);
    if (over != nullptr && over->tournament.round > 0) add_places(report, snapshot, *over);
  }
  return report;
}

}  // namespace ttt::server
