#include "common/sheets/xlsx.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cctype>
#include <deque>
#include <map>
#include <utility>

#include "common/protocol/hex_escapes.hpp"
#include "common/sheets/xml_elements.hpp"
#include "common/sheets/zip_reader.hpp"

namespace ttt::sheets {
namespace {

constexpr std::size_t most_unpacked_bytes = std::size_t{32} << 20U;
constexpr std::size_t most_parts = 10'000;
constexpr std::size_t most_sheets = 200;

pugi::xml_node element(pugi::xml_node parent, std::string_view name) {
  return parent.find_child([&](pugi::xml_node child) { return is_named(child.name(), name); });
}

std::string_view attribute(pugi::xml_node node, std::string_view name) {
  return node.find_attribute([&](pugi::xml_attribute each) { return is_named(each.name(), name); }).value();
}

// One spelling for the ways in which programs write a path: in lower case, with "/" before each step, and with no ".",
// ".." or percent-encoding.
std::string normal_path(std::string_view path) {
  std::string normal;
  while (!path.empty()) {
    const std::string_view step = path.substr(0, path.find_first_of("/\\"));
    path.remove_prefix(std::min(step.size() + 1, path.size()));
    if (step == ".." && !normal.empty()) normal.erase(normal.rfind('/'));
    if (!step.empty() && step != "." && step != "..") normal.append("/").append(decode_hex_escapes(step));
  }
  for (char& c : normal) c = static_cast<char>(std::tolower(static_cast<unsigned char>(c)));
  return normal;
}

// A string is plain text, or runs of rich text. A guide to pronunciation, which may follow, is no part of it.
std::string text_of_string(pugi::xml_node item) {
  std::string text = element(item, "t").text().get();
  for (const pugi::xml_node run : elements(item, "r")) text += element(run, "t").text().get();
  constexpr std::string_view escaped_return = "_x000D_";
  for (std::size_t at = 0; (at = text.find(escaped_return, at)) != std::string::npos;)
    std::fill_n(&text[at], escaped_return.size(), ' ');
  return text;
}

// "C7" is in column 2. A cell need not say where it is, if it follows the one before.
std::size_t column_of_cell(pugi::xml_node cell, std::size_t next_column) {
  std::size_t number = 0;
  for (const char letter : attribute(cell, "r").substr(0, 3)) {
    if (letter < 'A' || letter > 'Z') break;
    number = (number * 26) + static_cast<std::size_t>(letter - 'A' + 1);
  }
  return number == 0 ? next_column : number - 1;
}

struct TitledSheet {
  std::string title;
  std::string link;  ///< The id of the workbook's link to its part.
  Sheet rows;
};

/// Once it has a problem, its steps read nothing more.
class WorkbookReader {
 public:
  explicit WorkbookReader(std::string_view bytes) : zip_(bytes) {}

  /// The sheets that are neither hidden nor empty, in order.
  Expected<std::vector<TitledSheet>, Remark> read() {
    if (zip_.entry_count() > most_parts) return too_large(most_parts, "parts");
    const std::string workbook = go_to("/_rels/.rels") ? links_from("/")["/officeDocument"] : "/xl/workbook.xml";
    std::vector<TitledSheet> sheets;
    if (!workbook.ends_with(".bin") && go_to(workbook)) sheets = visible_sheets_in(workbook);
    if (sheets.empty()) return problem_.value_or(refusal_of_other_zip());

    auto links = links_from(workbook);
    if (const std::string& strings = links["/sharedStrings"]; go_to(strings)) read_shared_strings(strings);
    for (TitledSheet& sheet : sheets) sheet.rows = rows_in(links[sheet.link]);
    if (problem_) return *problem_;
    std::erase_if(sheets, [](const TitledSheet& sheet) { return sheet.rows.empty(); });
    return sheets;
  }

 private:
  // Finds the part, which is then the archive's current entry.
  bool go_to(const std::string& path) {
    zip_.rewind();
    for (std::size_t count = 0; count < most_parts; ++count) {
      const auto entry = zip_.next_entry();
      if (!entry) break;
      if (normal_path(entry->path) == path) return true;
    }
    return false;
  }

  void read_part(const std::string& path, std::string_view name, const std::function<void(pugi::xml_node)>& visit) {
    if (problem_) return;
    const Remark damaged{Cause::unreadable,
                         fmt::format("The workbook is damaged: its part {} cannot be read.", excerpt(path))};
    const auto xml = go_to(path) ? zip_.unpack_entry(room_) : ZipReader::Failure::damaged;
    if (!xml) {
      const bool is_damaged = xml.error() == ZipReader::Failure::damaged;
      problem_ = is_damaged ? damaged : too_large(most_unpacked_bytes >> 20U, "MiB when it is unpacked");
      return;
    }
    room_ -= xml->size();
    const XmlOutcome outcome = for_each_element(*xml, name, [&](pugi::xml_node node) {
      visit(node);
      return !problem_;
    });
    if (outcome == XmlOutcome::not_xml) problem_ = damaged;
    if (outcome == XmlOutcome::element_too_large)
      problem_ = too_large(most_element_bytes >> 20U, "MiB in one row or text");
  }

  // The paths of the parts that a part links to: by each link's id, and by the end of its type, such as
  // "/sharedStrings".
  std::map<std::string, std::string> links_from(const std::string& path) {
    const std::string folder = path.substr(0, path.rfind('/') + 1);
    std::map<std::string, std::string> links;
    std::size_t count = 0;
    read_part(folder + "_rels/" + path.substr(folder.size()) + ".rels", "Relationship", [&](pugi::xml_node link) {
      const std::string target(attribute(link, "Target"));
      const std::string linked = normal_path(target.find_first_of("/\\") == 0 ? target : folder + target);
      links.emplace(attribute(link, "Id"), linked);
      for (const char* type : {"/officeDocument", "/sharedStrings"}) {
        if (attribute(link, "Type").ends_with(type)) links[type] = linked;
      }
      if (++count > most_parts) problem_ = too_large(most_parts, "parts");
    });
    return links;
  }

  std::vector<TitledSheet> visible_sheets_in(const std::string& workbook) {
    std::vector<TitledSheet> sheets;
    read_part(workbook, "sheet", [&](pugi::xml_node sheet) {
      if (attribute(sheet, "state") == "hidden" || attribute(sheet, "state") == "veryHidden") return;
      sheets.push_back({.title = excerpt(attribute(sheet, "name")), .link = std::string(attribute(sheet, "id"))});
      if (sheets.size() > most_sheets) problem_ = too_large(most_sheets, "sheets");
    });
    return sheets;
  }

  void read_shared_strings(const std::string& path) {
    strings_.reserve(most_unpacked_bytes);  // Only what is filled takes memory, where growing would hold two copies.
    read_part(path, "si", [&](pugi::xml_node item) {
      strings_ += text_of_string(item);
      string_bounds_.push_back(static_cast<std::uint32_t>(strings_.size()));
    });
  }

  std::string text_of_cell(pugi::xml_node cell) const {
    const std::string_view type = attribute(cell, "t");
    if (type == "inlineStr") return text_of_string(element(cell, "is"));
    const pugi::xml_text value = element(cell, "v").text();
    const bool never_calculated = value.empty() && !element(cell, "f").empty() && type != "str";
    if (never_calculated) return "#N/A";
    if (value.empty() || type != "s") return value.get();
    const std::size_t index = value.as_uint();
    if (index >= string_bounds_.size() - 1) return "#REF!";
    return strings_.substr(string_bounds_[index], string_bounds_[index + 1] - string_bounds_[index]);
  }

  Sheet rows_in(const std::string& worksheet) {
    unsigned line = 0;
    read_part(worksheet, "row", [&](pugi::xml_node row) {
      line = row.attribute("r").as_uint(line + 1);
      std::size_t next_column = 0;
      for (const pugi::xml_node cell : elements(row, "c")) {
        const std::size_t column = column_of_cell(cell, next_column);
        if (!builder_.problem) builder_.set_cell(column, text_of_cell(cell));
        next_column = column + 1;
      }
      builder_.end_row({.line = line, .hidden = row.attribute("hidden").as_bool()});
      problem_ = builder_.problem;
    });
    return std::exchange(builder_.sheet, {});
  }

  Remark refusal_of_other_zip() {
    std::string_view what = "a zip archive, but no workbook with a visible sheet. Unpack it, and save the list";
    if (!zip_.is_open()) what = "a damaged or incomplete workbook. Download it again, or save the list";
    if (go_to("/content.xml")) what = "an OpenDocument file, such as .ods. Save it";
    if (go_to("/index/document.iwa") || go_to("/index.zip")) what = "an Apple file, such as .numbers. Export it";
    if (go_to("/word/document.xml")) what = "a Word document (.docx). Save the list";
    if (go_to("/xl/workbook.bin")) what = "a binary workbook (.xlsb). Save it";
    return {Cause::unreadable, fmt::format("The file is {} as .xlsx or CSV.", what)};
  }

  ZipReader zip_;
  std::size_t room_ = most_unpacked_bytes;
  std::optional<Remark> problem_;
  SheetBuilder builder_;
  std::string strings_;  ///< The shared strings lie end to end, since there may be millions of short ones.
  std::deque<std::uint32_t> string_bounds_{0};
};

}  // namespace

Expected<Table, Remark> table_of_workbook(std::string_view bytes, const std::vector<std::string_view>& wanted) {
  auto sheets = WorkbookReader(bytes).read();
  if (!sheets) return sheets.error();
  if (sheets->empty()) return Remark{Cause::unreadable, "The workbook holds no names: each sheet is empty or hidden."};
  const auto headed = std::ranges::find_if(
      *sheets, [&](const TitledSheet& sheet) { return find_header(sheet.rows, wanted).merit.name_headings > 0; });
  TitledSheet& chosen = headed != sheets->end() ? *headed : sheets->front();

  Table table(std::move(chosen.rows), wanted);
  std::string others;
  for (const TitledSheet& sheet : *sheets) {
    if (&sheet != &chosen) others += fmt::format(R"({}"{}")", others.empty() ? "" : ", ", sheet.title);
  }
  if (!others.empty()) {
    table.notice = {
        Cause::assumption,
        fmt::format(R"(The sheet "{}" was read, and not {}. To read another, save it as CSV.)", chosen.title, others)};
  }
  return table;
}

}  // namespace ttt::sheets
