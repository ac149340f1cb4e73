#include "common/sheets/text_table.hpp"

#include <csv.h>
#include <fmt/core.h>

#include <algorithm>
#include <tuple>

namespace ttt::sheets {
namespace {

// The start of a long text is enough to show how its columns are parted.
constexpr std::size_t most_bytes_tried = std::size_t{256} << 10U;

struct Splitting {
  char delimiter = 0;
  SheetBuilder builder;
  std::size_t line = 1;
  std::size_t column = 0;
  int last_ending = 0;
};

void on_csv_cell(void* bytes, std::size_t size, void* data) {
  Splitting& splitting = *static_cast<Splitting*>(data);
  splitting.builder.set_cell(splitting.column++, {static_cast<char*>(bytes), size});
}

void on_csv_line_end(int ending, void* data) {
  Splitting& splitting = *static_cast<Splitting*>(data);
  const bool second_half_of_crlf = ending == '\n' && splitting.last_ending == '\r' && splitting.column == 0;
  const std::size_t parted_by_commas = splitting.delimiter == ',' ? splitting.column : 0;
  if (splitting.column > 0)
    splitting.builder.end_row({.line = splitting.line, .cells_parted_by_commas = parted_by_commas});
  if (!second_half_of_crlf) ++splitting.line;
  splitting.column = 0;
  splitting.last_ending = ending;
}

// Lines may end in LF, CR LF or CR. If there is a problem, the sheet has the rows that come before it.
SheetBuilder split_text(std::string_view text, char delimiter) {
  Splitting splitting{.delimiter = delimiter};
  csv_parser parser{};
  csv_init(&parser, CSV_REPALL_NL);
  csv_set_delim(&parser, static_cast<unsigned char>(delimiter));
  csv_set_space_func(&parser, [](unsigned char c) { return c == ' ' ? 1 : 0; });
  csv_set_blk_size(&parser, text.size() + 2);  // So that a long cell is not copied again and again as it grows.
  csv_parse(&parser, text.data(), text.size(), on_csv_cell, on_csv_line_end, &splitting);
  csv_parse(&parser, "\n", 1, on_csv_cell, on_csv_line_end, &splitting);
  if (parser.quoted != 0) {
    splitting.builder.problem = {Cause::unreadable,
                                 fmt::format("A cell in row {} opens a quote that is never closed.", splitting.line)};
  }
  csv_free(&parser);
  return std::move(splitting.builder);
}

bool contains(std::string_view text, std::string_view part) { return text.find(part) != std::string_view::npos; }

// The delimiter that makes the most of the header; or with no header, the one that makes the most columns.
char best_delimiter(std::string_view text, const std::vector<std::string_view>& wanted) {
  char best = ',';
  std::tuple<HeaderMerit, std::size_t, std::size_t> best_merit;
  for (const char delimiter : {',', ';', '\t', '|'}) {
    if (text.find(delimiter) == std::string_view::npos) continue;
    const Table table(split_text(text, delimiter).sheet, wanted);
    if (delimiter == '|' && table.header.merit.filled_cells < 2) continue;  // People put bars in their names.
    std::size_t widest = 0;
    std::size_t bytes_outside_cells = text.size();
    for (const Row& row : table.sheet) {
      widest = std::max(widest, row.filled());
      for (const std::string& cell : row.cells) bytes_outside_cells -= cell.size();
    }
    // Where a paste from a spreadsheet has tabs, they part its columns, however many commas the cells hold.
    if (delimiter == '\t' && widest > 1) widest = text.size();
    const std::tuple merit{table.header.merit, widest, bytes_outside_cells};
    if (merit <= best_merit) continue;
    best = delimiter;
    best_merit = merit;
  }
  return best;
}

// Each run of two or more spaces inside a line becomes a tab.
std::string with_tabs_for_gaps(std::string_view text) {
  std::string tabbed;
  std::size_t spaces = 0;
  for (const char c : text) {
    const bool starts_line = tabbed.empty() || tabbed.back() == '\n' || tabbed.back() == '\r';
    if (c != ' ' && spaces > 0 && !starts_line) tabbed += spaces > 1 ? '\t' : ' ';
    if (c != ' ') tabbed += c;
    spaces = c == ' ' ? spaces + 1 : 0;
  }
  return tabbed;
}

// Whether only the gaps between words show a header, or wide gaps part most lines of a single column.
bool is_lined_up_with_spaces(std::string_view text, const Table& delimited,
                             const std::vector<std::string_view>& wanted) {
  if (contains(text, "\t") || delimited.header.merit.filled_cells > 1) return false;
  const Table lined_up(split_text(with_tabs_for_gaps(text), '\t').sheet, wanted);
  const auto parted = std::ranges::count_if(lined_up.sheet, [](const Row& row) { return row.filled() > 1; });
  const bool gains_header = lined_up.header.merit.filled_cells > 1 && !delimited.header;
  const bool is_padded = delimited.width() == 1 && contains(text, "   ") && 2 * parted > std::ssize(lined_up.sheet);
  return parted > 1 && (gains_header || is_padded);
}

// Whether one heading stands above lines such as "Voss, Ida", which a spreadsheet of one column saves without quotes.
bool has_commas_inside_names(std::string_view text, const Table& delimited) {
  if (delimited.header.merit.filled_cells != 1 || delimited.width() != 2) return false;
  const auto is_bare_comma = [](char c, char next) { return c == ',' && next != ' '; };
  return std::ranges::adjacent_find(text, is_bare_comma) == text.end() && !contains(text, ";") && !contains(text, "\t");
}

Expected<Table, Remark> split_into_table(std::string_view text, char delimiter,
                                         const std::vector<std::string_view>& wanted) {
  SheetBuilder split = split_text(text, delimiter);
  if (split.problem) return *split.problem;
  return Table(std::move(split.sheet), wanted);
}

}  // namespace

Expected<Table, Remark> table_of_text(std::string_view text, const std::vector<std::string_view>& wanted) {
  if (text.ends_with('\x1A')) text.remove_suffix(1);  // DOS ends a file with this.

  // Excel states the delimiter in a first line such as "sep=;". The end of that line stays, so that it is counted.
  const std::string_view line = text.substr(0, text.find_first_of("\r\n"));
  const std::string_view hint = line.substr(line.starts_with('"') ? 1 : 0);
  if (hint.starts_with("sep=") && hint.size() > 4) return split_into_table(text.substr(line.size()), hint[4], wanted);

  const std::string_view start = text.substr(std::min(text.find_first_not_of("\r\n"), text.size()), most_bytes_tried);
  const auto try_with = [&](char delimiter) { return Table(split_text(start, delimiter).sheet, wanted); };
  char delimiter = best_delimiter(start, wanted);
  const bool keeps_commas = has_commas_inside_names(start, try_with(delimiter));
  if (keeps_commas) delimiter = '\t';
  if (!is_lined_up_with_spaces(start, try_with(delimiter), wanted)) {
    auto table = split_into_table(text, delimiter, wanted);
    if (table && keeps_commas)
      table->notice = {Cause::assumption, "The header has one column, so commas were read as part of the names."};
    return table;
  }

  auto table = split_into_table(with_tabs_for_gaps(text), '\t', wanted);
  if (table) table->notice = {Cause::assumption, "Two or more spaces were read as the gap between columns."};
  if (!table || !table->header) return table;
  // Spaces do not show which of a row's cells is the empty one.
  for (const Row& row : table->body) {
    if (row.filled() == 1 || row.filled() == table->header.merit.filled_cells) continue;
    return Remark{Cause::unreadable, fmt::format("The columns are lined up with spaces, and row {} does not fit the "
                                                 "header. Save the list as .xlsx or CSV.",
                                                 row.line)};
  }
  return table;
}

}  // namespace ttt::sheets
