// Holds the code to the shape that docs/architecture.md gives it.
#include <map>
#include <regex>
#include <sstream>

#include "tests/support/test.hpp"

namespace ttt::test {
namespace {

namespace fs = std::filesystem;

/// For each folder or file, the other folders that it may include.
const std::map<std::string, std::string> may_include{
    {"common/game", ""},
    {"common/posix", ""},
    {"common/protocol", "common/game"},
    {"common/cli", "common/protocol"},
    {"common/engine", "common/game"},
    {"common/assets", ""},
    {"common/sheets", "common/protocol"},
    {"server/tournament", "common/protocol"},
    {"server/core", "common/game common/protocol server/tournament"},
    {"server/store", "common/game common/protocol common/posix server/tournament server/core"},
    {"server/net", "common/engine common/protocol common/posix server/core"},
    {"server/web", "common/protocol common/assets common/sheets server/core server/net"},
    {"server/app", "server/web common/protocol common/posix common/cli server/core server/store server/net"},
    {"server", "server/app server/store"},
    {"client/session", "common/engine common/game common/protocol common/posix"},
    {"client/terminal", "common/game common/protocol common/posix client/session"},
    {"client/bots", "common/game common/engine common/protocol common/posix client/session client/terminal"},
    {"client/commands",
     "common/assets common/sheets common/engine client/bots common/protocol common/posix client/session "
     "client/terminal"},
    {"client", "client/commands server/app server/store"},
};

constexpr std::string_view pure_folders = "common/game common/protocol common/sheets server/tournament server/core";

void each_source_line(const auto& check) {
  for (const char* top : {"common", "server", "client"}) {
    for (const auto& entry : fs::recursive_directory_iterator(fs::path(TTT_SOURCE_DIR) / top)) {
      if (entry.path().extension() != ".cpp" && entry.path().extension() != ".hpp") continue;
      const std::string folder = entry.path().parent_path().lexically_relative(TTT_SOURCE_DIR);
      std::istringstream text(read_all(entry.path()));
      for (std::string line; std::getline(text, line);) {
        INFO(entry.path() << ": " << line);
        check(folder, line);
      }
    }
  }
}

}  // namespace

TEST_CASE("dependencies point inward") {
  each_source_line([](const std::string& folder, const std::string& line) {
    if (!line.starts_with("#include \"")) return;
    const std::string included = fs::path(line.substr(10)).parent_path();
    if (included != folder) CHECK(has(may_include.at(folder), included));
  });
}

TEST_CASE("the rules, the protocol and the hub do no I/O and read no clock") {
  const std::regex impure(
      R"(<(boost/asio|spdlog|SQLiteCpp|sqlite3|iostream|fstream|filesystem|thread|unistd|sys/|cstdio|ctime)|::now\(|random_device)");
  each_source_line([&](const std::string& folder, const std::string& line) {
    if (has(folder, "/") && has(pure_folders, folder)) CHECK(!std::regex_search(line, impure));
  });
}

}  // namespace ttt::test
