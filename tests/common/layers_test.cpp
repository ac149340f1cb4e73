// Holds the code to the shape that docs/architecture.md gives it.
#include <map>
#include <regex>
#include <set>
#include <sstream>

#include "tests/support/test.hpp"

namespace ttt::test {
namespace {

namespace fs = std::filesystem;

using Folders = std::set<std::string>;

/// For each library, the others that it may include.
const std::map<std::string, Folders> may_include{
    {"common/game", {}},
    {"common/os", {}},
    {"common/protocol", {"common/game"}},
    {"common/cli", {"common/protocol"}},
    {"engine", {"common/game", "common/os"}},
    {"common/assets", {}},
    {"common/sheets", {"common/protocol"}},
    {"server/tournament", {"common/protocol"}},
    {"server/rating", {"common/game", "common/protocol"}},
    {"server/records", {"common/protocol", "server/tournament", "server/rating"}},
    {"server/history", {"common/protocol", "server/tournament", "server/rating", "server/records"}},
    {"server/core", {"common/game", "common/protocol", "server/tournament", "server/records", "server/history"}},
    {"server/store", {"common/game", "common/protocol", "common/os", "server/tournament", "server/records"}},
    {"server/net", {"engine", "common/protocol", "common/os", "server/records", "server/core"}},
    {"server/web", {"common/protocol", "common/assets", "common/sheets", "server/core", "server/net"}},
    {"server/app",
     {"common/protocol", "common/os", "common/cli", "server/core", "server/store", "server/net", "server/web"}},
    {"server", {"common/os", "server/app", "server/store"}},
    {"client/session", {"engine", "common/game", "common/protocol", "common/os"}},
    {"client/terminal", {"common/game", "common/protocol", "common/os", "client/session"}},
    {"client/bots", {"common/game", "engine", "common/protocol", "common/os", "client/session", "client/terminal"}},
    {"client/matches",
     {"common/game", "engine", "common/protocol", "common/os", "client/session", "client/terminal", "client/bots"}},
    {"client/grading",
     {"common/assets", "common/sheets", "common/game", "engine", "common/protocol", "common/os", "client/terminal",
      "client/bots"}},
    {"client/commands",
     {"common/assets", "common/sheets", "engine", "common/protocol", "common/os", "client/bots", "client/matches",
      "client/grading", "client/session", "client/terminal"}},
    {"client", {"common/os", "common/protocol", "client/session", "client/commands", "server/app", "server/store"}},
};

const Folders pure_folders{"common/game",   "common/protocol", "common/sheets",  "server/tournament",
                           "server/rating", "server/records",  "server/history", "server/core"};

/// The library that a file belongs to: its first two folders.
std::string library_of(const fs::path& file) {
  fs::path folder = file.parent_path();
  while (std::distance(folder.begin(), folder.end()) > 2) folder = folder.parent_path();
  return folder.generic_string();
}

void each_source_line(const auto& check) {
  for (const char* top : {"common", "server", "client"}) {
    for (const auto& entry : fs::recursive_directory_iterator(fs::path(TTT_SOURCE_DIR) / top)) {
      if (entry.path().extension() != ".cpp" && entry.path().extension() != ".hpp") continue;
      const std::string folder = library_of(entry.path().lexically_relative(TTT_SOURCE_DIR));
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
    const std::string included = library_of(line.substr(10));
    if (included != folder) CHECK(may_include.at(folder).contains(included));
  });
}

TEST_CASE("the rules, the protocol and the hub do no I/O and read no clock") {
  const std::regex impure(
      R"(<(boost/asio|spdlog|SQLiteCpp|sqlite3|iostream|fstream|filesystem|thread|unistd|sys/|cstdio|ctime)|::now\(|random_device)");
  each_source_line([&](const std::string& folder, const std::string& line) {
    if (pure_folders.contains(folder)) CHECK(!std::regex_search(line, impure));
  });
}

TEST_CASE("only common/os asks which system this is, or makes a path of a string") {
  const std::regex system_bound(R"(^#if|<filesystem>|std::filesystem|getenv|fstream \w+[({])");
  each_source_line([&](const std::string& folder, const std::string& line) {
    if (folder != "common/os") CHECK(!std::regex_search(line, system_bound));
  });
}

}  // namespace ttt::test
