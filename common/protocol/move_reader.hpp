// Reads the one request that is sent for every move in its usual form, which needs no parser.
// tests/common/codec_test.cpp holds the result equal to the general decoder's.
#pragma once

#include <optional>
#include <string_view>

#include "common/protocol/codec.hpp"

namespace ttt {

/// Nothing unless the line is a `move` whose other fields are all its own, and whole numbers from 0 up. The general
/// decoder takes the rest, and so words every error.
std::optional<DecodedRequest> read_plain_move(std::string_view line);

}  // namespace ttt
