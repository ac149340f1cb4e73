// Finds the hand-ins of a class whose code is nearly the same, from their fingerprints.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace ttt::sheets {

/// A sorted hash for each run of a few tokens in the pupil's own code, with all names taken as alike.
using Fingerprint = std::vector<std::uint64_t>;

/// For each fingerprint, the places of the others that are nearly the same.
std::vector<std::vector<std::size_t>> near_copies_among(const std::vector<Fingerprint>& fingerprints);

// As it is sent and stored: eight bytes for each hash, the lowest first.
std::string bytes_of(const Fingerprint& fingerprint);
Fingerprint fingerprint_in(std::string_view bytes);

}  // namespace ttt::sheets
