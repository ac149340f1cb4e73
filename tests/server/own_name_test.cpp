// Playing with no name, choosing one later, and taking it to another device.
#include "tests/support/school.hpp"

namespace ttt::test {
namespace {

using namespace std::chrono_literals;

Json hello(TestHub& hub, Json fields) {
  fields["type"] = "hello";
  return hub.connect().ask(fields);
}

std::string transfer_code(Client& player) {
  return player.ask({{"type", "transfer"}, {"token", player.token}})["code"];
}

}  // namespace

TEST_CASE("a player with no name is given one, and keeps their games when they choose their own") {
  TestHub hub;
  hub.join("Bo");
  Client& guest = hub.connect();
  Json welcome = guest.ask({{"type", "hello"}, {"unnamed", true}});
  CHECK(welcome["name"] == "Guest 2");
  CHECK(!welcome.contains("new_player"));
  guest.ask({{"type", "play"}, {"bot", "easy"}});
  CHECK(guest.ask({{"type", "take_name"}, {"name", "Ada"}})["cause"] == "in_a_game");
  guest.ask({{"type", "resign"}});

  CHECK(guest.ask({{"type", "take_name"}, {"name", "bo"}})["cause"] == "name_held");
  CHECK(guest.ask({{"type", "take_name"}, {"name", "Ada"}})["type"] == "done");
  CHECK(guest.next("renamed")["name"] == "Ada");
  CHECK(guest.ask({{"type", "take_name"}, {"name", "Cy"}})["cause"] == "already_named");
  hub.restart();
  CHECK(hub.join("Ada", {{"token", welcome["token"]}}).ask({{"type", "totals"}, {"player", "Ada"}})["losses"] == 1);
}

TEST_CASE("choosing a name is no way to try codes") {
  School school({"Ida"});
  Client& guest = school.hub.connect();
  guest.ask({{"type", "hello"}, {"unnamed", true}});
  const Json right = guest.ask({{"type", "take_name"}, {"name", school.code_of("Ida")}});
  CHECK(right["cause"] == "wrong_value");
  CHECK(guest.ask({{"type", "take_name"}, {"name", "AAAA-AAAA"}}) == right);
}

TEST_CASE("a transfer takes a name and its seat to another device, once") {
  TestHub hub;
  auto [ada, bo] = hub.pair();
  const std::string code = transfer_code(ada);
  Json welcome = hello(hub, {{"transfer", code}});
  CHECK(welcome["name"] == "Ada");
  CHECK(welcome["token"] == ada.token);
  CHECK(welcome["game"] == 1);
  CHECK(ada.closed);
  CHECK(hello(hub, {{"transfer", code}})["cause"] == "bad_transfer");

  std::string typed = transfer_code(bo);
  std::erase(typed, '-');
  CHECK(hello(hub, {{"transfer", typed}, {"guest", true}})["token"] == bo.token);
  CHECK(!bo.closed);
}

TEST_CASE("a transfer's code ends after ten minutes, and when another is made") {
  TestHub hub;
  Client& ada = hub.join("Ada");
  const std::string first = transfer_code(ada);
  const std::string second = transfer_code(ada);
  CHECK(hello(hub, {{"transfer", first}})["cause"] == "bad_transfer");
  hub.pass(10min);
  CHECK(hello(hub, {{"transfer", second}})["cause"] == "bad_transfer");
}

TEST_CASE("a transfer's code is not spent while a namesake holds the name") {
  TestHub hub;
  Client& ada = hub.join("Ada");
  const std::string code = transfer_code(ada);
  ada.drop();
  Client& namesake = hub.join("Ada");
  CHECK(hello(hub, {{"transfer", code}})["cause"] == "name_held");
  namesake.drop();
  CHECK(hello(hub, {{"transfer", code}})["token"] == ada.token);
}

TEST_CASE("only its own player gets a transfer, and never a member of a class") {
  School school({"Ida"});
  const Client& ada = school.hub.join("Ada");
  CHECK(school.hub.join("Bo").ask({{"type", "transfer"}, {"token", ada.token}})["cause"] == "wrong_value");
  Client& ida = school.sign_in("Ida");
  CHECK(ida.ask({{"type", "transfer"}, {"token", ida.token}})["cause"] == "transfer_of_member");
}

TEST_CASE("guessing at transfers closes the connection") {
  TestHub hub;
  Client& guesser = hub.connect();
  for (int guess = 0; guess <= limits::wrong_secrets; ++guess)
    guesser.ask({{"type", "hello"}, {"transfer", "AAA-AAA-AAA"}});
  CHECK(guesser.closed);
}

TEST_CASE("a guest with a player's token learns whether the seat is held and in use") {
  TestHub hub({.grace = 60s});
  auto [ada, bo] = hub.pair();
  Client& other_tab = hub.join("Ada", {{"guest", true}, {"token", ada.token}});
  const auto whereabouts = [](Client& asker) {
    Json answer = asker.ask({{"type", "whereabouts"}});
    return std::pair(answer["connected"].get<bool>(), answer["playing"].get<bool>());
  };
  CHECK(whereabouts(other_tab) == std::pair(true, true));
  CHECK(whereabouts(hub.join("Ada", as_guest)) == std::pair(false, false));
  ada.drop();
  CHECK(whereabouts(other_tab) == std::pair(false, true));
  hub.pass(60s);
  CHECK(whereabouts(other_tab) == std::pair(false, false));
}

TEST_CASE("the lobby says whether there is any class to sign in to") {
  TestHub plain;
  CHECK(!plain.join("Ada").ask({{"type", "lobby"}}).contains("has_classes"));
  School school({"Ida"});
  CHECK(school.hub.join("Ada").ask({{"type", "lobby"}})["has_classes"] == true);
}

}  // namespace ttt::test
