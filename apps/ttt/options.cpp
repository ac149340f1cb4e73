#include "apps/ttt/options.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <charconv>
#include <cmath>

#include "client/session/token_file.hpp"
#include "common/os/admin_key.hpp"
#include "common/os/console.hpp"
#include "common/os/files.hpp"
#include "common/os/network.hpp"
#include "common/os/shell.hpp"
#include "common/os/system.hpp"
#include "common/protocol/names.hpp"
#include "common/protocol/presets.hpp"

namespace ttt::client {
namespace {

template <class Number>
std::optional<Number> number_in(std::string_view text) {
  Number number{};
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
  if (error != std::errc() || end != text.data() + text.size()) return std::nullopt;
  return number;
}

void read_size(std::string_view text, TermsFields& fields) {
  const auto by = text.find_first_of("xX");
  fields.rows = number_in<int>(text.substr(0, by));
  fields.cols = by == std::string_view::npos ? fields.rows : number_in<int>(text.substr(by + 1));
  if (!fields.rows || !fields.cols || check_fields({.rows = fields.rows, .cols = fields.cols})) {
    throw std::invalid_argument(fmt::format(R"(--size must be ROWSxCOLS, each from {} to {}, such as 15x15; not "{}")",
                                            min_side, max_side, text));
  }
}

ClockFields read_clock(std::string_view text) {
  const auto plus = text.find('+');
  const auto minutes = number_in<double>(text.substr(0, plus));
  const auto seconds = plus == std::string_view::npos ? 0.0 : number_in<double>(text.substr(plus + 1));
  if (!minutes || !seconds || !(*minutes * 60'000 >= 1 && *minutes <= 24 * 60 && *seconds >= 0 && *seconds <= 86'400)) {
    throw std::invalid_argument(
        fmt::format(R"(--clock must be MIN+SEC, such as 3+2, and at most a day; not "{}")", text));
  }
  return {.initial_ms = static_cast<int>(std::lround(*minutes * 60'000)),
          .increment_ms = static_cast<int>(std::lround(*seconds * 1000))};
}

void check_name(std::string_view flag, const std::optional<std::string>& text) {
  if (!text) return;
  if (const auto name = parse_name(*text); !name) throw std::invalid_argument(fmt::format("{} {}", flag, name.error()));
}

bool on_this_machine(const Address& address) {
  return address.is_loopback() || address.host == os::host_name() ||
         std::ranges::any_of(os::interfaces(), [&](const os::Interface& card) { return card.address == address.host; });
}

}  // namespace

Login guest_login(const ServerOptions& options) {
  Login login{.ca_file = options.ca_file, .guest = true, .retry_for = std::chrono::seconds(options.retry_seconds)};
  const std::string& address = options.address.empty() ? options.server : options.address;
  if (!address.empty()) login.server = parse_address(address);
  if (!options.password.empty()) login.password = options.password;
  if (!options.admin_key.empty()) login.admin_key = options.admin_key;
  return login;
}

// A key that was found, and not given, is never sent to another machine.
Login admin_login(const ServerOptions& options) {
  Login login = guest_login(options);
  if (!login.admin_key && on_this_machine(login.server)) {
    const auto service_key = login.server.port == default_port ? os::service_admin_key() : std::nullopt;
    login.admin_key = service_key ? service_key : os::read_admin_key(os::own_admin_key_file());
  }
  return login;
}

std::optional<std::string> code_of(const ServerOptions& options) {
  if (options.code.empty()) return std::nullopt;
  if (options.code != "ask") return options.code;
  return os::Console::get().ask_for_secret("The code on your card: ").value_or("");
}

Login viewer_login(const ServerOptions& options) {
  check_name("--name", options.name);
  Login login = admin_login(options);
  login.name = options.name;
  if (!login.name && TokenFile::read(login.server, os::login_name())) login.name = os::login_name();
  login.code = code_of(options);
  return login;
}

Login player_login(const ServerOptions& options) {
  check_name("--name", options.name);
  Login login = guest_login(options);
  login.guest = false;
  login.name = options.name;
  login.code = code_of(options);
  login.default_name = os::login_name();
  return login;
}

TermsFields terms_fields(const TermsOptions& options) {
  const auto preset = from_word<Preset>(options.preset);
  TermsFields fields = preset ? preset_terms(*preset) : TermsFields{};
  if (options.k || !options.size.empty()) fields.k = options.k;
  fields.games = options.games;
  fields.openings = options.openings;
  if (!options.size.empty()) read_size(options.size, fields);
  if (options.exact) fields.exact = true;
  if (!options.clock.empty() && options.move_ms) throw std::invalid_argument("give --clock or --move-ms, not both");
  if (!options.clock.empty()) fields.clock = read_clock(options.clock);
  if (options.move_ms) fields.clock = ClockFields{.move_ms = options.move_ms};
  return fields;
}

Terms full_terms(const TermsOptions& options) {
  const TermsFields fields = terms_fields(options);
  const int longer_side = std::max(fields.rows.value_or(min_side), fields.cols.value_or(min_side));
  if (fields.k > longer_side) {
    throw std::invalid_argument(
        fmt::format("--k must be from {} to {}, the longer side of the board. See --size", min_k, longer_side));
  }
  const Rules board{fields.rows.value_or(min_side), fields.cols.value_or(min_side)};
  if (fields.openings > most_opening_plies(board)) {
    throw std::invalid_argument(
        fmt::format("--openings must be from 0 to {} on a {}x{} board, to leave each player a move. See --size",
                    most_opening_plies(board), board.rows, board.cols));
  }
  const auto terms = resolve(fields);
  if (!terms) throw std::invalid_argument(terms.error().message);
  return *terms;
}

request::Play play_request(const PlayOptions& options) {
  check_name("--room", options.room);
  // In a room the first comer's terms fill in the rest, so only there can --k stand without --size.
  if (!options.room || !options.terms.size.empty()) full_terms(options.terms);
  if (options.is_private && !options.room) throw std::invalid_argument("--private needs --room");
  request::Play play{.terms = terms_fields(options.terms), .room = options.room, .bot = from_word<Level>(options.bot)};
  if (options.is_private) play.is_private = true;
  return play;
}

Request wish_of(const PlayOptions& options) {
  if (!options.tournament) return play_request(options);
  if (!flags_to_join(options).empty() || !options.bot.empty())
    throw std::invalid_argument("a --tournament sets its own terms and opponents");
  return request::Enter{{*options.tournament}};
}

std::string flags_to_join(const PlayOptions& options) {
  std::string flags = options.room ? " --room " + os::quoted_for_shell(*options.room) : "";
  if (options.room && !options.is_private) return flags;
  // If the first player has dropped, the second opens the room, and it must be as private as it was.
  if (options.is_private) flags += " --private";
  const TermsOptions& terms = options.terms;
  if (!terms.preset.empty()) flags += " --preset " + terms.preset;
  if (!terms.size.empty()) flags += " --size " + terms.size;
  if (terms.k) flags += fmt::format(" --k {}", *terms.k);
  if (terms.exact) flags += " --exact";
  if (!terms.clock.empty()) flags += " --clock " + terms.clock;
  if (terms.move_ms) flags += fmt::format(" --move-ms {}", *terms.move_ms);
  if (terms.games) flags += fmt::format(" --games {}", *terms.games);
  if (terms.openings) flags += fmt::format(" --openings {}", *terms.openings);
  return flags;
}

}  // namespace ttt::client
