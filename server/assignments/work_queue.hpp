// What there is for workers to do, what they are doing, and which piece goes next. None of this is stored: it follows
// from the hand-ins and the leagues, so a crash only puts the unfinished pieces back.
#pragma once

#include "server/assignments/assignments.hpp"
#include "server/tournaments/tournament_runner.hpp"

namespace ttt::server {

using JobId = std::int64_t;

struct WorkItem {
  JobKind kind = JobKind::mark;
  AssignmentId assignment = 0;
  LeagueEntrant first = 0;   ///< The hand-in that is to be marked or seated.
  LeagueEntrant second = 0;  ///< Only a pairing has one.

  LeaguePair pair() const { return {first, second}; }
};

/// A piece of work that one worker has. Only that worker's report on it counts, and only once.
struct Lease : WorkItem {
  ConnectionId worker = ConnectionId::none;
  PlayerId player = 0;        ///< The author of `first`.
  bool is_withdrawn = false;  ///< The worker has been told to stop, and still has it in a slot.
  std::string progress;
  // These are for a seat.
  TournamentId tournament = 0;
  Name tournament_name;
  std::string ticket;
  ConnectionId seated = ConnectionId::none;
};

class WorkQueue {
 public:
  WorkQueue(Context& context, Classes& classes, Assignments& assignments, const TournamentRunner& tournaments)
      : context_(context), classes_(classes), assignments_(assignments), tournaments_(tournaments) {}

  // Each gives the next piece of its kind that nobody has, and that the worker has not given up.
  std::optional<WorkItem> next_seat(ConnectionId worker) const;
  std::optional<WorkItem> next_marking(ConnectionId worker) const;
  std::optional<WorkItem> next_pairing(ConnectionId worker) const;

  std::map<JobId, Lease>& leases() { return leases_; }
  const std::map<JobId, Lease>& leases() const { return leases_; }
  /// Gives it to a worker, and returns the job's number.
  JobId lease(const WorkItem& item, ConnectionId worker);
  /// False once its result would count for nothing, or it must make way for the finals.
  bool is_wanted(const Lease& lease) const;

  /// That worker is not given the same again for a while. Of a pairing, `culprit` is the hand-in that it cannot run.
  void note_given_up(const Lease& lease, std::optional<HandInId> culprit, const std::string& why);
  /// A worker was lost while it had this. One that takes workers down again and again must not hold up the rest.
  void note_loss(const Lease& lease);
  /// Has all the assignment's work of that kind tried afresh.
  void forget_troubles(JobKind kind, AssignmentId assignment, std::optional<HandInId> only = std::nullopt);
  /// Empty if no worker has given it up.
  std::string why_put_off(JobKind kind, const HandInRecord& hand_in) const;

 private:
  /// A kind of work for one entrant of one assignment.
  using Subject = std::tuple<JobKind, AssignmentId, LeagueEntrant>;

  struct Trouble {
    std::string why;
    int losses = 0;
    /// The workers that are not given it, each until its timer fires. ConnectionId::none stands for all.
    std::map<ConnectionId, Timer> put_off_for;
  };

  void put_off(const Subject& subject, ConnectionId worker, Millis wait, const std::string& why);
  bool may_run(ConnectionId worker, const Subject& subject) const;
  /// Whether a worker has something for which `matches` is true, and is not being stopped.
  bool is_out(const std::function<bool(const Lease&)>& matches) const;
  bool finals_are_running() const;

  Context& context_;
  Classes& classes_;
  Assignments& assignments_;
  const TournamentRunner& tournaments_;
  std::map<JobId, Lease> leases_;
  JobId last_job_ = 0;
  std::map<Subject, Trouble> troubles_;
  // The number of the last job that each had, by which they take turns.
  std::unordered_map<PlayerId, JobId> pupils_last_turn_;
  std::unordered_map<AssignmentId, JobId> leagues_last_turn_;
};

}  // namespace ttt::server
