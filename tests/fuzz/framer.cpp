// The framer must find the same lines in a stream whole and in pieces, and the codec must survive each of them.
#include <cstdint>
#include <cstdlib>
#include <vector>

#include "common/protocol/codec.hpp"
#include "common/protocol/line_framer.hpp"

namespace {

struct Framed {
  std::vector<std::string> lines;
  bool within_limit = true;
  bool operator==(const Framed&) const = default;
};

Framed frame(std::string_view stream, std::size_t piece) {
  ttt::LineFramer framer(200);
  Framed framed;
  const auto keep = [&](std::string_view line) { framed.lines.emplace_back(line); };
  for (std::size_t at = 0; at < stream.size() && framed.within_limit; at += piece) {
    framed.within_limit = framer.feed(stream.substr(at, piece), keep);
  }
  framed.within_limit = framed.within_limit && framer.finish(keep);
  return framed;
}

}  // namespace

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer's name.
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  if (size == 0) return 0;
  const std::string stream(data + 1, data + size);
  const Framed whole = frame(stream, size);
  if (frame(stream, 1U + data[0]) != whole) std::abort();
  for (const std::string& line : whole.lines) {
    if (const auto message = ttt::decode_message(line)) ttt::encode(*message);
    const auto decoded = ttt::decode_request(line);
    if (decoded.request && !ttt::decode_request(ttt::encode(*decoded.request)).request) std::abort();
  }
  return 0;
}
