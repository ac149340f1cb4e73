// The parts of Boost.Asio that the server uses, under short names, and a timer that is safe to destroy at any time.
#pragma once

#include <boost/asio/io_context.hpp>
#include <boost/asio/ip/tcp.hpp>
#include <boost/asio/steady_timer.hpp>
#include <functional>
#include <memory>

namespace ttt::server {

namespace asio = boost::asio;
using asio::ip::tcp;
using boost::system::error_code;

/// With Asio's default executor type, every operation would make a type-erased copy of the executor.
using Executor = asio::io_context::executor_type;
using Socket = asio::basic_stream_socket<tcp, Executor>;

/// Runs an action after a delay, unless it has been set again, cancelled or destroyed by then.
class Alarm {
 public:
  explicit Alarm(const Executor& executor) : timer_(executor) {}

  void set(std::chrono::milliseconds delay, std::function<void()> action) {
    // Asio cannot cancel a wait that has already run out, so each wait checks that its setting still exists.
    setting_ = std::make_shared<char>();
    timer_.expires_after(delay);
    timer_.async_wait([setting = std::weak_ptr(setting_), action = std::move(action)](error_code) {
      if (!setting.expired()) action();
    });
  }

  void cancel() {
    setting_.reset();
    timer_.cancel();
  }

 private:
  asio::steady_timer timer_;
  std::shared_ptr<char> setting_;
};

}  // namespace ttt::server
