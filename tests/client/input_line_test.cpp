#include "client/terminal/input_line.hpp"

#include "client/session/address.hpp"
#include "common/protocol/presets.hpp"
#include "tests/support/test.hpp"

namespace ttt::test {

using namespace client;

TEST_CASE("a move is taken as people type it") {
  for (const char* line :
       {"1 2", "1,2", "(1, 2)", "[1,2]", "1\t2", "  1   2  ", "1 2\r", "1 2.", "(1, 2).", "1 , 2", "\uFEFF1 2"}) {
    CAPTURE(line);
    CHECK(parse_cell(line) == Cell{1, 2});
  }
  for (const char* line : {"", "1 2 3", "a b", "1.5 2", "1 2.5", "(1 2", "1-2", "1,,2", "one two"}) {
    CAPTURE(line);
    CHECK(std::holds_alternative<std::monostate>(parse_input_line(line)));
  }
  CHECK(parse_input_line(" 12.") == InputLine(Column{12}));
  CHECK(parse_cell("-1 99999999999999999999") == Cell{-1, std::numeric_limits<int>::max()});
  CHECK(parse_input_line(" Resign\r") == InputLine(Command::resign));
}

TEST_CASE("a command may be followed by a name or a board") {
  CHECK(parse_input_line("Challenge  Ada Lind ") == InputLine(VerbCommand{Verb::challenge, "ada lind"}));
  CHECK(parse_input_line("accept") == InputLine(VerbCommand{Verb::accept, ""}));
  CHECK(parse_input_line("take back") == InputLine(Command::undo));
  CHECK(describe(*resolve(parse_board("blitz").value())) == "15x15, 5 in a row, 3 min each + 2 s a move");
  CHECK(describe(*resolve(parse_board("7x9 4").value())) == "7x9, 4 in a row");
  for (const char* bad : {"", "7", "7x", "7x7 four", "7x7 4 4", "chess"}) CHECK(!parse_board(bad));
}

TEST_CASE("an address is taken in each usual form") {
  CHECK(parse_address("localhost").text() == "localhost:3339");
  CHECK(parse_address("10.0.0.2:80").text() == "10.0.0.2:80");
  CHECK(parse_address("[::1]:4000").text() == "[::1]:4000");
  CHECK(parse_address("::1").text() == "[::1]:3339");
  CHECK(parse_address("http://room7:3339/").text() == "room7:3339");
  CHECK(parse_address("https://room7:40/#/transfer/ABC").text() == "tls://room7:40");
  CHECK(transfer_code_in("https://room7:40/#/transfer/ABC") == "ABC");
  for (const char* bad : {"", ":80", "host:", "host:0", "host:65536", "host:8x", "[::1", "[::1]x80", "ftp://host"}) {
    CAPTURE(bad);
    CHECK_THROWS_AS(parse_address(bad), std::invalid_argument);
  }
}

}  // namespace ttt::test
