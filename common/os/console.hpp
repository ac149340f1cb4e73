// The process's standard streams, be they a terminal, pipes or files. Through it, std::cout and std::cerr take UTF-8.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>

#include "common/os/streams.hpp"

namespace ttt::os {

enum class Standard : std::uint8_t { input, output, error };

class Console {
 public:
  /// `run_main` makes the only one. Its destructor puts back what it changed.
  Console();
  Console(const Console&) = delete;
  Console& operator=(const Console&) = delete;
  ~Console();

  /// Only the main thread may call it.
  static Console& get();

  static bool is_terminal(Standard stream);
  static bool is_file(Standard stream);

  /// The next line of input, if a whole one is there. It never waits.
  std::optional<std::string> take_line();
  bool input_ended() const { return ended_ && unread_.empty(); }

  /// Whether more input, or its end, has come for `take_line`. If not, the event loop will wake when it does.
  bool has_input();

  /// The same, for a full-screen view, which reads the keys itself.
  bool has_keys();

  /// Prints the question to standard error, and waits. Nothing if the input ends, or at an interrupt.
  std::optional<std::string> ask(const std::string& question);

  /// The same, but the answer is then taken off the screen, and cannot be called back with the Up key.
  std::optional<std::string> ask_for_secret(const std::string& question);

  /// Keeps a click in a Windows console from starting a selection, during which all printing would wait.
  void keep_output_flowing();

 private:
  /// Each system defines this for itself.
  struct Streams;
  static std::shared_ptr<Streams> open_streams();
  Input& standard_input();
  static void erase_last_answer();

  bool has_line() const;

  std::shared_ptr<Streams> streams_;
  std::string unread_;
  bool ended_ = false;
};

}  // namespace ttt::os
