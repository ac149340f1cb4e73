// A teacher's commands, with people, bots and starters in one tournament.
#include <csignal>
#include <list>

#include "tests/support/posix/peer.hpp"

namespace ttt::test {

TEST_CASE("a tournament runs from roster to export, through a killed server") {
  RealServer server({"--admin-key", "key"});
  const Launch at_the_server{.home = server.home.path(), .variables = {{"TTT_ADMIN_KEY", "key"}}};
  const auto teacher = [&](const Words& words) {
    return run(server.client(Words{"tournament"} + words), "", at_the_server);
  };
  write_all(server.home / "7b.csv", "Last name;First name\r\n;=1+1\r\n;Zo\xEB\r\n;py\r\n;js\r\n;java\r\nLate;Lee\r\n");
  const Words preview{ttt_program, "tournament", "create", "7b", "--roster", server.home / "7b.csv", "--dry-run"};
  const Ran refused = run(preview);
  CHECK(refused.status == 1);
  CHECK(refused.output.empty());
  for (const char* advice : {"line 3 is not UTF-8", "--encoding", ".xlsx"}) CHECK_HAS(refused.errors, advice);
  CHECK(run(preview + Words{"--encoding", "windows-1252"}).output == "=1+1\nZoë\npy\njs\njava\nLee Late\n");
  CHECK_HAS(run(server.client({"tournament", "create", "7b"})).errors, "--admin-key");
  CHECK(teacher({"create", "7b", "--format", "round_robin", "--roster", "7b.csv", "--encoding", "windows-1252",
                 "--break-ms", "0"})
            .status == 0);
  CHECK(teacher({"add-bot", "7b", "hard"}).status == 0);

  const std::string folder = TTT_SOURCE_DIR "/tools/starters/";
  std::list<Process> bots;
  bots.emplace_back(server.client({"bot", "easy", "--tournament", "7b", "--name", "=1+1"}));
  bots.emplace_back(Words{"python3", folder + "bot.py", server.address(), "py", "--tournament", "7b"});
  bots.emplace_back(Words{"node", folder + "bot.js", server.address(), "js", "--tournament", "7B"});
  bots.emplace_back(Words{"java", folder + "Bot.java", server.address(), "java", "--tournament", "7b"});
  Process zoe(server.client({"play", "--tournament", "7b", "--name", "Zoë"}));
  zoe.expect("Waiting for the tournament to start.");
  Peer projector(server.port, "projector", {{"guest", true}, {"admin_key", "key"}});
  for (Json seen = projector.ask({{"type", "watch"}, {"tournament", "7b"}}); seen["standings"].size() < 6;)
    seen = projector.next("standings");
  CHECK_HAS(run(server.client({"watch", "--tournament", "7b"})).errors, "Give --code, --admin-key");
  Process fan(server.client({"watch", "--tournament", "7b"}), at_the_server);
  fan.expect("open.");

  CHECK_HAS(teacher({"start", "7b"}).output, "Not joined yet: Lee Late");
  zoe.expect("Enter row and column:");
  CHECK_HAS(teacher({"standings", "7b"}).output, "Zoë");
  server.restart(SIGKILL);
  for (int game = 0; game < 10; ++game) zoe.type("resign\n");
  CHECK(zoe.finish() == 0);
  CHECK_HAS(zoe.output(), "7b is over. Your rank: 6.");
  for (Process& bot : bots) CHECK(bot.finish() == 0);
  CHECK(fan.finish() == 0);

  const std::string csv = teacher({"export", "7b"}).output;
  CHECK(csv.starts_with("rank,name,points,wins,ties,losses,byes"));
  CHECK_HAS(csv, ",'=1+1,");
  CHECK_HAS(csv, "6,Zoë,0,0,0,10,0");
  teacher({"export", "7b", "--output", "out.csv"});
  CHECK(read_all(server.home / "out.csv") == "\xEF\xBB\xBF" + csv);
  CHECK(Json::parse(teacher({"export", "7b", "--games", "--json"}).output)["games"].size() == 30);
  CHECK(teacher({"correct", "7b", "1.2", "tie"}).status == 0);
  CHECK_HAS(teacher({"games", "7b"}).output, "corrected");
  CHECK_HAS(teacher({"standings", "7b", "--cross"}).output, "Name      1");
  CHECK_HAS(teacher({"delete", "7b"}).errors, "--yes");
  CHECK(teacher({"delete", "7b", "--yes"}).output == "Deleted 7b.\n");
  CHECK(teacher({"standings", "7b"}).status == 1);
}

TEST_CASE("ttt doctor tells a wrong password, another version and another program apart") {
  const RealServer server({"--password", "sesame"});
  const auto cause = [](const std::string& report) { return Json::parse(report)["findings"][0]["cause"]; };
  CHECK(run({ttt_program, "doctor", server.address(), "--password", "sesame"}).status == 0);
  CHECK(cause(run({ttt_program, "doctor", server.address(), "--json"}).output) == "password");
  const std::string closed_port = FakeServer().address();
  CHECK(cause(run({ttt_program, "doctor", closed_port, "--json"}).output) == "refused");
  for (const auto& [answer, expected] :
       std::map<std::string, std::string>{{"HTTP/1.1 400 Bad Request\r\n", "not_ttt"},
                                          {R"({"type":"error","code":"bad_protocol","message":"2"})", "version"}}) {
    const FakeServer other;
    Process doctor({ttt_program, "doctor", other.address(), "--json"});
    const Peer peer = other.accept();
    peer.send_raw(answer + '\n');
    CHECK(doctor.finish() == 1);
    CHECK(cause(doctor.output()) == expected);
  }
}

}  // namespace ttt::test
