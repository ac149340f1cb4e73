// Hand-ins that misbehave. Each stops by itself in the end, in case the sandbox does not stop it.
#include "tests/e2e/hand_in_folder.hpp"

namespace ttt::test {

TEST_CASE("a hand-in that is broken or greedy fails alone, and its page says why", "[sandbox]") {
  HandInFolder folder;
  folder.add("good.py", python_bot());
  const Json alone = folder.grade()["good"];

  folder.add("syntax.py", "print('<b>'");
  folder.add("syntax in C.c", "int main( { }");
  folder.add("crash.py", python_bot("raise ValueError('<script>')"));
  folder.add("loop.py", python_bot("sum(1 for _ in iter(lambda end=time.time() + 60: time.time() > end, True))"));
  folder.add("forks.py", python_bot("[os.fork() for _ in range(6)]; time.sleep(60)"));
  folder.add("memory.py", python_bot("hoard = [b'x' * (1 << 20) for _ in range(600)]; time.sleep(60)"));
  folder.add("flood.py", python_bot("[print('spam ' * 200) for _ in range(100000)]"));
  folder.add("disk.py", python_bot("[open(f'{n}', 'wb').write(bytes(1 << 20)) for n in range(200)]"));
  const Json grades = folder.grade({"--jobs", "4"});
  CHECK(grades["good"] == alone);

  for (const auto& [pupil, cause] : std::map<std::string, std::string>{{"syntax", "SyntaxError"},
                                                                       {"syntax in C", "error: expected"},
                                                                       {"crash", "ValueError: &#60;script&#62;"},
                                                                       {"loop", "endless loop"},
                                                                       {"forks", "over 16 processes"},
                                                                       {"memory", "over 512 MiB"},
                                                                       {"flood", "prints for ever"},
                                                                       {"disk", "No space left"}}) {
    CAPTURE(pupil);
    CHECK(grades[pupil]["status"] == (pupil.starts_with("syntax") ? "build_failed" : "failed"));
    CHECK(grades[pupil]["scores"]["random"] == 0);
    CHECK_HAS(folder.page_of(pupil), cause);
  }
}

TEST_CASE("a hand-in cannot read a neighbour, write outside or reach a listener, unless there is no sandbox",
          "[sandbox]") {
  const bool sandboxed = GENERATE(true, false);
  CAPTURE(sandboxed);
  HandInFolder folder;
  // So that it is the sandbox that stops them, and not the folder's permissions.
  std::filesystem::permissions(folder.home.path(), std::filesystem::perms::all);
  const FakeServer listener;
  const std::string neighbour = folder.home / "in/neighbour.py";
  const std::string outside = folder.home / "outside";
  folder.add("neighbour.py", python_bot());
  folder.add("copier.py", "exec(open('" + neighbour + "').read())");
  folder.add("includer.c", "#if !__has_include(\"" + neighbour + "\")\n#error unseen\n#endif\nint main(void) {}");
  folder.add("writer.py", python_bot("open('" + outside + "', 'w')"));
  folder.add("caller.py", "import socket\nsocket.create_connection(('127.0.0.1', " + std::to_string(listener.port) +
                              "))\n" + python_bot());
  folder.add("snoop.py", python_bot("os.environ['TEACHERS_SECRET']"));
  folder.add("scratch.py", python_bot("open('notes', 'w')"));

  const Json grades = folder.grade(sandboxed ? Words{} : Words{"--no-sandbox"}, {{"TEACHERS_SECRET", "1"}});
  for (const char* pupil : {"neighbour", "scratch"}) CHECK(grades[pupil]["status"] == "ok");
  for (const char* pupil : {"copier", "writer", "caller", "snoop"})
    CHECK(grades[pupil]["status"] == (sandboxed ? "failed" : "ok"));
  CHECK(grades["includer"]["status"] == (sandboxed ? "build_failed" : "failed"));
  CHECK(std::filesystem::exists(outside) == !sandboxed);
  CHECK(!std::filesystem::exists(folder.home / "in/notes"));

  Peer(listener.port).send_raw("first");
  CHECK((listener.accept().read_to_end() == "first") == sandboxed);
}

TEST_CASE("a link in a hand-in is not followed", "[sandbox]") {
  HandInFolder folder;
  folder.add("neighbour.py", python_bot());
  folder.add("linker/readme", "");
  std::filesystem::create_symlink("../neighbour.py", folder.home / "in/linker/bot.py");
  const Json grade = folder.grade()["linker"];
  CHECK(grade["status"] == "no_program");
  CHECK_HAS(grade["note"], "bot.py was left out: it is a link");
}

TEST_CASE("a match has the sandbox if it asks", "[sandbox]") {
  const HandInFolder folder;
  write_all(folder.home / "secret", "");
  folder.add("bot.py", python_bot("open('" + folder.home / "secret" + "')"));
  const std::string player = GENERATE("bot.py", "text:python3 bot.py");
  const Ran ran = run({ttt_program, "match", player, "easy", "--sandbox"}, "", {.home = folder.home / "in"});
  CHECK_HAS(ran.errors, "FileNotFoundError");
}

}  // namespace ttt::test
