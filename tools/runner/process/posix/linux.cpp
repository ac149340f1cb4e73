#include <fcntl.h>
#include <sys/prctl.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <csignal>
#include <ctime>
#include <filesystem>
#include <fstream>
#include <iterator>
#include <sstream>

#include "tools/runner/process/posix/beyond_posix.hpp"

namespace ttt::os {
namespace {

/// The fields of a file /proc/…/stat that follow the name, which may hold anything. The first of them is the state.
std::vector<std::string> stat_fields(const std::filesystem::path& folder) {
  std::ostringstream text;
  text << std::ifstream(folder / "stat").rdbuf();
  std::istringstream fields(text.str().substr(text.str().rfind(')') + 1));
  return {std::istream_iterator<std::string>(fields), {}};
}

/// Of all the threads that a process has ever had, and of its children that have ended.
std::chrono::nanoseconds running_time_of(int process) {
  std::chrono::nanoseconds total{};
  clockid_t clock = 0;
  timespec own{};
  if (clock_getcpuclockid(process, &clock) == 0 && clock_gettime(clock, &own) == 0)
    total = std::chrono::seconds(own.tv_sec) + std::chrono::nanoseconds(own.tv_nsec);

  constexpr std::size_t childrens_user_ticks = 13;
  constexpr std::size_t childrens_system_ticks = 14;
  const std::vector<std::string> fields = stat_fields("/proc/" + std::to_string(process));
  if (fields.size() <= childrens_system_ticks) return total;
  const long long ticks = std::stoll(fields[childrens_user_ticks]) + std::stoll(fields[childrens_system_ticks]);
  return total + (ticks * std::chrono::nanoseconds(std::chrono::seconds(1)) / sysconf(_SC_CLK_TCK));
}

/// Calls `on_process` for a process and each living descendant, and `on_thread` with the folder of each thread.
void walk_tree(int top, const auto& on_process, const auto& on_thread) {
  for (std::vector<int> unread{top}; !unread.empty();) {
    const int process = unread.back();
    unread.pop_back();
    on_process(process);
    std::error_code gone;
    for (std::filesystem::directory_iterator thread("/proc/" + std::to_string(process) + "/task", gone), end;
         thread != end; thread.increment(gone)) {
      on_thread(thread->path());
      std::ifstream children(thread->path() / "children");
      for (int child = 0; children >> child;) unread.push_back(child);
    }
  }
}

}  // namespace

ProcessorUse processor_use_under(int process) {
  ProcessorUse use;
  const auto add_waiting = [&](const std::filesystem::path& thread) {
    std::int64_t running = 0;
    std::int64_t waiting = 0;
    if (std::ifstream(thread / "schedstat") >> running >> waiting)
      use.waiting.emplace(std::stoi(thread.filename().string()), waiting);
  };
  walk_tree(process, [&](int each) { use.running += running_time_of(each); }, add_waiting);
  return use;
}

std::uint64_t memory_use_under(int process) {
  std::uint64_t pages = 0;
  const auto add_pages = [&](int each) {
    std::uint64_t mapped = 0;
    std::uint64_t resident = 0;
    std::uint64_t shared = 0;
    if (std::ifstream("/proc/" + std::to_string(each) + "/statm") >> mapped >> resident >> shared)
      pages += resident - shared;
  };
  walk_tree(process, add_pages, [](const std::filesystem::path& /*thread*/) {});
  return pages * static_cast<std::uint64_t>(sysconf(_SC_PAGESIZE));
}

bool is_asleep_under(int process) {
  bool is_asleep = true;
  const auto look_at = [&](const std::filesystem::path& thread) {
    const std::vector<std::string> fields = is_asleep ? stat_fields(thread) : std::vector<std::string>();
    if (!fields.empty() && (fields.front() == "R" || fields.front() == "D")) is_asleep = false;
  };
  walk_tree(process, [](int /*each*/) {}, look_at);
  return is_asleep;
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
