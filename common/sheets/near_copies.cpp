#include "common/sheets/near_copies.hpp"

#include <algorithm>
#include <iterator>
#include <unordered_map>

namespace ttt::sheets {
namespace {

/// Two short programs may be alike because there is only one way to write them.
constexpr std::size_t fewest_runs = 60;

/// Of the shorter program's runs, so that padding hides nothing.
constexpr double least_share_in_common = 0.7;
constexpr double share_of_an_exact_copy = 0.95;

/// What this many hand-ins have, and half of all, was most likely given to them by their teacher.
constexpr std::size_t fewest_who_were_given_code = 5;

bool share_at_least(double share, const Fingerprint& one, const Fingerprint& other) {
  const std::size_t fewer = std::min(one.size(), other.size());
  if (fewer < fewest_runs) return false;
  Fingerprint common;
  std::ranges::set_intersection(one, other, std::back_inserter(common));
  return static_cast<double>(common.size()) >= share * static_cast<double>(fewer);
}

}  // namespace

std::vector<std::vector<std::size_t>> near_copies_among(const std::vector<Fingerprint>& fingerprints) {
  std::unordered_map<std::uint64_t, std::size_t> users;
  for (const Fingerprint& fingerprint : fingerprints) {
    for (const std::uint64_t run : fingerprint) ++users[run];
  }
  std::vector<Fingerprint> rare = fingerprints;
  for (Fingerprint& fingerprint : rare) {
    std::erase_if(fingerprint, [&](std::uint64_t run) {
      return users.at(run) >= fewest_who_were_given_code && 2 * users.at(run) > fingerprints.size();
    });
  }
  std::vector<std::vector<std::size_t>> copies(fingerprints.size());
  for (std::size_t one = 0; one < fingerprints.size(); ++one) {
    for (std::size_t other = 0; other < one; ++other) {
      // The second test finds a whole class with one program, all of which would pass for the teacher's.
      const auto [fewer, more] = std::minmax({fingerprints[one].size(), fingerprints[other].size()});
      const bool is_as_long = static_cast<double>(fewer) >= share_of_an_exact_copy * static_cast<double>(more);
      if (!share_at_least(least_share_in_common, rare[one], rare[other]) &&
          !(is_as_long && share_at_least(share_of_an_exact_copy, fingerprints[one], fingerprints[other])))
        continue;
      copies[one].push_back(other);
      copies[other].push_back(one);
    }
  }
  return copies;
}

std::string bytes_of(const Fingerprint& fingerprint) {
  std::string bytes;
  for (const std::uint64_t run : fingerprint) {
    for (unsigned shift = 0; shift < 64; shift += 8) bytes += static_cast<char>(run >> shift);
  }
  return bytes;
}

Fingerprint fingerprint_in(std::string_view bytes) {
  Fingerprint fingerprint(bytes.size() / 8);
  for (std::size_t place = 0; place < 8 * fingerprint.size(); ++place)
    fingerprint[place / 8] |= std::uint64_t{static_cast<unsigned char>(bytes[place])} << (8 * (place % 8));
  std::ranges::sort(fingerprint);
  return fingerprint;
}

}  // namespace ttt::sheets
