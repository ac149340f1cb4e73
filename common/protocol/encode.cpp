#include "common/protocol/codec.hpp"
#include "common/protocol/json_writer.hpp"

namespace ttt {

std::string encode(const Request& request) {
  return request.visit([](const auto& held) { return json_of(held); });
}

std::string encode(const Message& message) {
  return message.visit([](const auto& held) { return json_of(held); });
}

}  // namespace ttt
