// The flags that `ttt check` and `ttt grade` share.
#pragma once

#include "apps/ttt/flags/terms_flags.hpp"
#include "tools/exam/exam.hpp"

namespace ttt::commands {

struct ExamFlags {
  TermsFlags terms;
  std::string task = "bot";
  std::string adapter;
  std::optional<Millis> start_time;

  void add_to(cli::Command& command) {
    command.add_option("--task", "TASK", task, "bot (the default), or game for the console game that two people play")
        .one_of(words(Task{}));
    command.add_option("--adapter", "FILE", adapter,
                       "The teacher's file that calls the pupil's code. See `ttt new adapter`");
    terms.add_board_to(command);
    terms.add_clock_to(command);
    command.add_option("--start-ms", "N", start_time, "Time for a program to start in (default 60000)")
        .between(0, 3'600'000);
  }

  /// Throws std::invalid_argument.
  tools::ExamSettings settings() const {
    const tools::ExamSettings chosen{
        .task = from_word<Task>(task).value(), .terms = terms.resolved(), .start_time = start_time};
    if (chosen.task == Task::game && (chosen.terms.rules != Rules{} || chosen.terms.clock))
      throw std::invalid_argument("--task game is played on 3x3, and has no clock");
    return chosen;
  }
};

}  // namespace ttt::commands
