#include "server/runtime/connection_limiter.hpp"
#include "tests/support/test_hub.hpp"

namespace ttt::test {
namespace {

using namespace std::chrono_literals;

/// How many of `count` pings were answered.
int ping(Client& client, int count) {
  int answered = 0;
  while (answered < count && client.ask_raw(R"({"type":"ping"})")["type"] == "pong") ++answered;
  return answered;
}

}  // namespace

TEST_CASE("the allowance is a burst of 1,000 that refills with time and with each move") {
  TestHub hub;
  Client& flood = hub.connect();
  CHECK(ping(flood, 1000) == 1000);
  hub.pass(1s);
  CHECK(ping(flood, 200) == 200);
  CHECK(flood.ask({{"type", "ping"}})["code"] == "rate_limited");
  CHECK(flood.closed);

  auto [ada, bo] = hub.pair();
  CHECK(ping(ada, 990) == 990);
  ada.move(0, 0);
  CHECK(ping(ada, 2000) == 1000);
}

TEST_CASE("a connection that never says hello is closed") {
  TestHub hub;
  Client& silent = hub.connect();
  const Client& greeted = hub.join("Ada");
  hub.pass(limits::hello_time);
  CHECK(silent.next()["code"] == "hello_timeout");
  CHECK(silent.closed);
  CHECK(!greeted.closed);
}

TEST_CASE("wrong passwords close their own connection and no other") {
  TestHub hub({.password = "sesame"});
  Client& guesser = hub.connect();
  CHECK(guesser.ask({{"type", "hello"}, {"name", "G"}, {"guest", true}})["code"] == "bad_password");
  CHECK(guesser.ask({{"type", "list"}})["code"] == "hello_first");
  const Json guess{{"type", "hello"}, {"name", "G"}, {"password", "sesam"}};
  for (int tries = 1; tries < limits::wrong_secrets; ++tries) CHECK(guesser.ask(guess)["code"] == "bad_password");
  CHECK(guesser.ask(guess)["code"] == "rate_limited");
  CHECK(guesser.closed);
  CHECK(!hub.join("Ada", {{"password", "sesame"}}).closed);
}

TEST_CASE("watches and rooms are limited", "[slow]") {
  TestHub hub({}, ":memory:");
  Client& fan = hub.join("Fan");
  const auto in_room = [](const char* type, std::size_t number) {
    return Json{{"type", type}, {"room", std::to_string(number)}};
  };
  for (std::size_t room = 0; room < limits::watches; ++room)
    REQUIRE(fan.ask(in_room("watch", room))["type"] == "waiting");
  CHECK(fan.ask(in_room("watch", 0))["type"] == "waiting");
  CHECK(fan.ask(in_room("watch", limits::watches))["code"] == "over_limit");

  for (std::size_t room = 0; room < limits::rooms; ++room) hub.join(std::to_string(room)).ask(in_room("play", room));
  CHECK(fan.ask(in_room("play", limits::rooms))["code"] == "over_limit");
  CHECK(fan.ask(in_room("play", 300))["type"] == "state");
}

TEST_CASE("the limiter counts by address and in all, and loopback only in all") {
  server::ConnectionLimiter limiter(4, 1);
  {
    const auto first = limiter.admit("192.0.2.1");
    CHECK_HAS(limiter.admit("192.0.2.1").error().message, "Your address");
    const std::array others{limiter.admit("192.0.2.2"), limiter.admit(""), limiter.admit("")};
    CHECK(others.back());
    CHECK_HAS(limiter.admit("").error().message, "limit of 4 connections");
  }
  CHECK(limiter.open() == 0);
  CHECK(limiter.admit("192.0.2.1"));
}

}  // namespace ttt::test
