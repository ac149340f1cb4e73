// The two ends of a pipe or socket. Neither ever waits: that is for `wait_until`.
#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace ttt::os {

class Input {
 public:
  Input() = default;
  Input(const Input&) = delete;
  Input& operator=(const Input&) = delete;
  virtual ~Input() = default;

  /// Whether bytes or the end have come. If not, the event loop will wake when they do.
  virtual bool ready() = 0;

  /// Returns the bytes that have come, which may be none, or nothing at the end of the input.
  virtual std::optional<std::string> read() = 0;
};

class Output {
 public:
  Output() = default;
  Output(const Output&) = delete;
  Output& operator=(const Output&) = delete;
  virtual ~Output() = default;

  /// The bytes are dropped if the other side has gone, or has long stopped reading.
  virtual void write(std::string_view bytes) = 0;

  /// Closes it once all is written.
  virtual void close() = 0;
};

}  // namespace ttt::os
