// Preloaded into a program, it puts the monotonic clock ahead by the milliseconds in the file MOCK_CLOCK_AHEAD, which a
// test changes while the program runs. Asio's timers obey it the next time that anything wakes their loop.
#include <fcntl.h>
#include <sys/mman.h>
#include <sys/syscall.h>
#include <unistd.h>

#include <cerrno>
#include <cstdint>
#include <cstdlib>
#include <ctime>

namespace {

/// The file is mapped, because the clock is read in places where it is not safe to open one.
const volatile std::int32_t* map_the_file() noexcept {
  const char* path = std::getenv("MOCK_CLOCK_AHEAD");
  if (path == nullptr) std::abort();
  const int file = open(path, O_RDONLY | O_CLOEXEC);
  if (file < 0) std::abort();
  void* contents = mmap(nullptr, sizeof(std::int32_t), PROT_READ, MAP_SHARED, file, 0);
  if (contents == MAP_FAILED) std::abort();
  close(file);
  return static_cast<std::int32_t*>(contents);
}

const volatile std::int32_t* const milliseconds_ahead = map_the_file();

}  // namespace

// By other names, since the system's headers declare these with attributes of their own.
extern "C" int read_shifted_clock(clockid_t clock, timespec* time) __asm__("clock_gettime");
extern "C" int refuse_kernel_timer(clockid_t clock, int flags) __asm__("timerfd_create");

int read_shifted_clock(clockid_t clock, timespec* time) {
  const auto status = static_cast<int>(syscall(SYS_clock_gettime, clock, time));
  // Other libraries may ask for the time before the file is mapped.
  if (status != 0 || clock != CLOCK_MONOTONIC || milliseconds_ahead == nullptr) return status;
  const std::int32_t ahead = *milliseconds_ahead;
  const long nanoseconds = time->tv_nsec + (ahead % 1'000 * 1'000'000L);
  time->tv_sec += (ahead / 1'000) + (nanoseconds / 1'000'000'000);
  time->tv_nsec = nanoseconds % 1'000'000'000;
  return 0;
}

/// The kernel's timers would keep the true time. Without one, Asio reads the clock after every event.
int refuse_kernel_timer(clockid_t /*clock*/, int /*flags*/) {
  errno = ENOSYS;
  return -1;
}
