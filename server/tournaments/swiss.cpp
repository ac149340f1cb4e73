// Pairs a Swiss round. Each possible pair gets one cost, in which a priority outweighs all those after it together, and
// the round is the cheapest way to pair everyone.
#include <algorithm>
#include <array>
#include <tuple>

#include "common/protocol/limits.hpp"
#include "server/tournaments/formats.hpp"
#include "server/tournaments/perfect_matching.hpp"

namespace ttt::server {
namespace {

/// What counts against a pair, the most serious first.
struct Penalties {
  std::int64_t repeat = 0;
  std::int64_t earlier_meetings = 0;
  std::int64_t better_claims_to_the_bye = 0;
  std::int64_t leader_paired_down = 0;
  std::int64_t score_gap_squared = 0;
  std::int64_t uneven_marks = 0;
  std::int64_t same_last_mark = 0;
  std::int64_t places_apart = 0;
};

constexpr std::array priorities{&Penalties::repeat,
                                &Penalties::earlier_meetings,
                                &Penalties::better_claims_to_the_bye,
                                &Penalties::leader_paired_down,
                                &Penalties::score_gap_squared,
                                &Penalties::uneven_marks,
                                &Penalties::same_last_mark,
                                &Penalties::places_apart};

constexpr std::int64_t widest_score_gap = std::int64_t{2} * limits::games_a_pairing * limits::rounds;
constexpr std::int64_t widest_lean_gap = std::int64_t{2} * limits::rounds;

/// In a larger field everyone has yet to meet half of the others, so a round without repeats exists (Dirac's theorem).
constexpr std::size_t largest_field_with_repeats = std::size_t{2} * limits::rounds;

/// Turns penalties into one cost, for a field of an even `size`.
class PenaltyScale {
 public:
  constexpr explicit PenaltyScale(std::size_t size) {
    const auto places = static_cast<std::int64_t>(size);
    const std::int64_t pairs = places / 2;
    const Penalties most_in_a_round{.repeat = pairs,
                                    .earlier_meetings = size <= largest_field_with_repeats ? pairs * limits::rounds : 0,
                                    .better_claims_to_the_bye = places,
                                    .leader_paired_down = pairs,
                                    .score_gap_squared = pairs * widest_score_gap * widest_score_gap,
                                    .uneven_marks = pairs * widest_lean_gap,
                                    .same_last_mark = pairs,
                                    .places_apart = pairs * pairs};
    for (std::size_t priority = priorities.size(); priority-- > 0;) {
      const std::int64_t most = most_in_a_round.*priorities[priority];
      if (most > 0) units_[priority] = dearest_round_ + 1;
      dearest_round_ += most * units_[priority];
    }
  }

  constexpr MatchingCost dearest_round() const { return dearest_round_; }

  MatchingCost cost_of(const Penalties& penalties) const {
    MatchingCost cost = 0;
    for (std::size_t priority = 0; priority < priorities.size(); ++priority)
      cost += penalties.*priorities[priority] * units_[priority];
    return cost;
  }

 private:
  std::array<MatchingCost, priorities.size()> units_{};
  MatchingCost dearest_round_ = 0;
};

static_assert(PenaltyScale(largest_field_with_repeats).dearest_round() <= largest_matching_cost);
static_assert(PenaltyScale(limits::entrants + (limits::entrants % 2)).dearest_round() <= largest_matching_cost);

struct SwissPlayer {
  std::size_t entrant = 0;
  int halves = 0;
  bool won_by_forfeit = false;
  int byes = 0;
  int lean = 0;                        ///< Pairings begun as O, less those begun as X.
  int last_mark = 0;                   ///< +1 if the last was begun as O, and -1 if as X.
  std::vector<std::uint8_t> meetings;  ///< With the player in each place.

  /// The lowest-placed player should get the bye.
  auto claim_to_the_bye() const { return std::tuple(byes, won_by_forfeit, halves); }

  void began_as(int mark) {
    lean += mark;
    last_mark = mark;
  }
};

static_assert(limits::rounds <= UINT8_MAX);

/// Those who are to be paired, in their places.
std::vector<SwissPlayer> swiss_players(const SwissField& field) {
  // One more place takes in the history of everyone else.
  const std::size_t elsewhere = field.order.size();
  std::vector<SwissPlayer> players(elsewhere + 1, {.meetings = std::vector<std::uint8_t>(elsewhere + 1)});
  std::vector<std::size_t> place_of(field.bye, elsewhere);
  for (std::size_t place = 0; place < field.order.size(); ++place) {
    const std::size_t entrant = field.order[place];
    place_of[entrant] = place;
    players[place].entrant = entrant;
    players[place].halves = field.halves[entrant];
    players[place].won_by_forfeit = field.won_by_forfeit[entrant];
  }
  for (const auto& [first, second] : field.earlier_pairings) {
    SwissPlayer& nought = players[place_of[first]];
    if (second == field.bye) {
      ++nought.byes;
      continue;
    }
    SwissPlayer& cross = players[place_of[second]];
    nought.began_as(+1);
    cross.began_as(-1);
    ++nought.meetings[place_of[second]];
    ++cross.meetings[place_of[first]];
  }
  players.pop_back();
  return players;
}

Penalties penalties_of_pair(const SwissPlayer& a, const SwissPlayer& b, int meetings, int top_score) {
  const std::int64_t score_gap = a.halves - b.halves;
  // Whoever leans less to O gets it, so the wider the gap, the lower the sum of the squared leans after the round.
  const int lean_gap = std::abs(a.lean - b.lean);
  return {.repeat = meetings > 0 ? 1 : 0,
          .earlier_meetings = meetings,
          .leader_paired_down = (a.halves == top_score) != (b.halves == top_score) ? 1 : 0,
          .score_gap_squared = score_gap * score_gap,
          .uneven_marks = widest_lean_gap - lean_gap,
          .same_last_mark = a.last_mark * b.last_mark > 0 ? 1 : 0};
}

Penalties penalties_of_bye(const std::vector<SwissPlayer>& players, const SwissPlayer& resting) {
  const auto claim = resting.claim_to_the_bye();
  return {.better_claims_to_the_bye = std::ranges::count_if(
              players, [&](const SwissPlayer& other) { return other.claim_to_the_bye() < claim; })};
}

/// With an odd number of players, the place after the last is the bye.
MatchingCosts swiss_costs(const std::vector<SwissPlayer>& players) {
  MatchingCosts costs(players.size() + (players.size() % 2));
  const PenaltyScale scale(costs.size());
  const int top_score = std::ranges::max_element(players, {}, &SwissPlayer::halves)->halves;
  for (std::size_t lower = 0; lower < costs.size(); ++lower) {
    costs[lower].reserve(lower);
    for (std::size_t higher = 0; higher < lower; ++higher) {
      Penalties penalties = lower == players.size() ? penalties_of_bye(players, players[higher])
                                                    : penalties_of_pair(players[higher], players[lower],
                                                                        players[lower].meetings[higher], top_score);
      penalties.places_apart = static_cast<std::int64_t>(lower - higher);
      costs[lower].push_back(scale.cost_of(penalties));
    }
  }
  return costs;
}

Pairing with_marks_chosen(int round, const SwissPlayer& higher, const SwissPlayer& lower) {
  if (std::pair(lower.lean, lower.last_mark) < std::pair(higher.lean, higher.last_mark))
    return {round, lower.entrant, higher.entrant};
  return {round, higher.entrant, lower.entrant};
}

bool won_every_game_by_forfeit(const Pairing& pairing, std::size_t entrant) {
  for (std::size_t number = 0; number < pairing.legs.size(); ++number) {
    const Leg& leg = pairing.legs[number];
    if (!leg.forfeit || leg.result != win_for(pairing.mark_of(entrant, number))) return false;
  }
  return !pairing.legs.empty();
}

}  // namespace

SwissField::SwissField(const Tournament& tournament, const std::vector<Row>& standings)
    : round(tournament.round + 1), bye(tournament.entrants.size()), halves(bye), won_by_forfeit(bye) {
  earlier_pairings.reserve(tournament.pairings.size());
  for (const Pairing& pairing : tournament.pairings) {
    earlier_pairings.emplace_back(pairing.first, pairing.second.value_or(bye));
    if (pairing.legs.empty() || !pairing.legs.front().forfeit) continue;
    for (const Mark side : both_marks) {
      const std::size_t entrant = pairing.seats(0)[side];
      if (!won_by_forfeit[entrant]) won_by_forfeit[entrant] = won_every_game_by_forfeit(pairing, entrant);
    }
  }
  for (const Row& row : standings) {
    halves[row.entrant] = row.line.points.halves;
    if (!row.line.withdrawn) order.push_back(row.entrant);
  }
}

std::vector<Pairing> pair_swiss(const SwissField& field) {
  if (field.order.size() < 2) return {};
  const std::vector<SwissPlayer> players = swiss_players(field);
  const std::vector<std::size_t> partners = cheapest_perfect_matching(swiss_costs(players));
  std::vector<Pairing> pairings;
  for (std::size_t place = 0; place < players.size(); ++place) {
    const std::size_t partner = partners[place];
    if (place < partner && partner < players.size())
      pairings.push_back(with_marks_chosen(field.round, players[place], players[partner]));
  }
  if (partners.size() > players.size()) pairings.push_back({field.round, players[partners.back()].entrant});
  return pairings;
}

}  // namespace ttt::server
