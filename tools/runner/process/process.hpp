// Another program, run so that neither it nor anything that it starts can outlive this process.
#pragma once

#include <memory>
#include <string>
#include <vector>

#include "common/os/event_loop.hpp"
#include "common/os/streams.hpp"
#include "tools/runner/process/command.hpp"
#include "tools/runner/process/running.hpp"

namespace ttt::os {

class Process final : public Running {
 public:
  /// Throws std::runtime_error if the program cannot be started.
  /// Its standard error is drained during every wait, and with `echo_errors` copied to ours.
  Process(const Command& command, bool echo_errors);
  ~Process() override;

  Output& input() override;
  Input& output() override;
  bool has_exited() override;
  std::optional<Exit> stop(std::chrono::milliseconds patience) override;
  using Running::stop;
  ProcessorUse processor_use() const override;
  std::optional<bool> is_asleep() const override;
  std::optional<bool> has_unread_input() const override;
  int take_listener() override;
  ErrorText& errors() override;

  /// The bytes that it and its descendants have to themselves.
  std::uint64_t memory_use() const;

 private:
  struct Parts;
  std::unique_ptr<Parts> parts_;
};

/// The path of an executable file, given by its path or on PATH. Throws std::runtime_error if there is none.
std::string path_of_program(const std::string& program);

/// The same, or nothing.
std::optional<std::string> find_program(const std::string& program);

}  // namespace ttt::os
