#include "tools/match/saved_match.hpp"

#include <fmt/format.h>

#include <nlohmann/json.hpp>

#include "common/os/files.hpp"
#include "common/protocol/codec.hpp"
#include "common/protocol/names.hpp"
#include "engine/position.hpp"

namespace ttt::tools {
namespace {

using SavedJson = nlohmann::json;

std::string digest_of(const std::vector<Opening>& book) {
  std::uint64_t digest = 0;
  for (const Opening& opening : book) {
    for (const Cell cell : opening)
      digest = engine::scatter(digest + static_cast<std::uint64_t>(engine::square_of(cell)));
    digest = engine::scatter(digest);
  }
  return fmt::format("{:x}", digest);
}

/// Two runs are one match if these settings are the same, and so are the board and the clock, which each record has.
/// The keys are in users' files, so they must not change.
SavedJson settings_of(const MatchPlan& plan) {
  std::vector<std::string> players;
  std::vector<std::string> info;
  for (std::size_t i = 0; i < plan.players.size(); ++i) {
    players.push_back(printable(plan.names[i] + '=' + plan.players[i].text));
    for (const auto& [key, value] : plan.players[i].info)
      info.push_back(printable(fmt::format("{}:{}={}", i + 1, key, value)));
  }
  // With one pair, a match can be made longer and no game's number changes.
  return {{"players", players},
          {"--move-ms", plan.move_limit.value_or(Millis()).count()},
          {"--games", plan.players.size() > 2 ? plan.terms.games : 0},
          {"--gauntlet", plan.gauntlet},
          {"--openings", plan.opening_plies},
          {"--book", digest_of(plan.book)},
          {"--seed", plan.bot_options.repeatable ? std::to_string(plan.seed) : ""},
          {"--info", info}};
}

MatchGame game_in(const message::Record& record, const SavedJson& extra, const MatchPlan& plan) {
  const std::string differs = "that game is of another match. This differs: ";
  if (record.rules != plan.terms.rules || terms_of(record).clock != plan.terms.clock)
    throw std::runtime_error(differs + "board or clock");
  const SavedJson settings = settings_of(plan);
  for (const auto& [name, value] : settings.items()) {
    if (extra.at("settings").at(name) != value) throw std::runtime_error(differs + name);
  }
  if (record.game < 1 || static_cast<std::size_t>(record.game) > plan.total_games())
    throw std::runtime_error("that game is of a longer match. See --games");
  MatchGame game{{record},
                 plan.players_of(record.game),
                 {extra.at("about").at(0), extra.at("about").at(1)},
                 extra.at("opening_plies")};
  if (extra.contains("detail")) game.fault = Fault{record.reason.value_or(Reason::other), extra.at("detail")};
  return game;
}

/// Whether a file's last line is a record that was cut off. A line too short to tell counts only after whole games.
bool is_cut_off(const std::string& line, bool follows_games) {
  const std::string_view start = R"({"type":"record")";
  if (!line.starts_with(start)) return follows_games && start.starts_with(line);
  try {
    return SavedJson::parse(line).is_discarded();
  } catch (const SavedJson::parse_error& error) {
    return error.byte > line.size();
  }
}

}  // namespace

std::string saved_line(const MatchPlan& plan, const MatchGame& game) {
  SavedJson extra{{"seed", plan.seed},
                  {"settings", settings_of(plan)},
                  {"about", SavedJson::array({printable(game.about.nought), printable(game.about.cross)})},
                  {"opening_plies", game.opening_plies}};
  if (game.fault) extra["detail"] = printable(game.fault->detail);
  std::string line = encode(game.record);
  return line.insert(line.size() - 1, R"(,"match":)" + extra.dump()) + '\n';
}

SavedMatch read_saved_match(const std::string& path, const MatchPlan& plan) {
  SavedMatch saved;
  std::ifstream file = os::open_to_read(path);
  int number = 0;
  for (std::string line; std::getline(file, line);) {
    ++number;
    const auto refuse = [&](std::string_view why) {
      return std::runtime_error(fmt::format("cannot resume from {}, line {}: {}", path, number, why));
    };
    if (file.eof() && is_cut_off(line, !saved.games.empty())) break;
    saved.lacks_newline = file.eof();
    saved.whole_bytes += line.size() + (saved.lacks_newline ? 0 : 1);
    if (trimmed(line).empty()) continue;

    const auto message = decode_message(line);
    const auto* record = message ? message->as<message::Record>() : nullptr;
    if (record == nullptr || !record->result || record->moves.size() != record->move_times_ms.size())
      throw refuse("that is not a game saved by `ttt match --save`");
    try {
      const SavedJson extra = SavedJson::parse(line).at("match");
      saved.seed = extra.at("seed").get<std::uint64_t>();
      saved.games[record->game] = game_in(*record, extra, plan);
    } catch (const SavedJson::exception&) {
      throw refuse("that game does not say which match it is of");
    } catch (const std::runtime_error& error) {
      throw refuse(error.what());
    }
  }
  return saved;
}

}  // namespace ttt::tools
