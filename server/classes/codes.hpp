// The codes that members sign in with, and those that take a name to another device.
#pragma once

#include <string>
#include <string_view>

namespace ttt::server {

/// Such as "ABCD-EFGH". It is as random as `secret`, up to about 37 bits.
std::string code_from(std::string_view secret);

/// Such as "ABC-DEF-GHJ", which nobody takes for the code on a card. It has up to about 42 bits.
std::string transfer_code_from(std::string_view secret);

/// Whether it is laid out as a code is on a card.
bool looks_like_a_code(std::string_view text);

/// Equal for codes that differ only in letter case, spaces or hyphens. It is a hash, so the time taken to look it up
/// says nothing about any code.
std::string key_of_code(std::string_view typed);

}  // namespace ttt::server
