// Sums the opponents' scores, either as they stand or by FIDE's rules for unplayed rounds. The articles named here are
// of its Play-Off and Tie-Break Regulations (C.07) of 1 March 2026.
#include "server/tournaments/tie_breaks.hpp"

#include <algorithm>

namespace ttt::server {
namespace {

using PairingKind = Scoreboard::PairingScore::Kind;

void add_opponent(TieBreakSums& sums, std::int64_t opponent_halves, int halves_taken) {
  sums.buchholz_halves += opponent_halves;
  sums.sonneborn_berger_quarters += halves_taken * opponent_halves;
}

std::vector<TieBreakSums> simple_tie_breaks(const Scoreboard& scoreboard, const std::vector<int>& halves) {
  std::vector<TieBreakSums> sums(halves.size());
  for (const Scoreboard::PairingScore& pairing : scoreboard.pairings()) {
    if (pairing.kind == PairingKind::bye) continue;
    const auto [nought, cross] = pairing.entrants;
    add_opponent(sums[nought], halves[cross], pairing.halves.nought);
    add_opponent(sums[cross], halves[nought], pairing.halves.cross);
  }
  return sums;
}

/// The rounds that everyone has to account for, played or not.
int rounds_for_all(const TournamentHeader& tournament) {
  return std::max(0, tournament.round - (tournament.round_called_off ? 1 : 0));
}

/// Of a round that was called off, only the pairings with a result are left.
bool was_called_off(const TournamentHeader& tournament, const Scoreboard::PairingScore& pairing) {
  return pairing.round > rounds_for_all(tournament) &&
         (pairing.kind == PairingKind::bye || pairing.kind == PairingKind::no_result);
}

struct Attendance {
  int rounds_missed = 0;             ///< With neither a pairing nor the bye.
  int rounds_missed_since_seen = 0;  ///< Those after the last round that was neither missed nor lost by forfeit.
};

std::vector<Attendance> attendance_of(const TournamentHeader& tournament, const Scoreboard& scoreboard,
                                      std::size_t entrants) {
  const int rounds = rounds_for_all(tournament);
  std::vector<Attendance> attendance(entrants, {rounds, rounds});
  for (const Scoreboard::PairingScore& pairing : scoreboard.pairings()) {
    if (was_called_off(tournament, pairing)) continue;
    const auto note = [&](Mark side) {
      Attendance& own = attendance[pairing.entrants[side]];
      if (pairing.round <= rounds) {
        --own.rounds_missed;
        --own.rounds_missed_since_seen;
      }
      const bool lost_by_forfeit = pairing.kind == PairingKind::forfeited && pairing.halves[side] == 0;
      if (!lost_by_forfeit) own.rounds_missed_since_seen = std::max(0, rounds - pairing.round);
    };
    note(NOUGHT);
    if (pairing.kind != PairingKind::bye) note(CROSS);
  }
  return attendance;
}

std::vector<TieBreakSums> fide_swiss_tie_breaks(const TournamentHeader& tournament, const Scoreboard& scoreboard,
                                                const std::vector<int>& halves) {
  const int drawn_round = tournament.terms.games;
  const std::vector<Attendance> attendance = attendance_of(tournament, scoreboard, halves.size());
  // 16.4.2: whom a bye or a missed round counts as being against.
  const auto stand_in = [&, all_drawn = drawn_round * rounds_for_all(tournament)](std::size_t entrant) {
    return std::min(halves[entrant], all_drawn);
  };

  std::vector<TieBreakSums> sums(halves.size());
  std::vector<int> adjusted(halves.size());
  for (std::size_t entrant = 0; entrant < halves.size(); ++entrant) {
    // 16.3: to the opponents of someone who left for good, the rounds since then are draws.
    adjusted[entrant] = halves[entrant] + (drawn_round * attendance[entrant].rounds_missed_since_seen);
    sums[entrant].buchholz_halves = std::int64_t{stand_in(entrant)} * attendance[entrant].rounds_missed;
  }
  for (const Scoreboard::PairingScore& pairing : scoreboard.pairings()) {
    if (was_called_off(tournament, pairing)) continue;
    const auto [nought, cross] = pairing.entrants;
    if (pairing.kind == PairingKind::bye) {
      add_opponent(sums[nought], stand_in(nought), 2 * drawn_round);
    } else if (pairing.kind == PairingKind::forfeited) {
      // 16.4.1
      add_opponent(sums[nought], std::min(halves[nought], adjusted[cross]), pairing.halves.nought);
      add_opponent(sums[cross], std::min(halves[cross], adjusted[nought]), pairing.halves.cross);
    } else {
      add_opponent(sums[nought], adjusted[cross], pairing.halves.nought);
      add_opponent(sums[cross], adjusted[nought], pairing.halves.cross);
    }
  }
  return sums;
}

}  // namespace

std::vector<TieBreakSums> tie_breaks_of(const TournamentHeader& tournament, const Scoreboard& scoreboard,
                                        const std::vector<int>& halves) {
  // Article 16 is for a Swiss. In a round robin a forfeit is an ordinary game (15.2), just as in the simple sums.
  if (tournament.tie_breaks == TieBreaks::fide && tournament.format == Format::swiss)
    return fide_swiss_tie_breaks(tournament, scoreboard, halves);
  return simple_tie_breaks(scoreboard, halves);
}

}  // namespace ttt::server
