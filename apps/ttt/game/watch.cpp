// `ttt games`, `ttt watch` and `ttt replay`.
#include <fmt/core.h>

#include <algorithm>
#include <fstream>

#include "apps/ttt/commands.hpp"
#include "apps/ttt/flags/login_flags.hpp"
#include "apps/ttt/flags/output_flags.hpp"
#include "apps/ttt/game/analysis.hpp"
#include "client/terminal/phrases.hpp"
#include "client/terminal/spectate.hpp"
#include "client/terminal/view.hpp"
#include "common/os/console.hpp"
#include "common/os/files.hpp"
#include "common/protocol/codec.hpp"
#include "common/protocol/names.hpp"
#include "common/protocol/report.hpp"

namespace ttt::commands {
namespace {

using namespace client;

/// The flags that pick games on a server.
struct GameFlags {
  LoginFlags login;
  std::optional<GameId> game;
  std::optional<std::string> room;
  std::optional<std::string> player;
  std::optional<std::string> tournament;
  bool plain = false;

  void add_one_game_to(cli::Command& command) {
    command.add_option("game,--game", "GAME", game, "A number from `ttt games` (default: the newest)");
    add_plain_flag(command, plain);
  }

  void add_filters_to(cli::Command& command) {
    login.add_to(command);
    command.add_option("--player", "NAME", player, "That player's games");
    command.add_option("--room", "ROOM", room, "That room's games");
  }
};

// A script is given the protocol's words for a board and a result, and a person is given plain ones.
std::string board_text(const Rules& rules, bool for_a_person) {
  const std::string variant = rules.is_plain() ? "" : ' ' + std::string(word(rules.variant));
  if (!for_a_person) return fmt::format("{}x{} k={}{}", rules.rows, rules.cols, rules.k, variant);
  const bool has_usual_length = rules.k == rule_set_of(rules.variant).usual_rules(rules.rows, rules.cols).k;
  return fmt::format("{}x{}{}{}", rules.rows, rules.cols, variant,
                     has_usual_length ? "" : fmt::format(", {} in a row", rules.k));
}

std::string result_text(const message::Summary& game, bool for_a_person) {
  if (!game.result) return "playing";
  if (!for_a_person) return fmt::format("{} ({})", word(*game.result), word(game.reason.value_or(Reason::other)));
  const Mark won = winner(*game.result);
  if (won == EMPTY) return game.result == Result::tie ? "tie" : "no result";
  if (game.reason == Reason::resign) return fmt::format("{} resigned", letter(other(won)));
  if (game.reason == Reason::abandoned) return fmt::format("{} left", letter(other(won)));
  return fmt::format("{} won{}", letter(won), game.reason == Reason::time ? " on time" : "");
}

std::vector<std::string> row_for(const message::Summary& game) {
  const bool for_a_person = os::Console::is_terminal(os::Standard::output);
  return {std::to_string(game.game),
          game.players.nought,
          game.players.cross,
          board_text(game.rules, for_a_person),
          std::to_string(game.ply),
          result_text(game, for_a_person),
          phrases::date_and_time(game.started_at),
          game.room.value_or(game.tournament.value_or("")),
          phrases::built_in_marks(game)};
}

// The game or room that was named, or else the newest game, running or `finished` as asked.
request::Target target_of(Remote& server, const GameFlags& options, bool finished) {
  if (options.game || options.room || options.tournament) return {options.game, options.room, options.tournament};
  const auto newest =
      server.ask<message::Games>(request::List{.player = options.player, .finished = finished, .limit = 1});
  if (newest.games.empty()) {
    throw std::runtime_error(finished ? "no game has finished yet"
                                      : "no game is being played. `ttt games` lists the finished ones");
  }
  return {.game = newest.games.front().game};
}

message::Record fetch_record(const GameFlags& options) {
  Remote server(options.login.as_viewer());
  return server.ask<message::Record>(request::Replay{target_of(server, options, true)});
}

// Reads a file of `ttt match --save`, and returns the game with that number, or else the first.
message::Record saved_record(const std::string& path, std::optional<GameId> game) {
  std::ifstream file = os::open_to_read(path);
  int number = 0;
  for (std::string line; std::getline(file, line);) {
    ++number;
    if (trimmed(line).empty()) continue;
    const auto message = decode_message(line);
    const auto* record = message ? message->as<message::Record>() : nullptr;
    if (record == nullptr)
      throw std::runtime_error(
          fmt::format("{}, line {}: that is not a game saved by `ttt match --save`", path, number));
    if (game.value_or(record->game) == record->game) return *record;
  }
  throw std::runtime_error(path + " has no such game");
}

void print_games(const message::Games& page, const Output& output) {
  output.as_json(page);
  if (page.games.empty()) {
    output.as_line("No games.");
    return;
  }
  TextGrid grid{{"Game", "O", "X", "Board", "Moves", "Result", "Started", "Where"}};
  if (std::ranges::any_of(page.games, [](const auto& game) { return game.built_in.has_value(); }))
    grid.front().emplace_back("Built-in");
  for (const message::Summary& game : page.games) grid.push_back(row_for(game));
  output.as_table(grid);
  if (page.next) output.as_line(fmt::format("For older games, add --before {}.", *page.next));
}

void add_games(cli::Command& command) {
  auto& flags = command.make<GameFlags>();
  auto& list = command.make<request::List>();
  auto& running = command.make<bool>();
  flags.login.add_address_to(command);
  command.add_flag("--running", running, "Only those being played");
  command.add_option("--before", "GAME", list.before, "Only those older than this game");
  command.add_option("--limit", "N", list.limit, "How many (default 50)").between(1, limits::listed_games);
  flags.add_filters_to(command);
  const Output& output = add_json_flag(command);
  command.on_run([&] {
    list.player = flags.player;
    list.room = flags.room;
    if (running) list.finished = false;
    print_games(Remote(flags.login.as_viewer()).ask<message::Games>(list), output);
  });
}

void add_watch(cli::Command& command) {
  auto& flags = command.make<GameFlags>();
  flags.add_one_game_to(command);
  flags.add_filters_to(command);
  const Output& output = add_json_flag(command);
  command.add_option("--tournament", "NAME", flags.tournament, "That tournament's standings and games");
  command.on_run([&] {
    Remote server(flags.login.as_viewer());
    const request::Watch request{target_of(server, flags, false)};
    const auto view = output.json ? nullptr : open_view(flags.plain, Role::spectator);
    follow(server, request, view.get());
  });
}

void add_replay(cli::Command& command) {
  auto& flags = command.make<GameFlags>();
  auto& file = command.make<std::string>();
  flags.add_one_game_to(command);
  flags.add_filters_to(command);
  const Output& output = add_json_flag(command);
  command.add_option("--file", "FILE", file, "Read the game from a file of `ttt match --save`");
  command.on_run([&] {
    const message::Record record = file.empty() ? fetch_record(flags) : saved_record(file, flags.game);
    output.as_json(record);
    if (output.json) return;
    Review review(record);
    if (review.needs_analysis()) review.set_analysis(analysis_of(record));
    open_view(flags.plain, Role::spectator)->browse(std::move(review));
  });
}

}  // namespace

void add_games_watch_and_replay(cli::Command& ttt) {
  add_games(ttt.add_command("games", "List a server's games, newest first"));
  add_watch(ttt.add_command("watch", "Watch a game or a room"));
  add_replay(ttt.add_command("replay", "Go through a game move by move"));
}

}  // namespace ttt::commands
