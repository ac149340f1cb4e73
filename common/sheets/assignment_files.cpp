#include "common/sheets/assignment_files.hpp"

#include <nlohmann/json.hpp>
#include <sstream>

#include "common/protocol/names.hpp"
#include "common/sheets/encoding.hpp"
#include "common/sheets/file_names.hpp"
#include "common/sheets/zip_reader.hpp"

namespace ttt::sheets {
namespace {

constexpr std::size_t most_files_shown = 200;
constexpr std::size_t most_entries_looked_at = 5'000;
constexpr std::size_t most_bytes_shown = 400'000;
constexpr std::size_t most_bytes_unpacked = 8'000'000;
constexpr std::size_t longest_path_shown = 200;

/// A notebook is shown as its cells. One that cannot be read is shown as it is.
std::string cells_of_notebook(const std::string& text) {
  const nlohmann::json notebook = nlohmann::json::parse(text, nullptr, false);
  if (!notebook.contains("cells") || !notebook["cells"].is_array()) return text;
  std::string cells;
  for (const nlohmann::json& cell : notebook["cells"]) {
    if (!cell.contains("source")) continue;
    cells += "# %%\n";
    for (const nlohmann::json& line : cell["source"]) cells += line.is_string() ? line.get<std::string>() : "";
    cells += "\n\n";
  }
  return cells;
}

message::SourceFile source_file(const std::string& path, std::string_view bytes, std::size_t& room) {
  message::SourceFile file{printable(path.substr(0, longest_path_shown))};
  const auto decoded = decode_text(bytes, "");
  std::string text = with_line_feeds(decoded ? *decoded : decode_with_substitutes(bytes, "UTF-8"));
  if (path.ends_with(".ipynb")) text = cells_of_notebook(text);
  if (text.size() > room || text.find('\0') != std::string::npos) return file;
  room -= text.size();
  // A control character takes six bytes in JSON, and shows nothing.
  std::erase_if(text, [](unsigned char c) { return c < ' ' && c != '\n' && c != '\t'; });
  file.text = std::move(text);
  return file;
}

bool is_left_by_a_tool(std::string path) {
  std::ranges::replace(path, '\\', '/');
  std::istringstream steps(path);
  for (std::string step; std::getline(steps, step, '/');) {
    if (step != "." && step != ".." && is_made_by_a_tool(step)) return true;
  }
  return false;
}

}  // namespace

std::vector<PupilsFolder> folders_of(const message::AssignmentResults& results) {
  std::vector<PupilsFolder> folders;
  std::vector<std::string> pupils;
  for (const auto* entries : {&results.entries, &results.former}) {
    for (const message::ResultEntry& entry : *entries) {
      if (!entry.hand_in_id) continue;
      folders.push_back({entry});
      pupils.push_back(entry.name);
    }
  }
  const std::vector<std::string> names = file_stems_for(pupils);
  for (std::size_t place = 0; place < folders.size(); ++place) folders[place].name = names[place];
  return folders;
}

std::vector<message::SourceFile> sources_of(const std::string& file, std::string_view bytes) {
  std::size_t room = most_bytes_shown;
  ZipReader zip(bytes);
  if (!name_key(file).ends_with(".zip") || !zip.is_open()) return {source_file(file, bytes, room)};
  std::vector<message::SourceFile> files;
  std::size_t left_to_unpack = most_bytes_unpacked;
  std::size_t entries = 0;
  for (auto entry = zip.next_entry(); entry && files.size() < most_files_shown && ++entries <= most_entries_looked_at;
       entry = zip.next_entry()) {
    if (entry->path.ends_with('/') || is_left_by_a_tool(entry->path)) continue;
    const std::size_t most = std::min(left_to_unpack, most_bytes_unpacked / 4);
    const auto unpacked = zip.unpack_entry(most);
    const bool was_read = unpacked || unpacked.error() == ZipReader::Failure::damaged;
    if (was_read) left_to_unpack -= unpacked ? unpacked->size() : most;
    files.push_back(unpacked ? source_file(entry->path, *unpacked, room)
                             : message::SourceFile{printable(entry->path.substr(0, longest_path_shown))});
  }
  return files;
}

}  // namespace ttt::sheets
