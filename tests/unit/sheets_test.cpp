#include "common/protocol/discovery.hpp"
#include "common/sheets/export.hpp"
#include "common/sheets/roster.hpp"
#include "tests/support/test.hpp"

namespace ttt::test {
namespace {

using namespace std::string_literals;

std::string read(std::string_view bytes) {
  const auto names = sheets::read_roster(bytes);
  if (!names) return names.error().text;
  std::string joined;
  for (const std::string& name : *names) joined += (joined.empty() ? "" : "|") + name;
  return joined;
}

std::string utf16(std::u16string_view text, bool big_endian) {
  std::string bytes;
  for (const char16_t unit : text) {
    const std::string pair{static_cast<char>(unit), static_cast<char>(unit >> 8U)};
    bytes += big_endian ? std::string{pair[1], pair[0]} : pair;
  }
  return bytes;
}

}  // namespace

TEST_CASE("a roster is read as teachers save it") {
  for (const std::string& file :
       {"Ada Lovelace\nZoë O’Neil"s, "\xEF\xBB\xBF Ada  Lovelace \r\n\r\nZoë\u00A0O’Neil\r\n\r\n"s,
        "Ada Lovelace;;\rZo\xEB O\x92Neil;;\r;;\r"s,
        utf16(u"\uFEFFName\tClass\r\nAda Lovelace\t7b\r\nZoë O’Neil\t7b\r\n", false),
        utf16(u"Ada Lovelace\nZoë O’Neil\n", true),
        "Students\n\nNo,STUDENT NAME,Parent name\n1,Ada Lovelace,Anne\n,,\n2,Zoë O’Neil,Pat\n"s,
        "Class 7b, autumn;;\nSurname;First_Name;Mark\nLovelace;Ada;1,5\nO’Neil;Zoë;2,5\n"s,
        "sep=;\nname;surname\nAda;Lovelace\nname;surname\nZoë;O’Neil\n"s,
        "\"Notes\",\"Full name\"\n\"two\r\nlines, \"\"quoted\"\"\",\"Ada\nLovelace\"\n\"\",\"Zoë O’Neil\""s,
        "```\nName,Mark\nAda Lovelace,1\nZoë O’Neil,2\nTotal:,3\n```\n"s,
        ",Student,Name\n,17,Ada Lovelace\n,18,Zoë O’Neil\n"s}) {
    CAPTURE(file);
    CHECK(read(file) == "Ada Lovelace|Zoë O’Neil");
  }
  CHECK(read("Name\n\"Lovelace, Ada\"\n") == "Lovelace, Ada");
  CHECK(read(utf16(u"\uFEFF😀 Bo", false)) == "😀 Bo");
}

TEST_CASE("a roster that cannot be read for certain names the row or the cause") {
  CHECK_HAS(read("Lovelace, Ada\nTuring, Alan\n"), "row 1 has several columns");
  CHECK_HAS(read("Name\nAda\nTuring, Alan\n"), "row 3 has more columns");
  CHECK_HAS(read("Name,Name\nAda,Bo\n"), "row 1: it is not clear");
  CHECK_HAS(read("Name,First name\nLovelace,Ada\n"), "not clear");
  CHECK_HAS(read("Ada\r\n\r\nBo\r\nADA\r\n"), "row 4: \"ADA\" is a duplicate of row 1");
  CHECK_HAS(read("Ada\n" + std::string(33, 'x')), "row 2: the name");
  CHECK_HAS(read("Name,Class\nAda,7b\n,7b\n"), "row 3 has no name");
  CHECK_HAS(read("Ada\n\"Bo\nCy\n"), "row 2 opens a quote");
  CHECK_HAS(read("PK\x03\x04...."), ".xlsx");
  CHECK_HAS(read("Name\n\n"), "no names");
  CHECK_HAS(read(std::string(sheets::roster_bytes + 1, '\n')), "larger than 8 MiB");
}

TEST_CASE("no cell of an export can be taken for a formula") {
  CHECK(sheets::to_csv({{"=1+1", "+a", "-b", "@c", "Zoë", "a;=1", "say \"hi\", Bo", "2.5"}}) ==
        "'=1+1,'+a,'-b,'@c,Zoë,\"a;=1\",\"say \"\"hi\"\", Bo\",2.5\r\n");
}

TEST_CASE("a discovery answer is no larger than its probe, and a short probe gets none") {
  const std::string answer = discovery::encode({"0123456789abcdef", std::string(255, '"'), 65535, "255.255.255.255"});
  CHECK(answer.size() <= discovery::probe().size());
  CHECK(discovery::decode_answer(answer)->port == 65535);
  CHECK(discovery::is_probe(discovery::probe()));
  CHECK(!discovery::is_probe(R"({"type":"discover"})"));
  CHECK(!discovery::is_probe(answer + std::string(256, ' ')));
  CHECK(!discovery::decode_answer(R"({"type":"server","id":1})"));
}

}  // namespace ttt::test
