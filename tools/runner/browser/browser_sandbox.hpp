// The sandbox for a computer without bubblewrap: a function in Python or JavaScript runs in a headless browser, in a
// worker like the lab's. A browser runs one program at a time, so its time and its memory are that program's. It is
// kept for the next, since it is slow to start.
#pragma once

#include <map>
#include <memory>
#include <mutex>
#include <string>
#include <vector>

#include "tools/runner/process/running.hpp"

namespace ttt::tools {

class Browser;

/// As harness/browser_types.cjs describes it.
struct BrowserProgram {
  std::string language;
  std::string root;
  std::map<std::string, std::string> files;
  std::vector<std::string> words;
};

/// Any thread may call its functions. They throw std::runtime_error if the browser fails, and at an interrupt.
class BrowserSandbox {
 public:
  /// Tries the browser. With more than `most_browsers` programs at once, some share one.
  explicit BrowserSandbox(std::size_t most_browsers);

  /// The program answers the lines of bots/function_bot.cpp, and has not run yet. Programs that are each one of many
  /// have browsers apart, so that none of them can take down a program that is being marked.
  std::unique_ptr<os::Running> start(const BrowserProgram& program, bool is_one_of_many = false);

  /// What the interpreter finds wrong with the program's syntax, if anything.
  std::optional<std::string> syntax_error_in(const BrowserProgram& program);

 private:
  std::shared_ptr<Browser> least_used_among(std::vector<std::shared_ptr<Browser>>& browsers);

  std::string path_;
  std::size_t most_browsers_;
  std::mutex mutex_;
  std::vector<std::shared_ptr<Browser>> browsers_;
  std::vector<std::shared_ptr<Browser>> browsers_for_many_;
};

}  // namespace ttt::tools
