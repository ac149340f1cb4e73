#include "apps/ttt/flags/play_flags.hpp"

#include <map>
#include <sstream>

#include "apps/ttt/flags/login_flags.hpp"
#include "apps/ttt/flags/output_flags.hpp"
#include "client/session/address.hpp"
#include "common/os/shell.hpp"

namespace ttt::commands {
namespace {

/// Reads terms such as "rows15_clock3+2", as `termsInAddress` in client/web/app/presets.js writes them.
TermsFlags terms_in_link(const std::string& text) {
  std::map<std::string, std::string> values;
  std::istringstream fields(text);
  for (std::string field; std::getline(fields, field, '_');) {
    const auto digits = std::min(field.find_first_of("0123456789"), field.size());
    values[field.substr(0, digits)] = field.substr(digits);
  }
  const auto number = [&](const char* name) {
    std::optional<int> value;
    return cli::read_value(values[name], value) ? value : std::nullopt;
  };
  TermsFlags terms{
      .k = number("k"), .exact = values.contains("exact"), .games = number("games"), .openings = number("openings")};
  for (const std::string_view variant : words(Variant{})) {
    if (values.contains(std::string(variant))) terms.variant = variant;
  }
  if (number("rows")) terms.size = values["rows"] + 'x' + (number("cols") ? values["cols"] : values["rows"]);
  terms.move_ms = number("clock");
  if (!terms.move_ms) terms.clock = values["clock"];
  return terms;
}

}  // namespace

void PlayFlags::take_from_link(std::string_view link) {
  const std::vector<std::string> parts = client::page_parts_in(link);
  if (parts.size() < 2) return;
  if (parts[0] == "enter") tournament = parts[1];
  if (parts[0] != "room") return;
  room = parts[1];
  is_private = parts.size() < 3 || parts[2] != "public";
  if (parts.size() > 3) terms = terms_in_link(parts[3]);
}

void PlayFlags::add_tournament_to(cli::Command& command) {
  command.add_option("--tournament", "NAME", tournament, "Enter that tournament");
}

void PlayFlags::add_room_to(cli::Command& command) {
  command.add_option("--room", "ROOM", room, "Meet whoever names the same room");
  command.add_flag("--private", is_private, "Keep the room's games off the lists");
}

void PlayFlags::add_game_to(cli::Command& command) {
  terms.add_to(command);
  command.add_option("--bot", "LEVEL", bot, std::string("Play a built-in bot: ") + every_level).one_of(words(Level{}));
}

void PlayFlags::add_view_to(cli::Command& command) {
  add_plain_flag(command, plain);
  command.add_flag("--no-bell", no_bell, "Do not ring on your turn").from_environment();
}

request::Play PlayFlags::play_request() const {
  check_name("--room", room);
  // A room has the terms of whoever came first, so --k without --size cannot be checked here.
  if (!room || !terms.size.empty() || terms.fields().variant) terms.resolved();
  if (is_private && !room) throw std::invalid_argument("--private needs --room");
  request::Play play{.terms = terms.fields(), .room = room, .bot = from_word<Level>(bot)};
  if (is_private) play.is_private = true;
  return play;
}

Request PlayFlags::first_request() const {
  if (!tournament) return play_request();
  if (!flags_to_join().empty() || !bot.empty())
    throw std::invalid_argument("a --tournament sets its own terms and opponents");
  return request::Enter{{*tournament}};
}

std::string PlayFlags::flags_to_join() const {
  std::string flags = room ? " --room " + os::quoted_for_shell(*room) : "";
  if (room && !is_private) return flags;
  // If the first player has dropped, the second opens the room, and it must be as private as it was.
  if (is_private) flags += " --private";
  return flags + terms.as_typed();
}

}  // namespace ttt::commands
