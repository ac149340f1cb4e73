// Tokens, keys and passwords: making, hashing and comparing them.
#pragma once

#include <string>
#include <string_view>

namespace ttt::server {

/// 128 bits from the system's random source, as hexadecimal.
std::string random_secret();

/// SHA-256. A token is random, so it needs no salt and no slow hash.
std::string hash_secret(std::string_view secret);

/// Takes the same time wherever the two differ, and whatever the length of the right one.
bool same_secret(std::string_view a, std::string_view b);

}  // namespace ttt::server
