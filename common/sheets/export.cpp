#include "common/sheets/export.hpp"

#include <csv.h>
#include <fmt/core.h>

#include <algorithm>
#include <chrono>
#include <cmath>
#include <map>

#include "common/protocol/names.hpp"

namespace ttt::sheets {
namespace {

std::string csv_cell(std::string text, Dialect dialect) {
  text = printable(text);
  if (text.find_first_of("=+-@") == 0) text.insert(0, 1, '\'');
  // Spreadsheets may be set to split at both. A number is left bare, since some take a quoted one for text.
  const bool is_fraction = dialect == Dialect::semicolons && text.find_first_not_of("0123456789,") == std::string::npos;
  if (is_fraction || text.find_first_of(",;\"") == std::string::npos) return text;
  std::string quoted(csv_write(nullptr, 0, text.data(), text.size()), '\0');
  csv_write(quoted.data(), quoted.size(), text.data(), text.size());
  return quoted;
}

std::string number(auto value) { return fmt::format("{}", value); }

std::string number_or_empty(const auto& value) { return value ? number(*value) : ""; }

/// Such as "2027-01-15 16:00:05".
std::string utc_text(std::int64_t unix_ms) {
  using namespace std::chrono;
  const auto moment = floor<seconds>(sys_time<milliseconds>(milliseconds(unix_ms)));
  const year_month_day date(floor<days>(moment));
  const hh_mm_ss time(moment - floor<days>(moment));
  return fmt::format("{}-{:02}-{:02} {:02}:{:02}:{:02}", int{date.year()}, unsigned{date.month()}, unsigned{date.day()},
                     time.hours().count(), time.minutes().count(), time.seconds().count());
}

/// The names of the parts that have a share, with those shares.
std::map<std::string, double> shares_in(const PartShares& parts) {
  std::map<std::string, double> shares;
  const auto add = [&](const char* name, const std::optional<double>& share) {
    if (share) shares[name] = *share;
  };
  PartShares::fields(parts, add);
  return shares;
}

}  // namespace

std::string fraction(double value, Dialect dialect) {
  std::string text = number(value);
  if (dialect == Dialect::semicolons) std::ranges::replace(text, '.', ',');
  return text;
}

std::string board_label(const Rules& rules) {
  const RuleSet& rule_set = rule_set_of(rules.variant);
  if (rule_set.has_fixed_board()) return std::string(word(rules.variant));
  std::string label = fmt::format("{}x{}", rules.rows, rules.cols);
  if (rules.k != rule_set.usual_rules(rules.rows, rules.cols).k) label += fmt::format(" k{}", rules.k);
  if (!rules.is_plain()) label += fmt::format(" {}", word(rules.variant));
  return rules.exact ? label + " exact" : label;
}

// All its numbers are whole, so they read the same with either decimal mark.
Rows report_rows(const message::ClassReport& report) {
  std::vector<std::string> header{"name"};
  for (const message::LadderKind& kind : report.ladders) {
    for (const char* what : {"rating", "games"})
      header.push_back(fmt::format("{}{} {}", kind.bots ? "bot " : "", what, board_label(kind.rules)));
  }
  for (const message::ReportedTournament& each : report.tournaments)
    header.push_back(fmt::format("{}place in {}", each.bots ? "bot " : "", each.tournament));
  for (const std::string& assignment : report.assignments.value_or(std::vector<std::string>()))
    header.push_back("mark for " + assignment);
  if (report.ladders_left_out) header.push_back(fmt::format("games on {} other ladders", *report.ladders_left_out));

  Rows rows{header};
  for (const message::ReportedPupil& pupil : report.pupils) {
    std::vector<std::string>& row = rows.emplace_back(1, pupil.shown());
    for (const auto& line : pupil.ratings)
      row.insert(row.end(), {line ? number(line->rating) : "", number(line ? line->games : 0)});
    for (const auto& place : pupil.places) row.push_back(number_or_empty(place));
    for (const auto& mark : pupil.marks.value_or(std::vector<std::optional<int>>()))
      row.push_back(number_or_empty(mark));
    if (pupil.other_games) row.push_back(number(*pupil.other_games));
  }
  return rows;
}

double rounded_share(double share, double steps) {
  return share < 1 ? std::min(std::round(share * steps), steps - 1) / steps : 1;
}

Rows assignment_rows(const message::AssignmentResults& results, Dialect dialect) {
  std::map<std::string, double> parts;
  for (const auto* entries : {&results.entries, &results.former}) {
    for (const message::ResultEntry& entry : *entries) parts.merge(shares_in(entry.marks.parts));
  }
  Rows rows{{"name", "status", "mark", "late", "version", "handed_in_utc", "rank", "automatic_mark"}};
  for (const auto& [part, share] : parts) rows[0].push_back(part);
  rows[0].insert(rows[0].end(), {"level", "faults", "similar_to", "language", "hand_in", "note"});
  for (const auto* entries : {&results.entries, &results.former}) {
    for (const message::ResultEntry& entry : *entries) {
      const Marks& marks = entry.marks;
      std::vector<std::string>& row = rows.emplace_back(std::vector<std::string>{
          entry.name, std::string(word(marks.status)), number_or_empty(marks.mark), entry.late ? "true" : "false",
          number_or_empty(entry.version), entry.at ? utc_text(*entry.at) : "", number_or_empty(entry.rank),
          number_or_empty(entry.automatic_mark)});
      const std::map<std::string, double> own = shares_in(marks.parts);
      for (const auto& [part, share] : parts)
        row.push_back(own.contains(part) ? fraction(rounded_share(own.at(part), 1e4), dialect) : "");
      const std::string note = (entries == &results.former ? "No longer in the class. " : "") + marks.note;
      row.insert(row.end(), {number_or_empty(marks.level), number(marks.faults), joined(entry.similar_to, "; "),
                             marks.language, entry.hand_in, note});
    }
  }
  return rows;
}

Rows standings_rows(const message::Standings& standings, Dialect dialect) {
  Rows rows{{"rank", "name", "points", "wins", "ties", "losses", "byes", "buchholz", "sonneborn_berger", "note"}};
  for (const message::Standing& line : standings.standings) {
    std::string note = line.tiebreak.value_or("");
    if (line.withdrawn) note += note.empty() ? "withdrawn" : "; withdrawn";
    rows.push_back({line.unplaced ? "" : number(line.rank), line.name, fraction(line.points.value(), dialect),
                    number(line.wins), number(line.ties), number(line.losses), number(line.byes),
                    fraction(line.buchholz.value(), dialect), fraction(line.sonneborn_berger, dialect), note});
  }
  return rows;
}

Rows games_rows(const message::Results& results) {
  Rows rows{{"round", "pairing", "number", "game", "O", "X", "result", "note"}};
  for (const message::ResultLine& line : results.games) {
    std::string note(line.fault ? word(*line.fault) : "");
    if (line.forfeit) note = "forfeit";
    if (line.corrected) note = "corrected";
    rows.push_back({number(line.round), number(line.pairing), number(line.number), line.game ? number(*line.game) : "",
                    line.players.nought, line.players.cross, std::string(line.result ? word(*line.result) : "playing"),
                    note});
  }
  return rows;
}

std::string to_csv(const Rows& rows, Dialect dialect) {
  const char* separator = dialect == Dialect::semicolons ? ";" : ",";
  std::string text;
  for (const auto& row : rows) {
    for (const std::string& cell : row) text += (&cell == row.data() ? "" : separator) + csv_cell(cell, dialect);
    text += "\r\n";
  }
  return text;
}

}  // namespace ttt::sheets
