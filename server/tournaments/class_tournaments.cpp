#include "server/tournaments/class_tournaments.hpp"

#include <algorithm>

#include "server/tournaments/entries.hpp"
#include "server/tournaments/tournament_report.hpp"

namespace ttt::server {

std::vector<TournamentHold> ClassTournaments::of(ClassId id) const {
  std::vector<TournamentHold> found;
  for (const auto& [tournament_id, tournament] : runner_.unfinished()) {
    if (tournament->class_id == id) found.insert(found.begin(), tournament);
  }
  return found;
}

std::vector<message::TournamentHeading> ClassTournaments::headings(ClassId id) const {
  std::vector<message::TournamentHeading> all;
  for (const TournamentHold& tournament : of(id)) all.push_back(heading_of(*tournament));
  return all;
}

void ClassTournaments::announce(ClassId id) {
  const SchoolClass* school_class = classes_.find(id);
  if (school_class == nullptr) return;
  const Outbox::Slice prepared =
      context_.outbox.prepare(message::ClassTournaments{{school_class->name.text}, headings(id)});
  for (const Member& member : school_class->members) {
    for (const ConnectionId connection : member.connections) context_.outbox.send(connection, prepared);
  }
}

void ClassTournaments::follow_names(ClassId id) {
  for (const TournamentHold& tournament : of(id)) {
    if (std::vector<Name> names = classes_.find(id)->names();
        !std::ranges::equal(names, tournament->roster, {}, &Name::text, &Name::text))
      runner_.set_roster(*tournament, std::move(names));
    for (const Member& member : classes_.find(id)->members) {
      for (const PlayerHold& player : {member.person, member.bot}) {
        const auto index = tournament->entrant_of(player->id);
        if (!index || tournament->entrants[*index].removed) continue;
        Entrant entrant = tournament->entrants[*index];
        entrant.name = free_entrant_name(*tournament, member.listed_name_of(*player), index);
        entrant.listed_key = member.listed.key;
        const Entrant& before = tournament->entrants[*index];
        if (entrant.name.text != before.name.text || entrant.listed_key != before.listed_key)
          runner_.change_entrant(*tournament, *index, std::move(entrant));
      }
    }
  }
}

void ClassTournaments::members_changed(ClassId id) {
  follow_names(id);
  for (const TournamentHold& tournament : of(id)) {
    publisher_.drop_outsiders(*tournament);
    for (const std::size_t entrant : tournament->active_entrants()) {
      // Null once a withdrawal has ended the tournament.
      const Player* player = tournament->presence[entrant].player.get();
      if (player == nullptr || player->bot) continue;
      if (player->member == nullptr || player->member->class_id != id) runner_.dismiss(*tournament, entrant, false);
    }
  }
}

void ClassTournaments::lift_removals(const Member& member) {
  for (const auto& [id, tournament] : runner_.unfinished()) {
    for (const PlayerId player : {member.person_id, member.bot_id}) {
      const auto index = tournament->entrant_of(player);
      if (!index || !tournament->entrants[*index].removed) continue;
      Entrant entrant = tournament->entrants[*index];
      entrant.removed = false;
      runner_.change_entrant(*tournament, *index, std::move(entrant));
    }
  }
}

}  // namespace ttt::server
