#include "tools/admin/assignment_reports.hpp"

#include <fmt/core.h>

#include <set>

#include "common/os/folders.hpp"
#include "common/protocol/base64.hpp"
#include "common/sheets/assignment_files.hpp"
#include "common/sheets/export.hpp"
#include "common/sheets/file_names.hpp"
#include "tools/admin/local_time.hpp"

namespace ttt::tools {
namespace {

std::string optional_cell(const std::optional<int>& number) { return number ? std::to_string(*number) : ""; }

std::string game_of(const message::AssignmentHeading& heading) {
  const auto terms = resolve(heading.terms);
  return heading.task == Task::game || !terms ? "console game" : sheets::board_label(terms->rules);
}

void print_remarks(const std::vector<message::ResultEntry>& entries, const client::Output& output) {
  std::set<std::set<std::string>> groups;
  for (const message::ResultEntry& entry : entries) {
    if (entry.why_waiting) output.as_line(fmt::format("{} is waiting. {}", entry.name, *entry.why_waiting));
    if (entry.not_seated) output.as_line(fmt::format("{} is not in the finals. {}", entry.name, *entry.not_seated));
    std::set<std::string> group(entry.similar_to.begin(), entry.similar_to.end());
    group.insert(entry.name);
    if (group.size() > 1) groups.insert(std::move(group));
  }
  for (const std::set<std::string>& group : groups) output.as_line("Nearly the same code: " + joined(group, ", "));
}

}  // namespace

void print_assignments(const message::Assignments& listed, const client::Output& output) {
  const bool is_for_teacher = listed.assignments.empty() || listed.assignments.front().members;
  client::TextGrid grid{{"Assignment", "Class", "Game", "Due", "State", is_for_teacher ? "Handed in" : "Your mark"}};
  for (const message::AssignmentLine& each : listed.assignments) {
    const std::string own =
        each.mark ? std::to_string(*each.mark) : std::string(word(each.status.value_or(GradeStatus::missing)));
    grid.push_back(
        {each.assignment, each.class_name, game_of(each), each.due ? local_time_text(*each.due) : "",
         each.closed ? "closed" : "open",
         is_for_teacher ? fmt::format("{} of {}", optional_cell(each.handed_in), optional_cell(each.members)) : own});
  }
  output.as_table(grid);
}

void print_results(const message::AssignmentResults& results, const client::Output& output) {
  client::TextGrid grid{{"Name", "Status", "Mark", "Rank", "Version", "Handed in"}};
  for (const auto* entries : {&results.entries, &results.former}) {
    for (const message::ResultEntry& entry : *entries) {
      grid.push_back(
          {entry.name + (entries == &results.former ? " (has left)" : ""), std::string(word(entry.marks.status)),
           optional_cell(entry.marks.mark) + (entry.overridden ? " (yours)" : ""), optional_cell(entry.rank),
           optional_cell(entry.version), (entry.at ? local_time_text(*entry.at) : "") + (entry.late ? ", late" : "")});
    }
  }
  output.as_table(grid);
  print_remarks(results.entries, output);
  if (results.waiting > 0) output.as_line(fmt::format("Versions still to be marked: {}.", results.waiting));
  if (results.pairings_left > 0) output.as_line(fmt::format("Pairings still to be played: {}.", results.pairings_left));
}

void print_league(const message::League& league, const client::Output& output) {
  client::TextGrid grid{{"Rank", "Name", "Score", "Won", "Tied", "Lost"}};
  for (const message::LeagueLine& line : league.standings) {
    grid.push_back({optional_cell(line.rank), line.name + (line.built_in ? " (built in)" : ""),
                    fmt::format("{:.1f}%", 100 * line.score), std::to_string(line.wins), std::to_string(line.ties),
                    std::to_string(line.losses)});
  }
  output.as_table(grid);
  output.as_line(
      fmt::format("{} of {} pairings have been played.", league.pairings - league.pairings_left, league.pairings));
}

std::size_t download_hand_ins(client::Remote& server, const message::AssignmentResults& results,
                              const std::string& folder) {
  if (os::exists(folder) && !os::list_folder(folder).empty())
    throw std::runtime_error(folder + " has files in it already. Name a new folder with --output");
  os::make_folders(folder);
  const std::vector<sheets::PupilsFolder> pupils = sheets::folders_of(results);
  for (const auto& [entry, name] : pupils) {
    const auto file = server.ask<message::HandInFile>(
        request::LoadHandIn{{{{results.assignment, results.class_name}, entry.player}, entry.version}});
    const std::string own_folder = os::path_in(folder, name);
    os::make_folders(own_folder);
    os::write_new_file(os::path_in(own_folder, sheets::safe_file_name(file.file)),
                       from_base64(file.data.value_or("")).value());
  }
  return pupils.size();
}

}  // namespace ttt::tools
