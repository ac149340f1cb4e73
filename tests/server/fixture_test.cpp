// A data file from each released format must open whole. `server-tests "write the fixture"` makes one for a new format.
#include "common/protocol/base64.hpp"
#include "server/store/maintenance.hpp"
#include "server/store/schema.hpp"
#include "tests/support/course.hpp"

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
  Client& teacher = hub.join("teacher", {{"guest", true}, {"admin_key", TestHub::admin_key}});
  for (const char* tournament : {"Spring", "Summer"}) {
    for (const char* type : {"standings", "results"})
      seen[tournament][type] = teacher.ask({{"type", type}, {"tournament", tournament}});
  }
  if (!tokens.contains("Hal")) return seen;
  if (tokens.contains("Kim")) {
    for (const char* type : {"standings", "results"})
      seen["Final"][type] = visitor.ask({{"type", type}, {"tournament", "Final"}});
  }
  if (tokens.contains("Pia")) {
    for (const char* type : {"list", "tournaments"}) seen["visitor"][type] = visitor.ask({{"type", type}});
  }
  if (tokens.contains("Rae")) {
    seen["9d"] = teacher.ask({{"type", "ladder"}, {"class", "9d"}, {"variant", "gravity"}});
    seen["Nested"] = teacher.ask({{"type", "standings"}, {"tournament", "Nested"}});
  }
  if (tokens.contains("Uma")) {
    for (const char* type : {"assignment", "assignment_results", "league", "load_code", "load_hand_in", "lost_games"})
      seen["Bots"][type] = teacher.ask({{"type", type}, {"assignment", "Bots"}, {"player", "Uma"}});
    seen["Bots"]["feedback"] =
        teacher.ask({{"type", "load_feedback"}, {"assignment", "Bots"}, {"player", "Uma"}, {"version", 1}});
  }
  for (const char* type : {"class", "ladder", "class_report"})
    seen["7b"][type] = teacher.ask({{"type", type}, {"class", "7b"}});
  return seen;
}

// From format 3 on.
Json hold_a_class(TestHub& hub) {
  Client& teacher = hub.join("teacher", {{"guest", true}, {"admin_key", TestHub::admin_key}});
  Json members = teacher.ask({{"type", "create_class"}, {"class", "7b"}, {"names", {"Hal", "Ivy", "Jo"}}})["members"];
  Client& hal = hub.join("", {{"code", members[0]["code"]}});
  Client& ivy = hub.join("", {{"code", members[1]["code"]}});
  for (const std::string name : {"Week 1", "Week 2"}) {
    teacher.ask(
        {{"type", "create_tournament"}, {"tournament", name}, {"format", "swiss"}, {"games", 1}, {"class", "7b"}});
    for (Client* pupil : {&hal, &ivy}) pupil->ask({{"type", "enter"}, {"tournament", name}});
    if (name == "Week 2") break;
    teacher.ask({{"type", "start_tournament"}, {"tournament", name}});
    win_top_row(hal, ivy);
    hub.pass(0ms);
  }
  return {{"Hal", hal.token}, {"Ivy", ivy.token}};
}

// From format 4 on. The second game of the pairing is running.
Json hold_a_final(TestHub& hub) {
  Client& teacher = hub.join("teacher", {{"guest", true}, {"admin_key", TestHub::admin_key}});
  teacher.ask({{"type", "create_tournament"},
               {"tournament", "Final"},
               {"format", "knockout"},
               {"openings", 2},
               {"pace_ms", 500},
               {"break_ms", 0}});
  Client& kim = hub.join("Kim");
  Client& lu = hub.join("Lu");
  for (Client* pupil : {&kim, &lu}) pupil->ask({{"type", "enter"}, {"tournament", "Final"}});
  teacher.ask({{"type", "start_tournament"}, {"tournament", "Final"}});
  hub.run_jobs();
  kim.ask({{"type", "resign"}, {"game", kim.state["game"]}, {"reason", "crash"}});
  return {{"Kim", kim.token}, {"Lu", lu.token}};
}

// From format 5 on. One game was agreed drawn, and in the next a move is taken back.
Json hold_a_friendly(TestHub& hub) {
  Client& max = hub.join("Max");
  Client& noa = hub.join("Noa");
  max.ask({{"type", "challenge"}, {"player", "Noa"}, {"games", 2}});
  noa.ask({{"type", "accept"}, {"player", "Max"}});
  const auto agree = [&](const char* what) {
    for (Client* each : {&max, &noa}) each->ask({{"type", "offer"}, {"what", what}, {"game", each->state["game"]}});
  };
  agree("draw");
  noa.move(0, 0);
  max.move(1, 1);
  agree("takeback");
  max.move(2, 2);
  return {{"Max", max.token}, {"Noa", noa.token}};
}

// From format 6 on. A game against a member stays hidden, although the class is deleted.
Json hold_a_deleted_class(TestHub& hub) {
  Client& teacher = hub.join("teacher", {{"guest", true}, {"admin_key", TestHub::admin_key}});
  Json members = teacher.ask({{"type", "create_class"}, {"class", "8c"}, {"names", {"Quin"}}})["members"];
  Client& pia = hub.join("Pia");
  Client& quin = hub.join("", {{"code", members[0]["code"]}});
  for (Client* each : {&pia, &quin}) each->ask({{"type", "play"}, {"room", "hall"}});
  win_top_row(pia, quin);
  REQUIRE(teacher.ask({{"type", "delete_class"}, {"class", "8c"}})["type"] != "error");
  return {{"Pia", pia.token}};
}

// From format 7 on. Two members have played with gravity, and are in a tournament of Ultimate.
Json hold_variants(TestHub& hub) {
  Client& teacher = hub.join("teacher", {{"guest", true}, {"admin_key", TestHub::admin_key}});
  Json members = teacher.ask({{"type", "create_class"}, {"class", "9d"}, {"names", {"Rae", "Sam"}}})["members"];
  Client& rae = hub.join("", {{"code", members[0]["code"]}});
  Client& sam = hub.join("", {{"code", members[1]["code"]}});
  for (Client* each : {&rae, &sam}) each->ask({{"type", "play"}, {"variant", "gravity"}});
  for (int ply = 0; ply < 7; ++ply) (ply % 2 == 0 ? rae : sam).ask({{"type", "move"}, {"col", ply % 2}});
  teacher.ask({{"type", "create_tournament"}, {"tournament", "Nested"}, {"format", "swiss"}, {"variant", "ultimate"}});
  for (Client* each : {&rae, &sam}) each->ask({{"type", "enter"}, {"tournament", "Nested"}});
  teacher.ask({{"type", "start_tournament"}, {"tournament", "Nested"}});
  REQUIRE(rae.ask(first_free_move(rae.state))["ply"] == 1);
  return {{"Rae", rae.token}, {"Sam", sam.token}};
}

// From format 9 on. Vi plays the computer from a position that is further on than any random opening.
Json hold_a_chosen_opening(TestHub& hub) {
  Client& vi = hub.join("Vi");
  const Json moves = R"([[0,0],[0,1],[0,2],[1,1],[1,0],[1,2],[2,1],[2,0]])"_json;
  REQUIRE(vi.ask({{"type", "play"}, {"bot", "easy"}, {"moves", moves}})["chosen_opening"] == true);
  return {{"Vi", vi.token}};
}

// From format 8 on. The league has been played, the teacher has set one mark, and a second version awaits its own.
Json hold_an_assignment(TestHub& hub) {
  Client& teacher = hub.join("teacher", {{"guest", true}, {"admin_key", TestHub::admin_key}});
  Json members = teacher.ask({{"type", "create_class"}, {"class", "10e"}, {"names", {"Uma", "Vic"}}})["members"];
  teacher.ask({{"type", "create_assignment"}, {"class", "10e"}, {"assignment", "Bots"}, {"text", "Win."}, {"due", 5}});
  Client& uma = hub.join("", {{"code", members[0]["code"]}});
  Client& vic = hub.join("", {{"code", members[1]["code"]}});
  const auto hand_in = [](Client& pupil, const char* text) {
    pupil.ask({{"type", "hand_in"}, {"assignment", "Bots"}, {"file", "bot.py"}, {"data", to_base64(text)}});
  };
  uma.ask({{"type", "save_code"}, {"assignment", "Bots"}, {"language", "python"}, {"text", "# Zoë's idea"}});
  hand_in(uma, "40");
  hand_in(vic, "80");
  REQUIRE(MockWorker(hub).work() == 10);
  teacher.ask({{"type", "set_mark"}, {"assignment", "Bots"}, {"player", "Vic"}, {"mark", 85}});
  hand_in(uma, "60");
  return {{"Uma", uma.token}, {"Vic", vic.token}};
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
  tokens.update(hold_a_class(hub));
  auto [ada, bo] =
      hub.pair({{"games", 3}, {"clock", {{"initial_ms", 60'000}, {"increment_ms", 500}}}, {"room", "Lab"}});
  hub.pass(1500ms);
  win_top_row(ada, bo);
  bo.move(1, 1);
  ada.ask({{"type", "list"}});  // Applies the journal, so that the file has games both in it and out of it.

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
  tokens.update(hold_a_final(hub));
  tokens.update(hold_a_friendly(hub));
  tokens.update(hold_a_deleted_class(hub));
  tokens.update(hold_variants(hub));
  tokens.update(hold_an_assignment(hub));
  tokens.update(hold_a_chosen_opening(hub));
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

TEST_CASE("what belongs to a class or a roster is hidden in the data file of every format") {
  for (std::size_t format = 1; format <= server::schema::migrations.size(); ++format) {
    const TempFolder folder;
    fs::copy_file(fixture(format, ".db"), folder / "copy.db");
    TestHub hub({}, folder / "copy.db");
    Client& visitor = hub.join("visitor", {{"guest", true}});
    CHECK(visitor.ask({{"type", "standings"}, {"tournament", "Spring"}})["code"] == "forbidden");
    const std::string games = visitor.ask({{"type", "list"}}).dump();
    CHECK_HAS(games, "Ada");
    for (const char* pupil : {"Eve", "Hal", "Quin"}) CHECK(!has(games, pupil));
  }
}

TEST_CASE("a backup of any format is checked, and keeps that format") {
  for (std::size_t format = 1; format <= server::schema::migrations.size(); ++format) {
    const TempFolder folder;
    fs::copy_file(fixture(format, ".db"), folder / "data.db");
    CHECK(server::back_up({folder / "data.db"}, folder / "copy.db").faults.empty());
    constexpr std::size_t last_byte_of_user_version = 63;
    CHECK(static_cast<std::size_t>(read_all(folder / "copy.db").at(last_byte_of_user_version)) == format);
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
  fs::remove(fixture(format, ".db.lock"));
  write_all(fixture(format, ".json"), Json{{"tokens", tokens}, {"seen", survey_copy(format, tokens)}}.dump() + '\n');
}

}  // namespace ttt::test
