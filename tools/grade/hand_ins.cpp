#include "tools/grade/hand_ins.hpp"

#include <algorithm>
#include <map>
#include <regex>
#include <set>

#include "common/os/folders.hpp"
#include "common/protocol/loose_name.hpp"
#include "tools/runner/languages/languages.hpp"
#include "tools/runner/languages/source_text.hpp"

namespace ttt::tools {
namespace {

struct Label {
  std::string pupil;
  std::string submission;  ///< The same for all the parts of one hand-in. Empty if this is the only part.
  std::string file;
};

std::optional<Label> label_from_a_platform(const std::string& name) {
  // Each has the pupil, a number, and the file. Canvas numbers a file that is handed in again, before its ending.
  static const std::array patterns{
      std::regex(R"((.+)_(\d+)_assignsubmission_[^_]*_?(.*))"),                           // Moodle
      std::regex(R"(([^_]+)(?:_LATE|_late)?_(\d{3,})_\d{3,}_(.+?)(?:-\d\d?)?(\.\w+)?)"),  // Canvas
      std::regex(R"(.+_([^_]+)_attempt_([\d-]{19})[_.]?(.*))")};                          // Blackboard
  for (const std::regex& pattern : patterns) {
    std::smatch match;
    if (std::regex_match(name, match, pattern))
      return Label{match[1], match[1].str() + '/' + match[2].str(), match[3].str() + match[4].str()};
  }
  return std::nullopt;
}

bool looks_like_a_person(const std::string& text) {
  const bool is_a_title = has_any_word(in_lower_case(text), {"bot", "tic", "tictactoe", "noughts", "gomoku", "minimax",
                                                             "assignment", "homework", "project", "final"});
  if (is_a_title) return false;
  const auto last_word = text.rfind(' ');
  const auto is_capital = [](unsigned char c) { return std::isupper(c) != 0 || c >= 0x80; };
  return last_word != std::string::npos && text.find_first_of("0123456789_") == std::string::npos &&
         is_capital(static_cast<unsigned char>(text.front())) &&
         is_capital(static_cast<unsigned char>(text[last_word + 1]));
}

std::vector<std::string> halves_of(const std::string& stem) {
  const auto dash = stem.find(" - ");
  if (dash == std::string::npos) return {};
  return {stem.substr(0, dash), stem.substr(dash + 3)};
}

// Google puts a dash between the pupil and the title, in either order. The title is the half that others have too.
Label label_from_halves(const std::string& stem, const std::string& ending, const std::map<std::string, int>& uses) {
  std::vector<std::string> halves = halves_of(stem);
  const auto likeness = [&](const std::string& half) { return std::pair(looks_like_a_person(half), -uses.at(half)); };
  if (halves.empty() || likeness(halves[0]) == likeness(halves[1])) return {stem, "", stem + ending};
  if (likeness(halves[0]) < likeness(halves[1])) std::swap(halves[0], halves[1]);
  return {halves[0], ending.empty() ? "" : halves[0], halves[1] + ending};
}

Name usable_name(std::string text) {
  text = printable(text);
  while (!text.empty() && !parse_name(text)) text.pop_back();
  return *parse_name(text.empty() ? "no name" : text);
}

std::string readable_name(const os::FolderEntry& entry) { return as_utf8(entry.name); }

std::string stem_of_entry(const os::FolderEntry& entry) {
  return entry.status.kind == os::FileKind::folder ? readable_name(entry) : stem_of(readable_name(entry));
}

}  // namespace

HandIns find_hand_ins(const std::string& folder, const std::string& output) {
  std::vector<os::FolderEntry> entries = os::list_folder(folder);
  std::erase_if(entries, [&](const os::FolderEntry& entry) {
    return entry.name.starts_with('.') || entry.name == "__MACOSX" ||
           os::is_same_file(os::path_in(folder, entry.name), output);
  });
  std::map<std::string, int> uses;
  for (const os::FolderEntry& entry : entries) {
    for (const std::string& half : halves_of(stem_of_entry(entry))) ++uses[half];
  }

  HandIns all;
  std::map<std::string, std::size_t> places;
  std::set<std::string> keys;
  for (const os::FolderEntry& entry : entries) {
    const bool is_folder = entry.status.kind == os::FileKind::folder;
    const std::string name = readable_name(entry);
    std::optional<Label> label = label_from_a_platform(name);
    const bool names_a_person = std::ranges::any_of(halves_of(stem_of_entry(entry)), looks_like_a_person);
    if (!label && (is_folder || language_of(name) || is_header(name) || is_archive(name) || names_a_person))
      label = label_from_halves(stem_of_entry(entry), is_folder ? "" : ending_of(name), uses);
    if (!label || entry.status.kind == os::FileKind::other ||
        (is_header(name) && !is_folder && label->submission.empty())) {
      all.left_out.push_back(name);
      continue;
    }
    const SourcePath part{os::path_in(folder, entry.name), is_folder ? "" : (label->file.empty() ? name : label->file)};
    if (const auto place = places.find(label->submission); place != places.end()) {
      all.found[place->second].parts.push_back(part);
      continue;
    }
    const Name pupil =
        first_free_name(usable_name(label->pupil), [&](const Name& each) { return keys.contains(each.key); });
    keys.insert(pupil.key);
    if (!label->submission.empty()) places[label->submission] = all.found.size();
    all.found.push_back({pupil.text, {part}});
  }
  std::ranges::stable_sort(all.found, {},
                           [](const HandIn& each) { return LooseName(*parse_name(each.pupil)).letters(); });
  return all;
}

}  // namespace ttt::tools
