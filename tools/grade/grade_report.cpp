#include "tools/grade/grade_report.hpp"

#include <fmt/format.h>

#include <set>

#include "common/protocol/names.hpp"
#include "common/sheets/file_names.hpp"

namespace ttt::tools {
namespace {

double share_of(MarkPart part, const Grade& grade) {
  return grade.parts.contains(part) ? grade.parts.at(part).share : 0;
}

std::string percent_cell(const GradeEntry& share) {
  return share.is_null() ? "" : fmt::format("{:.0f}%", 100 * sheets::rounded_share(share, 100));
}

std::string share_cell(const GradeEntry& share, double steps, sheets::Dialect dialect) {
  return share.is_null() ? "" : sheets::fraction(sheets::rounded_share(share, steps), dialect);
}

bool is_all_or_nothing(const std::string& part) {
  return part == word(MarkPart::unbeatable) || part == word(MarkPart::reliable);
}

std::string yes_or_no(double share) {
  if (share == 0) return "no";
  return share == 1 ? "yes" : "unknown";
}

std::string plain_cell(const GradeEntry& value) {
  if (value.is_null()) return "";
  return value.is_string() ? value.get<std::string>() : value.dump();
}

}  // namespace

std::string remarks_on(const Grade& grade) {
  return printable(trimmed(fmt::format("{} {}", grade.verdict, fmt::join(grade.notes, " "))));
}

GradeEntry entry_of(const Grade& grade, const Exam& exam, const std::string& page) {
  const bool is_graded = grade.status != GradeStatus::not_graded;
  const auto only_if = [&](bool applies, const GradeEntry& value) {
    return is_graded && applies ? value : GradeEntry();
  };
  const bool is_a_bot = exam.task == Task::bot;
  const bool has_every_position = exam.weights.contains(MarkPart::optimal);
  const double unbeatable = share_of(MarkPart::unbeatable, grade);
  GradeEntry scores;
  for (const Level level : reference_players) {
    const bool has_played = grade.scores.contains(level) && grade.scores.at(level).games() > 0;
    scores[std::string(word(level))] = only_if(is_a_bot, has_played ? grade.scores.at(level).share() : 0);
  }
  GradeEntry parts;
  for (const auto& [part, weight] : exam.weights) parts[std::string(word(part))] = only_if(true, share_of(part, grade));
  return {{"name", grade.pupil},
          {"status", word(grade.status)},
          {"mark", only_if(true, mark_of(grade.parts, exam.weights))},
          {"parts", parts},
          {"optimal", only_if(has_every_position, share_of(MarkPart::optimal, grade))},
          {"unbeatable", only_if(has_every_position && (unbeatable == 0 || unbeatable == 1), unbeatable == 1)},
          {"scores", scores},
          {"puzzles", only_if(is_a_bot, share_of(MarkPart::puzzles, grade))},
          {"level", only_if(grade.level && grade.level->is_measured(), grade.level.value_or(LevelBeaten{}).number)},
          {"faults", grade.faults},
          {"similar_to", GradeEntry::array()},
          {"language", grade.language ? word(*grade.language) : ""},
          {"hand_in", printable(grade.hand_in)},
          {"program", printable(grade.program)},
          {"protocol", grade.protocol},
          {"note", remarks_on(grade)},
          {"page", page}};
}

client::TextGrid grades_table(const std::vector<GradeEntry>& entries, const Exam& exam) {
  client::TextGrid grid{{"Name", "Status", "Mark"}};
  for (const auto& [part, weight] : exam.weights) grid[0].emplace_back(word(part));
  for (const GradeEntry& entry : entries) {
    auto& row = grid.emplace_back(
        std::vector{plain_cell(entry["name"]), plain_cell(entry["status"]), plain_cell(entry["mark"])});
    if (entry["status"] != word(GradeStatus::ok)) continue;
    for (const auto& [part, share] : entry["parts"].items())
      row.push_back(is_all_or_nothing(part) ? yes_or_no(share) : percent_cell(share));
  }
  return grid;
}

std::string grades_csv(const std::vector<GradeEntry>& entries, const Exam& exam, sheets::Dialect dialect) {
  std::vector<std::string> other_parts;
  for (const auto& [part, weight] : exam.weights) {
    if (part > MarkPart::puzzles) other_parts.emplace_back(word(part));
  }
  sheets::Rows rows{
      {"name", "status", "puzzles", "random", "easy", "medium", "hard", "faults", "mark", "optimal", "unbeatable"}};
  rows[0].insert(rows[0].end(), other_parts.begin(), other_parts.end());
  rows[0].insert(rows[0].end(), {"similar_to", "language", "hand_in", "program", "note", "terms", "weights", "seed",
                                 "version", "level"});
  for (const GradeEntry& entry : entries) {
    auto& row = rows.emplace_back(std::vector{plain_cell(entry["name"]), plain_cell(entry["status"]),
                                              share_cell(entry["puzzles"], 1e3, dialect)});
    for (const GradeEntry& score : entry["scores"]) row.push_back(share_cell(score, 1e3, dialect));
    row.insert(row.end(), {plain_cell(entry["faults"]), plain_cell(entry["mark"]),
                           share_cell(entry["optimal"], 1e4, dialect), plain_cell(entry["unbeatable"])});
    for (const std::string& part : other_parts) row.push_back(share_cell(entry["parts"][part], 1e3, dialect));
    row.push_back(joined(entry["similar_to"].get<std::vector<std::string>>(), "; "));
    for (const char* field : {"language", "hand_in", "program", "note"}) row.push_back(plain_cell(entry[field]));
    row.insert(row.end(), {describe(exam), describe(exam.weights), std::to_string(exam.seed),
                           std::string("ttt ") + TTT_VERSION, plain_cell(entry.value("level", GradeEntry()))});
  }
  return std::string(sheets::byte_order_mark) + sheets::to_csv(rows, dialect);
}

std::string grades_json(std::vector<GradeEntry> entries, const Exam& exam) {
  std::ranges::sort(entries, {}, [](const GradeEntry& entry) { return entry["name"].get<std::string>(); });
  GradeEntry weights;
  for (const auto& [part, weight] : exam.weights) weights[std::string(word(part))] = weight;
  return GradeEntry{{"entries", entries}, {"weights", weights}, {"seed", exam.seed}, {"version", TTT_VERSION}}.dump();
}

std::vector<std::string> page_names(const std::vector<std::string>& pupils) {
  std::vector<std::string> names = sheets::file_stems_for(pupils);
  for (std::string& name : names) name += ".html";
  return names;
}

}  // namespace ttt::tools
