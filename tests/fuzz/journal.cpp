// Any bytes may be in a damaged journal. They must be refused as damage, or read as entries that can be written again.
#include "server/store/journal.hpp"

#include <cstdint>
#include <cstdlib>

#include "server/records/records.hpp"

namespace {

namespace journal = ttt::server::journal;

std::string rewritten(std::string_view bytes) {
  std::string again;
  journal::read(bytes, [&](const journal::Entry& entry, std::string_view /*its_bytes*/) {
    std::visit([&](const auto& each) { journal::append(again, each); }, entry);
  });
  return again;
}

}  // namespace

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer's name.
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  const std::string bytes(data, data + size);
  std::string entries;
  try {
    entries = rewritten(bytes);
    journal::pack_moves(journal::unpack_moves(bytes));
  } catch (const ttt::server::DamagedRecord&) {
    if (entries.empty()) return 0;
  }
  if (rewritten(entries) != entries) std::abort();
  return 0;
}
