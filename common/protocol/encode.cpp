#include "common/protocol/codec.hpp"
#include "common/protocol/json_fields.hpp"

namespace ttt {
namespace {

std::string dump(const auto& variant) {
  using json_fields::Writer;
  const Writer::Json json = std::visit([](const auto& held) { return Writer::write(held); }, variant);
  // Text from a command line need not be UTF-8.
  return json.dump(-1, ' ', false, Writer::Json::error_handler_t::replace);
}

}  // namespace

std::string encode(const Request& request) { return dump(request); }
std::string encode(const Message& message) { return dump(message); }

}  // namespace ttt
