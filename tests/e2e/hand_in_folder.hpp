// A teacher's folder of hand-ins.
#pragma once

#include <filesystem>

#include "tests/support/posix/peer.hpp"

namespace ttt::test {

/// A `text` bot that takes the first free cell, after doing `each_move`.
inline std::string python_bot(const std::string& each_move = "pass") {
  return R"(import os, socket, sys, time
for header in sys.stdin:
    board = [next(sys.stdin) for _ in range(int(header.split()[0]))]
    )" + each_move +
         R"(
    print(*next((r, row.index(".")) for r, row in enumerate(board) if "." in row), flush=True)
)";
}

inline std::string starter_source(const std::string& file) {
  return read_all(TTT_SOURCE_DIR "/tools/starters/" + file);
}

class HandInFolder {
 public:
  HandInFolder() { std::filesystem::create_directory(home / "in"); }

  void add(const std::string& path, const std::string& bytes) const {
    std::filesystem::create_directories(std::filesystem::path(home / ("in/" + path)).parent_path());
    write_all(home / ("in/" + path), bytes);
  }

  /// `statements` fill the Python ZipFile `z`.
  void add_zip(const std::string& path, const std::string& statements) const {
    write_all(home / "bot.py", python_bot());
    const std::string script =
        "import sys, zipfile\nbot = open('bot.py').read()\n"
        "with zipfile.ZipFile(sys.argv[1], 'w', zipfile.ZIP_DEFLATED) as z: " +
        statements;
    REQUIRE(run({"python3", "-c", script, "in/" + path}, "", {.home = home.path()}).status == 0);
  }

  /// The entries, by name.
  Json grade(const Words& flags = {}, std::map<std::string, std::string> variables = {}) {
    last = run(Words{ttt_program, "grade", "in", "--games", "2", "--json"} + flags, "",
               {.home = home.path(), .variables = std::move(variables)});
    INFO(last.errors);
    REQUIRE(last.status == 0);
    const Json report = Json::parse(last.output);
    Json by_name;
    for (const Json& entry : report["entries"]) by_name[entry["name"].get<std::string>()] = entry;
    return by_name;
  }

  std::string page_of(const std::string& pupil) const { return read_all(home / ("grades/" + pupil + ".html")); }

  TempFolder home;
  Ran last{};
};

}  // namespace ttt::test
