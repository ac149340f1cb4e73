#include "tools/runner/languages/contents.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <set>
#include <sstream>

#include "common/os/folders.hpp"
#include "common/os/system.hpp"
#include "common/protocol/names.hpp"
#include "common/sheets/file_names.hpp"
#include "common/sheets/zip_reader.hpp"
#include "tools/runner/languages/languages.hpp"
#include "tools/runner/languages/source_bytes.hpp"
#include "tools/runner/languages/source_text.hpp"

namespace ttt::tools {
namespace {

constexpr std::size_t mebibyte = std::size_t{1} << 20U;
constexpr std::size_t most_source_bytes = 8 * mebibyte;
constexpr std::size_t most_other_bytes = 32 * mebibyte;
constexpr std::size_t most_zip_bytes = 256 * mebibyte;  ///< Of all that is read or unpacked, kept or not.
constexpr std::size_t most_files = 2'000;  ///< Of source, and as many others, so that those cannot crowd it out.
constexpr std::size_t most_entries = 50'000;
constexpr std::size_t longest_path = 200;
constexpr int deepest_zip = 3;
constexpr std::size_t most_notes = 5;

bool is_safe_name(const std::string& name) {
  static const std::set<std::string> devices{"con", "prn", "aux", "nul", "com1", "com2", "com3", "com4", "lpt1"};
  const auto is_special = [](unsigned char c) {
    return c < ' ' || std::string_view(R"(<>:"|?*\)").find(static_cast<char>(c)) != std::string_view::npos;
  };
  return !name.ends_with('.') && !name.ends_with(' ') && std::ranges::none_of(name, is_special) &&
         !(os::is_windows && devices.contains(in_lower_case(name.substr(0, name.find('.')))));
}

/// Not every tool can open a file whose name is not UTF-8.
std::string with_stand_ins(const std::string& name) {
  std::string readable = printable(name);
  if (readable != name) std::ranges::replace(readable, '?', '_');
  return readable;
}

bool is_source(const std::string& path) { return language_of(path) || is_header(path); }

class Reader {
 public:
  void add_part(const SourcePath& part) {
    being_read_ = os::file_name(part.path);
    try {
      const auto place = place_for("", usable_file_name(part.name));
      if (!place) return;
      if (os::file_status(part.path).kind == os::FileKind::folder) {
        add_folder(part.path, *place);
      } else {
        add_file(part.path, *place);
      }
    } catch (const std::system_error& error) {
      contents.read_failure = fmt::format("{} could not be read: {}.", printable(being_read_), error.code().message());
      contents.notes.push_back(contents.read_failure);
    }
  }

  void add_upload(const std::string& name, std::string bytes) {
    if (const auto place = place_for("", usable_file_name(name))) add_bytes(std::move(bytes), *place, 0);
  }

  /// Where a hand-in has no source file, its program may be written in a web page.
  void add_scripts_within_pages() {
    if (std::ranges::any_of(contents.files, [](const auto& file) { return is_source(file.first); })) return;
    for (const auto& [path, bytes] : Files(contents.files)) {
      if (ending_of(path) != ".html" || bytes.size() > source_room_) continue;
      const std::string scripts = scripts_within(fit_for_tools(bytes, Language::javascript));
      if (has_any_word(scripts, {"function", "chooseMove"}))
        add_bytes(scripts, folders_in(path) + stem_of(path) + ".js", 0);
    }
  }

  Contents contents;

 private:
  void leave_out(const std::string& path, std::string_view why) {
    if (contents.notes.size() < most_notes)
      contents.notes.push_back(fmt::format("{} was left out: {}.", printable(path.substr(0, longest_path)), why));
  }

  /// Where a file from a folder or an archive goes, if anywhere.
  std::optional<std::string> place_for(std::string place, std::string path) {
    std::ranges::replace(path, '\\', '/');
    std::istringstream steps(path);
    for (std::string step; std::getline(steps, step, '/');) {
      if (step.empty() || step == ".") continue;
      step = with_stand_ins(step);
      if (step != ".." && sheets::is_made_by_a_tool(step)) return std::nullopt;
      place += place.empty() ? step : '/' + step;
      if (is_safe_name(step) && place.size() <= longest_path) continue;
      leave_out(path, "its name is too long, or is not allowed");
      return std::nullopt;
    }
    return place;
  }

  std::size_t& room_for(const std::string& place) {
    if (ending_of(place) == ".zip") return zip_room_;
    return is_source(place) ? source_room_ : other_room_;
  }

  void add_folder(const std::string& folder, const std::string& folders_place) {
    // This throws for a folder that may be listed but not entered, whose files would otherwise be taken for links.
    os::file_status(os::path_in(folder, "."));
    std::vector<os::FolderEntry> entries = os::list_folder(folder);
    std::ranges::stable_partition(entries, [](const os::FolderEntry& entry) { return is_source(entry.name); });
    for (const os::FolderEntry& entry : entries) {
      const auto place = ++entries_ <= most_entries ? place_for(folders_place, entry.name) : std::nullopt;
      if (!place) continue;
      const std::string path = os::path_in(folder, entry.name);
      being_read_ = *place;
      switch (entry.status.kind) {
        case os::FileKind::folder: add_folder(path, *place); break;
        case os::FileKind::ordinary: add_file(path, *place); break;
        case os::FileKind::other: leave_out(*place, "it is a link, or not a file"); break;
      }
    }
  }

  void add_file(const std::string& path, const std::string& place) {
    if (os::file_status(path).size > room_for(place)) {
      leave_out(place, "the hand-in is too large");
    } else {
      add_bytes(os::read_file(path, room_for(place)), place, 0);
    }
  }

  void add_bytes(std::string bytes, const std::string& place, int depth) {
    room_for(place) -= std::min(room_for(place), bytes.size());
    const std::string ending = ending_of(place);
    if (ending == ".zip") {
      add_zip(bytes, place, depth);
    } else if (is_archive(place)) {
      leave_out(place, "only zip files can be opened");
    } else if (++(is_source(place) || is_notebook(place) ? sources_ : others_) > most_files) {
      leave_out(place, "the hand-in has too many files");
    } else if (is_notebook(place)) {
      add_notebook(bytes, place);
    } else if (is_source(place)) {
      add_source(folders_in(place) + stem_of(place) + ending,
                 fit_for_tools(std::move(bytes), language_of(place).value_or(Language::c)));
    } else {
      add_at(place, std::move(bytes));
    }
  }

  // It gives way to a Python file of the same name, which is most likely made from it.
  void add_notebook(const std::string& bytes, const std::string& place) {
    auto notebook = read_notebook(bytes);
    if (!notebook) return leave_out(place, "it is damaged, or is not a notebook");
    // Its code has all that its cells write, so nothing is lost if one of them writes a file of that name.
    notebook->written[stem_of(place) + ".py"] = std::move(notebook->code);
    for (auto& [path, text] : notebook->written) {
      const auto script = place_for("", folders_in(place) + path);
      if (!script || contents.files.contains(*script) || ++sources_ > most_files) continue;
      add_at(*script, std::move(text));
      from_notebooks_.insert(*script);
    }
  }

  void add_source(const std::string& place, std::string text) {
    if (from_notebooks_.erase(place) > 0) contents.files.erase(place);
    add_at(place, std::move(text));
  }

  // A zip file may hold both "a" and "a/b", which no disk can.
  void add_at(const std::string& place, std::string bytes) {
    const auto under = contents.files.lower_bound(place + '/');
    bool clashes = under != contents.files.end() && under->first.starts_with(place + '/');
    for (auto slash = place.find('/'); slash != std::string::npos; slash = place.find('/', slash + 1))
      clashes = clashes || contents.files.contains(place.substr(0, slash));
    if (clashes) {
      leave_out(place, "a file and a folder have the same name");
    } else {
      contents.files.emplace(place, std::move(bytes));
    }
  }

  void add_zip(const std::string& bytes, const std::string& zips_place, int depth) {
    sheets::ZipReader zip(bytes);
    if (!zip.is_open() || depth == deepest_zip) {
      leave_out(zips_place,
                zip.is_open() ? "it lies inside too many other zip files" : "it is damaged, or is not a zip file");
      return;
    }
    const std::string folder = zips_place.substr(0, zips_place.rfind('.'));
    for (auto entry = zip.next_entry(); entry && ++entries_ <= most_entries; entry = zip.next_entry()) {
      const bool is_folder = entry->path.ends_with('/') || entry->path.ends_with('\\');
      const auto place = is_folder ? std::nullopt : place_for(folder, entry->path);
      if (!place) continue;
      if (entry->is_link || entry->is_encrypted) {
        leave_out(*place, entry->is_link ? "it is a link" : "it needs a password");
        continue;
      }
      const std::size_t room = std::min(room_for(*place), zip_room_);
      auto unpacked = zip.unpack_entry(room);
      const bool is_damaged = !unpacked && unpacked.error() == sheets::ZipReader::Failure::damaged;
      if (unpacked || is_damaged) zip_room_ -= unpacked ? unpacked->size() : room;
      if (unpacked) {
        add_bytes(std::move(*unpacked), *place, depth + 1);
      } else {
        leave_out(*place, is_damaged ? "it is damaged" : "the hand-in is too large");
      }
    }
  }

  std::size_t source_room_ = most_source_bytes;
  std::size_t other_room_ = most_other_bytes;
  std::size_t zip_room_ = most_zip_bytes;
  std::size_t entries_ = 0;
  std::size_t sources_ = 0;
  std::size_t others_ = 0;
  std::set<std::string> from_notebooks_;
  std::string being_read_;  ///< The file or folder to name if reading fails.
};

}  // namespace

Contents read_contents(const std::vector<SourcePath>& parts) {
  Reader reader;
  for (const SourcePath& part : parts) reader.add_part(part);
  reader.add_scripts_within_pages();
  return std::move(reader.contents);
}

Contents read_upload(const std::string& name, std::string bytes) {
  Reader reader;
  reader.add_upload(name, std::move(bytes));
  reader.add_scripts_within_pages();
  return std::move(reader.contents);
}

Contents read_with_neighbours(const std::string& path) {
  const std::string folder = os::folder_of(path);
  std::vector<os::FolderEntry> neighbours = os::list_folder(folder);
  Reader reader;
  reader.add_part({path, os::file_name(path)});
  // A folder may be a package, and a source file is named without its ending.
  const auto is_named = [&](const os::FolderEntry& entry) {
    const std::string name = is_source(entry.name) ? stem_of(entry.name) : entry.name;
    return entry.name != os::file_name(path) && !is_archive(entry.name) &&
           std::ranges::any_of(reader.contents.files, [&](const auto& file) {
             return is_source(file.first) && (entry.status.kind == os::FileKind::folder ? imports(file.second, name)
                                                                                        : has_word(file.second, name));
           });
  };
  for (auto next = neighbours.begin(); (next = std::ranges::find_if(neighbours, is_named)) != neighbours.end();) {
    reader.add_part({os::path_in(folder, next->name), next->name});
    neighbours.erase(next);
  }
  return std::move(reader.contents);
}

bool is_archive(const std::string& path) {
  static const std::set<std::string> endings{".zip", ".rar", ".7z", ".tar", ".gz", ".tgz"};
  return endings.contains(ending_of(path));
}

std::string usable_file_name(const std::string& name) {
  constexpr std::size_t longest_name = 100;
  if (name.empty() || (is_safe_name(name) && !sheets::is_made_by_a_tool(name) && name.size() <= longest_name))
    return with_stand_ins(name);
  return "bot" + ending_of(name);
}

}  // namespace ttt::tools
