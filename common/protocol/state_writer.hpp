// Writes the one message that follows every move straight into a buffer, once for all who are sent it.
// tests/unit/codec_test.cpp holds the text equal to what nlohmann/json gives through encode().
#pragma once

#include <string>
#include <string_view>

#include "common/protocol/messages.hpp"

namespace ttt {

/// Appends all of a state but the fields that differ between its readers.
void write_state_body(const message::State& state, std::string& out);

/// The rest of it, for the player of `you`, or for a spectator if that is EMPTY.
std::string_view state_ending(Mark you, bool your_turn);

}  // namespace ttt
