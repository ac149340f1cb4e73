#include "common/os/event_loop.hpp"

#include <algorithm>
#include <boost/asio/executor_work_guard.hpp>
#include <boost/asio/io_context.hpp>
#include <boost/asio/post.hpp>
#include <stdexcept>

#include "common/os/interrupts.hpp"

namespace ttt::os {
namespace {

using SteadyClock = std::chrono::steady_clock;

thread_local boost::asio::io_context* this_threads_context = nullptr;

bool run_until(const Condition& ready, Timeout timeout, const Condition& give_up) {
  // A program that floods its output always has another event ready.
  constexpr int most_events_after_the_timeout = 32;
  boost::asio::io_context& io = EventLoop::context();
  const SteadyClock::time_point deadline = timeout ? SteadyClock::now() + *timeout : SteadyClock::time_point::max();
  while (!ready()) {
    const SteadyClock::duration left = deadline - SteadyClock::now();
    if (left <= SteadyClock::duration::zero() || give_up()) {
      for (int event = 0; event < most_events_after_the_timeout && io.poll_one() > 0; ++event) {
        if (ready()) return true;
      }
      return false;
    }
    io.run_one_for(std::min<SteadyClock::duration>(left, longest_sleep));
  }
  return true;
}

}  // namespace

struct EventLoop::Parts {
  boost::asio::io_context io{1};
  boost::asio::executor_work_guard<boost::asio::io_context::executor_type> keep_running{io.get_executor()};
};

EventLoop::EventLoop() : parts_(std::make_unique<Parts>()) { this_threads_context = &parts_->io; }

EventLoop::~EventLoop() { this_threads_context = nullptr; }

boost::asio::io_context& EventLoop::context() {
  if (this_threads_context == nullptr) throw std::logic_error("this thread has no event loop");
  return *this_threads_context;
}

std::function<void()> waker() {
  return [&io = EventLoop::context()] { boost::asio::post(io, [] {}); };
}

bool wait_until(const Condition& ready, Timeout timeout) { return run_until(ready, timeout, interrupted); }

bool wait_despite_interrupts(const Condition& ready, std::chrono::milliseconds timeout) {
  return run_until(ready, timeout, [] { return false; });
}

}  // namespace ttt::os
