// The real server against clients that are clumsy, slow or many.
#include <csignal>
#include <list>

#include "tests/e2e/server_clock.hpp"

namespace ttt::test {
namespace {

const std::string ping_line = "{\"type\":\"ping\"}\n";

struct Pair {
  Pair(const RealServer& server, const Json& play) : ada(server.port, "Ada"), bo(server.port, "Bo") {
    ada.ask(play);
    bo.ask(play);
    ada.next();
  }
  void check_undisturbed() {
    Json answer = ada.ask({{"type", "move"}, {"game", 1}, {"row", 0}, {"col", 0}});
    INFO(answer);
    CHECK(answer["ply"] == 1);
  }

  Peer ada;
  Peer bo;
};

}  // namespace

TEST_CASE("the server stops cleanly on SIGINT and SIGTERM") {
  const RealServer server;
  const Pair pair(server, {{"type", "play"}});
  server.process->signal(under_wine ? SIGINT : GENERATE(SIGINT, SIGTERM));
  CHECK(server.process->finish() == 0);
}

TEST_CASE("a port in use is named, with the flag that changes it") {
  const RealServer server;
  const std::string port = std::to_string(server.port);
  const Ran ran = run({server_program}, "", {.variables = {{"TTT_PORT", port}, {"TTT_BIND", "127.0.0.1"}}});
  CHECK(ran.status == 1);
  CHECK_HAS(ran.errors, "port " + port + " is in use");
  CHECK_HAS(ran.errors, "--port");
}

TEST_CASE("messages may come a byte at a time or many at once, and are answered after a half close") {
  const RealServer server;
  Peer peer(server.port);
  for (const char byte : "\xEF\xBB\xBF" + ping_line) peer.send_raw({&byte, 1});
  std::string burst = "\r\n";
  for (int id = 0; id < 500; ++id) burst += Json{{"type", "ping"}, {"id", id}}.dump() + "\r\n";
  peer.send_raw(burst + R"({"type":"hello","name":"Ada"})");
  peer.close_sending_half();
  CHECK(peer.next()["type"] == "pong");
  for (int id = 0; id < 500; ++id) REQUIRE(peer.next()["id"] == id);
  CHECK(peer.next()["type"] == "welcome");
  CHECK(peer.next().is_null());
}

TEST_CASE("a connection that ends before it shows what it speaks is closed at once") {
  const RealServer server;
  const std::string opening = GENERATE("", "GE");
  Peer peer(server.port);
  peer.send_raw(opening);
  peer.close_sending_half();
  const std::string answer = peer.read_to_end();
  CHECK(has(answer, "bad_json") == !opening.empty());
  CHECK(!has(answer, "hello_timeout"));
}

TEST_CASE("bad input gets its error and disturbs no game") {
  const RealServer server;
  Pair pair(server, {{"type", "play"}});
  Peer clumsy(server.port);
  clumsy.send_raw("nonsense\n\xff\xfe\n" + std::string(30'000, '[') + '\n');
  for (int i = 0; i < 3; ++i) CHECK(clumsy.next()["code"] == "bad_json");
  clumsy.send_raw(std::string(65'536 - ping_line.size() + 1, ' ') + ping_line);
  CHECK(clumsy.next()["type"] == "pong");
  clumsy.send_raw(std::string(1'000'000, 'x'));
  CHECK(clumsy.next()["code"] == "too_long");
  CHECK(clumsy.next().is_null());

  Peer flood(server.port);
  std::string pings;
  for (int i = 0; i < 20'000; ++i) pings += ping_line;
  flood.send_raw(pings);
  CHECK(flood.next("error")["code"] == "rate_limited");
  CHECK(flood.next().is_null());
  pair.check_undisturbed();
}

TEST_CASE("a client that never reads is dropped, and disturbs no game") {
  const RealServer server;
  Pair pair(server, {{"type", "play"}});
  const Peer deaf(server.port);
  const std::string long_echo = Json{{"type", "ping"}, {"id", std::string(60'000, 'x')}}.dump() + '\n';
  int sent = 0;
  while (sent < 900 && deaf.send_raw(long_echo)) ++sent;
  CHECK(sent < 900);
  pair.check_undisturbed();
}

TEST_CASE("a move that arrives while the server is frozen counts, and the stall is charged to nobody") {
  const RealServer server;
  Pair pair(server, {{"type", "play"}, {"clock", {{"initial_ms", 1500}}}});
  server.process->signal(SIGSTOP);
  pair.ada.send({{"type", "move"}, {"row", 0}, {"col", 0}});
  // The stall lasts until a longer clock than theirs has run out elsewhere.
  Process elsewhere({ttt_program, "local", "--move-ms", "1600"});
  elsewhere.expect("ran out of time");
  server.process->signal(SIGCONT);
  Json state = pair.ada.next();
  CHECK(state["ply"] == 1);
  CHECK(state["time_ms"]["O"] > 0);
}

TEST_CASE("a full server says so, and takes connections again when there is room") {
  // Windows has no limit on descriptors, and wine would use up a low one for its own threads.
  const bool by_flag = under_wine || GENERATE(true, false);
  ServerClock clock;
  const RealServer server = by_flag ? RealServer({"--max-connections", "10"})
                                    : RealServer({}, Words{"prlimit", "--nofile=64:64"} + clock.wrapper());
  Pair pair(server, {{"type", "play"}});
  std::list<Peer> crowd;
  for (int i = 0; i < 100; ++i) crowd.emplace_back(server.port).send_raw(ping_line);
  pair.check_undisturbed();
  // Those who are turned away do not hang up, so the last gets a descriptor only when the server has closed the others.
  if (!by_flag) clock.pass(std::chrono::seconds(35), pair.ada);
  CHECK(crowd.back().next()["code"] == "server_full");
  for (Peer& peer : crowd) {
    peer.close_sending_half();
    peer.read_to_end();
  }
  CHECK(Peer(server.port).ask({{"type", "ping"}})["type"] == "pong");
}

}  // namespace ttt::test
