// Lets time pass for a real server, so that a test need not wait for its timeouts. The server's end of this is
// tests/mocks/shifted_clock.cpp.
#pragma once

#include <fcntl.h>
#include <sys/mman.h>

#include <chrono>
#include <cstdint>

#include "tests/support/posix/peer.hpp"

namespace ttt::test {

class ServerClock {
 public:
  ServerClock() : milliseconds_ahead_(map_new_file(file())) {}
  ServerClock(const ServerClock&) = delete;
  ServerClock& operator=(const ServerClock&) = delete;
  ~ServerClock() { munmap(milliseconds_ahead_, sizeof(std::int32_t)); }

  /// Goes before the server's command. A program for Windows cannot be given the mock, and keeps the true time.
  Words wrapper() const {
    if (under_wine) return {};
    return {"env", std::string("LD_PRELOAD=") + TTT_SHIFTED_CLOCK, "ASAN_OPTIONS=verify_asan_link_order=0",
            "MOCK_CLOCK_AHEAD=" + file()};
  }

  /// Moves the clock on in small steps, because the server would take one large step for a stall, and not count it.
  /// After each it wakes the server through a client, which must not be expecting any other message.
  void pass(std::chrono::milliseconds time, Peer& idle_client) {
    if (under_wine) {
      Process({ttt_program, "local", "--move-ms", std::to_string(time.count())}).expect("ran out of time");
      return;
    }
    constexpr std::int32_t step = 20;
    for (std::int32_t passed = 0; passed < time.count(); passed += step) {
      *milliseconds_ahead_ += step;
      REQUIRE(idle_client.ask({{"type", "ping"}})["type"] == "pong");
    }
  }

 private:
  static std::int32_t* map_new_file(const std::string& path) {
    write_all(path, std::string(sizeof(std::int32_t), '\0'));
    const os::Descriptor opened(open(path.c_str(), O_RDWR | O_CLOEXEC));
    void* contents = mmap(nullptr, sizeof(std::int32_t), PROT_READ | PROT_WRITE, MAP_SHARED, opened.get(), 0);
    if (contents == MAP_FAILED) os::throw_errno("mmap");
    return static_cast<std::int32_t*>(contents);
  }

  std::string file() const { return folder_ / "milliseconds-ahead"; }

  TempFolder folder_;
  std::int32_t* milliseconds_ahead_;
};

}  // namespace ttt::test
