#include "server/net/thinkers.hpp"

#include "common/posix/events.hpp"

namespace ttt::server {

Thinkers::Thinkers(unsigned threads) : thinkers_(threads) {
  for (Thinker& thinker : thinkers_) thinker.thread = std::thread([this, &thinker] { run(thinker); });
}

Thinkers::~Thinkers() {
  {
    const std::lock_guard lock(mutex_);
    closing_ = true;
    for (Thinker& thinker : thinkers_) thinker.stop = true;
  }
  wake_.notify_all();
  for (Thinker& thinker : thinkers_) thinker.thread.join();
}

void Thinkers::add(GameId game, Millis time, Work work) {
  {
    const std::lock_guard lock(mutex_);
    waiting_.emplace(Clock::now() + time, Job{game, time, std::move(work)});
  }
  wake_.notify_one();
}

void Thinkers::stop(GameId game) {
  const std::lock_guard lock(mutex_);
  std::erase_if(waiting_, [game](const auto& entry) { return entry.second.game == game; });
  for (Thinker& thinker : thinkers_) {
    if (thinker.game == game) thinker.stop = true;
  }
}

void Thinkers::run(Thinker& thinker) {
  constexpr Millis least_time{5};
  posix::yield_to_others();
  engine::Engine engine(std::random_device{}());
  std::unique_lock lock(mutex_);
  while (true) {
    wake_.wait(lock, [this] { return closing_ || !waiting_.empty(); });
    if (closing_) return;
    const auto next = waiting_.extract(waiting_.begin());
    const Job& job = next.mapped();
    // Its share of its own time, with all that are waiting; and no more than is left of that time.
    const Millis share = job.time * std::ssize(thinkers_) / (std::ssize(thinkers_) + std::ssize(waiting_));
    const Millis left = std::chrono::floor<Millis>(next.key() - Clock::now());
    thinker.game = job.game;
    thinker.stop = false;
    lock.unlock();
    job.work(engine,
             {.time = std::max(std::min(share, left), least_time), .stop = [&thinker] { return thinker.stop.load(); }});
    lock.lock();
  }
}

}  // namespace ttt::server
