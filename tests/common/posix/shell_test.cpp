#include "common/os/shell.hpp"
#include "tests/support/test.hpp"

namespace ttt::test {

TEST_CASE("a command is split as a shell would, and nothing in it is expanded") {
  CHECK(os::split_command(R"(  run 'a b'  "c \"d\" \n" e\ f '' $HOME;*)") ==
        Words{"run", "a b", R"(c "d" \n)", "e f", "", "$HOME;*"});
  CHECK_THROWS_AS(os::split_command("run 'open"), std::invalid_argument);
}

}  // namespace ttt::test
