#include "common/sheets/export.hpp"

#include <csv.h>
#include <fmt/core.h>

#include "common/protocol/names.hpp"

namespace ttt::sheets {
namespace {

std::string csv_cell(std::string text) {
  text = printable(text);
  if (text.find_first_of("=+-@") == 0) text.insert(0, 1, '\'');
  // Spreadsheets may be set to split at semicolons as well.
  if (text.find_first_of(",;\"") == std::string::npos) return text;
  std::string quoted(csv_write(nullptr, 0, text.data(), text.size()), '\0');
  csv_write(quoted.data(), quoted.size(), text.data(), text.size());
  return quoted;
}

std::string number(auto value) { return fmt::format("{}", value); }

}  // namespace

Rows standings_rows(const message::Standings& standings) {
  Rows rows{{"rank", "name", "points", "wins", "ties", "losses", "byes", "buchholz", "sonneborn_berger", "note"}};
  for (const message::Standing& line : standings.standings) {
    std::string note = line.tiebreak.value_or("");
    if (line.withdrawn) note += note.empty() ? "withdrawn" : "; withdrawn";
    rows.push_back({number(line.rank), line.name, number(line.points.value()), number(line.wins), number(line.ties),
                    number(line.losses), number(line.byes), number(line.buchholz.value()),
                    number(line.sonneborn_berger), note});
  }
  return rows;
}

Rows games_rows(const message::Results& results) {
  Rows rows{{"round", "pairing", "number", "game", "O", "X", "result", "note"}};
  for (const message::ResultLine& line : results.games) {
    rows.push_back({number(line.round), number(line.pairing), number(line.number), line.game ? number(*line.game) : "",
                    line.players.nought, line.players.cross, std::string(line.result ? word(*line.result) : "playing"),
                    line.corrected ? "corrected" : (line.forfeit ? "forfeit" : "")});
  }
  return rows;
}

std::string to_csv(const Rows& rows) {
  std::string text;
  for (const auto& row : rows) {
    for (const std::string& cell : row) text += (&cell == row.data() ? "" : ",") + csv_cell(cell);
    text += "\r\n";
  }
  return text;
}

}  // namespace ttt::sheets
