// A program that has been started: as a process, or in a browser.
#pragma once

#include <chrono>
#include <map>
#include <optional>
#include <string>
#include <string_view>

#include "common/os/streams.hpp"

namespace ttt::os {

struct Exit {
  long long status = 0;
  std::string crash;  ///< What killed it, such as "Segmentation fault". Empty if it chose to exit.

  bool succeeded() const { return status == 0 && crash.empty(); }
};

/// Of the threads of a program and its descendants.
struct ProcessorUse {
  std::chrono::nanoseconds running{};  ///< Their sum, with those that have ended.
  /// For each living thread, how long it has been ready to run with no core free. Not every system says.
  std::map<int, std::chrono::nanoseconds> waiting;
};

/// The first and the last of what a program has written to standard error.
struct ErrorText {
  void add(std::string_view bytes);

  std::string head;
  std::string tail;
  bool echo = false;  ///< Whether all of it is copied to our own.
};

class Running {
 public:
  Running() = default;
  Running(const Running&) = delete;
  Running& operator=(const Running&) = delete;
  virtual ~Running() = default;

  /// Its standard input and output.
  virtual Output& input() = 0;
  virtual Input& output() = 0;
  virtual ErrorText& errors() = 0;

  /// If it has not, its exit will wake the event loop.
  virtual bool has_exited() = 0;
  /// Waits up to `patience` for it to exit by itself, then kills it and all its descendants. Nothing if it was killed.
  virtual std::optional<Exit> stop(std::chrono::milliseconds patience) = 0;
  std::optional<Exit> stop() { return stop({}); }

  virtual ProcessorUse processor_use() const = 0;
  // Not every system answers these two.
  /// Whether none of its threads is running, or is ready to.
  virtual std::optional<bool> is_asleep() const { return std::nullopt; }
  virtual std::optional<bool> has_unread_input() const { return std::nullopt; }

  /// Of a program in bubblewrap: the socket that listens on `sandbox_port` there, which the caller then owns.
  virtual int take_listener() { return -1; }
};

}  // namespace ttt::os
