#include "server/assignments/work_queue.hpp"

namespace ttt::server {

bool WorkQueue::may_run(ConnectionId worker, const Subject& subject) const {
  const Trouble* trouble = find_in(troubles_, subject);
  return trouble == nullptr ||
         !(trouble->put_off_for.contains(worker) || trouble->put_off_for.contains(ConnectionId::none));
}

bool WorkQueue::is_out(const std::function<bool(const Lease&)>& matches) const {
  return std::ranges::any_of(leases_,
                             [&](const auto& entry) { return !entry.second.is_withdrawn && matches(entry.second); });
}

bool WorkQueue::finals_are_running() const {
  return is_out([&](const Lease& lease) {
    const TournamentHold finals = tournaments_.find(lease.tournament);
    return finals && finals->status == Status::running;
  });
}

std::optional<WorkItem> WorkQueue::next_seat(ConnectionId worker) const {
  for (const auto& [id, assignment] : assignments_.all()) {
    if (!tournaments_.find(assignment.finals)) continue;
    std::set<PlayerId> seated;
    for (const auto& [job, lease] : leases_) {
      if (lease.kind == JobKind::seat && lease.assignment == id && !lease.is_withdrawn) seated.insert(lease.player);
    }
    for (const auto& [player, work] : assignment.work) {
      const HandInRecord* version = work.newest_working();
      if (version != nullptr && assignment.league.has(version->id) && !seated.contains(player) &&
          may_run(worker, {JobKind::seat, id, version->id}))
        return WorkItem{JobKind::seat, id, version->id};
    }
  }
  return std::nullopt;
}

// A pupil has one hand-in marked at a time. A version that a newer one has replaced waits for all that have not been.
std::optional<WorkItem> WorkQueue::next_marking(ConnectionId worker) const {
  std::set<PlayerId> being_marked;
  for (const auto& [job, lease] : leases_) {
    if (lease.kind == JobKind::mark && !lease.is_withdrawn) being_marked.insert(lease.player);
  }
  const auto place_in_queue = [&](const HandInRecord& each) {
    const bool is_replaced = assignments_.all().at(each.assignment).work_of(each.player).versions.back().id != each.id;
    return std::tuple(is_replaced, value_in(pupils_last_turn_, each.player), is_replaced ? -each.id : each.id);
  };
  const HandInRecord* best = nullptr;
  for (const auto& [id, each] : assignments_.unmarked()) {
    if (being_marked.contains(each->player) || !may_run(worker, {JobKind::mark, each->assignment, id})) continue;
    if (best == nullptr || place_in_queue(*each) < place_in_queue(*best)) best = each;
  }
  return best != nullptr ? std::optional(WorkItem{JobKind::mark, best->assignment, best->id}) : std::nullopt;
}

std::optional<WorkItem> WorkQueue::next_pairing(ConnectionId worker) const {
  if (finals_are_running()) return std::nullopt;
  std::vector<const Assignment*> unfinished;
  for (const auto& [id, assignment] : assignments_.all()) {
    if (assignment.league.pairings_left() > 0) unfinished.push_back(&assignment);
  }
  std::ranges::stable_sort(unfinished, {},
                           [&](const Assignment* each) { return value_in(leagues_last_turn_, each->id); });
  for (const Assignment* assignment : unfinished) {
    const auto pair = assignment->league.next_pair([&](LeaguePair each) {
      const auto is_that_pair = [&](const Lease& lease) {
        return lease.assignment == assignment->id && lease.pair() == each;
      };
      const auto may_play = [&](LeagueEntrant entrant) {
        return may_run(worker, {JobKind::pairing, assignment->id, entrant});
      };
      return may_play(each.first) && may_play(each.second) && !is_out(is_that_pair);
    });
    if (pair) return WorkItem{JobKind::pairing, assignment->id, pair->first, pair->second};
  }
  return std::nullopt;
}

JobId WorkQueue::lease(const WorkItem& item, ConnectionId worker) {
  Lease& lease = leases_[++last_job_] = {item, worker};
  if (item.kind == JobKind::pairing) {
    leagues_last_turn_[item.assignment] = last_job_;
    return last_job_;
  }
  lease.player = assignments_.hand_in(item.first)->player;
  if (item.kind == JobKind::mark) pupils_last_turn_[lease.player] = last_job_;
  if (item.kind == JobKind::seat) {
    lease.tournament = assignments_.find(item.assignment)->finals;
    lease.tournament_name = tournaments_.find(lease.tournament)->name;
    lease.ticket = context_.settings.new_token();
  }
  return last_job_;
}

bool WorkQueue::is_wanted(const Lease& lease) const {
  const Assignment* assignment = assignments_.find(lease.assignment);
  if (assignment == nullptr) return false;
  if (lease.kind == JobKind::pairing) return assignment->league.awaits(lease.pair()) && !finals_are_running();
  if (lease.kind == JobKind::mark) return assignments_.unmarked().contains(lease.first);
  const Member* member = classes_.member(lease.player);
  const TournamentHold finals = tournaments_.find(lease.tournament);
  if (!finals || assignment->finals != finals->id || member == nullptr || member->class_id != assignment->class_id)
    return false;
  // Until the finals start, a newer version takes the seat.
  return finals->status != Status::open || assignment->league.has(lease.first);
}

void WorkQueue::put_off(const Subject& subject, ConnectionId worker, Millis wait, const std::string& why) {
  Trouble& trouble = troubles_[subject];
  trouble.why = why;
  context_.after(wait, trouble.put_off_for[worker], [this, &trouble, worker] {
    trouble.put_off_for.erase(worker);
    context_.events.emplace_back(event::WorkChanged{});
  });
}

// A bot may be kept from its seat only for a moment, as by a game that it is in.
void WorkQueue::note_given_up(const Lease& lease, std::optional<HandInId> culprit, const std::string& why) {
  const Millis wait = lease.kind == JobKind::seat ? Millis(limits::refused_seat_wait) : limits::declined_job_wait;
  const bool is_the_first = lease.second == 0 || culprit == lease.first;
  put_off({lease.kind, lease.assignment, is_the_first ? lease.first : lease.second}, lease.worker, wait, why);
}

void WorkQueue::note_loss(const Lease& lease) {
  constexpr int losses_that_may_be_chance = 5;
  const Subject subject{lease.kind, lease.assignment, lease.first};
  if (lease.kind == JobKind::mark && !lease.is_withdrawn && ++troubles_[subject].losses > losses_that_may_be_chance) {
    put_off(subject, ConnectionId::none, std::chrono::minutes(1),
            "Several workers have stopped while they were marking it. It will be tried again in a minute.");
  }
}

void WorkQueue::forget_troubles(JobKind kind, AssignmentId assignment, std::optional<HandInId> only) {
  using Limits = std::numeric_limits<LeagueEntrant>;
  troubles_.erase(troubles_.lower_bound({kind, assignment, only.value_or(Limits::min())}),
                  troubles_.upper_bound({kind, assignment, only.value_or(Limits::max())}));
}

std::string WorkQueue::why_put_off(JobKind kind, const HandInRecord& hand_in) const {
  const Trouble* trouble = find_in(troubles_, Subject{kind, hand_in.assignment, hand_in.id});
  return trouble != nullptr ? trouble->why : "";
}

}  // namespace ttt::server
