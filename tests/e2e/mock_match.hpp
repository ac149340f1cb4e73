// A match between `random` and one of the programs of tests/mocks.
#pragma once

#include "tests/support/posix/peer.hpp"

namespace ttt::test {

inline const Words adapters{"text", "gomocup", "tcp"};

inline std::string mock(const std::string& adapter, const std::string& behaviour) {
  return adapter + ":python3 '" TTT_SOURCE_DIR "/tests/mocks/mock.py' " + adapter + ' ' + behaviour;
}

/// A mock that hangs starts a daemon, and each of the two keeps a connection to this while it lives.
struct Witness {
  Launch launch(const TempFolder& home) const {
    return {.home = home.path(), .variables = {{"WITNESS", std::to_string(server.port)}}};
  }

  void check_both_dead() const {
    for (int each = 0; each < 2; ++each) CHECK(server.accept().read_to_end().empty());
  }

  FakeServer server;
};

/// A match against `random` in a folder of its own. Several can run at once.
struct MockMatch {
  MockMatch(const std::string& player, const Words& flags = {})
      : process(Words{ttt_program, "match", player, "random", "--size", "6x7", "--json"} + flags,
                witness.launch(home)) {}

  Json report() {
    const int status = process.finish();
    INFO(process.errors());
    REQUIRE(status == 0);
    return Json::parse(process.output());
  }

  int launches() const { return count_of(read_all(home / "launches"), "\n"); }

  Witness witness;
  TempFolder home;
  Process process;
};

inline bool on_the_board(const Json& game) { return game["reason"] == "line" || game["reason"] == "full"; }

}  // namespace ttt::test
