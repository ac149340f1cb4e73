#include "common/os/files.hpp"

#include "common/os/file_lock.hpp"
#include "tests/support/test.hpp"

namespace ttt::test {

TEST_CASE("a path may have spaces, accents and other scripts") {
  const TempFolder folder;
  const std::string path = os::path_in(folder / "Zoë's 宿題", "Łukasz 🙂.txt");
  os::write_private_file(path, "a longer text");
  os::write_private_file(path, "one\r\n");
  os::open_to_append(path) << "two\n";
  CHECK(os::read_file(os::real_path(path), 100) == "one\r\ntwo\n");
  CHECK(os::open_to_read(path).get() == 'o');
  CHECK(std::filesystem::exists(std::filesystem::path(folder.path()) / u8"Zoë's 宿題" / u8"Łukasz 🙂.txt"));
  CHECK(os::file_name(path) == "Łukasz 🙂.txt");
  CHECK(os::disk_space(os::absolute_path(path)).value().capacity > 0);
  CHECK_THROWS_AS(os::write_new_file(path, ""), std::runtime_error);
  os::remove_file(path);
  CHECK(!os::exists(path));
  CHECK_THROWS_AS(os::read_file(path, 1), std::system_error);
}

TEST_CASE("a locked file has one holder, and can still be read, written and deleted") {
  const TempFolder folder;
  const std::string path = folder / "token";
  auto lock = os::FileLock::try_lock(path);
  REQUIRE(lock);
  CHECK(!os::FileLock::try_lock(path));
  CHECK(!os::FileLock::is_on_network_drive(path));
  os::write_private_file(path, "text");
  CHECK(os::read_file(path, 100) == "text");
  lock.reset();
  lock = os::FileLock::try_lock(path);
  REQUIRE(lock);
  os::remove_file(path);
  lock.reset();
  CHECK(!os::exists(path));
}

}  // namespace ttt::test
