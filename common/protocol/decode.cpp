#include <fmt/core.h>
#include <utf8proc.h>

#include <algorithm>

#include "common/protocol/codec.hpp"
#include "common/protocol/json_reader.hpp"
#include "common/protocol/limits.hpp"

namespace ttt {
namespace {

using Json = nlohmann::json;

Error bad_json(std::string_view why, ErrorCause cause = ErrorCause::not_json) {
  return {cause, fmt::format(R"({}. Send one JSON object a line, such as {{"type":"ping"}}.)", why)};
}

/// How many bytes at the start of `line` are UTF-8.
std::size_t utf8_length(std::string_view line) {
  std::string_view rest = line;
  for (utf8proc_int32_t code = 0; !rest.empty();) {
    const auto length =
        utf8proc_iterate(reinterpret_cast<const utf8proc_uint8_t*>(rest.data()), std::ssize(rest), &code);
    if (length <= 0) break;
    rest.remove_prefix(static_cast<std::size_t>(length));
  }
  return line.size() - rest.size();
}

// Refuses what the parser would let through: any depth, and anything after a NUL, which it takes for the end of the
// text.
Problem check_shape(std::string_view line) {
  int depth = 0;
  bool in_string = false;
  bool escaped = false;
  for (const char c : line) {
    if (c == '\0') return bad_json("The line holds a NUL byte");
    if (escaped) {
      escaped = false;
    } else if (c == '"') {
      in_string = !in_string;
    } else if (in_string) {
      escaped = c == '\\';
    } else if (c == '}' || c == ']') {
      --depth;
    } else if ((c == '{' || c == '[') && ++depth > limits::nesting) {
      return limit_error(ErrorCause::nested_too_deeply, limits::nesting, "The line is nested deeper than {} levels.");
    }
  }
  return std::nullopt;
}

Checked<Json> parse_object(std::string_view line) {
  if (auto problem = check_shape(line)) return *problem;
  try {
    Json json = Json::parse(line);
    if (!json.is_object()) return bad_json("The line is JSON, but not an object");
    return json;
  } catch (const Json::parse_error& error) {
    if (const std::size_t good = utf8_length(line); good < line.size())
      return bad_json(fmt::format("The line is not UTF-8 at byte {}", good + 1), ErrorCause::not_utf8);
    return bad_json(fmt::format("The line is not JSON at byte {}", error.byte));
  } catch (const Json::out_of_range&) {
    return bad_json("The line holds a number too large to read");
  }
}

template <class Kind, class Kinds>
std::optional<Kinds> read_as(const Json& object, Problem& problem) {
  Kind value;
  JsonReader reader(object, problem);
  each_field(value, reader);
  return Kinds(std::move(value));
}

/// Reads `object` as the kind of request or message that its "type" names.
template <class Kinds>
Checked<Kinds> read(const Json& object) {
  const auto type = object.find("type");
  if (type == object.end() || !type->is_string()) {
    const ErrorCause cause = type == object.end() ? ErrorCause::missing_field : ErrorCause::wrong_type;
    return field_error(cause, "type", R"(must be a string, such as "hello")");
  }
  const std::string_view name = type->get_ref<const std::string&>();
  std::optional<Kinds> value;
  Problem problem;
  Kinds::each_kind([&]<class Kind>(const Kind*) {
    if (name == Kind::type) value = read_as<Kind, Kinds>(object, problem);
  });
  if (problem) return *problem;
  if (!value) return Error{ErrorCause::unknown_type, R"(No request has that "type". Try hello, play, move or ping.)"};
  return *value;
}

template <class Struct>
Checked<Struct> decode_struct(std::string_view json) {
  const auto object = parse_object(json);
  if (!object) return object.error();
  Problem problem;
  auto value = read_as<Struct, Struct>(*object, problem);
  if (problem) return *problem;
  return std::move(*value);
}

// Views index the board by the rules, so a state in which they disagree goes no further.
bool consistent(const message::State& state) {
  const Rules& rules = state.rules;
  const auto fits = [&](const std::string& row) {
    return std::ssize(row) == rules.cols && row.find_first_not_of(".OX") == std::string::npos;
  };
  if (!rules.valid() || std::ssize(state.board) != rules.rows || !std::ranges::all_of(state.board, fits)) return false;
  if (rules.is_plain()) return true;
  const auto is_on_board = [&](Cell cell) { return rules.contains(cell); };
  const auto size_of = [](const std::string& row) { return row.size(); };
  const std::vector<std::string> small_boards = rule_set_of(rules.variant).small_boards(Board(rules));
  return is_on_board(state.last.value_or(Cell{})) &&
         std::ranges::all_of(state.legal.value_or(std::vector<Cell>()), is_on_board) &&
         std::ranges::equal(state.boards.value_or(std::vector<std::string>()), small_boards, {}, size_of, size_of);
}

}  // namespace

DecodedRequest decode_request(std::string_view line) {
  if (auto move = read_plain_move(line)) return std::move(*move);
  const auto object = parse_object(line);
  if (!object) return {{}, object.error()};
  const auto id = object->find("id");
  if (id == object->end() || id->is_null()) return {{}, read<Request>(*object)};
  if (!id->is_string() && !id->is_number_integer())
    return {{}, field_error(ErrorCause::wrong_type, "id", "must be a string or a 64-bit integer")};
  return {id->dump(), read<Request>(*object)};
}

Checked<Scheme> decode_scheme(std::string_view json) { return decode_struct<Scheme>(json); }
Checked<Marks> decode_marks(std::string_view json) { return decode_struct<Marks>(json); }
Checked<LeagueGames> decode_league_games(std::string_view json) { return decode_struct<LeagueGames>(json); }

Checked<Message> decode_message(std::string_view line) {
  const auto object = parse_object(line);
  if (!object) return object.error();
  auto decoded = read<Message>(*object);
  if (!decoded) return decoded.error().code == ErrorCode::unknown_type ? Message(message::Unknown{}) : decoded;
  if (const auto* state = decoded->as<message::State>(); state != nullptr && !consistent(*state)) {
    return field_error(ErrorCause::wrong_value, "board", R"(does not fit "rows", "cols" and "k")");
  }
  return decoded;
}

}  // namespace ttt
