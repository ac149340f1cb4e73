// Whatever was acknowledged is still there when all that was not synced is gone.
#include "server/net/fair_clock.hpp"
#include "server/store/maintenance.hpp"
#include "server/store/store.hpp"
#include "tests/support/mock_disk.hpp"
#include "tests/support/school.hpp"

namespace ttt::test {
namespace {

using namespace std::chrono_literals;

struct FileOnMockDisk {
  /// The power fails while a server has the file open.
  template <class Server>
  void cut_power(std::optional<Server>& server) {
    disk.stop();
    server.reset();
    disk.come_back_from_power_cut();
  }
  void cut_power() {
    disk.stop();
    disk.come_back_from_power_cut();
  }
  std::string all_bytes() const {
    return read_all(file.path) + (os::exists(file.path + "-wal") ? read_all(file.path + "-wal") : "");
  }

  TempFolder folder;
  MockDisk disk;
  server::DataFile file{folder / "data.db"};
};

void store_a_class(server::Storage& store) {
  store.save_class({1, *parse_name("7b")});
  store.commit();
}

/// A FairClock whose real time the test moves.
struct ClockOnSlowDisk {
  /// Returns how much of it all the hub was charged.
  Millis run(int batches, Millis work, Millis sync) {
    const Instant before = clock.read(real);
    for (int batch = 0; batch < batches; ++batch) {
      clock.allow(work);
      clock.read(real += work);
      clock.skip_disk_wait(real, real + sync);
      real += sync;
    }
    return clock.read(real) - before;
  }

  server::FairClock::RealTime real;
  server::FairClock clock{real};
};

}  // namespace

TEST_CASE("a power cut loses no class, code, move or rating that was acknowledged") {
  FileOnMockDisk machine;
  std::optional<School> school(std::in_place, Words{"Ada", "Bo"}, machine.file.path);
  const std::string code = school->code_of("Ada");
  Client& ada = school->sign_in("Ada");
  Client& bo = school->sign_in("Bo");
  for (Client* pupil : {&ada, &bo}) pupil->ask({{"type", "play"}, {"games", 2}});
  win_top_row(ada, bo);
  const Json ladder = school->order("ladder");
  REQUIRE(ladder["ladder"].size() == 2);
  const Json board = bo.move(1, 1)["board"];
  machine.cut_power(school);

  TestHub hub({}, machine.file.path);
  Client& back = hub.join("", {{"code", code}});
  CHECK(back.state["board"] == board);
  CHECK(back.ask({{"type", "ladder"}, {"class", "7b"}}) == ladder);
}

TEST_CASE("a power cut loses a commit only without fsync, and leaves the file sound even then") {
  FileOnMockDisk machine;
  server::open_store(machine.file);
  const bool fsync = GENERATE(true, false);
  std::optional store(server::open_store({machine.file.path, fsync}));
  store_a_class(**store);
  machine.cut_power(store);
  CHECK(server::open_store(machine.file)->classes().size() == (fsync ? 1 : 0));
}

TEST_CASE("a power cut does not lose what a killed server wrote, once the next one could have told of it") {
  FileOnMockDisk machine;
  std::optional store(server::open_store(machine.file));
  machine.disk.stop_at_sync();
  store_a_class(**store);
  store.reset();
  machine.disk.come_back_from_kill();

  store = server::open_store(machine.file);
  REQUIRE((*store)->classes().size() == 1);
  machine.cut_power(store);
  CHECK(server::open_store(machine.file)->classes().size() == 1);
}

TEST_CASE("a power cut at any moment of a first start or an upgrade leaves a file that opens whole") {
  const bool is_upgrade = GENERATE(false, true);
  const int one_write_in = GENERATE(1, 2, 1000);
  int syncs = 0;
  for (bool was_cut = true; was_cut; ++syncs) {
    FileOnMockDisk machine;
    if (is_upgrade) std::filesystem::copy_file(TTT_SOURCE_DIR "/tests/fixtures/format-1.db", machine.file.path);
    machine.disk.stop_at_sync(syncs);
    server::open_store(machine.file);
    was_cut = machine.disk.stopped();
    machine.disk.stop();
    machine.disk.come_back_from_power_cut([&, writes = 0]() mutable { return ++writes % one_write_in == 0; });
    CHECK((server::open_store(machine.file)->last_game_id() > 0) == is_upgrade);
    CHECK(server::back_up(machine.file, machine.folder / "copy.db").faults.empty());
  }
  CHECK(syncs > 3);
}

TEST_CASE("a power cut brings back nothing that forget or prune erased") {
  FileOnMockDisk machine;
  std::optional<TestHub> hub(std::in_place, server::Settings{}, machine.file.path);
  Client& pupil = hub->join("Quentin");
  pupil.ask({{"type", "play"}, {"bot", "easy"}});
  resign(pupil);
  const server::UnixMillis later = hub->now().wall + 1;
  SECTION("beside a server") {
    CHECK(server::prune(machine.file, later).games == 1);
    machine.cut_power(hub);
    CHECK(!server::open_store(machine.file)->game(1));
  }
  SECTION("alone") {
    machine.cut_power(hub);
    REQUIRE(has(machine.all_bytes(), "uentin"));
    CHECK((GENERATE(true, false) ? server::prune(machine.file, later).players > 0
                                 : server::forget(machine.file, *parse_name("Quentin")).players == 1));
    machine.cut_power();
    CHECK(!has(machine.all_bytes(), "uentin"));
  }
}

TEST_CASE("a slow disk is on nobody's clock") {
  CHECK(ClockOnSlowDisk().run(90, 1ms, 100ms) == 90ms);
  CHECK(ClockOnSlowDisk().run(5, 1ms, 10min) == 5ms);
  // A class on a spinning disk, for an hour.
  CHECK(ClockOnSlowDisk().run(36'000, 70ms, 30ms) == 36'000 * 70ms);
}

TEST_CASE("a slow disk that never lets up does not stop time, and is free again once it has") {
  ClockOnSlowDisk server;
  server.run(300, 0ms, 100ms);
  CHECK(server.run(100, 0ms, 100ms) == 5s);
  server.run(20, 1s, 0ms);
  CHECK(server.run(90, 0ms, 100ms) == 0ms);
}

}  // namespace ttt::test
