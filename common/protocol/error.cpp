#include "common/protocol/error.hpp"

#include <fmt/core.h>

namespace ttt {

Error::Error(ErrorCause its_cause, std::string its_message, ErrorFacts facts)
    : ErrorFacts(std::move(facts)), code(code_of(its_cause)), cause(its_cause), message(std::move(its_message)) {}

Error::Error(ErrorCause its_cause, std::string its_message) : Error(its_cause, std::move(its_message), {}) {}

Error field_error(ErrorCause cause, std::string_view field, std::string_view fault) {
  return {cause, fmt::format(R"("{}" {}.)", field, fault), {.field = std::string(field)}};
}

Error limit_error(ErrorCause cause, std::size_t limit, std::string_view sentence) {
  return {cause, fmt::format(fmt::runtime(sentence), limit), {.limit = limit}};
}

}  // namespace ttt
