// A data file from each released format must open whole. `unit-tests "write the fixture"` makes one for a new format.
#include "server/store/schema.hpp"
#include "tests/support/test_hub.hpp"

namespace ttt::test {
namespace {

namespace fs = std::filesystem;
using namespace std::chrono_literals;

std::string fixture(std::size_t format, const char* ending) {
  return TTT_SOURCE_DIR "/tests/fixtures/format-" + std::to_string(format) + ending;
}

/// Whether all of `kept` is in `now`, which may have gained fields.
bool holds(const Json& now, const Json& kept) {
  const Json changes = Json::diff(kept, now);
  INFO(changes);
  return std::ranges::all_of(changes, [](const Json& change) { return change["op"] == "add"; });
}

/// Everything that the players with these tokens can learn from a server.
Json survey(TestHub& hub, const Json& tokens) {
  Json seen;
  for (const auto& [name, token] : tokens.items()) {
    Client& player = hub.join(name, {{"token", token}});
    seen[name]["greeting"] = player.inbox;
    Json list = player.ask({{"type", "list"}, {"player", name}});
    for (Json& game : list["games"])
      seen[name]["games"].push_back(player.ask({{"type", "replay"}, {"game", game["game"]}}));
  }
  Client& visitor = hub.join("visitor", {{"guest", true}});
  for (const char* tournament : {"Spring", "Summer"}) {
    for (const char* type : {"standings", "results"})
      seen[tournament][type] = visitor.ask({{"type", type}, {"tournament", tournament}});
  }
  return seen;
}

// One tournament is over, and one is in its first round.
Json hold_tournaments(TestHub& hub) {
  Client& teacher = hub.join("teacher", {{"guest", true}, {"admin_key", TestHub::admin_key}});
  Client& eve = hub.join("Eve");
  Client& flo = hub.join("Flo");
  for (const std::string name : {"Spring", "Summer"}) {
    teacher.ask({{"type", "create_tournament"},
                 {"tournament", name},
                 {"format", name == "Spring" ? "knockout" : "swiss"},
                 {"games", 1},
                 {"roster", {"Eve", "Flo", "Gus"}}});
    for (Client* pupil : {&eve, &flo}) pupil->ask({{"type", "enter"}, {"tournament", name}});
    if (name == "Summer") teacher.ask({{"type", "add_bot"}, {"tournament", name}, {"bot", "easy"}});
    teacher.ask({{"type", "start_tournament"}, {"tournament", name}});
    if (name == "Spring") win_top_row(eve, flo);
    hub.pass(0ms);
  }
  eve.move(1, 1);
  return {{"Eve", eve.token}, {"Flo", flo.token}};
}

Json populate(TestHub& hub) {
  Json tokens = hold_tournaments(hub);
  auto [ada, bo] =
      hub.pair({{"games", 3}, {"clock", {{"initial_ms", 60'000}, {"increment_ms", 500}}}, {"room", "Lab"}});
  hub.pass(1500ms);
  win_top_row(ada, bo);
  bo.move(1, 1);
  ada.ask({{"type", "list"}});  // Folds the journal, so that the file has games both in it and out of it.

  Client& zoe = hub.join("Zoë");
  Client& di = hub.join("Di");
  zoe.ask({{"type", "play"},
           {"room", "ours"},
           {"private", true},
           {"rows", 9},
           {"cols", 12},
           {"exact", true},
           {"clock", {{"move_ms", 900}}}});
  di.ask({{"type", "play"}, {"room", "ours"}});
  zoe.move(8, 11);
  di.drop();
  hub.pass(1s);
  ada.move(2, 2);
  tokens.update({{"Ada", ada.token}, {"Bo", bo.token}, {"Zoë", zoe.token}, {"Di", di.token}});
  return tokens;
}

Json survey_copy(std::size_t format, const Json& tokens) {
  const TempFolder folder;
  fs::copy_file(fixture(format, ".db"), folder / "copy.db");
  TestHub hub({}, folder / "copy.db");
  return survey(hub, tokens);
}

}  // namespace

TEST_CASE("the data file of every format opens whole") {
  for (std::size_t format = 1; format <= server::schema::migrations.size(); ++format) {
    Json kept = Json::parse(read_all(fixture(format, ".json")));
    REQUIRE(kept["seen"]["Ada"]["games"].size() == 2);
    CHECK(holds(survey_copy(format, kept["tokens"]), kept["seen"]));
  }
}

TEST_CASE("write the fixture", "[.]") {
  const std::size_t format = server::schema::migrations.size();
  REQUIRE(!fs::exists(fixture(format, ".db")));
  Json tokens;
  {
    TestHub hub({}, fixture(format, ".db"));
    tokens = populate(hub);
  }
  write_all(fixture(format, ".json"), Json{{"tokens", tokens}, {"seen", survey_copy(format, tokens)}}.dump() + '\n');
}

}  // namespace ttt::test
