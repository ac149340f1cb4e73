#include "server/tournaments/scoreboard.hpp"

#include <algorithm>

#include "common/protocol/limits.hpp"

namespace ttt::server {
namespace {

static_assert(limits::entrants <= UINT16_MAX && 2 * (limits::games_a_pairing + tie_break_games) <= INT16_MAX);

auto& grown_to(auto& items, std::size_t index) {
  if (index >= items.size()) items.resize(index + 1);
  return items[index];
}

Scoreboard::PairingScore::Kind kind_of(const Pairing& pairing) {
  using enum Scoreboard::PairingScore::Kind;
  if (!pairing.second) return bye;
  if (std::ranges::none_of(pairing.legs, [](const Leg& leg) { return leg.result.has_value(); })) return no_result;
  return std::ranges::all_of(pairing.legs, &Leg::forfeit) ? forfeited : played;
}

}  // namespace

Scoreboard::Scoreboard(const Tournament& tournament) {
  for (const Pairing& pairing : tournament.pairings) add(pairings_.size(), pairing);
}

void Scoreboard::add(std::size_t index, const Pairing& pairing) {
  count(pairing, +1);
  // Growing a long vector is slow, so a large tournament gets room for the largest while it is still short.
  if (pairings_.size() == 8 * limits::entrants) pairings_.reserve(limits::entrants * limits::entrants / 2);
  PairingScore& score = grown_to(pairings_, index);
  score = {.round = static_cast<std::uint16_t>(pairing.round),
           .kind = kind_of(pairing),
           .scored = !pairing.legs.empty() && pairing.legs.front().result.has_value()};
  for (const Mark side : both_marks) {
    const std::size_t entrant = pairing.seats(0)[side];
    score.entrants[side] = static_cast<std::uint16_t>(entrant);
    score.halves[side] = static_cast<std::int16_t>(pairing.points(entrant).halves);
  }
}

const Scoreboard::Score& Scoreboard::of(std::size_t entrant) const {
  static const Score never_paired;
  return entrant < scores_.size() ? scores_[entrant] : never_paired;
}

void Scoreboard::count(const Pairing& pairing, int sign) {
  if (!pairing.second) {
    Score& score = grown_to(scores_, pairing.first);
    score.pairings += sign;
    score.byes += sign;
    return;
  }
  const ByMark<std::size_t> seats = pairing.seats(0);
  for (const Mark side : both_marks) {
    Score& score = grown_to(scores_, seats[side]);
    score.pairings += sign;
    for (std::size_t number = 0; number < pairing.legs.size(); ++number) {
      const auto result = pairing.legs[number].result;
      if (!result) continue;
      if (*result == Result::tie) {
        score.ties += sign;
      } else if (winner(*result) == pairing.mark_of(seats[side], number)) {
        score.wins += sign;
      } else {
        score.losses += sign;
      }
    }
  }
}

}  // namespace ttt::server
