#include "server/runtime/jobs.hpp"

#include <algorithm>

namespace ttt::server {

void JobSlot::cancel() {
  if (Jobs* jobs = std::exchange(jobs_, nullptr)) jobs->cancel(*this);
}

// A completion may be all that keeps its slot's owner alive.
Jobs::~Jobs() {
  for (const LaneState& lane : lanes_) {
    for (const auto& [slot, entry] : lane.waiting) slot->jobs_ = nullptr;
    for (const auto& [ticket, entry] : lane.out) entry.slot->jobs_ = nullptr;
  }
}

void Jobs::queue(JobSlot& slot, Lane lane, Turn turn, Entry entry) {
  slot.cancel();
  slot.jobs_ = this;
  slot.ticket_ = {lane};
  slot.waiting_ = state_of(lane).queue.add(turn.party, slot.time_used_, turn.handicap, &slot);
  slot.party_ = std::move(turn.party);
  state_of(lane).waiting.emplace(&slot, std::move(entry));
}

bool Jobs::has_turns_due() const {
  return std::ranges::any_of(lanes_, [](const LaneState& lane) { return lane.queue.has_ready(); });
}

void Jobs::give_out_turns() {
  for (LaneState& lane : lanes_) {
    while (lane.queue.has_ready()) {
      const auto [slot, place, behind] = lane.queue.take();
      slot->waiting_.reset();
      give_out(*slot, {slot->ticket_.lane, after_any_patience + place.first},
               std::move(lane.waiting.extract(slot).mapped()), behind);
    }
  }
}

void Jobs::give_out(JobSlot& slot, Ticket ticket, Entry entry, std::size_t behind) {
  ticket.number = ++last_number_;
  slot.jobs_ = this;
  slot.ticket_ = ticket;
  outbox_.start_job({ticket, std::move(entry.work), now_ - entry.since, behind});
  state_of(ticket.lane).out.emplace(ticket, Entry{.done = std::move(entry.done), .since = now_, .slot = &slot});
}

void Jobs::discard(std::shared_ptr<const void> garbage) {
  const Ticket ticket{.lane = Lane::chores, .place = now_.time_since_epoch(), .number = ++last_number_};
  outbox_.start_job({ticket, [held = std::move(garbage)](JobTools&) {}});
}

// Each entry is kept to the end, since its completion may be all that keeps the slot alive.
void Jobs::cancel(JobSlot& slot) {
  LaneState& lane = state_of(slot.ticket_.lane);
  if (const auto place = std::exchange(slot.waiting_, std::nullopt)) {
    const auto dropped = lane.waiting.extract(&slot);
    if (const auto party = std::exchange(slot.party_, std::nullopt)) lane.queue.remove(*party, *place);
    return;
  }
  const auto dropped = lane.out.extract(slot.ticket_);
  outbox_.cancel_job(slot.ticket_);
  charge(slot, now_ - dropped.mapped().since);  // It may have run for all that time.
}

void Jobs::charge(JobSlot& slot, Nanos cost) {
  const auto party = std::exchange(slot.party_, std::nullopt);
  if (!party) return;
  FairQueue<JobSlot*>& lanes_queue = state_of(slot.ticket_.lane).queue;
  lanes_queue.charge_own(slot.time_used_, cost);
  lanes_queue.charge(*party, cost);
}

void Jobs::finish(const Ticket& ticket, Nanos took) {
  // Taken out first: the completion may use the slot again, or destroy it.
  const auto finished = state_of(ticket.lane).out.extract(ticket);
  if (!finished) return;
  JobSlot& slot = *finished.mapped().slot;
  charge(slot, took);
  slot.jobs_ = nullptr;
  finished.mapped().done();
}

}  // namespace ttt::server
