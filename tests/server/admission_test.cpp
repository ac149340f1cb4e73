#include "tests/support/test_hub.hpp"

namespace ttt::test {
namespace {

using namespace std::chrono_literals;

Json hello_with(const char* secret, const std::string& value, const std::string& name = "G") {
  return {{"type", "hello"}, {"name", name}, {secret, value}};
}

void use_up_guesses(TestHub& hub, const char* secret) {
  for (int guess = 0; guess < limits::wrong_guesses.burst; ++guess)
    REQUIRE(hub.connect().ask(hello_with(secret, "wrong"))["code"] == "bad_password");
}

}  // namespace

TEST_CASE("an address that guesses is slowed and logged, and a class behind it still gets in") {
  TestHub hub({.password = "sesame"});
  const std::string secret = GENERATE("password", "admin_key");
  use_up_guesses(hub, secret.c_str());
  CHECK_HAS(hub.log.back(),
            secret == "password" ? "a wrong password from 192.0.2.1" : "a wrong admin key from 192.0.2.1");
  CHECK(!has(hub.log.back(), "sesame"));
  CHECK(hub.connect("192.0.2.2").ask(hello_with("password", "sesame", "Elsewhere"))["type"] == "welcome");

  Client& guesser = hub.connect();
  for (int guess = 0; guess < 3; ++guess) guesser.send(hello_with(secret.c_str(), "wrong"));
  std::vector<Client*> pupils;
  while (pupils.size() < 30) {
    const std::string name = std::to_string(pupils.size());
    CHECK(pupils.emplace_back(&hub.connect())->ask(hello_with("password", "sesame", name)).is_null());
  }
  hub.pass(limits::guess_delay);
  CHECK(guesser.inbox.size() == 1);
  for (Client* pupil : pupils) CHECK(pupil->next()["type"] == "welcome");

  hub.pass(1min);
  CHECK(hub.connect().ask(hello_with("password", "sesame", "Later"))["type"] == "welcome");
}

TEST_CASE("a player who comes back to a game does not wait for another's guessing") {
  TestHub hub({.password = "sesame"});
  Client& ada = hub.join("Ada", {{"password", "sesame"}});
  ada.ask({{"type", "play"}, {"bot", "easy"}});
  ada.drop();
  use_up_guesses(hub, "password");
  CHECK(hub.join("Ada", {{"password", "sesame"}, {"token", ada.token}}).state["game"] == 1);

  Json guess = hello_with("admin_key", "wrong", "Ada");
  guess["token"] = ada.token;
  CHECK(hub.connect().ask(guess).is_null());
}

}  // namespace ttt::test
