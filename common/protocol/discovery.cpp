#include "common/protocol/discovery.hpp"

#include <nlohmann/json.hpp>

namespace ttt::discovery {
namespace {

using Json = nlohmann::json;

// Datagrams are small, so no depth of nesting in one can do harm.
Json object_of_type(std::string_view datagram, const char* type) {
  Json json = Json::parse(datagram.substr(0, 2 * probe_bytes), nullptr, false);
  return json.is_object() && json["type"] == type ? json : Json();
}

}  // namespace

std::string probe() {
  std::string text = R"({"type":"discover"})";
  text.resize(probe_bytes, ' ');
  return text;
}

bool is_probe(std::string_view datagram) {
  return datagram.size() >= probe_bytes && !object_of_type(datagram, "discover").is_null();
}

std::string encode(const Answer& answer) {
  Json json{
      {"type", "server"}, {"id", answer.id}, {"port", answer.port}, {"password", answer.password}, {"tls", answer.tls}};
  if (answer.host) json["host"] = *answer.host;
  std::string text;
  for (std::string name = answer.name; text.empty() || text.size() > probe_bytes; name.resize(name.size() / 2)) {
    json["name"] = name;
    text = json.dump(-1, ' ', false, Json::error_handler_t::replace);
  }
  return text;
}

std::optional<Answer> decode_answer(std::string_view datagram) {
  try {
    const Json json = object_of_type(datagram, "server");
    Answer answer{json.at("id"),           json.at("name"), json.at("port"), {}, json.value("password", false),
                  json.value("tls", false)};
    if (json.contains("host")) answer.host = json["host"].get<std::string>();
    return answer;
  } catch (const Json::exception&) {
    return std::nullopt;
  }
}

}  // namespace ttt::discovery
