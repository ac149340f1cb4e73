// The flags that describe an assignment: its text, when it is due, and how it is marked.
#pragma once

#include "apps/ttt/tools/marking_flags.hpp"
#include "common/protocol/assignment_messages.hpp"
#include "tools/admin/local_time.hpp"

namespace ttt::commands {

// The functions of these two throw std::invalid_argument or std::runtime_error, and name the flag that is wrong.

struct TextAndDueFlags {
  std::string text_file;
  std::optional<std::string> due_time;

  void add_to(cli::Command& command);
  std::optional<std::string> text() const;
  /// 0 for "never".
  std::optional<std::int64_t> due() const;
};

struct TaskFlags {
  std::string ready;
  TextAndDueFlags words;
  MarkingFlags marking;

  void add_to(cli::Command& command);
  std::optional<std::string> text() const;
  std::optional<std::int64_t> due() const { return words.due(); }
  /// The ready task's, with whatever the other flags change. It is checked as `ttt grade` would check it.
  Scheme scheme() const;
};

}  // namespace ttt::commands
