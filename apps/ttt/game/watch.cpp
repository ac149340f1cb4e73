#include "apps/ttt/game/watch.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <fstream>
#include <iostream>

#include "apps/ttt/game/review.hpp"
#include "client/terminal/phrases.hpp"
#include "client/terminal/screen_view.hpp"
#include "client/terminal/spectate.hpp"
#include "client/terminal/text_grid.hpp"
#include "common/os/files.hpp"
#include "common/protocol/codec.hpp"
#include "common/protocol/names.hpp"
#include "common/protocol/report.hpp"

namespace ttt::client {
namespace {

std::vector<std::string> row_for(const message::Summary& game) {
  const Rules& rules = game.rules;
  const std::string status =
      game.result ? fmt::format("{} ({})", word(*game.result), word(game.reason.value_or(Reason::other))) : "playing";
  return {std::to_string(game.game),
          game.players.nought,
          game.players.cross,
          fmt::format("{}x{} k={}", rules.rows, rules.cols, rules.k),
          std::to_string(game.ply),
          status,
          phrases::date_and_time(game.started_at),
          game.room.value_or(game.tournament.value_or("")),
          phrases::built_in_marks(game)};
}

// The game or room that was named, or else the newest game, running or `finished` as asked.
request::Target target_of(Remote& server, const LookOptions& options, bool finished) {
  if (options.game || options.room || options.tournament) return {options.game, options.room, options.tournament};
  const auto newest =
      server.ask<message::Games>(request::List{.player = options.player, .finished = finished, .limit = 1});
  if (newest.games.empty()) {
    throw std::runtime_error(finished ? "no game has finished yet"
                                      : "no game is being played. `ttt games` lists the finished ones");
  }
  return {.game = newest.games.front().game};
}

message::Record fetch_record(const Login& login, const LookOptions& options) {
  Remote server(login);
  return server.ask<message::Record>(request::Replay{target_of(server, options, true)});
}

// From a file of `ttt match --save`: the game with that number, or else the first.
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

}  // namespace

void list_games(const Login& login, const LookOptions& options) {
  Remote server(login);
  request::List list{.player = options.player, .room = options.room, .before = options.before, .limit = options.limit};
  if (options.running) list.finished = false;
  const auto page = server.ask<message::Games>(list);
  if (options.json) return print_json(page);
  if (page.games.empty()) {
    std::cout << "No games.\n";
    return;
  }
  TextGrid grid{{"Game", "O", "X", "Board", "Moves", "Result", "Started", "Where"}};
  if (std::ranges::any_of(page.games, [](const auto& game) { return game.built_in.has_value(); }))
    grid.front().emplace_back("Built-in");
  for (const message::Summary& game : page.games) grid.push_back(row_for(game));
  print(grid);
  if (page.next) std::cout << "For older games, add --before " << *page.next << ".\n";
}

void watch(const Login& login, const LookOptions& options) {
  Remote server(login);
  const request::Watch request{target_of(server, options, false)};
  if (options.json) return follow(server, request, nullptr);
  follow(server, request, open_view(options.plain, Role::spectator).get());
}

void replay(const Login& login, const LookOptions& options) {
  const message::Record record =
      options.file.empty() ? fetch_record(login, options) : saved_record(options.file, options.game);
  if (options.json) return print_json(record);
  const std::vector<message::State> states = states_of(record);
  const Review review = review_of(record);
  open_view(options.plain, Role::spectator)->browse(states, review);
}

}  // namespace ttt::client
