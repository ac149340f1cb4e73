#include "common/os/shell.hpp"

#include "common/os/windows/command_line.hpp"
#include "tests/support/test.hpp"

namespace ttt::test {

TEST_CASE("a command is split as a Windows user types it") {
  CHECK(os::split_command(R"(py C:\Users\Ada\bot.py)") == Words{"py", R"(C:\Users\Ada\bot.py)"});
  CHECK(os::split_command(R"(  "C:\My Bots\a.exe"  "D:\x y\" \\host\b "" %PATH%)") ==
        Words{R"(C:\My Bots\a.exe)", R"(D:\x y\)", R"(\\host\b)", "", "%PATH%"});
  CHECK(os::split_command(R"(py C:\O'Brien\a.py 'C:\Pat O'Brien\b.py')") ==
        Words{"py", R"(C:\O'Brien\a.py)", R"(C:\Pat O'Brien\b.py)"});
  CHECK_THROWS_AS(os::split_command("py 'open"), std::invalid_argument);
}

TEST_CASE("words are joined so that the C runtime splits them back") {
  CHECK(os::command_line_of({"py", R"(C:\a\b.py)", "", R"(D:\x y\)", R"(say \"hi")"}) ==
        R"(py C:\a\b.py "" "D:\x y\\" "say \\\"hi\"")");
  CHECK(os::quoted_for_shell("7b") == "7b");
  CHECK(os::quoted_for_shell("Year 7's") == R"("Year 7's")");
}

}  // namespace ttt::test
