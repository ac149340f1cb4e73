// What only the Windows programs do, and the two systems together. scripts/test-windows runs these.
#include <csignal>

#include "tests/e2e/http_requests.hpp"

namespace ttt::test {
namespace {

const std::string linux_ttt = TTT_BIN_DIR "/ttt";
const std::string linux_server = TTT_BIN_DIR "/ttt-server";

std::string as_windows_path(std::string path) {
  std::ranges::replace(path, '/', '\\');
  return "Z:" + path;
}

}  // namespace

TEST_CASE("a Windows client plays a Linux one through each kind of server, on one data file", "[.wine]") {
  const bool windows_first = GENERATE(true, false);
  RealServer server({}, {}, windows_first ? server_program : linux_server);
  Process on_windows({ttt_program, server.address(), "--name", "Zoë 李"});
  on_windows.expect("Waiting for an opponent");
  Process on_linux({linux_ttt, server.address(), "--name", "Bo"});
  on_windows.type("0 0\r\n");
  CHECK_HAS(on_linux.expect("O played 0 0"), "playing against Zoë 李");
  on_linux.type("0 1\n");
  on_windows.expect("X played 0 1");

  server.program = windows_first ? linux_server : server_program;
  server.restart(SIGKILL);
  on_windows.type("1 1\r\n2 2\r\n");
  on_linux.type("2 0\n");
  for (Process* side : {&on_windows, &on_linux}) {
    CHECK(side->finish() == 0);
    CHECK(side->output().ends_with("|X| |O|\n-------\nO wins!\n"));
  }
}

TEST_CASE("Windows paths may have spaces, apostrophes and other scripts", "[.wine]") {
  const TempFolder top;
  const std::string home = top / "Zoë O'Brien 宿題";
  std::filesystem::create_directory(home);
  const std::string folder = as_windows_path(home) + '\\';
  CHECK_HAS(run({ttt_program, "new", "python"}, "", {.home = home}).output, "py bot.py HOST:PORT");
  for (const std::string quote : {"'", "\""})
    CHECK_HAS(run({ttt_program, "check", "tcp:python " + quote + folder + "bot.py" + quote}).output,
              "makes legal moves");
  CHECK_HAS(run({ttt_program, "check", "tcp:bot.py"}, "", {.home = home}).errors, "Put what runs it first");

  CHECK(run({ttt_program, "match", "easy", "random", "--save", folder + "Łódź.jsonl"}).status == 0);
  CHECK(run({ttt_program, "replay", "2", "--file", folder + "Łódź.jsonl"}).status == 0);
  CHECK(count_of(read_all(home + "/Łódź.jsonl"), "}\n") == 2);

  Process server({server_program, "--bind", "127.0.0.1", "--port", "0"}, {.home = home});
  server.expect("listening on port ");
  const std::string address = "localhost:" + std::to_string(std::stoi(server.expect("\n")));
  write_all(home + "/élèves.csv", "Name\r\nZoë\r\n");
  const Ran created =
      run({ttt_program, "class", "create", "7b", "--roster", folder + "élèves.csv", "--server", address}, "",
          {.home = home});
  CHECK_HAS(created.output, "Zoë");
  CHECK(run({server_program, "backup", folder + "копия\\1.db"}, "", {.home = home}).status == 0);
  CHECK(std::filesystem::exists(home + "/.local/share/ttt/ttt.db"));
  CHECK(run({linux_server, "backup", "again.db", "--data", home + "/копия/1.db"}).status == 0);
}

TEST_CASE("the Python starter plays on against a name that Windows' code page lacks", "[.wine]") {
  const RealServer server;
  Peer opponent(server.port, "李雷");
  opponent.ask({{"type", "play"}});
  const std::string script = TTT_SOURCE_DIR "/tools/starters/bot.py";
  const Words starter{"wine", "python", script, server.address(), "Zoë"};
  Process bot(errors_to_output + starter);  // Python cannot start with a Linux file for its errors.
  CHECK(opponent.next("state")["players"]["X"] == "Zoë");
  opponent.send({{"type", "resign"}});
  CHECK(bot.finish() == 0);
  CHECK_HAS(bot.output(), "result X");
}

TEST_CASE("a pupil called Con, which is also a device, keeps a token", "[.wine]") {
  const RealServer server;
  const TempFolder home;
  Process first(server.client({"play", "--bot", "easy", "--name", "Con"}), {.home = home.path()});
  first.expect("Enter row and column");
  first.signal(SIGKILL);
  first.finish();
  CHECK_HAS(run(server.client({"play", "--name", "Con"}), "resign\n", {.home = home.path()}).output, "X wins!");
}

TEST_CASE("a Windows server offers the ttt.exe beside it, unless it is given another", "[.wine]") {
  const bool same =
      get(RealServer(), "/download/ttt.exe").ends_with(read_all(os::variable("WINDOWS_PROGRAMS") + "/ttt.exe"));
  CHECK(same);
  CHECK_HAS(get(RealServer(), "/download/ttt-server.exe"), "404");
  const TempFolder folder;
  write_all(folder / "ttt.exe", "another");
  CHECK(get(RealServer({"--offer", as_windows_path(folder / "ttt.exe")}), "/download/ttt.exe").ends_with("another"));
}

TEST_CASE("a Windows server starts though the ttt.exe beside it cannot be read", "[.wine]") {
  const TempFolder folder;
  std::filesystem::copy(os::variable("WINDOWS_PROGRAMS") + "/ttt-server.exe", folder.path());
  std::filesystem::create_directory(folder / "ttt.exe");
  const RealServer server({}, {"env", "WINDOWS_PROGRAMS=" + folder.path()});
  CHECK(body_of(get(server, "/downloads")) == "[]");
  CHECK_HAS(server.process->errors(), "ttt.exe is not offered to pupils");
}

TEST_CASE("a Windows server is found on its network, and explains the firewall", "[.wine]") {
  // Every address is safe here, since there is only loopback.
  REQUIRE(!os::variable("TTT_IN_NAMESPACES").empty());
  Process server({server_program, "--port", "0", "--public-url", "http://school.test:3339"});
  server.expect("listening on port ");
  const int port = std::stoi(server.expect("\n"));
  CHECK_HAS(server.expect("`ttt doctor"), "public networks");
  for (const std::string& ttt : {ttt_program, linux_ttt})
    CHECK(Json::parse(run({ttt, "servers", "--json"}).output)["servers"][0]["port"] == port);
  CHECK_HAS(run({ttt_program, "doctor"}).output, "All is well");
  CHECK_HAS(run({server_program, "--port", std::to_string(port), "--bind", "127.0.0.1"}).errors, "is in use");
  const RealServer on_loopback;
  CHECK_HAS(run({server_program, "--port", std::to_string(on_loopback.port)}).errors, "is in use");
}

}  // namespace ttt::test
