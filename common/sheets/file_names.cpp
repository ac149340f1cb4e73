#include "common/sheets/file_names.hpp"

#include <algorithm>
#include <set>

#include <fmt/core.h>

#include "common/protocol/names.hpp"

namespace ttt::sheets {

std::vector<std::string> file_stems_for(const std::vector<std::string>& pupils) {
  // A file's name may have 255 bytes, and this leaves room for "-earlier-1".
  constexpr std::size_t longest_stem = 150;
  std::set<std::string> taken{"con", "prn", "aux", "nul"};  // Windows' devices, whatever their endings.
  for (int number = 1; number <= 9; ++number)
    taken.insert({fmt::format("com{}", number), fmt::format("lpt{}", number)});
  std::vector<std::string> names;
  for (std::string stem : pupils) {
    std::ranges::replace_if(
        stem, [](char c) { return std::string_view(R"(<>:"/\|?*.)").find(c) != std::string_view::npos; }, '_');
    while (!stem.empty() && (stem.size() > longest_stem || !parse_name(stem))) stem.pop_back();
    const Name name = first_free_name(*parse_name(stem.empty() ? "no name" : stem),
                                      [&](const Name& each) { return taken.contains(each.key); });
    taken.insert(name.key);
    names.push_back(name.text);
  }
  return names;
}

std::string safe_file_name(const std::string& name) {
  constexpr std::size_t longest_ending = 12;
  const std::string last = name.substr(name.find_last_of("/\\") + 1);
  // Notepad's "bot.py.txt" has two endings.
  std::size_t dot = last.rfind('.');
  if (last.ends_with(".txt") && dot > 0) dot = std::min(dot, last.rfind('.', dot - 1));
  const std::string ending = last.substr(std::min(dot, last.size()));
  const auto is_plain = [](unsigned char c) { return std::isalnum(c) != 0 || c == '.' || c == '+'; };
  const bool is_an_ending =
      ending.size() <= longest_ending && std::ranges::all_of(ending, is_plain) && !ending.ends_with('.');
  return is_an_ending ? file_stems_for({last.substr(0, dot)}).front() + ending : file_stems_for({last}).front();
}

bool is_made_by_a_tool(const std::string& name) {
  static const std::set<std::string> names{"__MACOSX", "__pycache__",   "node_modules",
                                           "venv",     "site-packages", "CMakeFiles"};
  return name.starts_with('.') || names.contains(name);
}

}  // namespace ttt::sheets
