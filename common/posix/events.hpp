// Waiting for descriptors and signals together, for programs that do one thing at a time.
#pragma once

#include <chrono>
#include <cstdint>
#include <initializer_list>
#include <optional>
#include <span>
#include <string>
#include <string_view>

namespace ttt::posix {

inline constexpr int no_descriptor = -1;
inline constexpr int standard_input = 0;
inline constexpr int standard_output = 1;
inline constexpr int standard_error = 2;

using Timeout = std::optional<std::chrono::milliseconds>;

/// The first of `descriptors` that has input or has ended, or no_descriptor after the timeout or a signal.
int wait_for_input(std::span<const int> descriptors, Timeout timeout);
inline int wait_for_input(std::initializer_list<int> descriptors, Timeout timeout) {
  return wait_for_input(std::span(descriptors), timeout);
}

/// One read. Nothing at the end of the input; empty if there is nothing yet.
std::optional<std::string> read_some(int descriptor);

bool is_terminal(int descriptor);
bool is_file(int descriptor);

/// From now on SIGINT, SIGTERM and SIGHUP do not kill the process: they set `interrupted()` and end every wait.
void catch_interrupts();
bool interrupted();
/// Carries on after Ctrl-C. False, changing nothing, if the signal was one that must be obeyed.
bool forget_interrupt();

/// Lets every other thread of the machine go before the calling one.
void yield_to_others();

/// Makes a write to a closed pipe, or past the limit on file sizes, an error instead of the end of the process.
void ignore_write_signals();

}  // namespace ttt::posix
