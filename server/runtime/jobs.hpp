// The jobs that are out, and what to do with the result of each.
#pragma once

#include <array>
#include <map>
#include <memory>

#include "server/runtime/fair_queue.hpp"
#include "server/runtime/outbox.hpp"

namespace ttt::server {

class Jobs;

/// At most one job. It is cancelled with its owner, so its completion may use the owner freely.
class JobSlot {
 public:
  JobSlot() = default;
  JobSlot(const JobSlot&) = delete;
  JobSlot& operator=(const JobSlot&) = delete;
  ~JobSlot() { cancel(); }

  void cancel();
  bool busy() const { return jobs_ != nullptr; }

 private:
  friend class Jobs;
  Jobs* jobs_ = nullptr;
  Ticket ticket_;
  std::optional<Party> party_;         ///< For a job that takes its turn.
  std::optional<QueuePlace> waiting_;  ///< Until it has.
  FairShare::Account time_used_;
};

/// Whose turn a job takes. With a `handicap`, it lets that much of its party's other work go first.
struct Turn {
  Party party;
  Nanos handicap{};
};

class Jobs {
 public:
  Jobs(Outbox& outbox, const Instant& now) : outbox_(outbox), now_(now) {}
  Jobs(const Jobs&) = delete;
  Jobs& operator=(const Jobs&) = delete;
  ~Jobs();

  /// Has `work(JobTools&)` run elsewhere, and then `done(result)` here. `work` may hold only its own copies of data.
  /// The job whose `patience` runs out first goes first.
  template <class Work, class Done>
  void start(JobSlot& slot, Lane lane, Nanos patience, Work work, Done done) {
    slot.cancel();
    give_out(slot, {lane, now_.time_since_epoch() + patience}, wrap(std::move(work), std::move(done)), 0);
  }

  /// The same, for a job that a client asked for: the party that has had least of the lane's time goes first.
  /// In a lane that has both kinds, these go after the others.
  template <class Work, class Done>
  void start_in_turn(JobSlot& slot, Lane lane, Turn turn, Work work, Done done) {
    queue(slot, lane, std::move(turn), wrap(std::move(work), std::move(done)));
  }

  /// Puts the jobs whose turn has come in the outbox.
  void give_out_turns();
  bool has_turns_due() const;

  /// Frees something large on another thread.
  void discard(std::shared_ptr<const void> garbage);

  /// Does nothing if the job was cancelled.
  void finish(const Ticket& ticket, Nanos took);

 private:
  friend class JobSlot;
  struct Entry {
    std::function<void(JobTools&)> work;  ///< Until it is given out.
    std::function<void()> done;
    Instant since;  ///< When it was asked for, and later when it was given out.
    JobSlot* slot = nullptr;
  };

  struct LaneState {
    FairQueue<JobSlot*> queue;
    std::map<JobSlot*, Entry> waiting;
    std::map<Ticket, Entry> out;
  };

  static constexpr Nanos after_any_patience = Nanos::max() / 2;
  LaneState& state_of(Lane lane) { return lanes_.at(static_cast<std::size_t>(lane)); }

  template <class Work, class Done>
  Entry wrap(Work work, Done done) const {
    const auto result = std::make_shared<std::optional<std::invoke_result_t<Work, JobTools&>>>();
    return {[result, work = std::move(work)](JobTools& tools) { result->emplace(work(tools)); },
            [result, done = std::move(done)] { done(std::move(**result)); }, now_};
  }
  void queue(JobSlot& slot, Lane lane, Turn turn, Entry entry);
  void give_out(JobSlot& slot, Ticket ticket, Entry entry, std::size_t behind);
  void cancel(JobSlot& slot);
  void charge(JobSlot& slot, Nanos cost);

  Outbox& outbox_;
  const Instant& now_;
  std::array<LaneState, lane_count> lanes_;
  std::uint64_t last_number_ = 0;
};

}  // namespace ttt::server
