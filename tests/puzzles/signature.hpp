// One number that any change to the search or its networks is all but sure to change.
#pragma once

#include <cstdint>

namespace ttt::test {

/// How many positions alpha-beta visits to search some fixed ones to a fixed depth.
std::uint64_t search_signature();

}  // namespace ttt::test
