// The one place where a client's thread waits. Sockets, pipes and the keyboard all make progress during any wait.
#pragma once

#include <chrono>
#include <functional>
#include <memory>
#include <optional>

namespace boost::asio {
class io_context;  // NOLINT(readability-identifier-naming): Asio's, which is slow to include.
}  // namespace boost::asio

namespace ttt::os {

/// Each thread that waits must have one. Whatever uses it must be destroyed first.
class EventLoop {
 public:
  EventLoop();
  ~EventLoop();

  /// The context of the calling thread's loop.
  static boost::asio::io_context& context();

 private:
  struct Parts;
  std::unique_ptr<Parts> parts_;
};

/// Returns a function with which any thread may wake the calling one from a wait, for as long as its loop lasts.
std::function<void()> waker();

using Timeout = std::optional<std::chrono::milliseconds>;
using Condition = std::function<bool()>;

/// A wait looks at its condition, and for an interrupt, after each event and at least this often.
inline constexpr std::chrono::milliseconds longest_sleep{50};

/// Runs the thread's loop until `ready`. False after the timeout or an interrupt. Even a timeout of zero takes in what
/// has already arrived.
bool wait_until(const Condition& ready, Timeout timeout = {});

/// The same, for cleaning up, which an interrupt must not cut short.
bool wait_despite_interrupts(const Condition& ready, std::chrono::milliseconds timeout);

}  // namespace ttt::os
