#include "common/os/console.hpp"

#include <fcntl.h>
#include <poll.h>
#include <sys/stat.h>
#include <unistd.h>

#include <array>
#include <boost/asio/io_context.hpp>
#include <boost/asio/posix/stream_descriptor.hpp>
#include <iostream>

#include "common/os/event_loop.hpp"
#include "common/os/system.hpp"

namespace ttt::os {

/// Standard input. Asio only says when it is ready, and never reads it, since it must stay blocking: the shell and our
/// own standard output may share it.
struct Console::Streams final : Input, std::enable_shared_from_this<Streams> {
  bool ready() override {
    if (pollfd input{STDIN_FILENO, POLLIN, 0}; poll(&input, 1, 0) > 0) return true;
    if (!watched) watch();
    if (!std::exchange(awaited, true)) {
      watched->async_wait(boost::asio::posix::descriptor_base::wait_read,
                          [weak = weak_from_this()](boost::system::error_code) {
                            if (const auto self = weak.lock()) self->awaited = false;
                          });
    }
    return false;
  }

  std::optional<std::string> read() override {
    std::array<char, 16'384> chunk;
    const auto count = ::read(STDIN_FILENO, chunk.data(), chunk.size());
    if (count > 0) return std::string(chunk.data(), static_cast<std::size_t>(count));
    if (count < 0 && (errno == EAGAIN || errno == EINTR)) return std::string();
    return std::nullopt;
  }

  // Asio insists on making a descriptor non-blocking, but does so only once. So the flags are put back after that.
  void watch() {
    const int flags = fcntl(STDIN_FILENO, F_GETFL);
    watched.emplace(EventLoop::context(), dup(STDIN_FILENO));
    watched->native_non_blocking(true);
    fcntl(STDIN_FILENO, F_SETFL, flags);
  }

  std::optional<boost::asio::posix::stream_descriptor> watched;
  bool awaited = false;
};

std::shared_ptr<Console::Streams> Console::open_streams() { return std::make_shared<Streams>(); }
Input& Console::standard_input() { return *streams_; }
bool Console::has_keys() { return streams_->ready(); }
void Console::keep_output_flowing() {}

bool Console::is_terminal(Standard stream) { return isatty(static_cast<int>(stream)) == 1; }

bool Console::is_file(Standard stream) {
  struct stat status{};
  return fstat(static_cast<int>(stream), &status) == 0 && S_ISREG(status.st_mode);
}

void Console::erase_last_answer() {
  const std::string terminal = variable("TERM");
  if (is_terminal(Standard::output) && !terminal.empty() && terminal != "dumb")
    std::cout << "\x1b[A\x1b[2K" << std::flush;
}

}  // namespace ttt::os
