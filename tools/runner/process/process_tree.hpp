// The part of a Process that each system does in its own way: starting a program, and killing all that came of it.
#pragma once

#include <boost/asio/io_context.hpp>
#include <boost/asio/readable_pipe.hpp>
#include <boost/asio/writable_pipe.hpp>

#include "tools/runner/process/process.hpp"

namespace ttt::os {

class ProcessTree {
 public:
  /// Our ends of the program's standard streams, which this opens.
  struct Pipes {
    boost::asio::writable_pipe& input;
    boost::asio::readable_pipe& output;
    boost::asio::readable_pipe& errors;
  };

  ProcessTree(const Command& command, const Pipes& pipes);
  ProcessTree(const ProcessTree&) = delete;
  ProcessTree& operator=(const ProcessTree&) = delete;
  ~ProcessTree();

  /// When the program exits, its descendants are killed.
  bool has_exited();

  ProcessorUse processor_use() const;
  std::uint64_t memory_use() const;
  std::optional<bool> is_asleep() const;

  /// Whether the sandbox that was asked for is there.
  bool has_sandbox() const;
  int take_listener();

  /// Returns once all are dead, with the program's exit if it had ended by itself. It is called once.
  std::optional<Exit> kill();

 private:
  struct Parts;
  std::shared_ptr<Parts> parts_;
};

/// Whether some of what was written to a pipe is still in it. Not every system says.
std::optional<bool> has_unread_bytes(boost::asio::writable_pipe& pipe);

}  // namespace ttt::os
