#include "server/assignments/assignments.hpp"

#include "server/runtime/secrets.hpp"

namespace ttt::server {

const HandInRecord* Work::newest_working() const {
  const auto found = std::ranges::find(versions.rbegin(), versions.rend(), GradeStatus::ok, &HandInRecord::status);
  return found != versions.rend() ? &*found : nullptr;
}

const Work& Assignment::work_of(PlayerId player) const {
  static const Work nothing;
  const Work* found = find_in(work, player);
  return found != nullptr ? *found : nothing;
}

Assignments::Assignments(Context& context, Classes& classes) : context_(context), classes_(classes) {
  for (const AssignmentId id : storage_.assignments()) {
    try {
      restore(id);
    } catch (const DamagedRecord& damage) {
      context.outbox.log(Notice::Kind::damage, std::string("the data file is damaged: ") + damage.what());
    }
  }
}

void Assignments::restore(AssignmentId id) {
  const AssignmentRecord record = storage_.assignment(id);
  if (classes_.find(record.class_id) == nullptr) throw DamagedRecord("assignment", id, "is of a class that is missing");
  Assignment& assignment = assignments_[id] = {record};
  for (HandInRecord& each : storage_.hand_ins(id)) keep(assignment, std::move(each));
  for (const auto& [player, mark] : storage_.set_marks(id)) assignment.work[player].set_mark = mark;
  update_league(assignment);
  for (const auto& [pair, counts] : storage_.league_results(id)) {
    if (assignment.league.awaits(pair)) assignment.league.add_result(pair, counts);
  }
}

std::vector<const Assignment*> Assignments::of_class(ClassId id) const {
  std::vector<const Assignment*> found;
  for (const auto& [number, assignment] : assignments_) {
    if (assignment.class_id == id) found.push_back(&assignment);
  }
  return found;
}

Assignment& Assignments::create(AssignmentRecord record) {
  record.id = storage_.save_assignment(record);
  return assignments_[record.id] = {record};
}

void Assignments::save(const Assignment& assignment) {
  storage_.save_assignment(assignment);
  changed();
}

void Assignments::erase(const Assignment& assignment) {
  storage_.delete_assignment(assignment.id);
  drop(assignment);
}

void Assignments::drop(const Assignment& assignment) {
  for (const auto& [player, work] : assignment.work) {
    for (const HandInRecord& each : work.versions) {
      hand_ins_.erase(each.id);
      unmarked_.erase(each.id);
    }
  }
  assignments_.erase(AssignmentId{assignment.id});
  changed();
}

HandInRecord& Assignments::keep(Assignment& assignment, HandInRecord hand_in) {
  HandInRecord& kept = assignment.work[hand_in.player].versions.emplace_back(std::move(hand_in));
  hand_ins_[kept.id] = &kept;
  if (kept.needs_marking) unmarked_[kept.id] = &kept;
  return kept;
}

const HandInRecord& Assignments::add_hand_in(Assignment& assignment, PlayerId player, std::string file,
                                             std::string_view contents) {
  const std::deque<HandInRecord>& earlier = assignment.work_of(player).versions;
  HandInRecord record{.assignment = assignment.id,
                      .player = player,
                      .version = earlier.empty() ? 1 : earlier.back().version + 1,
                      .at = context_.now.wall,
                      .file = std::move(file),
                      .bytes = static_cast<int>(contents.size()),
                      .digest = hash_secret(contents)};
  record.id = storage_.add_hand_in(record, contents);
  changed();
  return keep(assignment, std::move(record));
}

void Assignments::save_marking(HandInId id, const Marking& marking, std::string_view page) {
  HandInRecord& marked = *hand_ins_.at(id);
  marked.needs_marking = false;
  marked.status = marking.marks.status;
  marked.mark = marking.marks.mark;
  unmarked_.erase(id);
  storage_.save_marking(id, marking, page);
  update_league(assignments_.at(marked.assignment));
}

void Assignments::mark_again(Assignment& assignment) {
  for (auto& [player, work] : assignment.work) {
    for (HandInRecord& each : work.versions) {
      each.needs_marking = true;
      unmarked_[each.id] = &each;
    }
  }
  storage_.mark_all_again(assignment.id);
  changed();
}

void Assignments::set_mark(Assignment& assignment, PlayerId player, std::optional<int> mark) {
  assignment.work[player].set_mark = mark;
  storage_.set_mark(assignment.id, player, mark);
}

void Assignments::add_pairing(Assignment& assignment, LeaguePair pair, const LeagueGames& games) {
  ResultCounts firsts;
  for (const LeagueGame& game : games.games) {
    const Mark won = winner(game.result);
    if (won == game.first_is) ++firsts.wins;
    if (won == EMPTY) ++firsts.ties;
    if (won == other(game.first_is)) ++firsts.losses;
  }
  assignment.league.add_result(pair, firsts);
  storage_.save_pairing(assignment.id, pair, firsts, games);
  changed();
}

void Assignments::update_league(Assignment& assignment) {
  std::set<HandInId> playing;
  for (const Member& member : classes_.find(assignment.class_id)->members) {
    const HandInRecord* version = assignment.work_of(member.person_id).newest_working();
    if (version != nullptr && assignment.scheme.task == Task::bot) playing.insert(version->id);
  }
  for (const LeagueEntrant gone : assignment.league.set_hand_ins(playing))
    storage_.delete_pairings_of(assignment.id, gone);
  changed();
}

void Assignments::members_changed(ClassId id) {
  if (classes_.find(id) == nullptr) return;
  for (const Assignment* each : of_class(id)) update_league(assignments_.at(each->id));
}

void Assignments::drop_those_of_deleted_classes() {
  for (auto next = assignments_.begin(); next != assignments_.end();) {
    const Assignment& assignment = (next++)->second;
    if (classes_.find(assignment.class_id) == nullptr) drop(assignment);
  }
}

}  // namespace ttt::server
