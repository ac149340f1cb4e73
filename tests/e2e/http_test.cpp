#include "tests/support/peer.hpp"

namespace ttt::test {
namespace {

std::string fetch(const RealServer& server, const std::string& request) {
  Peer peer(server.port);
  peer.send_raw(request.substr(0, 2));
  peer.send_raw(request.substr(2));
  peer.close_sending_half();
  return peer.read_to_end();
}

std::string get(const RealServer& server, const std::string& path, const std::string& headers = "") {
  return fetch(server, "GET " + path + " HTTP/1.1\r\nHost: ttt.test\r\n" + headers + "\r\n");
}

}  // namespace

TEST_CASE("the one port serves the page, with a strict policy, and nothing from disk") {
  const RealServer server;
  CHECK_HAS(get(server, "/"), "Content-Security-Policy: default-src 'none'; script-src 'self';");
  CHECK_HAS(get(server, "/healthz"), "200 OK");
  CHECK_HAS(get(server, "/starters/Bot.java"), "NOUGHT = -1");
  for (const char* path : {"/../README.md", "/starters/../main.cpp", "/test.db", "/pages", "//etc/passwd"})
    CHECK_HAS(get(server, path), "404");
  CHECK(count_of(fetch(server, "HEAD / HTTP/1.1\r\n\r\nGET /healthz HTTP/1.1\r\n\r\n"), "200 OK") == 2);
  CHECK_HAS(fetch(server, "GETTING warmer\n"), "bad_json");
}

TEST_CASE("/ws lets in its own origin, an allowed one and none") {
  const RealServer server({"--allow-origin", "https://school.test"});
  const std::string upgrade =
      "Upgrade: websocket\r\nConnection: Upgrade\r\nSec-WebSocket-Version: 13\r\nSec-WebSocket-Key: "
      "AAAAAAAAAAAAAAAAAAAAAA==\r\n";
  for (const std::string origin : {"", "Origin: http://ttt.test\r\n", "Origin: https://school.test\r\n"})
    CHECK_HAS(get(server, "/ws", upgrade + origin), " 101 ");
  for (const std::string origin : {"http://ttt.test.other.test", "null", "http://ttt.test:81"}) {
    CHECK_HAS(get(server, "/ws", upgrade + "Origin: " + origin + "\r\n"), " 403 ");
  }
}

TEST_CASE("headers and bodies are limited, and a body needs the admin key") {
  const RealServer server({"--admin-key", "key"});
  const auto post = [&](const std::string& key, const std::string& length) {
    return fetch(server, "POST /roster HTTP/1.1\r\nAuthorization: Bearer " + key + "\r\nContent-Length: " + length +
                             "\r\n\r\nAda");
  };
  CHECK_HAS(get(server, "/", "Cookie: " + std::string(20'000, 'x') + "\r\n"), " 431 ");
  CHECK_HAS(post("key", "3"), R"({"names":["Ada"]})");
  CHECK_HAS(post("guess", "3"), " 403 ");
  CHECK_HAS(post("key", "999999999"), " 413 ");
}

TEST_CASE("only a finished game is analysed") {
  const RealServer server;
  Peer ada(server.port, "Ada");
  Peer bo(server.port, "Bo");
  for (Peer* side : {&ada, &bo}) side->ask({{"type", "play"}, {"rows", 15}, {"cols", 15}});
  Peer fan(server.port, "Fan");
  CHECK(fan.ask({{"type", "analyse"}, {"game", 1}})["code"] == "forbidden");
  for (int ply = 0; ply < 9; ++ply) {
    Peer& mover = ply % 2 == 0 ? ada : bo;
    while (!mover.next("state")["your_turn"]) {
    }
    mover.send({{"type", "move"}, {"row", ply % 2 == 0 ? 7 : 0}, {"col", ply % 2 == 0 ? 5 + (ply / 2) : 2 * ply}});
  }
  while (bo.next("state")["result"].is_null()) {
  }
  CHECK(fan.ask({{"type", "analyse"}, {"game", 1}})["type"] == "waiting");
  CHECK(fan.next("analysis")["game"] == 1);
}

}  // namespace ttt::test
