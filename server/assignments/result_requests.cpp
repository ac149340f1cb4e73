#include "server/assignments/result_requests.hpp"

#include "common/sheets/near_copies.hpp"
#include "server/runtime/answers.hpp"

namespace ttt::server {
namespace {

/// Fills in what the workers found, and who has nearly the same code.
void add_markings(message::AssignmentResults& results, CourseworkArchive& archive) {
  std::vector<message::ResultEntry*> marked;
  std::vector<sheets::Fingerprint> fingerprints;
  for (auto* entries : {&results.entries, &results.former}) {
    for (message::ResultEntry& entry : *entries) {
      auto marking = entry.automatic_mark ? archive.marking(entry.hand_in_id.value()) : std::nullopt;
      if (!marking) continue;
      marking->marks.status = entry.marks.status;
      marking->marks.mark = entry.marks.mark;
      entry.marks = std::move(marking->marks);
      marked.push_back(&entry);
      fingerprints.push_back(sheets::fingerprint_in(marking->fingerprint));
    }
  }
  const auto copies = sheets::near_copies_among(fingerprints);
  for (std::size_t place = 0; place < marked.size(); ++place) {
    for (const std::size_t other : copies[place]) marked[place]->similar_to.push_back(marked[other]->name);
  }
}

}  // namespace

message::ResultEntry ResultRequests::entry_for(const Assignment& assignment, PlayerId player) const {
  const Work& work = assignment.work_of(player);
  message::ResultEntry entry{.marks = {.status = GradeStatus::missing, .mark = work.mark()},
                             .overridden = work.set_mark.has_value()};
  if (work.versions.empty()) return entry;
  const HandInRecord& latest = work.versions.back();
  entry.marks.status = latest.status;
  entry.hand_in = latest.file;
  entry.hand_in_id = latest.id;
  entry.at = latest.at;
  entry.version = latest.version;
  entry.late = assignment.is_late(latest);
  entry.automatic_mark = latest.mark;
  message::MarkedVersion wait;
  workers_.describe_wait(latest, wait);
  entry.why_waiting = wait.why_waiting;
  entry.marks.note = wait.why_waiting.value_or("");

  const HandInRecord* playing = work.newest_working();
  if (playing == nullptr) return entry;
  if (const std::string why = queue_.why_put_off(JobKind::pairing, *playing);
      !why.empty() && !entry.why_waiting && assignment.league.has_games_left(playing->id))
    entry.why_waiting = why;
  const Member* member = classes_.member(player);
  if (tournaments_.find(assignment.finals) && member != nullptr && member->bot->tournament() != assignment.finals) {
    if (const std::string why = queue_.why_put_off(JobKind::seat, *playing); !why.empty()) entry.not_seated = why;
  }
  return entry;
}

int ResultRequests::versions_to_mark(const Work& work) const {
  return static_cast<int>(std::ranges::count_if(work.versions, [&](const HandInRecord& version) {
    const bool is_replaced = version.id != work.versions.back().id;
    return version.needs_marking && !(is_replaced && !queue_.why_put_off(JobKind::mark, version).empty());
  }));
}

Problem ResultRequests::handle(Session& session, const request::AssignmentResults& asked) {
  const auto found = finder_.assignment(session, asked);
  if (!found) return found.error();
  const Assignment& assignment = **found;
  std::map<PlayerId, std::optional<int>> ranks;
  for (const League::Line& line : assignment.league.table()) {
    if (line.rank) ranks[assignments_.hand_in(line.entrant)->player] = line.rank;
  }

  message::AssignmentResults results{finder_.heading_of(assignment)};
  for (const Member& member : classes_.find(assignment.class_id)->members) {
    message::ResultEntry& entry = results.entries.emplace_back(entry_for(assignment, member.person_id));
    entry.name = member.listed.text;
    entry.player = member.person->name.text;
    entry.rank = value_in(ranks, member.person_id);
  }
  std::vector<PlayerId> former_ids;
  for (const auto& [player, work] : assignment.work) {
    results.waiting += versions_to_mark(work);
    const Member* member = classes_.member(player);
    if ((member != nullptr && member->class_id == assignment.class_id) || (work.versions.empty() && !work.set_mark))
      continue;
    results.former.push_back(entry_for(assignment, player));
    results.former.back().player = name_for_former_member(player);
    former_ids.push_back(player);
  }
  results.pairings_left = assignment.league.pairings_left();
  if (const TournamentHold finals = tournaments_.find(assignment.finals)) results.finals = finals->name.text;

  return answer_from_history(context_, session, [results, former_ids](Archive& archive) {
    message::AssignmentResults whole = results;
    for (std::size_t place = 0; place < former_ids.size(); ++place)
      whole.former[place].name = archive.player(former_ids[place]).name.text;
    add_markings(whole, archive.coursework());
    return Encoded{json_of(whole)};
  });
}

std::string ResultRequests::name_of(LeagueEntrant entrant) const {
  if (const auto level = level_of(entrant)) return std::string(word(*level));
  return classes_.member(assignments_.hand_in(entrant)->player)->listed.text;
}

Problem ResultRequests::handle(Session& session, const request::League& asked) {
  const auto found = finder_.assignment(session, asked);
  if (!found) return found.error();
  const League& league = (*found)->league;
  const HandInRecord* own = (*found)->work_of(session.member).newest_working();
  message::League shown{finder_.heading_of(**found), {}, league.pairings(), league.pairings_left()};
  for (const League::Line& line : league.table()) {
    shown.standings.push_back(
        {line.rank, name_of(line.entrant), level_of(line.entrant), line.wins, line.ties, line.losses, line.score()});
    if (own != nullptr && own->id == line.entrant) shown.standings.back().you = true;
  }
  return context_.answer(session, shown);
}

// A game tells how the loser's program failed, so only the loser is shown it.
Problem ResultRequests::handle(Session& session, const request::LostGames& asked) {
  const auto found = finder_.work(session, asked, asked.player);
  if (!found) return found.error();
  const League& league = found->assignment->league;
  const HandInRecord* playing = found->work().newest_working();
  if (playing == nullptr || !league.has(playing->id)) return context_.answer(session, message::LostGames{});
  std::vector<std::pair<LeagueEntrant, std::string>> winners;
  for (const LeagueEntrant each : league.who_beat(playing->id)) winners.emplace_back(each, name_of(each));

  return answer_from_history(context_, session, [own = *playing, winners](Archive& archive) {
    message::LostGames lost{own.version};
    for (const auto& [opponent, name] : winners) {
      if (lost.games.size() >= limits::listed_lost_games) break;
      for (const LeagueGame& game : archive.coursework().league_games(own.assignment, pair_of(own.id, opponent))) {
        const Mark you = own.id < opponent ? game.first_is : other(game.first_is);
        if (winner(game.result) == other(you))
          lost.games.push_back({name, you, game.reason, game.opening, game.moves, game.fault});
      }
    }
    return Encoded{json_of(lost)};
  });
}

}  // namespace ttt::server
