// Any bytes may be given as a class list. Reading them must never throw, and must give only names that a server takes.
#include <cstdint>
#include <cstdlib>

#include "common/protocol/names.hpp"
#include "common/sheets/roster.hpp"
#include "common/sheets/zip_writer.hpp"

namespace {

void read_list(const std::string& bytes) {
  const ttt::sheets::Roster roster = ttt::sheets::read_roster(bytes);
  roster.left_out_report();
  for (const std::string& name : roster.names()) {
    if (!ttt::parse_name(name)) std::abort();
  }
}

/// Few random changes keep a zip file's checksums right, so the input is also packed as a workbook's parts.
std::string workbook_of(const std::string& xml) {
  return ttt::sheets::zip_of(
      {{"_rels/.rels",
        R"(<Relationships><Relationship Id="a" Type="/officeDocument" Target="xl/workbook.xml"/></Relationships>)"},
       {"xl/workbook.xml", R"(<workbook><sheets><sheet name="S" r:id="a"/></sheets></workbook>)"},
       {"xl/_rels/workbook.xml.rels",
        R"(<Relationships><Relationship Id="a" Type="/worksheet" Target="sheet.xml"/>)"
        R"(<Relationship Id="b" Type="/sharedStrings" Target="sharedStrings.xml"/></Relationships>)"},
       {"xl/sharedStrings.xml", "<sst><si><t>Name</t></si><si><t>Ida Voss</t></si></sst>"},
       {"xl/sheet.xml", xml}});
}

}  // namespace

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer's name.
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  const std::string bytes(data, data + size);
  read_list(bytes.starts_with('<') ? workbook_of(bytes) : bytes);
  return 0;
}
