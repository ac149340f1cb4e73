// Class lists in Excel workbooks, which the tests build through minizip.
#include <minizip/zip.h>

#include <array>
#include <map>

#include "tests/common/roster_reading.hpp"

namespace ttt::test {
namespace {

using ZipContents = std::map<std::string, std::string>;

std::string zipped(const ZipContents& contents) {
  const TempFolder folder;
  const std::string path = folder / "made.zip";
  zipFile zip = zipOpen(path.c_str(), APPEND_STATUS_CREATE);
  for (const auto& [name, bytes] : contents) {
    REQUIRE(zipOpenNewFileInZip(zip, name.c_str(), nullptr, nullptr, 0, nullptr, 0, nullptr, Z_DEFLATED, 1) == ZIP_OK);
    REQUIRE(zipWriteInFileInZip(zip, bytes.data(), static_cast<unsigned>(bytes.size())) == ZIP_OK);
    REQUIRE(zipCloseFileInZip(zip) == ZIP_OK);
  }
  REQUIRE(zipClose(zip, nullptr) == ZIP_OK);
  return read_all(path);
}

struct MadeSheet {
  std::string name;
  std::string rows;
  std::string state = "visible";
};

std::string link_to_workbook(const std::string& target) {
  return "<Relationships><Relationship Id='w' Type='x/officeDocument' Target='" + target + "'/></Relationships>";
}

std::string repeated_xml(const std::string& xml, std::size_t count) {
  std::string all;
  while (count-- > 0) all += xml;
  return all;
}

ZipContents workbook_parts(const std::vector<MadeSheet>& made, const std::string& shared_strings = "") {
  ZipContents parts{{"xl/strings.xml", "<sst>" + shared_strings + "</sst>"}};
  std::string listed;
  std::string links = R"(<Relationship Id="s" Type="x/sharedStrings" Target="/xl/strings.xml"/>)";
  for (const auto& [name, rows, state] : made) {
    listed += "<x:sheet name='" + name + "' sheetId='1' state='" + state + "' r:id='" + name + "'/>";
    links += "<Relationship Id='" + name + "' Type='x/worksheet' Target='worksheets/" + name + ".xml'/>";
    parts["xl/worksheets/" + name + ".xml"] = "<worksheet><sheetData>" + rows + "</sheetData></worksheet>";
  }
  parts["_rels/.rels"] = link_to_workbook("xl/workbook.xml");
  parts["xl/workbook.xml"] = "<x:workbook><x:sheets>" + listed + "</x:sheets></x:workbook>";
  parts["xl/_rels/workbook.xml.rels"] = "<Relationships>" + links + "</Relationships>";
  return parts;
}

std::string inline_row(const std::string& text, const std::string& attributes = "") {
  return "<row " + attributes + "><c t='inlineStr'><is><t>" + text + "</t></is></c></row>";
}

}  // namespace

TEST_CASE("a workbook's cells may be shared, inline, rich, calculated or missing") {
  const std::string strings =
      "<si><t>Surname</t></si><si><t>First name</t></si><si><t>Lind</t><rPh><t>rindo</t></rPh></si>"
      "<si><r><t>Mia</t></r><r><t> </t></r><r><rPr><b/></rPr><t>Zoë_x000D_</t></r></si>";
  const std::string rows =
      "<row r='2'><c r='B2' t='s'><v>0</v></c><c r='AB2' t='s'><v>1</v></c></row>"
      "<row r='3'><c r='A3'><v>1</v></c><c t='s'><v>2</v></c><c r='C3' s='1'/><c r='AB3' t='s'><v>3</v></c></row>"
      "<row r='7'><c r='B7' t='inlineStr'><is><t>O&apos;Neil</t></is></c><c r='AB7' "
      "t='str'><f>Z1</f><v>Jun</v></c></row>"
      "<row><c r='B8'><f>Z2</f><v/></c></row><row><c r='B9' t='s'><v>99</v></c></row>";
  const std::string file = zipped(workbook_parts({{"7b", rows}}, strings));
  CHECK(roster_names(file) == "Mia Zoë Lind|Jun O'Neil");
  CHECK(roster_names(file, {"2"}) == "Lind|O'Neil");
  CHECK_HAS(roster_left_out(file), "Row 8 is left out, as its name is a formula with no result");
  CHECK_HAS(roster_left_out(file), "Row 9 is left out");
}

TEST_CASE("the first visible sheet with a header is read, without its hidden rows") {
  const std::string header = inline_row("Name");
  const std::string file =
      zipped(workbook_parts({{"old", header + inline_row("Al"), "hidden"},
                             {"blank", ""},
                             {"about", inline_row("Autumn term")},
                             {"7b", header + inline_row("Mia") + inline_row("Bo", "hidden='true'")},
                             {"7c", header + inline_row("Jun")}}));
  CHECK(roster_names(file) == "Mia");
  CHECK_HAS(roster_notices(file), R"(The sheet "7b" was read, and not "about", "7c".)");
  CHECK_HAS(roster_left_out(file), "Row 3 is left out, as it is hidden");
}

TEST_CASE("a workbook may unpack to only so much") {
  const std::string half = repeated_xml("<row>" + std::string(1U << 19U, ' ') + "</row>", 32);
  CHECK_HAS(roster_names(zipped(workbook_parts({{"a", half}, {"b", half}}))), "more than 32 MiB when it is unpacked");
  std::string far_cells;
  for (int row = 0; row < 2'000; ++row) far_cells += "<row><c r='BXA1'><v>1</v></c></row>";
  CHECK_HAS(roster_names(zipped(workbook_parts({{"a", far_cells}}))), "more than 1500000 cells");
}

TEST_CASE("a workbook that would take much memory is refused with the limit that it passed") {
  const auto names_in = [](const std::string& rows, const std::string& strings = "") {
    return roster_names(zipped(workbook_parts({{"a", rows}}, strings)));
  };
  CHECK_HAS(names_in("<row>" + repeated_xml("<c/>", 300'000) + "</row>"), "more than 1 MiB in one row or text");
  CHECK_HAS(names_in("<row" + repeated_xml(" a=''", 300'000) + "/>"), "more than 1 MiB in one row or text");
  CHECK_HAS(names_in(repeated_xml("<row><c t='s'><v>0</v></c></row>", 100),
                     "<si><t>" + std::string(500'000, 'x') + "</t></si>"),
            "more than 24 MiB of text");
  ZipContents parts = workbook_parts({{"a", inline_row("Mia")}});
  parts["_rels/.rels"] = "<r>" + repeated_xml("<Relationship/>", 10'001) + "</r>";
  CHECK_HAS(roster_names(zipped(parts)), "more than 10000 parts");
}

TEST_CASE("a workbook is found through _rels/.rels, however its paths are written") {
  const auto names_with = [](const std::string& workbook_target, const std::string& sheet_target,
                             const std::array<std::string, 4>& paths) {
    return roster_names(
        zipped({{paths[0], link_to_workbook(workbook_target)},
                {paths[1], "<workbook><sheets><sheet name='a' r:id='a'/></sheets></workbook>"},
                {paths[2], "<Relationships><Relationship Id='a' Target='" + sheet_target + "'/></Relationships>"},
                {paths[3], "<worksheet><sheetData>" + inline_row("Mia") + "</sheetData></worksheet>"}}));
  };
  CHECK(names_with("book.xml", "a.xml", {"_rels/.rels", "book.xml", "_rels/book.xml.rels", "a.xml"}) == "Mia");
  CHECK(names_with("xl/b.xml", "s/a.xml",
                   {R"(_rels\.rels)", R"(xl\b.xml)", R"(xl\_rels\b.xml.rels)", R"(xl\s\a.xml)"}) == "Mia");
  CHECK(names_with(R"(\XL\B.xml)", R"(..\s\.\a.xml)",
                   {"/_rels/.rels", "/xl/b.xml", "/xl/_rels/b.xml.rels", "/s/a.xml"}) == "Mia");
  CHECK(names_with("./x/y/b.xml", "/my%20sheet.xml",
                   {"_rels/.rels", "x/y/b.xml", "x/y/_rels/b.xml.rels", "my sheet.xml"}) == "Mia");
}

TEST_CASE("a sheet's XML may have comments, CDATA and prefixes, and be in UTF-16") {
  const std::string xml =
      "<?xml version='1.0'?><x:worksheet><!-- <row> --><x:sheetData><x:row r='1'/><x:row note='a>b'\n>"
      "<x:c t='inlineStr'><x:is><x:t><![CDATA[Mia </row>]]></x:t></x:is></x:c></x:row ></x:sheetData>"
      "<x:rowBreaks/></x:worksheet>";
  std::string in_utf16 = "\xFF\xFE";
  for (const char c : xml) in_utf16 += {c, '\0'};
  ZipContents parts = workbook_parts({{"a", ""}});
  for (const std::string& sheet : {xml, in_utf16}) {
    parts["xl/worksheets/a.xml"] = sheet;
    CHECK(roster_names(zipped(parts)) == "Mia </row>");
  }
  for (const std::string& broken : {"<worksheet><sheetData>" + inline_row("Mia"), std::string("Mia"), std::string()}) {
    parts["xl/worksheets/a.xml"] = broken;
    CHECK_HAS(roster_names(zipped(parts)), "is damaged");
  }
}

TEST_CASE("a long sheet gives each row once, wherever its pieces end") {
  const std::string row =
      "<row note='a>b'><c t='inlineStr'><is><t><![CDATA[Zoë </row>]]></t></is></c></row><!--<row>-->";
  const std::string filler = "<row>" + std::string((1U << 20U) - 300, ' ') + "</row>";
  // The first piece ends at each byte of a row in turn.
  for (std::size_t shift = 0; shift < row.size(); ++shift) {
    const std::string rows = std::string(shift, ' ') + filler + repeated_xml(row, 4);
    CAPTURE(shift);
    CHECK(sheets::read_roster(zipped(workbook_parts({{"a", rows}}))).names() ==
          std::vector<std::string>(4, "Zoë </row>"));
  }

  ZipContents parts = workbook_parts({{"a", ""}});
  const std::string rows = "\xEF\xBB\xBF<worksheet><sheetData>" + repeated_xml(inline_row("Mia") + filler, 3);
  parts["xl/worksheets/a.xml"] =
      rows + "</sheetData><links>" + repeated_xml("<link/>", 300'000) + "</links></worksheet>";
  CHECK(roster_names(zipped(parts)) == "Mia|Mia|Mia");
  parts["xl/worksheets/a.xml"] = rows;
  CHECK_HAS(roster_names(zipped(parts)), "is damaged");
}

TEST_CASE("an archive that is no whole workbook is called what it is") {
  CHECK_HAS(roster_names(zipped({{"content.xml", "x"}})), ".ods");
  CHECK_HAS(roster_names(zipped({{"Index/Document.iwa", "x"}})), ".numbers");
  CHECK_HAS(roster_names(zipped({{"word/document.xml", "x"}})), ".docx");
  for (const auto& [path, what] : {std::pair{"word/document.xml", ".docx"}, std::pair{"xl/workbook.bin", ".xlsb"}})
    CHECK_HAS(roster_names(zipped({{"_rels/.rels", link_to_workbook(path)}, {path, "<document/>"}})), what);
  CHECK_HAS(roster_names(zipped({{"users.csv", "x"}})), "Unpack it");
  CHECK_HAS(roster_names(zipped(workbook_parts({{"a", ""}}))), "empty or hidden");
  CHECK_HAS(roster_names(zipped(workbook_parts({{"a", "<row>"}}))), "xl/worksheets/a.xml cannot be read");
  ZipContents parts = workbook_parts({{"a", inline_row("Mia")}});
  CHECK_HAS(roster_names(zipped(parts).substr(0, 200)), "damaged or incomplete");
  parts.erase("xl/worksheets/a.xml");
  CHECK_HAS(roster_names(zipped(parts)), "xl/worksheets/a.xml cannot be read");
}

}  // namespace ttt::test
