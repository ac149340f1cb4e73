#include "client/terminal/typed.hpp"

#include "client/session/address.hpp"
#include "tests/support/test.hpp"

namespace ttt::test {

using namespace client;

TEST_CASE("a move is taken as people type it") {
  for (const char* line :
       {"1 2", "1,2", "(1, 2)", "[1,2]", "1\t2", "  1   2  ", "1 2\r", "1 2.", "(1, 2).", "1 , 2", "\uFEFF1 2"}) {
    CAPTURE(line);
    CHECK(parse_cell(line) == Cell{1, 2});
  }
  for (const char* line : {"", "1", "12", "1 2 3", "a b", "1.5 2", "1 2.5", "(1 2", "1-2", "1,,2", "one two"}) {
    CAPTURE(line);
    CHECK(std::holds_alternative<std::monostate>(parse_typed(line)));
  }
  CHECK(parse_cell("-1 99999999999999999999") == Cell{-1, std::numeric_limits<int>::max()});
  CHECK(parse_typed(" Resign\r") == Typed(Command::resign));
}

TEST_CASE("an address is taken in each usual form") {
  CHECK(parse_address("localhost").text() == "localhost:3339");
  CHECK(parse_address("10.0.0.2:80").text() == "10.0.0.2:80");
  CHECK(parse_address("[::1]:4000").text() == "[::1]:4000");
  CHECK(parse_address("::1").text() == "[::1]:3339");
  CHECK(parse_address("http://room7:3339/").text() == "room7:3339");
  for (const char* bad : {"", ":80", "host:", "host:0", "host:65536", "host:8x", "[::1", "[::1]x80", "ftp://host"}) {
    CAPTURE(bad);
    CHECK_THROWS_AS(parse_address(bad), std::invalid_argument);
  }
}

}  // namespace ttt::test
