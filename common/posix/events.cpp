#include "common/posix/events.hpp"

#include <fcntl.h>
#include <poll.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <atomic>
#include <cerrno>
#include <climits>
#include <csignal>
#include <vector>

#include "common/posix/files.hpp"

namespace ttt::posix {
namespace {

// The handler writes to a pipe that every wait includes, so a signal just before a wait still ends it.
std::array<int, 2> interrupt_pipe{no_descriptor, no_descriptor};
std::atomic<int> last_signal{0};

extern "C" void on_interrupt(int signal) {
  const int saved = errno;
  last_signal = signal;
  [[maybe_unused]] const auto ignored = write(interrupt_pipe[1], "!", 1);
  errno = saved;
}

}  // namespace

int wait_for_input(std::span<const int> descriptors, Timeout timeout) {
  std::vector<pollfd> waits;
  waits.reserve(descriptors.size() + 1);
  for (const int descriptor : descriptors) waits.push_back({descriptor, POLLIN, 0});
  waits.push_back({interrupt_pipe[0], POLLIN, 0});
  const auto milliseconds = timeout ? std::clamp<long long>(timeout->count(), 0, INT_MAX) : -1;
  if (poll(waits.data(), waits.size(), static_cast<int>(milliseconds)) <= 0) return no_descriptor;
  waits.pop_back();
  const auto ready = std::ranges::find_if(waits, [](const pollfd& wait) { return wait.revents != 0; });
  return ready == waits.end() ? no_descriptor : ready->fd;
}

std::optional<std::string> read_some(int descriptor) {
  std::array<char, 16384> chunk;
  const auto count = read(descriptor, chunk.data(), chunk.size());
  if (count > 0) return std::string(chunk.data(), static_cast<std::size_t>(count));
  if (count < 0 && (errno == EAGAIN || errno == EINTR)) return std::string();
  return std::nullopt;
}

bool is_terminal(int descriptor) { return isatty(descriptor) == 1; }

bool is_file(int descriptor) {
  struct stat status{};
  return fstat(descriptor, &status) == 0 && S_ISREG(status.st_mode);
}

void catch_interrupts() {
  if (interrupt_pipe[0] != no_descriptor) return;
  if (pipe2(interrupt_pipe.data(), O_CLOEXEC | O_NONBLOCK) != 0) throw_errno("pipe");
  struct sigaction action{};
  action.sa_handler = on_interrupt;
  action.sa_flags = SA_RESTART;
  for (const int signal : {SIGINT, SIGTERM, SIGHUP}) sigaction(signal, &action, nullptr);
}

bool interrupted() { return last_signal != 0; }

bool forget_interrupt() {
  if (int expected = SIGINT; !last_signal.compare_exchange_strong(expected, 0)) return false;
  read_some(interrupt_pipe[0]);
  return true;
}

void yield_to_others() { setpriority(PRIO_PROCESS, static_cast<id_t>(gettid()), 10); }

void ignore_write_signals() {
  for (const int signal : {SIGPIPE, SIGXFSZ}) std::signal(signal, SIG_IGN);
}

}  // namespace ttt::posix
