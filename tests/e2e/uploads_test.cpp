// What class lists that are costly to read do to the server's memory.
#include <future>

#include "tests/e2e/http_requests.hpp"

namespace ttt::test {
namespace {

std::string upload(const RealServer& server, const std::string& target, const std::string& body) {
  return fetch(server, "POST " + target + " HTTP/1.1\r\nAuthorization: Bearer key\r\nContent-Length: " +
                           std::to_string(body.size()) + "\r\n\r\n" + body);
}

int peak_mebibytes_of(const RealServer& server) {
  const std::string status = read_all("/proc/" + std::to_string(server.process->id()) + "/status");
  return std::stoi(status.substr(status.find("VmHWM:") + 6)) / 1024;
}

}  // namespace

TEST_CASE("no class list takes the server to 200 MiB, and large ones are still read", "[posix][slow]") {
  const TempFolder folder;
  REQUIRE(run({"python3", TTT_SOURCE_DIR "/tests/mocks/costly_lists.py", folder.path()}).status == 0);
  const RealServer server({"--admin-key", "key"});
  for (const auto& file : std::filesystem::directory_iterator(folder.path())) {
    const std::string name = file.path().filename().string();
    CAPTURE(name);
    const std::string start = upload(server, "/roster", read_all(file.path())).substr(0, 1'000);
    CHECK_HAS(start, name.starts_with("read-") ? R"({"names":["Mia)" : " 422 ");
    CHECK(peak_mebibytes_of(server) < 200);
  }
  CHECK_HAS(upload(server, "/roster?preview=1", read_all(folder / "not-utf-8.csv")), "windows-1252");
  std::string objects = "[";
  while (objects.size() < 8'000'000) objects += "{},";
  CHECK_HAS(upload(server, "/csv", objects + "{}]"), " 413 ");
  CHECK(peak_mebibytes_of(server) < 200);
}

TEST_CASE("many large uploads at once wait their turn, and all are answered", "[posix][slow]") {
  const RealServer server({"--admin-key", "key"});
  const std::string list = "Mia" + std::string(8'000'000, '\n');
  std::vector<std::future<std::string>> answers(20);
  for (auto& answer : answers) answer = std::async(std::launch::async, [&] { return upload(server, "/roster", list); });
  for (auto& answer : answers) CHECK(body_of(answer.get()) == R"({"names":["Mia"]})");
  CHECK(peak_mebibytes_of(server) < 100);
}

}  // namespace ttt::test
