// What POST /roster answers.
#include "server/http/roster_route.hpp"

#include "common/sheets/remark.hpp"
#include "tests/support/test.hpp"

namespace ttt::test {
namespace {

server::WebResponse posted_roster(const std::string& query, const std::string& body) {
  return server::post_roster({.method = "POST", .target = "/roster" + query, .body = body});
}

Json previewed_roster(const std::string& more_query, const std::string& body) {
  const auto response = posted_roster("?preview=1" + more_query, body);
  REQUIRE(response.status == 200);
  return Json::parse(response.body);
}

}  // namespace

TEST_CASE("POST /roster gives the names, with anything that was left out, or the cause") {
  CHECK(posted_roster("", "Ada").body == R"({"names":["Ada"]})");
  CHECK(posted_roster("?encoding=windows-1250&columns=Enw+cyntaf%2C1", "Cyfenw;Enw cyntaf\nLind;Pawe\xB3\n").body ==
        R"({"names":["Paweł Lind"]})");
  CHECK_HAS(posted_roster("", "Ada\n" + std::string(99, 'x')).body, R"("notices":["Row 2 is left out)");
  CHECK(posted_roster("", "Lind,Mia\n").status == 422);
  CHECK_HAS(posted_roster("", "Lind,Mia\n").body, "1 (Lind, …), 2 (Mia, …). Choose among them with `columns`");
  CHECK(posted_roster("", "Lind,Mia\n").headers.back() ==
        std::pair<std::string, std::string>("Cause", "unclear_columns"));
  CHECK(posted_roster("?preview=1", "%PDF").status == 422);
  CHECK(posted_roster("?preview=1&encoding=%FF", "Ada").status == 422);
}

TEST_CASE("a preview has the columns, and each row with its name or its reason") {
  CHECK(previewed_roster("", "Name\tVorname\n\nLind\tMia\nStudent\tTest\n") == Json::parse(R"({
    "names": ["Mia Lind"], "chosen": [2, 1], "notices": [], "notice_causes": [], "problem": null,
    "columns": [{"number": 1, "heading": "Name"}, {"number": 2, "heading": "Vorname"}],
    "rows": [{"line": 3, "cells": ["Lind", "Mia"], "name": "Mia Lind", "left_out": null},
             {"line": 4, "cells": ["Student", "Test"], "name": "Test Student", "left_out": "it is a test account"}]})"));

  const Json unclear = previewed_roster("", "Lind\tMia\n");
  CHECK_HAS(unclear["problem"].get<std::string>(), "no header");
  CHECK(unclear["cause"] == "unclear_columns");
  CHECK(unclear["names"] == Json::array());
  CHECK(unclear["chosen"] == Json::array());
  CHECK(unclear["columns"].size() == 2);
  CHECK(unclear["rows"][0]["cells"] == Json::array({"Lind", "Mia"}));
  CHECK(previewed_roster("&columns=2,1", "Lind\tMia\n")["names"] == Json::array({"Mia Lind"}));
  CHECK(previewed_roster("&columns=2,1", "Lind\tMia\n")["notice_causes"] == Json::array({"possible_header"}));
  CHECK_HAS(previewed_roster("&columns=%FF", "Lind\tMia\n")["problem"].get<std::string>(), R"(no column "?")");
}

TEST_CASE("a preview of a file that is not UTF-8 has no names, but the first affected one in each likely encoding") {
  const auto choices_for = [](const std::string& file) {
    const Json preview = previewed_roster("", file);
    CHECK(preview["names"].empty());
    CHECK(preview["rows"].empty());
    CHECK(preview["cause"] == "wrong_encoding");
    Json choices = Json::object();
    for (const Json& each : preview["encodings"]) choices[each["encoding"].get<std::string>()] = each["names"];
    return choices;
  };
  const std::string polish = "Nazwisko;Imi\xEA\nLind;Mia\nW\xB9s;\xA3ukasz\n";
  CHECK(posted_roster("", polish).status == 422);
  CHECK_HAS(posted_roster("", polish).body, "encoding=windows-1252");
  CHECK(choices_for(polish)["windows-1250"] == Json::array({"Łukasz Wąs"}));
  CHECK(choices_for(polish)["windows-1252"] == Json::array({"£ukasz W¹s"}));
  CHECK(!choices_for(polish).contains("utf-16le"));

  // Encodings that read a file alike are one choice. Those that differ further down show where.
  CHECK(!choices_for("Jos\xE9\n").contains("windows-1250"));
  CHECK(choices_for("Jos\xE9\nRen\xE9\nPawe\xB3\n")["windows-1250"] == Json::array({"José", "Paweł"}));

  CHECK(choices_for(std::string(300'000, '\n') + "Zo\xEB\n")["windows-1252"] == Json::array({"Zoë"}));
  CHECK(choices_for("Name,Notes\nMia,caf\xE9\n")["windows-1252"] == Json::array({"café"}));
  CHECK(choices_for(std::string("B\0o\0\n\0", 6))["utf-16le"] == Json::array({"Bo"}));
}

TEST_CASE("protocol.md lists each cause for a class list") {
  const std::string page = read_all(TTT_SOURCE_DIR "/protocol.md");
  for (const std::string_view cause : words(sheets::Cause{})) CHECK_HAS(page, "| `" + std::string(cause) + "` | A ");
}

TEST_CASE("a preview is of bounded size, and says if it lacks rows") {
  std::string row = "Mia";
  for (int column = 0; column < 10; ++column) row += ',' + std::string(99, '7');
  std::string file = "Name,Notes\n";
  for (int line = 0; line < 2'001; ++line) file += row + '\n';
  const Json preview = previewed_roster("", file);
  CHECK(preview.dump().size() < 1'500'000);
  CHECK(preview["rows"].size() == 2'000);
  CHECK(preview["names"].empty());
  CHECK_HAS(preview["problem"].get<std::string>(), "more than 2000 rows");
}

}  // namespace ttt::test
