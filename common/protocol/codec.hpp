// Between lines of JSON and the structs of requests.hpp and messages.hpp. Encoded text has no line ending.
#pragma once

#include <string>
#include <string_view>

#include "common/protocol/messages.hpp"

namespace ttt {

struct DecodedRequest {
  std::string id;  ///< As JSON text, ready to echo. Empty when the request had none.
  Checked<Request> request;
};

DecodedRequest decode_request(std::string_view line);
Checked<Message> decode_message(std::string_view line);

std::string encode(const Request& request);
std::string encode(const Message& message);

}  // namespace ttt
