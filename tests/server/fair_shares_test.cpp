// Many connections get no more of the server than one: a share belongs to a member, or to an address.
#include "tests/support/school.hpp"

namespace ttt::test {
namespace {

constexpr int crowd_size = 100;

/// How many jobs of a lane are run, in the order in which a worker would take them, until `waiter` has that message.
int jobs_until(TestHub& hub, server::Lane lane, Client& waiter, std::string_view type) {
  int count = 0;
  while (waiter.next(type).is_null()) {
    const auto job = std::ranges::find(hub.jobs, lane, [](const auto& each) { return each.first.lane; });
    REQUIRE(job != hub.jobs.end());
    hub.run_job(job->first);
    ++count;
  }
  return count;
}

void serve_all(TestHub& hub) {
  while (hub.hub().serve_next(hub.now())) {
  }
  hub.commit();
}

}  // namespace

TEST_CASE("a crowd at one address has one turn at the history, beside a member there or a guest elsewhere") {
  School school({"Ida"});
  auto [ada, bo] = school.hub.pair();
  win_top_row(ada, bo);
  Client& reader = GENERATE(true, false) ? school.sign_in("Ida") : school.hub.join("reader", as_guest, "192.0.2.2");
  std::vector<Client*> crowd;
  while (crowd.size() < crowd_size) crowd.push_back(&school.hub.join("greedy", as_guest));
  for (const Client* greedy : crowd) greedy->send({{"type", "score"}, {"player", "Ada"}});
  serve_all(school.hub);

  reader.send({{"type", "replay"}, {"game", 1}});
  serve_all(school.hub);
  CHECK(jobs_until(school.hub, server::Lane::history, reader, "record") <= 2);
  school.hub.deliver();
  for (Client* greedy : crowd) CHECK(greedy->next("score")["wins"] == 1);
}

TEST_CASE("within one address, a quick read passes the scores of a crowd that keeps connecting again") {
  TestHub hub;
  auto [ada, bo] = hub.pair();
  win_top_row(ada, bo);
  std::vector<Client*> crowd;
  while (crowd.size() < std::size_t{6} * crowd_size) crowd.push_back(&hub.join("greedy", as_guest));
  for (std::size_t index = 0; index < crowd.size(); ++index) {
    crowd[index]->send({{"type", "score"}, {"player", "Ada"}});
    serve_all(hub);
    if (index >= crowd_size) hub.run_job(hub.jobs.begin()->first, std::chrono::milliseconds(30));
  }
  bo.send({{"type", "replay"}, {"game", 1}});
  serve_all(hub);
  CHECK(jobs_until(hub, server::Lane::history, bo, "record") <= 2);
}

TEST_CASE("a member has one share, however many connections they sign in") {
  School school({"Ida", "Omar"});
  Client& omar = school.sign_in("Omar");
  std::vector<Client*> crowd;
  while (crowd.size() < 20) crowd.push_back(&school.sign_in("Ida", as_guest));
  for (const Client* greedy : crowd) greedy->send({{"type", "list"}});
  serve_all(school.hub);
  omar.send({{"type", "list"}});
  serve_all(school.hub);
  CHECK(jobs_until(school.hub, server::Lane::history, omar, "games") <= 2);
}

TEST_CASE("a crowd's analyses delay another's by one, and one of 3x3 not at all") {
  TestHub hub;
  auto [ada, bo] = hub.pair({{"rows", 9}, {"cols", 9}});
  resign(bo);
  for (Client* player : {&ada, &bo}) player->ask({{"type", "play"}});
  win_top_row(ada, bo);
  for (int count = 0; count < crowd_size; ++count)
    REQUIRE(hub.join("greedy", as_guest).ask({{"type", "analyse"}, {"game", 1}})["type"] == "waiting");

  Client& reader = hub.join("reader", as_guest, "192.0.2.2");
  reader.ask({{"type", "analyse"}, {"game", 1}});
  CHECK(jobs_until(hub, server::Lane::analysis, reader, "analysis") <= 2);
  ada.ask({{"type", "analyse"}, {"game", 2}});
  CHECK(jobs_until(hub, server::Lane::quick_moves, ada, "analysis") == 1);
}

TEST_CASE("in a tournament, hard thinks on threads that hints and casual games cannot use") {
  School school({"Ida"});
  for (int number = 0; number < 20; ++number) {
    Client& casual = school.hub.join("casual " + std::to_string(number));
    casual.ask({{"type", "play"}, {"bot", "hard"}});
    REQUIRE(casual.ask({{"type", "hint"}})["type"] == "done");
  }
  school.order("create_tournament", {{"tournament", "T"}, {"format", "round_robin"}});
  school.order("add_bot", {{"tournament", "T"}, {"bot", "hard"}});
  Client& ida = school.sign_in("Ida");
  ida.ask({{"type", "enter"}, {"tournament", "T"}});
  school.order("start_tournament", {{"tournament", "T"}});
  if (ida.state["your_turn"] == true) ida.move(1, 1);

  const auto in_lane = [&](server::Lane lane) {
    return std::ranges::count(school.hub.jobs, lane, [](const auto& job) { return job.first.lane; });
  };
  CHECK(in_lane(server::Lane::hard_moves) == 1);
  CHECK(in_lane(server::Lane::tournament_moves) == 1);
}

}  // namespace ttt::test
