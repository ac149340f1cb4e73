// What the terminal advises about a class list that is refused or has notices.
#include "tests/common/roster_reading.hpp"
#include "tools/admin/roster_file.hpp"

namespace ttt::test {
namespace {

// About its problem, or else its first notice.
std::string advice_about_list(std::string_view file, const sheets::RosterHints& hints = {}) {
  const sheets::Roster roster = sheets::read_roster(file, hints);
  return tools::with_advice(roster.problem ? *roster.problem : roster.notices.at(0), roster.table);
}

}  // namespace

TEST_CASE("the terminal names the flag that settles a class list's problem") {
  for (const char* part : {"line 2 is not UTF-8", "--encoding", ".xlsx"})
    CHECK_HAS(advice_about_list("Ida\nZo\xEB\n"), part);
  CHECK_HAS(advice_about_list(std::string("I\0d\0a\0", 6)), "utf-16le");
  CHECK_HAS(advice_about_list("Lovelace, Ada\nTuring, Alan\n"), "1 (Lovelace, …), 2 (Ada, …). Choose with --columns");
  CHECK_HAS(advice_about_list("Name,Name\nAda,Bo\n"), R"(hold the names. Its columns are 1 "Name")");
  for (const char* file : {"Name,Class\nLind, Mia,7b\n", "Name,Mark\nTotal,0\n", "Cyfenw,First name\nLind,Mia\n"})
    CHECK_HAS(advice_about_list(file), "use --columns");
  CHECK_HAS(advice_about_list("Lind,Mia\n", {"2,1"}), "If it is the header, give its headings to --columns.");
  CHECK(!has(advice_about_list("%PDF"), "--"));
}

TEST_CASE("the example of --columns gives the pupils, and not the header") {
  for (const char* file : {"UID,LOGIN,LAST,CALLED,ROOM\n71,mlind,Lind,Mia,R1\n72,jokafor,Okafor,Jun,\n",
                           "Rhif;Cyfenw;Enw cyntaf;Dosbarth\n1;Lind;Mia;7b\n2;Okafor;Jun;7b\n",
                           "Cyfenw;Enw cyntaf\nLind;Mia\nOkafor;Jun\n", "Disgybl,Prawf 1\nMia Lind,4\nJun Okafor,5\n",
                           "Lind,Mia,4\nOkafor,Jun,5\n", "Name,Name\nLind,Mia\nOkafor,Jun\n",
                           "Pupil,Forename,Surname\nMia Lind,Al,Lind\nJun Okafor,Eva,Okafor\n"}) {
    CAPTURE(file);
    // The last example in the advice, without its quotes.
    std::string example = advice_about_list(file);
    REQUIRE(has(example, "as in --columns "));
    example.erase(0, example.rfind("--columns ") + 10);
    std::erase(example, '"');
    CHECK(roster_names(file, {example}) == "Mia Lind|Jun Okafor");
  }
  CHECK_HAS(advice_about_list("Lind,Mia\nOkafor,Jun\n"), "If row 1 is a pupil, give numbers, as in --columns 2,1.");
  CHECK(advice_about_list("$(Lind),Mia\nOkafor,Jun\n").ends_with(R"(--columns "Mia,HEADING")"));
}

}  // namespace ttt::test
