// Any bytes may be handed in as a Jupyter notebook.
#include "tests/fuzz/upload.hpp"

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer's name.
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  ttt::test::read_as_hand_in("bot.ipynb", std::string(data, data + size));
  return 0;
}
