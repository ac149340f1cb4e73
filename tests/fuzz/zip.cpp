// Any bytes may be handed in as a zip file. A worker unpacks them, and the server shows them to the teacher.
#include "common/sheets/zip_writer.hpp"
#include "tests/fuzz/upload.hpp"

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer's name.
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  const std::string bytes(data, data + size);
  ttt::test::read_as_hand_in("bot.zip", bytes);
  // Few random changes keep a zip file's checksums right, so the input is also packed: its first line names a file.
  const std::size_t end_of_name = std::min(bytes.find('\n'), std::min<std::size_t>(size, 300));
  ttt::test::read_as_hand_in("bot.zip",
                             ttt::sheets::zip_of({{bytes.substr(0, end_of_name), bytes.substr(end_of_name)}}));
  return 0;
}
