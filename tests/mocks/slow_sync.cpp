// Preloaded into a program, it notes the path of each sync in the file MOCK_SYNC_LOG. Once the file MOCK_SYNC_SLOW
// exists, each takes as many milliseconds as that says.
#include <chrono>
#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <thread>

// By other names, since the system's headers declare these with attributes of their own.
extern "C" int slow_fsync(int descriptor) __asm__("fsync");
extern "C" int slow_fdatasync(int descriptor) __asm__("fdatasync");

int slow_fsync(int descriptor) {
  if (const char* log = std::getenv("MOCK_SYNC_LOG")) {
    std::ofstream(log, std::ios::app)
        << std::filesystem::read_symlink("/proc/self/fd/" + std::to_string(descriptor)).string() + '\n';
  }
  int delay = 0;
  if (const char* slow = std::getenv("MOCK_SYNC_SLOW")) std::ifstream(slow) >> delay;
  std::this_thread::sleep_for(std::chrono::milliseconds(delay));
  return 0;
}

int slow_fdatasync(int descriptor) { return slow_fsync(descriptor); }
