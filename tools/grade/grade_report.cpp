#include "tools/grade/grade_report.hpp"

#include <fmt/format.h>

#include <nlohmann/json.hpp>
#include <set>

#include "common/protocol/names.hpp"

namespace ttt::tools {
namespace {

std::vector<std::optional<double>> shares_of(const Grade& grade) {
  std::vector shares{grade.share_of_puzzles()};
  for (const Level level : reference_players) shares.push_back(grade.share_against(level));
  return shares;
}

}  // namespace

std::string remarks_on(const Grade& grade) {
  return printable(trimmed(fmt::format("{} {}", grade.verdict, fmt::join(grade.notes, " "))));
}

client::TextGrid grades_table(const std::vector<Grade>& grades) {
  client::TextGrid grid{{"Name", "Status", "Puzzles", "random", "easy", "medium", "hard", "Faults"}};
  for (const Grade& grade : grades) {
    auto& row = grid.emplace_back(std::vector{grade.pupil, std::string(word(grade.status))});
    if (grade.status != GradeStatus::ok) continue;
    for (const auto& share : shares_of(grade)) row.push_back(fmt::format("{:.0f}%", 100 * share.value()));
    if (grade.faults > 0) row.push_back(std::to_string(grade.faults));
  }
  return grid;
}

std::string grades_csv(const std::vector<Grade>& grades, const Exam& exam, sheets::Dialect dialect) {
  sheets::Rows rows{{"name", "status", "puzzles", "random", "easy", "medium", "hard", "faults", "language", "hand_in",
                     "program", "note", "terms", "seed", "version"}};
  for (const Grade& grade : grades) {
    auto& row = rows.emplace_back(std::vector{grade.pupil, std::string(word(grade.status))});
    for (const auto& share : shares_of(grade))
      row.push_back(share ? sheets::fraction(std::round(*share * 1000) / 1000, dialect) : "");
    row.insert(row.end(), {std::to_string(grade.faults), std::string(grade.language ? word(*grade.language) : ""),
                           printable(grade.hand_in), grade.program, remarks_on(grade), describe(exam.terms),
                           std::to_string(exam.seed), std::string("ttt ") + TTT_VERSION});
  }
  return std::string(sheets::byte_order_mark) + sheets::to_csv(rows, dialect);
}

std::string grades_json(const std::vector<Grade>& grades, const std::vector<std::string>& pages, const Exam& exam) {
  using Json = nlohmann::ordered_json;
  const auto or_null = [](const std::optional<double>& share) { return share ? Json(*share) : Json(); };
  std::map<std::string, Json> by_name;
  for (std::size_t i = 0; i < grades.size(); ++i) {
    const Grade& grade = grades[i];
    Json scores;
    for (const Level level : reference_players) scores[std::string(word(level))] = or_null(grade.share_against(level));
    by_name[grade.pupil] = {{"name", grade.pupil},
                            {"status", word(grade.status)},
                            {"scores", scores},
                            {"puzzles", or_null(grade.share_of_puzzles())},
                            {"faults", grade.faults},
                            {"language", grade.language ? word(*grade.language) : ""},
                            {"hand_in", printable(grade.hand_in)},
                            {"program", printable(grade.program)},
                            {"protocol", grade.protocol},
                            {"note", remarks_on(grade)},
                            {"page", pages[i]}};
  }
  Json report{{"entries", Json::array()}, {"seed", exam.seed}, {"version", TTT_VERSION}};
  for (const auto& [name, entry] : by_name) report["entries"].push_back(entry);
  return report.dump();
}

std::vector<std::string> page_names(const std::vector<std::string>& pupils) {
  std::set<std::string> taken{"con", "prn", "aux", "nul"};  // Windows' devices, whatever their endings.
  std::vector<std::string> names;
  for (std::string stem : pupils) {
    std::ranges::replace_if(
        stem, [](char c) { return std::string_view(R"(<>:"/\|?*.)").find(c) != std::string_view::npos; }, '_');
    const Name name = first_free_name(*parse_name(stem), [&](const Name& each) { return taken.contains(each.key); });
    taken.insert(name.key);
    names.push_back(name.text + ".html");
  }
  return names;
}

}  // namespace ttt::tools
