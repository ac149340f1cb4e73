#include "common/sheets/text_table.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <tuple>

#include "common/sheets/delimited.hpp"
#include "common/sheets/encoding.hpp"
#include "common/sheets/xlsx.hpp"

namespace ttt::sheets {
namespace {

struct OtherFormat {
  std::string_view start;
  std::string_view what;
};

constexpr auto other_formats = std::to_array<OtherFormat>({
    {"\xD0\xCF\x11\xE0", "an old Office file (.xls or .doc), or a workbook with a password"},
    {"%PDF", "a PDF"},
    {"{\\rtf", "rich text (.rtf)"},
    {"\x89PNG", "a picture"},
    {"\xFF\xD8\xFF", "a picture"},
    {"\x1F\x8B", "compressed with gzip"},
    {"<?xml", "XML"},
    {"<!DOCTYPE", "a web page"},
    {"<!doctype", "a web page"},
    {"<html", "a web page"},
    {"<HTML", "a web page"},
    {"<table", "a web page"},
    {"<meta", "a web page"},
});

std::optional<Complaint> complaint_about_format(std::string_view content) {
  content.remove_prefix(std::min(content.find_first_not_of(" \t\r\n"), content.size()));
  for (const auto& [start, what] : other_formats) {
    if (content.starts_with(start))
      return Complaint{fmt::format("it is {}. Save the list as .xlsx, CSV or plain text", what)};
  }
  return std::nullopt;
}

Expected<ListFile, Complaint> open_workbook(std::string_view bytes, const std::vector<std::string>& wanted) {
  auto sheets = read_xlsx(bytes);
  if (!sheets) return sheets.error();
  if (sheets->empty()) return Complaint{"it holds no names: each of its sheets is empty or hidden"};
  const auto headed = std::ranges::find_if(*sheets, [&](const Sheet& sheet) {
    const auto header = find_header(sheet, wanted);
    return header && header->merit.name_headings > 0;
  });
  Sheet& chosen = headed != sheets->end() ? *headed : sheets->front();

  ListFile file{.header = find_header(chosen, wanted)};
  std::string others;
  for (const Sheet& sheet : *sheets) {
    if (&sheet != &chosen) others += fmt::format(R"({}"{}")", others.empty() ? "" : ", ", excerpt(sheet.title));
  }
  if (!others.empty()) {
    file.notices.push_back(fmt::format(R"(The sheet "{}" was read, and not {}. To read another, save it as CSV.)",
                                       excerpt(chosen.title), others));
  }
  file.sheet = std::move(chosen);
  return file;
}

// Takes Excel's "sep=;" off the first line, which stays to be counted. Without one, any delimiter may be right.
std::string take_possible_delimiters(std::string_view& text) {
  const std::string_view line = text.substr(0, text.find_first_of("\r\n"));
  const std::string_view hint = line.substr(line.starts_with('"') ? 1 : 0);
  if (!hint.starts_with("sep=") || hint.size() < 5) return ",;\t|";
  text.remove_prefix(line.size());
  return {hint[4]};
}

// The delimiter that makes the most of the header; or with no header, one that splits something.
char best_delimiter(std::string_view text, std::string_view delimiters, const std::vector<std::string>& wanted) {
  const auto is_in_text = [&](char delimiter) { return text.find(delimiter) != std::string_view::npos; };
  if (std::ranges::none_of(delimiters.substr(1), is_in_text)) return delimiters.front();
  std::optional<char> best;
  std::tuple<HeaderMerit, std::size_t, std::ptrdiff_t> best_merit;
  for (const char delimiter : delimiters) {
    if (best && !is_in_text(delimiter)) continue;
    const Sheet sheet = split_text(text, delimiter).sheet;
    const HeaderMerit header = find_header(sheet, wanted).value_or(Header{}).merit;
    if (best && delimiter == '|' && header.filled_cells < 2) continue;  // People put bars in their names.
    std::size_t widest = 0;
    std::ptrdiff_t bytes = 0;
    for (const Row& row : sheet.rows) {
      widest = std::max(widest, row.filled());
      for (const std::string& cell : row.cells) bytes += std::ssize(cell);
    }
    // Where a paste from a spreadsheet has tabs, they part its columns, however many commas the cells hold.
    if (delimiter == '\t' && widest > 1) widest = text.size();
    const std::tuple merit{header, widest, -bytes};
    if (best && merit <= best_merit) continue;
    best = delimiter;
    best_merit = merit;
  }
  return best.value_or(delimiters.front());
}

// The text is split again, so that only one sheet is in memory at a time.
Expected<ListFile, Complaint> best_split(std::string_view text, std::string_view delimiters,
                                         const std::vector<std::string>& wanted) {
  SplitText split = split_text(text, best_delimiter(text, delimiters, wanted));
  if (split.complaint) return *split.complaint;
  const auto header = find_header(split.sheet, wanted);
  return ListFile{std::move(split.sheet), header};
}

// One heading above lines such as: Voss, Ida
bool commas_are_inside_names(const ListFile& file, std::string_view text) {
  if (!file.header || file.header->merit.filled_cells != 1 || file.sheet.width() != 2) return false;
  for (std::size_t at = text.find(','); at != std::string_view::npos; at = text.find(',', at + 1)) {
    if (!text.substr(at).starts_with(", ")) return false;
  }
  return text.find_first_of(";\t") == std::string_view::npos;
}

// Each run of two or more spaces inside a line becomes a tab.
std::string with_tabs_for_gaps(std::string_view text) {
  std::string tabbed;
  std::size_t spaces = 0;
  for (const char c : text) {
    if (c == ' ') {
      ++spaces;
      continue;
    }
    const bool starts_line = tabbed.empty() || tabbed.back() == '\n' || tabbed.back() == '\r';
    if (spaces > 0 && !starts_line) tabbed += spaces > 1 ? '\t' : ' ';
    spaces = 0;
    tabbed += c;
  }
  return tabbed;
}

// The text split at its gaps, if only that finds a header, or if it parts most lines of a single column.
std::optional<ListFile> split_at_gaps(std::string_view text, const ListFile& delimited,
                                      const std::vector<std::string>& wanted) {
  if (text.find('\t') != std::string_view::npos || text.find("  ") == std::string_view::npos) return std::nullopt;
  if (delimited.header && delimited.header->merit.filled_cells > 1) return std::nullopt;
  auto aligned = best_split(with_tabs_for_gaps(text), "\t", wanted);
  if (!aligned) return std::nullopt;
  const auto& rows = aligned->sheet.rows;
  const auto parted = std::ranges::count_if(rows, [](const Row& row) { return row.filled() > 1; });
  const bool has_header = aligned->header && aligned->header->merit.filled_cells > 1 && !delimited.header;
  const bool is_padded = delimited.sheet.width() == 1 && text.find("   ") != std::string_view::npos;
  if (parted < 2 || !(has_header || (is_padded && 2 * parted > std::ssize(rows)))) return std::nullopt;
  return std::move(*aligned);
}

// Spaces do not show which of a row's cells is the empty one.
std::optional<Complaint> complaint_about_alignment(const ListFile& aligned) {
  if (!aligned.header) return std::nullopt;
  const Row& header = aligned.sheet.rows[aligned.header->index];
  for (const Row& row : aligned.sheet.rows) {
    if (row.line < header.line || row.filled() == 1 || row.filled() == header.filled()) continue;
    return Complaint{fmt::format(
        "its columns are lined up with spaces, and row {} does not fit the header. Save the list as .xlsx or CSV",
        row.line)};
  }
  return std::nullopt;
}

Expected<ListFile, Complaint> open_text(std::string_view bytes, const std::string& encoding,
                                        const std::vector<std::string>& wanted) {
  const auto decoded = decode_text(bytes, encoding);
  if (!decoded) return decoded.error();
  std::string_view text = decoded->text;
  if (const auto complaint = complaint_about_format(text)) return *complaint;
  if (const std::size_t zero = text.find('\0'); zero != std::string_view::npos) {
    return Complaint{.text = fmt::format("line {} has a zero byte, so it is not plain text. If the file is UTF-16, add "
                                         "--encoding utf-16le or utf-16be, or save the list as .xlsx",
                                         last_line_of(text.substr(0, zero))),
                     .needs_encoding = true};
  }
  if (text.ends_with('\x1A')) text.remove_suffix(1);  // The end of a file, to DOS.

  const std::string delimiters = take_possible_delimiters(text);
  auto file = best_split(text, delimiters, wanted);
  if (file && commas_are_inside_names(*file, text)) {
    file = best_split(text, "\t", wanted);
    if (file) file->notices.emplace_back("The header has one column, so commas were read as part of the names.");
  }
  if (auto aligned = file ? split_at_gaps(text, *file, wanted) : std::nullopt) {
    if (const auto complaint = complaint_about_alignment(*aligned)) return *complaint;
    aligned->notices.emplace_back("Two or more spaces were read as the gap between columns.");
    file = std::move(*aligned);
  }
  return file;
}

}  // namespace

Expected<ListFile, Complaint> open_list_file(std::string_view bytes, const std::string& encoding,
                                             const std::vector<std::string>& wanted) {
  if (bytes.starts_with("PK\x03\x04")) return open_workbook(bytes, wanted);
  if (const auto complaint = complaint_about_format(bytes)) return *complaint;
  return open_text(bytes, encoding, wanted);
}

}  // namespace ttt::sheets
