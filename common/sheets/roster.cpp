#include "common/sheets/roster.hpp"

#include <csv.h>
#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <optional>

#include "common/protocol/names.hpp"

namespace ttt::sheets {
namespace {

constexpr std::size_t rows_that_may_be_a_header = 20;

struct Row {
  std::size_t number = 0;          ///< As a spreadsheet counts.
  std::vector<std::string> cells;  ///< Without the empty ones at the end.

  std::size_t filled() const {
    return static_cast<std::size_t>(std::ranges::count_if(cells, [](const auto& cell) { return !cell.empty(); }));
  }
  std::string at(std::optional<std::size_t> column) const {
    return column && *column < cells.size() ? cells[*column] : "";
  }
};

/// The rows that are not empty.
struct Sheet {
  std::vector<Row> rows;
  Row current{1};
  bool unclosed_quote = false;
};

std::string with_single_spaces(std::string_view cell) {
  std::string tidy;
  for (cell = trimmed(cell); !cell.empty();) {
    const std::size_t space = cell.starts_with("\u00A0")
                                  ? 2
                                  : (std::string_view(" \t\n").find(cell.front()) != std::string_view::npos ? 1 : 0);
    if (space == 0 || !tidy.ends_with(' ')) tidy += space == 0 ? cell.front() : ' ';
    cell.remove_prefix(std::max<std::size_t>(space, 1));
  }
  return tidy;
}

Sheet split(const std::string& text, char delimiter) {
  const auto on_cell = [](void* bytes, std::size_t size, void* sheet) {
    static_cast<Sheet*>(sheet)->current.cells.push_back(
        size == 0 ? "" : with_single_spaces({static_cast<char*>(bytes), size}));
  };
  const auto on_row = [](int /*ending*/, void* data) {
    Sheet& sheet = *static_cast<Sheet*>(data);
    Row row = std::exchange(sheet.current, {sheet.current.number + 1});
    while (!row.cells.empty() && row.cells.back().empty()) row.cells.pop_back();
    if (!row.cells.empty()) sheet.rows.push_back(std::move(row));
  };
  Sheet sheet;
  csv_parser parser{};
  csv_init(&parser, CSV_REPALL_NL);
  csv_set_delim(&parser, static_cast<unsigned char>(delimiter));
  csv_set_space_func(&parser, [](unsigned char c) { return c == ' ' ? 1 : 0; });
  csv_parse(&parser, text.data(), text.size(), on_cell, on_row, &sheet);
  csv_parse(&parser, "\n", 1, on_cell, on_row, &sheet);
  sheet.unclosed_quote = parser.quoted != 0;
  csv_free(&parser);
  return sheet;
}

enum class Heading : std::uint8_t { none, person, name, first, last };

Heading heading_in(const std::string& cell) {
  static const std::map<Heading, std::string_view> known{
      {Heading::person, " student students pupil pupils player players learner participant schüler élève "},
      {Heading::name, " name names fullname displayname nom nombre naam "},
      {Heading::first, " first firstname firstnames givenname givennames forename forenames vorname prénom voornaam "},
      {Heading::last, " last lastname surname familyname nachname nomdefamille apellido apellidos achternaam "}};
  const auto folded = parse_name(cell);
  if (!folded) return Heading::none;
  std::string letters = folded->key;
  std::erase_if(letters, [](unsigned char c) { return c < 0x80 && std::isalnum(c) == 0; });
  for (const std::string_view whose : {"students", "student", "pupils", "pupil", "player", "legal"}) {
    if (letters.starts_with(whose) && letters.ends_with("name") && letters != "studentsurname" &&
        letters != "pupilsurname") {
      letters.erase(0, whose.size());
      break;
    }
  }
  const auto found = std::ranges::find_if(
      known, [&](const auto& entry) { return entry.second.find(' ' + letters + ' ') != std::string_view::npos; });
  return found == known.end() ? Heading::none : found->first;
}

// A title can hold a heading's word too, so the header is the fullest such row, and the last of equals.
const Row* header_of(const Sheet& sheet) {
  const Row* header = nullptr;
  for (std::size_t i = 0; i < std::min(sheet.rows.size(), rows_that_may_be_a_header); ++i) {
    const Row& row = sheet.rows[i];
    const bool has_heading =
        std::ranges::any_of(row.cells, [](const auto& cell) { return heading_in(cell) != Heading::none; });
    if (has_heading && (header == nullptr || (row.filled() >= header->filled() && row.cells != header->cells)))
      header = &row;
  }
  return header;
}

// The delimiter that makes the most of the header; or with no header, one that splits something.
Sheet best_split(const std::string& text) {
  std::optional<Sheet> best;
  std::tuple<std::size_t, std::size_t, std::ptrdiff_t> best_merit;
  for (const char delimiter : {',', ';', '\t'}) {
    Sheet sheet = split(text, delimiter);
    const Row* header = header_of(sheet);
    std::size_t widest = 0;
    std::ptrdiff_t bytes = 0;
    for (const Row& row : sheet.rows) {
      widest = std::max(widest, row.filled());
      for (const std::string& cell : row.cells) bytes += std::ssize(cell);
    }
    const std::tuple merit{header != nullptr ? header->filled() : 0, widest, -bytes};
    if (best && merit <= best_merit) continue;
    best = std::move(sheet);
    best_merit = merit;
  }
  return std::move(*best);
}

/// A name is the cells of these two columns, joined.
struct Columns {
  std::optional<std::size_t> first;
  std::optional<std::size_t> last;
};

Expected<Columns, Complaint> columns_in(const Row& header) {
  std::map<Heading, std::vector<std::size_t>> found;
  for (std::size_t column = 0; column < header.cells.size(); ++column)
    found[heading_in(header.cells[column])].push_back(column);
  const auto& firsts = found[Heading::first];
  const auto& lasts = found[Heading::last];
  const auto& wholes = found[found[Heading::name].empty() && firsts.empty() ? Heading::person : Heading::name];
  if (firsts.size() == 1 && lasts.size() == 1) return Columns{firsts[0], lasts[0]};
  if (firsts.size() + wholes.size() == 1 && lasts.size() <= 1) {
    return Columns{firsts.empty() ? wholes[0] : firsts[0], lasts.empty() ? std::nullopt : std::optional(lasts[0])};
  }
  if (firsts.empty() && wholes.empty() && lasts.size() == 1) return Columns{lasts[0]};
  return Complaint{fmt::format(
      R"(row {}: it is not clear which columns hold the names. Head one "Name", or two "First name" and "Last name")",
      header.number)};
}

// What a spreadsheet's sums, or a paste from a chat, leave among the names.
bool is_clutter(const Row& row) {
  const std::string& first = *std::ranges::find_if(row.cells, [](const auto& cell) { return !cell.empty(); });
  const auto folded = parse_name(first.substr(0, first.find(':')));
  constexpr std::array<std::string_view, 6> sums{"total", "totals", "grand total", "average", "mean", "count"};
  return first.starts_with("```") || (folded && std::ranges::find(sums, folded->key) != sums.end());
}

Expected<std::string, Complaint> name_in(const Row& row, const Row* header, Columns columns) {
  if (header == nullptr) {
    if (row.filled() == 1) return row.cells.back();
    return Complaint{fmt::format(
        R"(row {} has several columns, and no header says which holds the names. Add a row above with "Name", or "First name" and "Last name")",
        row.number)};
  }
  if (header->cells.size() == 1 && row.filled() > 1) {
    return Complaint{
        fmt::format("row {} has more columns than the header. Put a name that holds a comma in quotes", row.number)};
  }
  std::string name(trimmed(row.at(columns.first) + ' ' + row.at(columns.last)));
  if (name.empty()) return Complaint{fmt::format("row {} has no name. Fill it in, or delete the row", row.number)};
  return name;
}

}  // namespace

Expected<std::vector<std::string>, Complaint> read_roster(std::string_view bytes) {
  if (bytes.size() > roster_bytes) return Complaint{fmt::format("it is larger than {} MiB", roster_bytes >> 20U)};
  auto text = decode_text(bytes);
  if (!text) return text.error();
  if (text->starts_with("sep=")) text->erase(0, text->find('\n'));  // Excel's hint.
  const Sheet sheet = best_split(*text);
  if (sheet.unclosed_quote)
    return Complaint{fmt::format("row {} opens a quote that is never closed", sheet.current.number)};
  const Row* header = header_of(sheet);
  const auto columns = header != nullptr ? columns_in(*header) : Columns{};
  if (!columns) return columns.error();

  std::vector<std::string> names;
  std::map<std::string, std::size_t> row_of;
  for (const Row& row : sheet.rows) {
    if (header != nullptr && (row.number <= header->number || row.cells == header->cells)) continue;
    if (is_clutter(row)) continue;
    const auto cell = name_in(row, header, *columns);
    if (!cell) return cell.error();
    const auto name = parse_name(*cell);
    if (!name)
      return Complaint{
          fmt::format(R"(row {}: the name "{}" {})", row.number, printable(cell->substr(0, 80)), name.error())};
    if (const auto [earlier, is_new] = row_of.try_emplace(name->key, row.number); !is_new) {
      return Complaint{fmt::format(R"(row {}: "{}" is a duplicate of row {}. Add an initial to tell them apart)",
                                   row.number, name->text, earlier->second)};
    }
    names.push_back(name->text);
  }
  if (names.empty()) return Complaint{"it holds no names"};
  return names;
}

}  // namespace ttt::sheets
