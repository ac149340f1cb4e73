// A move that anyone was told of is stored.
#include <SQLiteCpp/Database.h>

#include <csignal>
#include <list>
#include <sstream>

#include "tests/support/posix/peer.hpp"

namespace ttt::test {
namespace {

/// Many series at once, remembering the furthest state that any player was told of in each game.
class Load {
 public:
  explicit Load(const RealServer& server) : server_(server) {
    for (std::size_t i = 0; i < tokens_.size(); ++i) {
      Peer& peer = peers_.emplace_back(server.port, std::to_string(i));
      tokens_.at(i) = peer.welcome["token"];
      peer.send({{"type", "play"}, {"games", 10'000}, {"room", std::to_string(i / 2)}});
    }
  }

  /// Makes up to `rounds` moves in each game, leaving the last in flight. False if the server closed.
  bool play(int rounds) {
    for (int round = 0; round < rounds; ++round) {
      for (Peer& peer : peers_) {
        Json state = peer.next("state");
        while (!state.is_null() && !note(state)["result"].is_null()) state = peer.next("state");
        if (state.is_null()) return false;
        if (state["your_turn"]) peer.send(first_free_move(state));
      }
    }
    return true;
  }

  /// Takes in the last words of a server that has died.
  void drain() {
    for (Peer& peer : peers_) {
      for (Json state = peer.next("state"); !state.is_null(); state = peer.next("state")) note(state);
    }
    peers_.clear();
  }

  void check_and_resume() {
    Peer auditor(server_.port, "auditor", {{"guest", true}});
    for (const auto& [game, told] : std::exchange(told_, {})) {
      Json stored = auditor.ask({{"type", "replay"}, {"game", game}});
      REQUIRE(stored["ply"] >= told["ply"]);
      if (!told["last"].is_null()) CHECK(stored["moves"][told["ply"].get<std::size_t>() - 1] == told["last"]);
      if (!told["result"].is_null()) CHECK(stored["result"] == told["result"]);
    }
    for (std::size_t i = 0; i < tokens_.size(); ++i) {
      REQUIRE(peers_.emplace_back(server_.port, std::to_string(i), Json{{"token", tokens_.at(i)}})
                  .welcome["game"]
                  .is_number());
    }
  }

 private:
  Json note(const Json& state) {
    Json& furthest = told_[state["game"]];
    if (furthest.is_null() || furthest["ply"] <= state["ply"]) furthest = state;
    return state;
  }

  const RealServer& server_;
  std::array<std::string, 20> tokens_;
  std::list<Peer> peers_;
  std::map<int, Json> told_;
};

/// Goes before a server's command, and puts it on a disk whose syncs are noted and can be made slow.
struct SlowDisk {
  Words wrapper() const {
    return {"env", std::string("LD_PRELOAD=") + TTT_SLOW_SYNC, "ASAN_OPTIONS=verify_asan_link_order=0",
            "MOCK_SYNC_LOG=" + (folder / "log"), "MOCK_SYNC_SLOW=" + (folder / "slow")};
  }
  void slow_down(int milliseconds) const { write_all(folder / "slow", std::to_string(milliseconds)); }

  /// The paths that were synced since the last call, one a line.
  std::string take_syncs() const {
    const std::string paths = read_all(folder / "log");
    write_all(folder / "log", "");
    return '\n' + paths;
  }

  TempFolder folder;
};

}  // namespace

TEST_CASE("a server killed 20 times under load loses nothing") {
  RealServer server;
  Load load(server);
  for (int kill = 0; kill < 20; ++kill) {
    REQUIRE(load.play(5 + kill));
    server.restart(SIGKILL);
    load.drain();
    load.check_and_resume();
  }
}

TEST_CASE("a server that cannot write says why and stops, and carries on when it can") {
  RealServer server({}, {"prlimit", "--fsize=1000000"});
  Load load(server);
  REQUIRE(!load.play(5000));
  CHECK(server.process->finish() == 1);
  CHECK_HAS(server.process->errors(), server.data() + ": disk I/O error");
  load.drain();
  server.restart(SIGKILL);
  load.check_and_resume();
  CHECK(load.play(10));
}

TEST_CASE("a second server is refused the data file, and backup and prune are not") {
  const RealServer server;
  const Ran second = run({server_program, "--bind", "127.0.0.1", "--port", "0", "--data", server.data()});
  CHECK(second.status == 1);
  CHECK_HAS(second.errors, server.data() + ": it is in use");
  CHECK(run({server_program, "backup", server.home / "copy.db", "--data", server.data()}).status == 0);
  CHECK(run({server_program, "--data", server.data(), "prune", "--older-than", "1"}).output ==
        "Deleted 0 games, 0 tournaments and 0 players.\n");
}

TEST_CASE("a server works where locks are as on NFS, and keeps others off its file", "[posix]") {
  const Words on_nfs{"env", "LD_PRELOAD=" TTT_NFS_LOCKS, "ASAN_OPTIONS=verify_asan_link_order=0"};
  RealServer server({}, on_nfs);
  Load load(server);
  REQUIRE(load.play(10));

  const Words program = on_nfs + Words{server_program, "--data", server.data()};
  CHECK_HAS(run(program + Words{"--bind", "127.0.0.1", "--port", "0"}).errors, "it is in use");
  const Words backup = program + Words{"backup", server.home / "copy.db"};
  CHECK_HAS(run(backup).errors, "network drive");

  server.process->signal(SIGKILL);
  server.process->finish();
  CHECK(run(backup).status == 0);
  server.restart(SIGKILL);
  load.drain();
  load.check_and_resume();
}

TEST_CASE("backup fails on a damaged file, says what is damaged, and keeps the copy") {
  RealServer server;
  Peer ada(server.port, "Ada");
  ada.ask({{"type", "play"}, {"bot", "easy"}});
  ada.ask({{"type", "resign"}});
  ada.ask({{"type", "list"}});
  server.process->signal(SIGINT);
  server.process->finish();
  std::string bytes = read_all(server.data());
  bytes.at(bytes.rfind("resign")) ^= 1;
  write_all(server.data(), bytes);

  const Ran backup = run({server_program, "backup", server.home / "copy.db", "--data", server.data()});
  CHECK(backup.status == 1);
  CHECK_HAS(backup.errors, "game 1 cannot be read");
  CHECK(std::filesystem::exists(server.home / "copy.db"));

  server.restart(SIGTERM);
  Peer reader(server.port, "Reader");
  CHECK(reader.ask({{"type", "list"}})["code"] == "damaged");
  CHECK(reader.ask({{"type", "ping"}})["type"] == "pong");
  CHECK_HAS(server.process->errors(), "game 1 cannot be read");
}

TEST_CASE("forget leaves no trace of a name, and keeps the opponent's game") {
  RealServer server({"--admin-key", "key"});
  Peer pupil(server.port, "Quentin Xu");
  Peer bo(server.port, "Bo", {{"admin_key", "key"}});
  for (Peer* side : {&pupil, &bo}) side->ask({{"type", "play"}});
  bo.ask({{"type", "resign"}});
  bo.send({{"type", "create_tournament"}, {"tournament", "7b"}, {"format", "swiss"}, {"roster", {"Quentin Xu", "Bo"}}});
  bo.next("standings");
  const Words command{server_program, "forget", "quentin xu", "--data", server.data()};
  CHECK_HAS(run(command).errors, "Stop that first");

  server.process->signal(SIGKILL);
  server.process->finish();
  CHECK(run(command).output == "Erased the name. Players who had it: 1. Class lists: 1.\n");
  for (const auto& file : std::filesystem::directory_iterator(server.home.path())) {
    if (file.is_regular_file()) CHECK(!has(read_all(file.path()), "uentin"));
  }
  CHECK_HAS(run(command).errors, "holds no player called");

  server.restart(SIGTERM);
  Peer reader(server.port, "Reader", {{"admin_key", "key"}});
  CHECK(reader.ask({{"type", "replay"}, {"game", 1}})["players"] == Json{{"O", "former player 1"}, {"X", "Bo"}});
  CHECK(reader.ask({{"type", "standings"}, {"tournament", "7b"}})["not_joined"] == Json{"Bo"});
}

TEST_CASE("forget lists all that may still name a pupil, with commands that erase it", "[posix]") {
  RealServer server({"--admin-key", "key"});
  Peer teacher(server.port, "teacher", {{"guest", true}, {"admin_key", "key"}});
  teacher.ask({{"type", "create_class"}, {"class", "Ida Voss fans"}, {"names", {"Ida Voss", "Ida Voss", "Ida Berg"}}});
  teacher.ask({{"type", "create_tournament"},
               {"tournament", "The Ida Voss cup"},
               {"format", "swiss"},
               {"roster", {"Voss, Ida", "Max Voss"}}});
  const Words rooms{"Ida Voss's room", R"(-Ida Voss $(touch x) `y` "z" \x41 50%!)", "“Ida Voss”"};
  for (const std::string& room : rooms) {
    Peer one(server.port, "a" + std::to_string(room.size()));
    Peer another(server.port, "b" + std::to_string(room.size()));
    for (Peer* each : {&one, &another}) each->ask({{"type", "play"}, {"room", room}});
  }
  server.process->signal(SIGKILL);
  server.process->finish();

  const Words command{server_program, "forget", "Ida Voss", "--data", server.data()};
  const Ran first = run(command);
  CHECK(first.status == 1);
  CHECK_HAS(first.output, "Players who had it: 2.");
  for (const std::string& left : rooms + Words{"Ida Voss (2)", "Voss, Ida", "Ida Voss fans", "The Ida Voss cup"}) {
    CHECK_HAS(first.errors, ' ' + left + '\n');
    CHECK(has(read_all(server.data()), left));
  }
  CHECK(count_of(first.errors, " forget ") == 7);
  std::istringstream lines(first.errors);
  for (std::string line; std::getline(lines, line);) {
    INFO(line);
    if (has(line, " forget ")) CHECK(run({"sh", "-c", line}).status == 0);
  }
  CHECK(run(command).status == 0);
  const std::string bytes = read_all(server.data());
  for (const char* trace : {"Ida Voss", "ida voss", "oss, "}) CHECK(!has(bytes, trace));
  for (const char* other : {"Ida Berg", "Max Voss"}) CHECK(has(bytes, other));
  server.restart(SIGTERM);
  CHECK(!has(server.process->errors(), "damaged"));
}

TEST_CASE("a server logs the game that it sets aside, and backup goes on reporting it") {
  RealServer server;
  Peer ada(server.port, "Ada");
  ada.ask({{"type", "play"}, {"bot", "easy"}});
  server.restart(SIGINT);
  server.process->signal(SIGINT);
  server.process->finish();
  SQLite::Database(server.data(), SQLite::OPEN_READWRITE).exec("UPDATE games SET k = 0");

  server.restart(SIGINT);
  CHECK(Peer(server.port, "Ada", {{"token", ada.welcome["token"]}}).ask({{"type", "play"}, {"bot", "easy"}})["game"] ==
        2);
  CHECK_HAS(server.process->errors(), "game 1 cannot be read");
  const Ran backup = run({server_program, "backup", server.home / "copy.db", "--data", server.data()});
  CHECK(backup.status == 1);
  CHECK_HAS(backup.errors, "set aside as item 1");
}

TEST_CASE("a new data file, its folders, the admin key and a backup are synced before they are told of", "[posix]") {
  const SlowDisk disk;
  const TempFolder home;
  const std::string root = os::real_path(home.path());
  const Words program = GENERATE(Words{server_program}, Words{ttt_program, "host"});
  const std::string data = root + "/new/folder/games.db";
  Process server(disk.wrapper() + program + Words{"--bind", "127.0.0.1", "--port", "0", "--data", data},
                 {.home = root});
  server.expect("listening on port");
  const std::string syncs = disk.take_syncs();
  for (const std::string& path : {data + "-wal", root + "/new/folder", root + "/new", root})
    CHECK_HAS(syncs, '\n' + path + '\n');
  CHECK_HAS(syncs, "/admin-key\n");

  REQUIRE(run(disk.wrapper() + Words{server_program, "--data", data, "backup", root + "/copies/1.db"}).status == 0);
  CHECK_HAS(disk.take_syncs(), root + "/copies/1.db\n" + root + "/copies\n" + root + '\n');
}

TEST_CASE("a commit is synced unless --no-fsync says otherwise", "[posix]") {
  const SlowDisk disk;
  const Words setting = GENERATE(Words{}, Words{"TTT_FSYNC=1"}, Words{"TTT_FSYNC=0"}, Words{"TTT_NO_FSYNC=1"});
  const RealServer server({}, disk.wrapper() + setting);
  disk.take_syncs();
  const Peer ada(server.port, "Ada");
  CHECK(has(disk.take_syncs(), "-wal") == (setting != Words{"TTT_NO_FSYNC=1"}));
  CHECK(run({server_program, "--bind", "127.0.0.1", "--port", "0", "--fsync", "--no-fsync"}).status == 2);
}

TEST_CASE("on a slow disk, one sync serves all that is waiting", "[posix]") {
  const SlowDisk disk;
  const RealServer server({}, disk.wrapper());
  std::list<Peer> crowd;
  for (int count = 0; count < 300; ++count) crowd.emplace_back(server.port).ask({{"type", "ping"}});
  disk.slow_down(100);
  disk.take_syncs();
  int number = 0;
  for (const Peer& peer : crowd) peer.send({{"type", "hello"}, {"name", "pupil " + std::to_string(++number)}});
  for (Peer& peer : crowd) REQUIRE(peer.next()["type"] == "welcome");
  CHECK(count_of(disk.take_syncs(), "-wal") <= number / 10);
}

TEST_CASE("on a slow disk, other people's syncs run down no clock and no grace", "[posix]") {
  const SlowDisk disk;
  constexpr int sync_ms = 30;
  constexpr int newcomers = 70;
  constexpr int allowed_ms = 600'000;
  const RealServer server({"--grace", std::to_string(allowed_ms / 1000)}, disk.wrapper());
  Peer ada(server.port, "Ada");
  Peer bo(server.port, "Bo");
  const auto start = std::chrono::steady_clock::now();
  for (Peer* each : {&ada, &bo}) each->ask({{"type", "play"}, {"clock", {{"initial_ms", allowed_ms}}}});
  bo.close();
  ada.next("presence");
  disk.slow_down(sync_ms);
  for (int number = 0; number < newcomers; ++number) Peer(server.port, "newcomer " + std::to_string(number)).close();

  // A new connection is told what is left of each.
  Peer ada_again(server.port, "Ada", {{"token", ada.welcome["token"]}});
  const int clock_left = ada_again.next("state")["time_ms"]["O"];
  const int grace_left = ada_again.next("presence")["grace_ms"];
  const auto passed = std::chrono::ceil<std::chrono::milliseconds>(std::chrono::steady_clock::now() - start);
  const auto not_syncing_ms = passed.count() - std::int64_t{newcomers} * sync_ms;
  CHECK(allowed_ms - clock_left <= not_syncing_ms);
  CHECK(allowed_ms - grace_left <= not_syncing_ms);
}

TEST_CASE("a second ttt host on its own port finds itself a data file") {
  const TempFolder home;
  const Words command{ttt_program, "host", "--bind", "127.0.0.1", "--port", "0"};
  Process first(command, {.home = home.path()});
  first.expect("Waiting for an opponent");
  Process second(command, {.home = home.path()});
  CHECK_HAS(second.expect("Waiting for an opponent"), "ttt-2.db");
}

}  // namespace ttt::test
