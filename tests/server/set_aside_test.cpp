// Damage to what is unfinished is set aside, and the rest goes on.
#include "tests/support/invariants.hpp"
#include "tests/support/lesson.hpp"
#include "tests/support/school.hpp"
#include "tests/support/stored_file.hpp"

namespace ttt::test {
namespace {

/// Ada and Bo, players 1 and 2, are in game 1. Cy and Di are in game 2, and Ed and Flo in game 3. Each has one move.
struct ThreeCasualGames : StoredFile {
  ThreeCasualGames() {
    TestHub hub({}, path);
    for (const auto& [nought, cross] : {std::pair{"Ada", "Bo"}, {"Cy", "Di"}, {"Ed", "Flo"}}) {
      Client& first = hub.join(nought);
      Client& second = hub.join(cross);
      for (Client* each : {&first, &second}) each->ask({{"type", "play"}});
      REQUIRE(first.move(0, 0)["ply"] == 1);
      tokens.insert({{nought, first.token}, {cross, second.token}});
    }
  }

  Client& come_back(TestHub& hub, const std::string& name) const {
    return hub.join(name, {{"token", tokens.at(name)}});
  }

  std::map<std::string, std::string> tokens;
};

}  // namespace

TEST_CASE("a damaged unfinished game is set aside, and everyone plays on") {
  const ThreeCasualGames file;
  const std::string damage =
      GENERATE("UPDATE games SET moves = x'ff' WHERE id = 3", "UPDATE games SET moves = x'00000000' WHERE id = 3",
               "UPDATE games SET rows = 0 WHERE id = 3", "UPDATE games SET private = 2 WHERE id = 3",
               "UPDATE games SET cross_id = 5 WHERE id = 3", "UPDATE games SET tournament = 9 WHERE id = 3",
               "DELETE FROM players WHERE id = 6", "UPDATE players SET name_key = 'ada' WHERE id = 6",
               "INSERT INTO journal (entries) VALUES (x'050309')");
  INFO(damage);
  file.apply_journal_and_run(damage);
  const std::string moves = file.value("SELECT hex(moves) FROM games WHERE id = 3");
  CHECK_HAS(file.faults(), "game 3");
  CHECK(!server::back_up({file.path}, file.folder / "before.db").has_set_aside_items);

  const Words log = file.log_of_start();
  REQUIRE(log.size() == 1);
  CHECK_HAS(log[0], "game 3");
  CHECK(file.log_of_start() == log);
  CHECK(file.faults() == Json(log).dump());
  CHECK(server::back_up({file.path}, file.folder / "after.db").has_set_aside_items);
  CHECK(file.value("SELECT hex(value) FROM set_aside_values WHERE column_name = 'moves' AND row_key = '3'") == moves);

  TestHub hub({}, file.path);
  CHECK(file.come_back(hub, "Bo").move(1, 1)["ply"] == 2);
  Client& ed = file.come_back(hub, "Ed");
  CHECK(ed.ask({{"type", "replay"}, {"game", 3}})["code"] == "not_found");
  CHECK(ed.ask({{"type", "play"}, {"bot", "easy"}})["game"] == 4);
  CHECK(hub.storage().last_player_id() == 7);
}

TEST_CASE("a player in two seats has both games set aside, since either may be the wrong one") {
  const ThreeCasualGames file;
  file.apply_journal_and_run("UPDATE games SET nought_id = 5 WHERE id = 2");
  CHECK(file.log_of_start().size() == 2);
  TestHub hub({}, file.path);
  CHECK(hub.hub().running_games() == 1);
  CHECK(file.come_back(hub, "Ed").state.is_null());
}

TEST_CASE("a garbled row of the journal is set aside, with the games that may have lost a move in it") {
  const ThreeCasualGames file;
  // After the garbage, X moves in game 1, and game 2 is resigned.
  file.run("INSERT INTO journal (entries) VALUES (x'63ff'), (x'02012100'), (x'030200014f0672657369676e')");
  CHECK_HAS(file.faults(), "garbled");
  CHECK_HAS(Json(file.log_of_start()).dump(), "game 1 may have lost a move");
  CHECK(file.value("SELECT hex(value) FROM set_aside_values WHERE table_name = 'journal'") == "63FF");
  TestHub hub({}, file.path);
  CHECK(!hub.storage().game(1));
  CHECK(hub.storage().game(2).value().ending.has_value());
  CHECK(file.come_back(hub, "Flo").move(1, 1)["ply"] == 2);
}

TEST_CASE("damage in the journal of an older format is set aside too") {
  const StoredFile file;
  std::filesystem::copy_file(TTT_SOURCE_DIR "/tests/fixtures/format-" + std::to_string(GENERATE(1, 4, 5)) + ".db",
                             file.path);
  file.run(std::string("INSERT INTO journal (entries) VALUES ") + GENERATE("(x'63ff')", "(x'02630000')"));
  CHECK_HAS(file.faults(), "journal");
  CHECK(file.log_of_start().size() == 1);
  CHECK(TestHub({}, file.path).hub().running_games() > 0);
}

TEST_CASE("a game whose row no longer agrees with its indexes is set aside") {
  const ThreeCasualGames file;
  // A value of three bytes is easy to find, and the row has it after its other player's.
  file.apply_journal_and_run(
      "UPDATE players SET id = 7829367 WHERE id = 6; UPDATE games SET cross_id = 7829367 WHERE id = 3; VACUUM");
  std::string bytes = read_all(file.path);
  bytes.at(bytes.find("\x05www") + 1) = 'v';
  write_all(file.path, bytes);
  CHECK(file.log_of_start().size() == 1);
  CHECK(TestHub({}, file.path).hub().running_games() == 2);
}

TEST_CASE("a tournament whose game is damaged goes on, and plays that game again") {
  const StoredFile file;
  Lesson lesson("round_robin", 4, {{"games", 1}}, file.path);
  lesson.order("start_tournament");
  lesson.hub.storage().last_game_id();  // Applies the journal.
  lesson.hub.deliver();
  file.run(GENERATE("UPDATE games SET moves = x'ff' WHERE id = 1", "DELETE FROM games WHERE id = 1",
                    "UPDATE games SET nought_id = cross_id, cross_id = nought_id WHERE id = 1",
                    "UPDATE games SET tournament = NULL WHERE id = 1"));
  lesson.restart();
  lesson.restart();
  for (std::size_t pupil = 0; pupil < 4; ++pupil) lesson.come_back(pupil);
  lesson.hub.pass(0ms);
  check_invariants(lesson.hub.hub());
  CHECK(lesson.play_to_the_end()["status"] == "finished");
  CHECK(file.value("SELECT count(*) FROM legs WHERE game > 1 AND result = 'O' AND NOT forfeit") == "6");
  CHECK_HAS(file.faults(), "plays again (set aside as item");
}

TEST_CASE("a damaged tournament is set aside, its finished games stay hidden, and its pupils can enter another") {
  const StoredFile file;
  Lesson lesson("round_robin", 4, {{"games", 1}}, file.path);
  lesson.order("start_tournament");
  lesson.play_games();
  lesson.hub.pass(10s);
  file.run(GENERATE("UPDATE pairings SET first_entrant = 9", "UPDATE tournaments SET status = '?'",
                    "UPDATE entrants SET player = 1 WHERE number = 2",
                    "UPDATE entrants SET player = 99 WHERE number = 2"));
  lesson.restart();
  lesson.restart();
  CHECK_HAS(file.faults(), "tournament 1 ");
  CHECK(file.value("SELECT count(*) FROM set_aside_values WHERE table_name = 'legs' AND column_name = 'result'") ==
        "4");
  CHECK(lesson.hub.hub().running_games() == 0);

  REQUIRE(lesson.order("create_tournament", {{"format", "swiss"}})["status"] == "open");
  CHECK(lesson.come_back(0).ask({{"type", "enter"}, {"tournament", "t"}})["type"] == "entered");
  CHECK(lesson.hub.storage().game(1).has_value());
  CHECK(!lesson.hub.storage().shows_game_to({}, 1));
}

TEST_CASE("a damaged member is set aside, and the rest of the class signs in") {
  const StoredFile file;
  School school({"Ada", "Bo", "Cy"}, file.path);
  const std::string code = school.code_of("Cy");
  file.run(GENERATE("UPDATE members SET class = 9 WHERE person = 5", "UPDATE members SET bot = 5 WHERE person = 5",
                    "UPDATE members SET bot = 99 WHERE person = 5", "DELETE FROM players WHERE id = 5"));
  school.restart();
  school.restart();
  CHECK_HAS(file.faults(), "player 5 cannot be a member");
  CHECK(file.value("SELECT value FROM set_aside_values WHERE column_name = 'code'") == code);
  CHECK(school.order("class")["members"].size() == 2);
  school.order("add_members", {{"names", {"Cy"}}});
  beat(school.sign_in("Ada"), school.sign_in("Cy"));
}

TEST_CASE("two members with one code are both set aside, so that neither signs in as the other") {
  const StoredFile file;
  School school({"Ada", "Bo", "Cy"}, file.path);
  const std::string code = school.code_of("Bo");
  file.run("UPDATE members SET code = lower('" + code + "') WHERE person = 1");
  school.restart();
  CHECK(school.hello({{"code", code}})["type"] == "error");
  CHECK(school.order("class")["members"].size() == 1);
}

}  // namespace ttt::test
