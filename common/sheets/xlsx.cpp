#include "common/sheets/xlsx.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cstdint>
#include <deque>
#include <functional>
#include <map>
#include <pugixml.hpp>

#include "common/sheets/xml_elements.hpp"
#include "common/sheets/zip_reader.hpp"

namespace ttt::sheets {
namespace {

constexpr std::size_t most_sheets = 200;

std::vector<pugi::xml_node> elements(pugi::xml_node parent, std::string_view name) {
  std::vector<pugi::xml_node> found;
  for (const pugi::xml_node child : parent) {
    if (local_name(child.name()) == name) found.push_back(child);
  }
  return found;
}

pugi::xml_node element(pugi::xml_node parent, std::string_view name) {
  return parent.find_child([&](pugi::xml_node child) { return local_name(child.name()) == name; });
}

std::string_view attribute(pugi::xml_node node, std::string_view name) {
  return node.find_attribute([&](pugi::xml_attribute each) { return local_name(each.name()) == name; }).value();
}

std::optional<Complaint> read_part(ZipReader& zip, const std::string& path, std::string_view element_name,
                                   const std::function<bool(pugi::xml_node)>& visit) {
  const auto xml = zip.unpack(path);
  if (!xml) return xml.error();
  const XmlOutcome outcome = for_each_element(*xml, element_name, visit);
  if (outcome == XmlOutcome::read) return std::nullopt;
  if (outcome == XmlOutcome::not_xml)
    return Complaint{fmt::format("it is damaged: its part {} is not XML", excerpt(path))};
  return Complaint{fmt::format("it has a row or a text of more than {} MiB. Save the sheet with the names as CSV",
                               most_element_bytes >> 20U)};
}

Complaint too_many_parts() {
  return {fmt::format("it has more than {} parts. Save the sheet with the names as CSV", most_parts)};
}

/// The paths of the parts that one part refers to.
struct PartLinks {
  std::map<std::string, std::string> by_id;
  std::string workbook;
  std::string shared_strings;
};

/// An empty `path` stands for the whole package.
Expected<PartLinks, Complaint> links_from(ZipReader& zip, const std::string& path) {
  const std::string folder = path.substr(0, path.rfind('/') + 1);
  PartLinks links;
  std::size_t count = 0;
  const auto add = [&](pugi::xml_node link) {
    const std::string target(attribute(link, "Target"));
    const bool is_absolute = target.starts_with('/') || target.starts_with('\\');
    const std::string linked = normal_part_path(is_absolute ? target : folder + target);
    links.by_id.emplace(attribute(link, "Id"), linked);
    if (attribute(link, "Type").ends_with("/officeDocument")) links.workbook = linked;
    if (attribute(link, "Type").ends_with("/sharedStrings")) links.shared_strings = linked;
    return ++count <= most_parts;
  };
  const std::string list = folder + "_rels/" + path.substr(folder.size()) + ".rels";
  if (const auto complaint = read_part(zip, list, "Relationship", add)) return *complaint;
  if (count > most_parts) return too_many_parts();
  return links;
}

Expected<std::string, Complaint> path_of_workbook(ZipReader& zip) {
  if (!zip.has("_rels/.rels")) return std::string("xl/workbook.xml");
  const auto links = links_from(zip, "");
  if (!links) return links.error();
  return links->workbook;
}

struct ListedSheet {
  std::string title;
  std::string link_id;
  bool hidden = false;
};

Expected<std::vector<ListedSheet>, Complaint> sheets_listed_in(ZipReader& zip, const std::string& workbook) {
  std::vector<ListedSheet> listed;
  const auto add = [&](pugi::xml_node entry) {
    const std::string_view state = attribute(entry, "state");
    listed.push_back({std::string(attribute(entry, "name")), std::string(attribute(entry, "id")),
                      state == "hidden" || state == "veryHidden"});
    return listed.size() <= most_sheets;
  };
  if (const auto complaint = read_part(zip, workbook, "sheet", add)) return *complaint;
  if (listed.size() > most_sheets) return Complaint{fmt::format("it has more than {} sheets", most_sheets)};
  return listed;
}

// Plain text, or runs of rich text. A guide to pronunciation, which may follow, is no part of it.
std::string text_of_string_item(pugi::xml_node item) {
  std::string text = element(item, "t").text().get();
  for (const pugi::xml_node run : elements(item, "r")) text += element(run, "t").text().get();
  constexpr std::string_view escaped_return = "_x000D_";
  for (std::size_t at = 0; (at = text.find(escaped_return, at)) != std::string::npos;)
    std::fill_n(&text[at], escaped_return.size(), ' ');
  return text;
}

/// They lie end to end, since there may be millions of short ones.
struct SharedStrings {
  std::string all;
  std::deque<std::uint32_t> bounds{0};

  std::string at(std::size_t index) const {
    return index < bounds.size() - 1 ? all.substr(bounds[index], bounds[index + 1] - bounds[index]) : "#REF!";
  }
};

Expected<SharedStrings, Complaint> read_shared_strings(ZipReader& zip, const std::string& path) {
  SharedStrings strings;
  if (path.empty() || !zip.has(path)) return strings;
  strings.all.reserve(most_unpacked_bytes);  // Only what is filled takes memory.
  const auto add = [&](pugi::xml_node item) {
    strings.all += text_of_string_item(item);
    strings.bounds.push_back(static_cast<std::uint32_t>(strings.all.size()));
    return true;
  };
  if (const auto complaint = read_part(zip, path, "si", add)) return *complaint;
  return strings;
}

std::string text_of_cell(pugi::xml_node cell, const SharedStrings& shared_strings) {
  const std::string_view type = attribute(cell, "t");
  if (type == "inlineStr") return text_of_string_item(element(cell, "is"));
  const pugi::xml_text value = element(cell, "v").text();
  if (value.empty()) {
    const bool never_calculated = !element(cell, "f").empty() && type != "str";
    return never_calculated ? "#N/A" : "";
  }
  if (type != "s") return value.get();
  return shared_strings.at(value.as_uint());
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

std::optional<Complaint> add_worksheet(SheetBuilder& builder, ZipReader& zip, const std::string& path,
                                       const SharedStrings& shared_strings) {
  unsigned line = 0;
  const auto add = [&](pugi::xml_node row) {
    line = row.attribute("r").as_uint(line + 1);
    std::size_t next_column = 0;
    for (const pugi::xml_node cell : elements(row, "c")) {
      if (builder.complaint()) return false;
      const std::size_t column = column_of_cell(cell, next_column);
      builder.set_cell(column, text_of_cell(cell, shared_strings));
      next_column = column + 1;
    }
    builder.end_row(line, row.attribute("hidden").as_bool());
    return true;
  };
  const auto complaint = read_part(zip, path, "row", add);
  return complaint ? complaint : builder.complaint();
}

Complaint complaint_about_other_zip(ZipReader& zip) {
  if (!zip.is_open()) return {"it is a damaged or incomplete .xlsx or zip file. Download or save it again"};
  std::string_view what = "a zip archive, but no .xlsx workbook. Unpack it, and save the list";
  if (zip.has("content.xml")) what = "an OpenDocument file, such as .ods. Save it";
  if (zip.has("Index/Document.iwa") || zip.has("Index.zip")) what = "an Apple file, such as .numbers. Export it";
  if (zip.has("word/document.xml")) what = "a Word document (.docx). Save the list";
  if (zip.has("xl/workbook.bin")) what = "a binary workbook (.xlsb). Save it";
  return {fmt::format("it is {} as .xlsx or CSV", what)};
}

}  // namespace

Expected<std::vector<Sheet>, Complaint> read_xlsx(std::string_view bytes) {
  ZipReader zip(bytes);
  if (zip.entry_count() > most_parts) return too_many_parts();
  const auto workbook = path_of_workbook(zip);
  if (!workbook) return workbook.error();
  if (workbook->empty() || workbook->ends_with(".bin") || !zip.has(*workbook)) return complaint_about_other_zip(zip);
  const auto listed = sheets_listed_in(zip, *workbook);
  if (!listed) return listed.error();
  if (listed->empty()) return complaint_about_other_zip(zip);
  auto links = links_from(zip, *workbook);
  if (!links) return links.error();
  const auto shared_strings = read_shared_strings(zip, links->shared_strings);
  if (!shared_strings) return shared_strings.error();

  SheetBuilder builder;
  std::vector<Sheet> sheets;
  for (const auto& [title, link_id, hidden] : *listed) {
    if (hidden) continue;
    if (const auto complaint = add_worksheet(builder, zip, links->by_id[link_id], *shared_strings)) return *complaint;
    Sheet sheet = builder.take_sheet(title);
    if (!sheet.rows.empty()) sheets.push_back(std::move(sheet));
  }
  return sheets;
}

}  // namespace ttt::sheets
