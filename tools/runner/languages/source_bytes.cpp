#include "tools/runner/languages/source_bytes.hpp"

#include <utf8proc.h>

#include <algorithm>
#include <array>
#include <nlohmann/json.hpp>
#include <sstream>

#include "common/protocol/names.hpp"
#include "common/sheets/encoding.hpp"
#include "common/sheets/export.hpp"
#include "tools/runner/languages/language_support.hpp"
#include "tools/runner/languages/source_text.hpp"

namespace ttt::tools {
namespace {

std::string with_letters_for_stray_bytes(std::string_view bytes) {
  constexpr utf8proc_int32_t to_latin_extended_b = 0x100;  // U+0180 to U+01FF are all letters.
  std::string text;
  while (!bytes.empty()) {
    const auto* start = reinterpret_cast<const utf8proc_uint8_t*>(bytes.data());
    utf8proc_int32_t character = 0;
    const utf8proc_ssize_t length = utf8proc_iterate(start, std::ssize(bytes), &character);
    std::array<utf8proc_uint8_t, 4> encoded{};
    const auto count = utf8proc_encode_char(length > 0 ? character : *start + to_latin_extended_b, encoded.data());
    text.append(encoded.begin(), encoded.begin() + count);
    bytes.remove_prefix(length > 0 ? static_cast<std::size_t>(length) : 1);
  }
  return text;
}

/// Python reads the encoding from a comment in the first two lines.
bool declares_other_encoding(const std::string& bytes) {
  const auto match =
      first_match(bytes.substr(0, bytes.find('\n', bytes.find('\n') + 1)), R"(^\s*#.*coding[:=]\s*([-\w.]+))");
  return !match.empty() && !in_lower_case(match[0]).starts_with("utf");
}

/// A line for the notebook itself, such as "%matplotlib inline" or "!pip install numpy", becomes `pass`.
std::string python_of_cell(const std::string& cell) {
  if (cell.starts_with("%%") && !cell.starts_with("%%time") && !cell.starts_with("%%capture") &&
      !cell.starts_with("%%writefile") && !cell.starts_with("%%file"))
    return "";
  std::string code = notebook_cell_mark;
  std::istringstream lines(cell);
  for (std::string line; std::getline(lines, line);) {
    if (line.starts_with("%time ")) line.erase(0, std::string_view("%time ").size());
    const auto start = line.find_first_not_of(" \t");
    const std::string_view text = trimmed(line);
    const bool is_for_the_notebook =
        (text.starts_with('%') || text.starts_with('!')) && text.size() > 1 && text[1] != ' ' && text[1] != '=';
    code += (is_for_the_notebook || line.starts_with("pip install") ? line.substr(0, start) + "pass" : line) + '\n';
  }
  return code;
}

void add_cell(const std::string& cell, Notebook& notebook) {
  notebook.code += python_of_cell(cell);
  if (!cell.starts_with("%%")) return;
  const std::size_t first_break = std::min(cell.find('\n'), cell.size());
  const auto writing = first_match(cell.substr(0, first_break), R"(^%%(?:write)?file +(-a +)?["']?([^"']*[^"'\s]))");
  if (writing.empty()) return;
  std::string& file = notebook.written[writing[1]];
  if (writing[0].empty()) file.clear();
  file += cell.substr(std::min(first_break + 1, cell.size())) + '\n';
}

}  // namespace

std::string fit_for_tools(std::string bytes, Language language) {
  if (bytes.starts_with("\xFF\xFE") || bytes.starts_with("\xFE\xFF"))
    return sheets::with_line_feeds(sheets::decode_with_substitutes(bytes, "UTF-16"));
  bytes = sheets::with_line_feeds(std::move(bytes));
  if (bytes.starts_with(sheets::byte_order_mark)) bytes.erase(0, sheets::byte_order_mark.size());  // javac refuses it.
  if (language == Language::c || language == Language::cpp) return bytes;
  if (language == Language::python && declares_other_encoding(bytes)) return bytes;
  return with_letters_for_stray_bytes(bytes);
}

std::optional<Notebook> read_notebook(const std::string& bytes) {
  // These limits keep a file of nothing but brackets from filling the memory.
  constexpr int deepest = 100;
  constexpr int most_values = 1'000'000;
  int values = 0;
  const auto is_kept = [&](int depth, nlohmann::json::parse_event_t /*event*/, const nlohmann::json& /*value*/) {
    if (depth > deepest || ++values > most_values) throw std::length_error("it is no notebook");
    return true;
  };
  nlohmann::json notebook;
  try {
    notebook = nlohmann::json::parse(bytes, is_kept, false);
  } catch (const std::length_error&) {
    return std::nullopt;
  }
  if (!notebook.contains("cells") || !notebook["cells"].is_array()) return std::nullopt;
  Notebook found;
  for (const nlohmann::json& cell : notebook["cells"]) {
    if (!cell.contains("source") || !cell.contains("cell_type") || cell["cell_type"] != "code") continue;
    // The source is a list of lines, or one string, which this loop takes as a list of one.
    std::string source;
    for (const nlohmann::json& line : cell["source"]) {
      if (line.is_string()) source += line.get<std::string>();
    }
    add_cell(source, found);
  }
  return found;
}

std::string scripts_within(const std::string& page) {
  const std::string lower = in_lower_case(page);
  std::string scripts;
  std::size_t copied_to = 0;
  for (std::size_t tag = lower.find('<'); tag != std::string::npos; tag = lower.find('<', tag + 1)) {
    if (lower.compare(tag, 4, "<!--") == 0) tag = std::min(lower.find("-->", tag), page.size());
    if (lower.compare(tag, 7, "<script") != 0) continue;
    const std::size_t start = std::min(lower.find('>', tag), page.size() - 1) + 1;
    const std::size_t end = std::min(lower.find("</script", start), page.size());
    const std::string_view attributes = std::string_view(lower).substr(tag, start - tag);
    if (!has_word(attributes, "type") || has_any_word(attributes, {"javascript", "module"})) {
      const auto lines_between = std::ranges::count(std::string_view(page).substr(copied_to, start - copied_to), '\n');
      scripts += std::string(static_cast<std::size_t>(lines_between), '\n') + page.substr(start, end - start) + ';';
      copied_to = end;
    }
    tag = end;
  }
  return scripts;
}

}  // namespace ttt::tools
