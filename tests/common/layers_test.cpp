// Holds the code to the shape that docs/architecture.md gives it.
#include <algorithm>
#include <map>
#include <regex>
#include <set>
#include <sstream>

#include "tests/support/test.hpp"

namespace ttt::test {
namespace {

namespace fs = std::filesystem;

using Folders = std::set<std::string>;

/// For each top folder, the others that it may include.
const std::map<std::string, Folders> may_include{
    {"common", {}},
    {"engine", {"common"}},
    {"client", {"common"}},
    {"server", {"common", "engine"}},
    {"tools", {"common", "engine", "client"}},
    {"apps", {"common", "engine", "client", "server", "tools"}},
};

/// The server's folders. Each may include only those that come before it.
const Words server_order{
    "server/records",      // What is stored, as plain data.
    "server/runtime",      // Sessions, the outbox, deadlines, jobs and events.
    "server/players",      // Who holds which name.
    "server/classes",      // Classes, their members and their codes.
    "server/games",        // Moves, clocks and absences.
    "server/lobby",        // How players meet for a casual game.
    "server/tournaments",  // Entries, pairings and standings.
    "server/assignments",  // Code, hand-ins, leagues and workers.
    "server/ladders",      // Ratings, and reports on a class.
    "server/sign_in",      // Who a connection is.
    "server/hub",          // Dispatch. No folder up to here does any I/O.
    "server/store",        // SQLite.
    "server/net",          // Sockets and threads.
    "server/http",         // Pages, routes and WebSocket.
    "server/app",          // Puts a server together.
};

bool must_be_pure(const std::string& folder) {
  return std::ranges::find(server_order, folder) <= std::ranges::find(server_order, "server/hub") ||
         Folders{"common/game", "common/protocol", "common/sheets"}.contains(folder);
}

/// A file in posix/ or windows/ belongs to the folder above.
std::string folder_of(const fs::path& file) {
  const fs::path folder = file.parent_path();
  const bool is_for_one_system = folder.filename() == "posix" || folder.filename() == "windows";
  return (is_for_one_system ? folder.parent_path() : folder).generic_string();
}

std::string top_of(const std::string& folder) { return folder.substr(0, folder.find('/')); }

void each_source_line(const auto& check) {
  for (const auto& [top, allowed] : may_include) {
    for (const auto& entry : fs::recursive_directory_iterator(fs::path(TTT_SOURCE_DIR) / top)) {
      if (entry.path().extension() != ".cpp" && entry.path().extension() != ".hpp") continue;
      const std::string folder = folder_of(entry.path().lexically_relative(TTT_SOURCE_DIR));
      std::istringstream text(read_all(entry.path()));
      for (std::string line; std::getline(text, line);) {
        INFO(entry.path() << ": " << line);
        check(folder, line);
      }
    }
  }
}

/// Calls `check(folder, included)` for each line that includes a header of another folder.
void each_include(const auto& check) {
  each_source_line([&](const std::string& folder, const std::string& line) {
    const std::string opening = "#include \"";
    if (!line.starts_with(opening)) return;
    const std::string included =
        folder_of(line.substr(opening.size(), line.find('"', opening.size()) - opening.size()));
    if (included != folder) check(folder, included);
  });
}

/// Every folder that `start` includes, directly or through others.
Folders reached_from(const std::string& start, const std::map<std::string, Folders>& includes) {
  Folders reached;
  for (Words to_visit{start}; !to_visit.empty();) {
    const auto found = includes.find(to_visit.back());
    to_visit.pop_back();
    if (found == includes.end()) continue;
    for (const std::string& next : found->second) {
      if (reached.insert(next).second) to_visit.push_back(next);
    }
  }
  return reached;
}

}  // namespace

TEST_CASE("a top folder includes only those below it") {
  each_include([](const std::string& folder, const std::string& included) {
    if (top_of(included) != top_of(folder)) CHECK(may_include.at(top_of(folder)).contains(top_of(included)));
  });
}

TEST_CASE("a folder of the server includes only those before it") {
  each_include([](const std::string& folder, const std::string& included) {
    if (top_of(folder) != "server" || top_of(included) != "server") return;
    const auto own_place = std::ranges::find(server_order, folder);
    REQUIRE(own_place != server_order.end());
    CHECK(std::ranges::find(server_order, included) < own_place);
  });
}

TEST_CASE("no two folders include each other, directly or through others") {
  std::map<std::string, Folders> includes;
  each_include([&](const std::string& folder, const std::string& included) { includes[folder].insert(included); });
  for (const auto& [folder, all_included] : includes) {
    for (const std::string& included : all_included) {
      INFO(folder << " includes " << included);
      CHECK(!reached_from(included, includes).contains(folder));
    }
  }
}

TEST_CASE("the rules, the protocol and the hub do no I/O and read no clock") {
  const std::regex impure(
      R"(<(boost/asio|spdlog|SQLiteCpp|sqlite3|iostream|fstream|filesystem|thread|unistd|sys/|cstdio|ctime)|::now\(|random_device)");
  each_source_line([&](const std::string& folder, const std::string& line) {
    if (must_be_pure(folder)) CHECK(!std::regex_search(line, impure));
  });
}

TEST_CASE("only the folders that wrap the system ask which one this is, or make a path of a string") {
  const Folders wrappers{"common/os", "tools/runner/process"};
  const std::regex system_bound(R"(^#if|<filesystem>|std::filesystem|getenv|fstream \w+[({])");
  each_source_line([&](const std::string& folder, const std::string& line) {
    if (!wrappers.contains(folder)) CHECK(!std::regex_search(line, system_bound));
  });
}

}  // namespace ttt::test
