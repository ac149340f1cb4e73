#include "apps/ttt-server/forget_command.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cctype>
#include <iostream>

#include "common/os/files.hpp"
#include "common/os/shell.hpp"
#include "common/protocol/hex_escapes.hpp"
#include "server/store/maintenance.hpp"

namespace ttt::server {
namespace {

struct FlagToErase {
  const char* flag;
  const char* noun;
  const char* help;
};

/// In the order of Named::Kind.
constexpr auto flags_to_erase = std::to_array<FlagToErase>({
    {"--person", "The player or list entry", "Only erase this player or entry of a list, and look for nothing else"},
    {"--room", "The room", "Only erase this room's name; its games stay"},
    {"--tournament", "The tournament", "Only erase this tournament's name; its results stay"},
    {"--class", "The class", "Only erase this class's name; its members stay"},
    {"--assignment", "The assignment", "Only erase this assignment's name; its hand-ins stay"},
    {"--set-aside", "The damaged record that is set aside as item", "Only delete this item of what is set aside"},
});

// Pupils choose these names, and cmd and PowerShell act on some characters even between quotes. Those are written as
// \xNN, which the flags read back.
std::string with_escapes(std::string_view name) {
  const bool is_plain =
      printable(name) == name && std::ranges::none_of(std::array{"“", "”", "„"}, [&](const char* quote) {
        return name.find(quote) != std::string_view::npos;
      });
  std::string text;
  for (const char byte : name) {
    const auto code = static_cast<unsigned char>(byte);
    const bool is_safe = (is_plain || (code >= ' ' && code <= '~')) &&
                         std::string_view(R"(\"$`%!)").find(byte) == std::string_view::npos;
    text += is_safe ? std::string(1, byte) : fmt::format("\\x{:02x}", code);
  }
  return text;
}

// PowerShell would not run a program whose name is in quotes.
std::string path_for_shell(const std::string& path) {
  const std::string_view marks = os::is_windows ? R"(-_./\:)" : "-_./";
  const auto is_plain = [&](char c) {
    return std::isalnum(static_cast<unsigned char>(c)) != 0 || marks.find(c) != std::string_view::npos;
  };
  return std::ranges::all_of(path, is_plain) ? path : os::quoted_for_shell(path);
}

void forget_and_list(const std::string& program, const DataFile& file, const std::string& text) {
  const auto name = parse_name(text);
  if (!name) throw std::invalid_argument("a name " + name.error());
  const Forgotten forgotten = forget(file, *name);
  if (forgotten.found()) {
    std::cout << fmt::format("Erased the name{}. Players who had it: {}. Class lists: {}.\n",
                             forgotten.left.empty() ? "" : " only where it was exactly so", forgotten.players,
                             forgotten.rosters);
  } else {
    std::cerr << fmt::format("{} holds no player called {}{}.\n", file.path, name->text,
                             forgotten.left.empty() ? ", and nothing like that name" : "");
  }
  if (forgotten.left.empty()) return;

  std::string report = fmt::format(
      "these may still name {}, or may be someone else's. To erase one, run the command under it.", name->text);
  for (const Named& named : forgotten.left) {
    const FlagToErase& how = flags_to_erase.at(static_cast<std::size_t>(named.kind));
    const bool had_it = named.kind == Named::Kind::person &&
                        std::ranges::find(forgotten.once_had_it, named.name) != forgotten.once_had_it.end();
    report += fmt::format("\n  {} {}{}\n    {} forget --data {} {}={}", how.noun, printable(named.name),
                          had_it ? ", who once had that name" : "", path_for_shell(program),
                          path_for_shell(os::absolute_path(file.path)), how.flag,
                          os::quoted_for_shell(with_escapes(named.name)));
  }
  throw std::runtime_error(report);
}

void forget_one(const DataFile& file, std::size_t kind, const std::string& text) {
  const FlagToErase* const how = &flags_to_erase.at(kind);
  const Named named{static_cast<Named::Kind>(kind), decode_hex_escapes(text, "\\x")};
  if (!forget_only(file, named))
    throw std::runtime_error(fmt::format("{} {} is not in {}", how->noun, printable(named.name), file.path));
  std::cout << fmt::format("{} {} is erased.\n", how->noun, printable(named.name));
}

}  // namespace

void add_forget(cli::Command& parent, const std::string& program, const std::function<DataFile()>& data_file) {
  cli::Command& command = parent.add_command(
      "forget", "Erase a player's name from the --data file, with the server stopped, and list what is like it");
  auto& name = command.make<std::optional<std::string>>();
  auto& flags = command.make<std::array<std::optional<std::string>, flags_to_erase.size()>>();
  command.add_option("name", "TEXT", name, "The player's name");
  for (std::size_t kind = 0; kind < flags.size(); ++kind) {
    const FlagToErase& how = flags_to_erase[kind];
    command.add_option(how.flag, &how == &flags_to_erase.back() ? "N" : "NAME", flags[kind], how.help);
  }
  command.on_run([&name, &flags, program, data_file] {
    if (std::ranges::count_if(flags, [](const auto& flag) { return flag.has_value(); }) != (name ? 0 : 1))
      throw std::invalid_argument("forget needs one name, or else one of its flags");
    if (name) forget_and_list(program, data_file(), *name);
    for (std::size_t kind = 0; kind < flags.size(); ++kind) {
      if (const auto& text = flags[kind]) forget_one(data_file(), kind, *text);
    }
  });
}

}  // namespace ttt::server
