// One headless browser, with a thread of its own. It runs programs for other threads, each in a worker of its page.
#pragma once

#include <atomic>
#include <functional>
#include <map>
#include <mutex>
#include <thread>
#include <vector>

#include "tools/runner/process/running.hpp"

namespace ttt::tools {

/// Any thread may call its functions. A program is known by a number, which is not used twice.
class Browser {
 public:
  explicit Browser(std::string path);
  Browser(const Browser&) = delete;
  Browser& operator=(const Browser&) = delete;
  ~Browser();

  /// What a program has done since it was last asked.
  struct News {
    bool has_started = false;
    std::vector<std::string> answers;
    std::string printed;
    std::optional<std::string> crash;
  };

  /// Makes room for a program, whose news will wake the calling thread's event loop.
  int add_program();
  void remove_program(int id);
  /// Sends one of the orders that page/runner.js takes.
  void send(std::string order);
  News take_news(int id);

  std::size_t program_count() const;
  /// It ends if it crashes, if it takes too much memory, or once it has long had no program.
  bool has_ended() const;
  /// Of the whole browser, a moment ago.
  os::ProcessorUse processor_use() const;

 private:
  struct Listener {
    News news;
    std::function<void()> wake;
  };

  /// Returns why it ended.
  std::string run();
  void hear(std::string_view message);
  void end(const std::string& why);

  std::string path_;
  std::atomic<bool> is_closing_{false};

  mutable std::mutex mutex_;  ///< For all that follows.
  std::map<int, Listener> programs_;
  int last_id_ = 0;
  std::vector<std::string> orders_;
  std::function<void()> wake_;  ///< Wakes the browser's thread, while that is running.
  os::ProcessorUse use_;
  std::optional<std::string> why_it_ended_;

  std::thread thread_;
};

}  // namespace ttt::tools
