#include "server/tournaments/formats.hpp"

#include <algorithm>
#include <bit>
#include <tuple>

#include "server/records/lookup.hpp"

namespace ttt::server {
namespace {

/// Those who were in the first round, in their order of entry.
std::vector<std::size_t> field_of(const Tournament& tournament) {
  if (tournament.round == 0) return tournament.active_entrants();
  std::vector<std::size_t> field;
  for (const Pairing& pairing : tournament.pairings) {
    if (pairing.round > 1) break;
    field.push_back(pairing.first);
    if (pairing.second) field.push_back(*pairing.second);
  }
  std::ranges::sort(field);
  return field;
}

// Two places in the field. One past its end is a bye.
Pairing between(const std::vector<std::size_t>& field, std::size_t first, std::size_t second) {
  if (std::max(first, second) >= field.size()) return {.first = field[std::min(first, second)]};
  return {.first = field[first], .second = field[second]};
}

// Berger's tables: the last place stays put while the others turn half a circle each round.
std::vector<Pairing> pair_round_robin(const Tournament& tournament) {
  const std::vector<std::size_t> field = field_of(tournament);
  const std::size_t boards = (field.size() + 1) / 2;
  const std::size_t circle = (2 * boards) - 1;
  const auto round = static_cast<std::size_t>(tournament.round);
  const std::size_t top = round * boards % circle;
  std::vector<Pairing> pairings{round % 2 == 0 ? between(field, top, circle) : between(field, circle, top)};
  for (std::size_t board = 1; board < boards; ++board) {
    pairings.push_back(between(field, (top + board) % circle, (top + circle - board) % circle));
  }
  return pairings;
}

// The usual bracket: the first two entrants can meet only in the final, and the earliest get the byes.
std::vector<Pairing> pair_knockout(const Tournament& tournament) {
  std::vector<std::size_t> field;
  std::vector<std::size_t> places{0};
  if (tournament.round == 0) {
    field = field_of(tournament);
    while (places.size() < field.size()) {
      std::vector<std::size_t> doubled;
      for (const std::size_t place : places) doubled.insert(doubled.end(), {place, (2 * places.size()) - 1 - place});
      places = std::move(doubled);
    }
  } else {
    for (const Pairing& pairing : tournament.pairings) {
      if (pairing.round == tournament.round) field.push_back(tournament.verdict(pairing).winner);
    }
    while (places.size() < field.size()) places.push_back(places.size());
  }
  std::vector<Pairing> pairings;
  for (std::size_t i = 0; i + 1 < places.size(); i += 2) pairings.push_back(between(field, places[i], places[i + 1]));
  return pairings;
}

}  // namespace

int rounds_needed(const Tournament& tournament) {
  const std::size_t field = tournament.active_entrants().size();
  if (tournament.format == Format::arena) return 0;
  if (tournament.format == Format::round_robin) return static_cast<int>(field % 2 == 0 ? field - 1 : field);
  if (tournament.format == Format::swiss && tournament.rounds > 0) return tournament.rounds;
  return static_cast<int>(std::bit_width(field - 1));
}

std::vector<Pairing> pair_next_round(const Tournament& tournament) {
  if (tournament.round >= tournament.rounds) return {};
  std::vector<Pairing> pairings;
  if (tournament.format == Format::round_robin) pairings = pair_round_robin(tournament);
  if (tournament.format == Format::knockout) pairings = pair_knockout(tournament);
  if (tournament.format == Format::swiss) pairings = pair_swiss({tournament, standings_of(tournament)});
  for (Pairing& pairing : pairings) pairing.round = tournament.round + 1;
  return pairings;
}

std::vector<Pairing> pair_arena(std::vector<std::size_t> free, const std::vector<ArenaHistory>& history,
                                bool allow_repeats) {
  std::vector<Pairing> pairings;
  while (free.size() > 1) {
    const std::size_t waiter = free.front();
    free.erase(free.begin());
    const auto have_just_met = [&](std::size_t each) {
      return history[waiter].last_opponent == each && history[each].last_opponent == waiter;
    };
    const auto drawbacks = [&](std::size_t each) {
      const bool is_due_to_wait = free.size() % 2 == 0 && each == free.back();
      return std::tuple(have_just_met(each), is_due_to_wait, value_in(history[waiter].meetings, each));
    };
    constexpr std::ptrdiff_t most_considered = 32;
    const auto opponent = std::ranges::min_element(
        free.begin(), free.begin() + std::min(most_considered, std::ssize(free)), {}, drawbacks);
    if (have_just_met(*opponent) && !allow_repeats) continue;
    const auto lead = [&](std::size_t entrant) {
      return (2 * history[entrant].times_first) - history[entrant].pairings;
    };
    pairings.push_back(lead(waiter) <= lead(*opponent) ? Pairing{1, waiter, *opponent} : Pairing{1, *opponent, waiter});
    free.erase(opponent);
  }
  return pairings;
}

}  // namespace ttt::server
