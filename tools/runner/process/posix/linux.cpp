#include <fcntl.h>
#include <sys/prctl.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <csignal>
#include <filesystem>
#include <fstream>

#include "tools/runner/process/posix/beyond_posix.hpp"

namespace ttt::os {

ProcessorUse processor_use_under(int process) {
  ProcessorUse use;
  for (std::vector<int> unread{process}; !unread.empty();) {
    const std::string threads = "/proc/" + std::to_string(unread.back()) + "/task";
    unread.pop_back();
    std::error_code gone;
    for (std::filesystem::directory_iterator thread(threads, gone), end; thread != end; thread.increment(gone)) {
      std::int64_t running = 0;
      std::int64_t waiting = 0;
      if (std::ifstream(thread->path() / "schedstat") >> running >> waiting) {
        use.running += std::chrono::nanoseconds(running);
        use.waiting = use.waiting.value_or(std::chrono::nanoseconds()) + std::chrono::nanoseconds(waiting);
      }
      std::ifstream children(thread->path() / "children");
      for (int child = 0; children >> child;) unread.push_back(child);
    }
  }
  return use;
}

void close_descriptors_from(int first) { closefrom(first); }

void adopt_orphans() { prctl(PR_SET_CHILD_SUBREAPER, 1); }

bool kill_children() {
  std::array<char, 4096> list{};
  const int file = open("/proc/thread-self/children", O_RDONLY);
  if (file < 0) return false;
  const char* end = list.data() + std::max<ssize_t>(0, read(file, list.data(), list.size()));
  close(file);
  pid_t child = 0;
  for (const char* at = list.data(); (at = std::from_chars(at, end, child).ptr) < end && *at == ' '; ++at)
    kill(child, SIGKILL);
  return true;
}

}  // namespace ttt::os
