#include "server/tournaments/live_tournament.hpp"

#include <algorithm>

namespace ttt::server {

LiveTournament::LiveTournament(Tournament stored)
    : Tournament(std::move(stored)), presence(entrants.size()), history(entrants.size()), scoreboard_(*this) {
  for (std::size_t index = 0; index < pairings.size(); ++index) note_pairing(index);
  // After a restart, whoever was paired has the benefit of the doubt.
  for (const Pairing& pairing : pairings) {
    for (const Mark mark : both_marks) presence[pairing.seats(0)[mark]].seen_in_round = pairing.round;
  }
}

void LiveTournament::set_entrant(std::size_t index, Entrant entrant) {
  if (index == entrants.size()) {
    entrants.emplace_back();
    presence.emplace_back();
    history.emplace_back();
  }
  entrants[index] = std::move(entrant);
  rows_.reset();
}

void LiveTournament::add_pairing(Pairing pairing) {
  scoreboard_.add(pairings.size(), pairing);
  pairings.push_back(std::move(pairing));
  note_pairing(pairings.size() - 1);
  rows_.reset();
}

void LiveTournament::note_pairing(std::size_t index) {
  const Pairing& pairing = pairings[index];
  if (!finished(pairing)) unfinished.insert(index);
  if (format != Format::arena || !pairing.second) return;
  ++history[pairing.first].times_first;
  const ByMark<std::size_t> seats = pairing.seats(0);
  for (const Mark mark : both_marks) {
    ArenaHistory& own = history[seats[mark]];
    own.last_opponent = seats[other(mark)];
    ++own.pairings;
    ++own.meetings[seats[other(mark)]];
  }
}

void LiveTournament::set_leg(LegPlace place, const Leg& leg) {
  Pairing& pairing = pairings[place.pairing];
  scoreboard_.remove(pairing);
  pairing.legs.resize(std::max(pairing.legs.size(), place.number + 1));
  pairing.legs[place.number] = leg;
  scoreboard_.add(place.pairing, pairing);
  rows_.reset();
}

void LiveTournament::end() {
  const auto is_unplayed = [this](std::size_t index) {
    return pairings[index].round == round && !finished(pairings[index]);
  };
  round_called_off = format != Format::arena && std::ranges::any_of(unfinished, is_unplayed);
  unfinished.clear();
  attempts.clear();
  status = Status::finished;
  rows_.reset();
}

void LiveTournament::note_attempt(message::Attempt attempt) {
  std::erase_if(attempts, [&](const message::Attempt& earlier) { return earlier.name == attempt.name; });
  if (attempts.size() == limits::listed_attempts) attempts.erase(attempts.begin());
  attempts.push_back(std::move(attempt));
}

std::vector<bool> LiveTournament::absentees() const {
  std::vector<bool> missed(entrants.size());
  for (auto pairing = pairings.rbegin(); pairing != pairings.rend() && pairing->round == round; ++pairing) {
    if (!pairing->second || !std::ranges::all_of(pairing->legs, &Leg::forfeit)) continue;
    for (const std::size_t entrant : {pairing->first, *pairing->second})
      missed[entrant] = pairing->points(entrant) == Points{};
  }
  for (std::size_t entrant = 0; entrant < entrants.size(); ++entrant) {
    const Presence& own = presence[entrant];
    missed[entrant] = own.player && !own.player->online() && (missed[entrant] || own.seen_in_round < round);
  }
  return missed;
}

const std::vector<Row>& LiveTournament::rows() const {
  if (!rows_) rows_ = standings_of(*this, scoreboard_);
  return *rows_;
}

// Places are in the order of entry, which seeds the pairings. So a gap is filled only when there is no other room.
std::optional<std::size_t> LiveTournament::place_for(PlayerId player) const {
  if (const auto own = entrant_of(player)) return own;
  const auto reusable = [&](std::size_t place) {
    return !entrants[place].removed && !scoreboard_.was_paired(place) && !pairing_job.busy();
  };
  const auto vacated = [&](std::size_t place) { return reusable(place) && entrants[place].withdrawn; };

  std::size_t end = entrants.size();
  while (end > 0 && vacated(end - 1)) --end;
  if (end < limits::entrants) return end;
  for (std::size_t place = end; place-- > 0;) {
    if (vacated(place)) return place;
  }
  for (std::size_t place = end; place-- > 0;) {
    if (reusable(place) && !presence[place].player->online()) return place;
  }
  return std::nullopt;
}

}  // namespace ttt::server
