#include "server/net/loop.hpp"

#include <boost/asio/post.hpp>

namespace ttt::server {
namespace {

using namespace std::chrono_literals;
using RealClock = std::chrono::steady_clock;

constexpr Nanos shortest_reading_slice = 2ms;
constexpr Nanos shortest_work_slice = 400us;
constexpr Nanos longest_slice = 100ms;

/// A deadline fires once all earlier input has been read. If input never stops coming, it fires this much later.
constexpr Millis longest_wait_for_quiet = 100ms;

/// Calls `step` until it returns false or the time is up. Returns whether there may be more to do.
bool repeat_for(Nanos time, const auto& step) {
  const auto end = RealClock::now() + time;
  while (step()) {
    if (RealClock::now() >= end) return true;
  }
  return false;
}

/// Runs the first of `tasks`. Returns false if there is none.
bool run_next(std::deque<std::function<void()>>& tasks) {
  if (tasks.empty()) return false;
  tasks.front()();
  tasks.pop_front();
  return true;
}

}  // namespace

Loop::Loop(asio::io_context& io, Settings settings, Storage& storage)
    : io_(io), hub_(std::move(settings), storage, clock_.now()) {
  const auto on_finished = [this](const Ticket& ticket, Nanos took) {
    const auto tell_hub = [this, ticket, took] { hub_.job_finished(ticket, took, clock_.now()); };
    post([this, tell_hub] { finished_jobs_.emplace_back(tell_hub); });
  };
  const unsigned cores = std::clamp(std::thread::hardware_concurrency(), 1U, 8U);
  for (std::size_t index = 0; index < lane_count; ++index) {
    const auto lane = static_cast<Lane>(index);
    const bool thinks_hard = lane == Lane::hard_moves || lane == Lane::tournament_moves;
    pools_.at(index).emplace(thinks_hard ? cores : 1, lane == Lane::history ? &storage : nullptr, on_finished);
  }
}

void Loop::run(const std::function<void()>& after_each_batch) {
  while (!stopping_) {
    wait_for_input();
    const auto began = RealClock::now();
    // Each kind of work may take as long as a commit does, so that on a slow disk one sync serves all that is waiting.
    const Nanos work_slice = std::clamp(usual_commit_time(), shortest_work_slice, longest_slice);
    read_input(std::max(shortest_reading_slice, work_slice));
    repeat_for(work_slice, [this] { return hub_.expire_next(read_until_, clock_.now()); });
    repeat_for(work_slice, [this] { return run_next(finished_jobs_); });
    repeat_for(work_slice, [this] { return hub_.serve_next(clock_.now()); });
    repeat_for(work_slice, [this] { return run_next(tasks_); });
    commit_and_send();
    repeat_for(work_slice, [this] { return sender_.flush_next(read_until_); });
    sender_.drop_overdue(read_until_);
    batch_times_.add(RealClock::now() - began);
    after_each_batch();
  }
}

void Loop::post(std::function<void()> task) { asio::post(io_, std::move(task)); }

void Loop::wait_for_input() {
  const Instant before = clock_.now().steady;
  Millis sleep = FairClock::longest_sleep;
  if (const auto deadline = hub_.next_deadline()) sleep = std::clamp(*deadline - before, Millis{}, sleep);
  if (const auto due = sender_.next_due())
    sleep = std::clamp(std::chrono::ceil<Millis>(*due - RealClock::now()), Millis{}, sleep);
  if (hub_.has_work() || sender_.has_work() || !finished_jobs_.empty() || !tasks_.empty()) sleep = {};
  lag_ = before - read_until_;
  if (sleep == Millis{}) return;
  clock_.allow(sleep);
  io_.run_one_for(sleep);
}

void Loop::read_input(Nanos slice) {
  const Instant now = clock_.now().steady;
  const bool more_is_waiting = repeat_for(slice, [this] { return io_.poll_one() > 0; });
  read_until_ = more_is_waiting ? std::max(read_until_, now - longest_wait_for_quiet) : now;
}

void Loop::attach(const std::shared_ptr<Connection>& connection, std::string address, const Problem& refusal) {
  sender_.add(connection);
  hub_.connect(connection->id(), std::move(address), clock_.now());
  if (refusal) end_input(*connection, refusal);
  flush_soon(*connection);
}

void Loop::receive(Connection& connection, std::string_view line) {
  const Now now = clock_.now();
  hub_.receive(connection.id(), line, now.steady - lag_, now);
}

void Loop::end_input(Connection& connection, const Problem& why) { hub_.end_input(connection.id(), clock_.now(), why); }

void Loop::commit_and_send() {
  const std::uint64_t commits_before = hub_.tally().commits;
  const auto start = RealClock::now();
  Outbox& outbox = hub_.commit();
  if (hub_.tally().commits != commits_before) {
    const auto end = RealClock::now();
    clock_.skip_disk_wait(start, end);
    commit_times_.add(end - start);
    last_commit_times_ = {end - start, last_commit_times_.front()};
  }

  const std::uint64_t moves = hub_.tally().moves;
  sender_.send(outbox, moves - std::exchange(moves_sent_, moves), read_until_);
  hub_.sent(clock_.now());
  for (const Ticket& ticket : outbox.cancelled_jobs()) pool_for(ticket).cancel(ticket);
  for (Job& job : outbox.take_jobs()) {
    WorkerPool& pool = pool_for(job.ticket);
    pool.add(std::move(job));
  }
  for (const Notice& notice : outbox.notices())
    notices_.at(static_cast<std::size_t>(notice.kind)).write(LogLevel::warn, notice.text);
}

}  // namespace ttt::server
