#include "server/records/tournament.hpp"

#include <algorithm>

namespace ttt::server {

const Leg* Pairing::running() const {
  const auto found = std::ranges::find_if(legs, &Leg::running);
  return found == legs.end() ? nullptr : &*found;
}

Points Pairing::points(std::size_t entrant, std::size_t count) const {
  Points total;
  for (std::size_t leg = 0; leg < std::min(count, legs.size()); ++leg) {
    if (const auto result = legs[leg].result) total += points_for(mark_of(entrant, leg), *result);
  }
  return total;
}

std::optional<std::size_t> Tournament::next_leg(const Pairing& pairing) const {
  if (!pairing.second) return std::nullopt;
  const auto& legs = pairing.legs;
  const auto again = std::ranges::find_if(legs, [](const Leg& leg) { return leg.game == 0 && !leg.result; });
  if (again != legs.end()) return static_cast<std::size_t>(again - legs.begin());

  auto due = static_cast<std::size_t>(terms.games);
  if (format == Format::knockout && legs.size() >= due && !legs.back().forfeit &&
      pairing.points(pairing.first, due) == pairing.points(*pairing.second, due)) {
    due += tie_break_games;
  }
  return legs.size() < due ? std::optional(legs.size()) : std::nullopt;
}

std::optional<std::size_t> Tournament::twin_of_leg(std::size_t number) const {
  const auto games = static_cast<std::size_t>(terms.games);
  if (number >= games) return games + ((number - games) ^ 1U);  // A knockout's extra games are twins of each other.
  const std::size_t twin = number ^ 1U;
  return twin < games ? std::optional(twin) : std::nullopt;
}

Tournament::Verdict Tournament::verdict(const Pairing& pairing) const {
  const std::size_t first = pairing.first;
  if (!pairing.second) return {first};
  const std::size_t second = *pairing.second;
  if (pairing.points(first) != pairing.points(second)) {
    Verdict on_points{pairing.points(first) > pairing.points(second) ? first : second};
    if (std::ssize(pairing.legs) > terms.games) on_points.decider = Decider::extra_games;
    return on_points;
  }

  Millis first_is_quicker_by{};
  for (std::size_t number = pairing.legs.size(); number-- > 0;) {
    const Leg& leg = pairing.legs[number];
    if (const Mark present = winner(leg.result.value_or(Result::tie)); leg.forfeit && present != EMPTY) {
      return {pairing.seats(number)[present], Decider::forfeit};
    }
    first_is_quicker_by += leg.took[pairing.mark_of(second, number)] - leg.took[pairing.mark_of(first, number)];
  }
  if (first_is_quicker_by != Millis{}) return {first_is_quicker_by > Millis{} ? first : second, Decider::time};
  return {std::min(first, second), Decider::entry_order};
}

std::vector<std::size_t> Tournament::active_entrants() const {
  std::vector<std::size_t> active;
  for (std::size_t entrant = 0; entrant < entrants.size(); ++entrant) {
    if (!entrants[entrant].withdrawn) active.push_back(entrant);
  }
  return active;
}

std::optional<std::size_t> Tournament::entrant_of(PlayerId player) const {
  const auto found = std::ranges::find(entrants, player, &Entrant::player);
  return found == entrants.end() ? std::nullopt : std::optional(static_cast<std::size_t>(found - entrants.begin()));
}

}  // namespace ttt::server
