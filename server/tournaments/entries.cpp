#include "server/tournaments/entries.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "server/classes/classes.hpp"
#include "server/tournaments/finished_tournaments.hpp"
#include "server/tournaments/tournament_report.hpp"

namespace ttt::server {
namespace {

Problem check_room_for(const LiveTournament& tournament, PlayerId player) {
  if (tournament.status == Status::finished) return tournament_is_over();
  if (!tournament.takes_entries()) {
    return Error{ErrorCause::no_late_entries,
                 fmt::format("That {} has started, and takes no late entries.{}",
                             tournament.format == Format::knockout ? "knockout" : "round robin",
                             tournament.audience == Audience::entrants ? "" : " You can watch it."),
                 {.tournament = tournament.name.text}};
  }
  if (tournament.place_for(player)) return std::nullopt;
  return limit_error(ErrorCause::too_many_entrants, limits::entrants, "A tournament may have {} entrants.");
}

Problem check_is_welcome(const LiveTournament& tournament, const Player& player) {
  if (const auto own = tournament.entrant_of(player.id); own && tournament.entrants[*own].removed) {
    std::string why = "You were removed from that tournament.";
    if (player.member == nullptr) why += " If that was someone else on this computer, sign out and try again.";
    return Error{ErrorCause::was_removed, why, {.tournament = tournament.name.text}};
  }
  if (tournament.class_id == 0 || (player.member != nullptr && player.member->class_id == tournament.class_id))
    return std::nullopt;
  return Error{ErrorCause::not_in_class,
               fmt::format("That tournament is for the class {}.{}", tournament.class_name,
                           player.member == nullptr ? " If you are in it, sign in with the code on your card." : ""),
               {.class_name = tournament.class_name}};
}

/// One who is in the standings, and was not removed.
std::optional<std::size_t> entrant_called(const LiveTournament& tournament, const Name& name) {
  for (std::size_t index = 0; index < tournament.entrants.size(); ++index) {
    const Entrant& entrant = tournament.entrants[index];
    if (entrant.name.key != name.key || entrant.removed) continue;
    if (!entrant.withdrawn || tournament.scoreboard().was_paired(index)) return index;
  }
  return std::nullopt;
}

const Name* exactly_on(const std::vector<Name>& roster, const std::string& key) {
  const auto found = std::ranges::find(roster, key, &Name::key);
  return found != roster.end() ? &*found : nullptr;
}

/// Null unless there is exactly one.
const Name* match_on(const std::vector<Name>& roster, const Name& typed) {
  if (const Name* same = exactly_on(roster, typed.key)) return same;
  const LooseName loose(typed);
  const auto is_alike = [&](const Name& listed) { return loose.matches(LooseName(listed)); };
  const auto first = std::ranges::find_if(roster, is_alike);
  return first != roster.end() && std::none_of(first + 1, roster.end(), is_alike) ? &*first : nullptr;
}

/// A member's bot stands for the member.
const Name& name_on_lists(const Player& player) {
  return player.member != nullptr ? player.member->listed : player.name;
}

/// Nothing if the roster has no name for the player.
std::optional<Name> name_to_enter_under(const LiveTournament& tournament, const Player& player, const Name& wanted) {
  if (tournament.class_id != 0)
    return free_entrant_name(tournament, player.member->listed_name_of(player), std::nullopt);
  if (tournament.roster.empty()) return player.name;
  const Name* listed = match_on(tournament.roster, wanted);
  return listed != nullptr ? std::optional(*listed) : std::nullopt;
}

}  // namespace

Problem check_may_be_seated(const LiveTournament& finals, const Player& bot) {
  if (bot.tournament() == finals.id) return std::nullopt;
  if (auto problem = check_is_welcome(finals, bot)) return problem;
  if (auto problem = finals.entrant_of(bot.id) ? std::nullopt : check_room_for(finals, bot.id)) return problem;
  if (bot.game() != nullptr)
    return Error{ErrorCause::in_a_game, "The pupil's bot is in a game. It is seated after that."};
  const Tournament* elsewhere = bot.entered_in();
  if (elsewhere == nullptr || (elsewhere->status == Status::paused && finals.status != Status::paused))
    return std::nullopt;
  return Error{ErrorCause::in_a_tournament,
               fmt::format("The pupil's bot is in {}. It is seated once you end that.", elsewhere->name.text),
               {.tournament = elsewhere->name.text, .status = elsewhere->status}};
}

Name free_entrant_name(const LiveTournament& tournament, const Name& wanted, std::optional<std::size_t> own) {
  return first_free_name(wanted, [&](const Name& name) {
    const auto holder = entrant_called(tournament, name);
    return holder && holder != own;
  });
}

std::vector<Name> with_namesakes_apart(std::vector<Name> roster, const std::vector<Name>& more) {
  roster.reserve(roster.size() + more.size());  // The keys point into it.
  std::set<std::string_view> keys;
  for (const Name& name : roster) keys.insert(name.key);
  for (const Name& name : more) {
    roster.push_back(first_free_name(name, [&](const Name& each) { return keys.contains(each.key); }));
    keys.insert(roster.back().key);
  }
  return roster;
}

Problem Entries::enter(LiveTournament& tournament, const PlayerHold& player, const std::optional<Name>& picked) {
  if (player->tournament() == tournament.id) {
    context_.outbox.send(player->connection, message::Entered{{tournament.name.text}});
    return std::nullopt;
  }
  if (auto problem = check_is_welcome(tournament, *player)) return problem;
  std::optional<Entry> entry = entry_to_return_to(tournament, *player, picked);
  if (!entry) {
    if (auto problem = check_room_for(tournament, player->id)) return problem;
    const Name& wanted = picked ? *picked : name_on_lists(*player);
    const auto name = name_to_enter_under(tournament, *player, wanted);
    if (!name) {
      return refuse_name(tournament, *player, wanted,
                         {ErrorCause::not_on_roster,
                          "Your name is not on that tournament's list. Use the name that your teacher has for you.",
                          {.name = wanted.text}});
    }
    if (entrant_called(tournament, *name)) {
      return refuse_name(tournament, *player, wanted,
                         {ErrorCause::name_of_entrant,
                          "That tournament has had an entrant of your name. If it was you on "
                          "another computer, or an impostor, tell your teacher.",
                          {.name = wanted.text}});
    }
    const std::string& listed_key = tournament.class_id != 0 ? name_on_lists(*player).key : name->key;
    entry = {tournament.place_for(player->id).value(), {.player = player->id, .name = *name, .listed_key = listed_key}};
  }
  // A tournament that was left paused at the end of a lesson must not keep its pupils out of the next one.
  const bool is_paused_elsewhere = player->entered_in() != nullptr && player->entered_in()->status == Status::paused;
  if (auto problem = check_free(*player); problem && !is_paused_elsewhere) return problem;
  if (picked && tournament.class_id == 0 && !tournament.roster.empty())
    tournament.note_attempt({player->name.text, entry->entrant.name.text});
  admit(tournament, player, std::move(*entry));
  return std::nullopt;
}

// Someone who withdrew may come back if they had a place, and so may whoever the teacher has reseated as them.
std::optional<Entries::Entry> Entries::entry_to_return_to(const LiveTournament& tournament, const Player& player,
                                                          const std::optional<Name>& picked) {
  auto place = tournament.entrant_of(player.id);
  if (!place) {
    const auto reseated = players_.reseats().open_to(picked ? *picked : player.name);
    if (reseated) place = tournament.entrant_of(*reseated);
  }
  // No two members have one name on the server, so this is a pupil who was taken out of the class and added again.
  if (!place && tournament.class_id != 0) {
    place = entrant_called(tournament, player.member->listed_name_of(player));
    if (place && context_.storage.player(tournament.entrants[*place].player).name.key != player.name.key) place.reset();
  }
  if (!place || !tournament.scoreboard().was_paired(*place)) return std::nullopt;
  Entrant entrant = tournament.entrants[*place];
  if (!entrant.withdrawn || entrant.removed || entrant.bot) return std::nullopt;
  entrant.player = player.id;
  entrant.withdrawn = false;
  return Entry{*place, std::move(entrant)};
}

// Only similar names are offered, because someone who is not on the roster may not see the rest of it.
Error Entries::refuse_name(LiveTournament& tournament, const Player& player, const Name& wanted, Error why) {
  tournament.note_attempt({player.name.text});
  publisher_.changed(tournament);
  if (tournament.class_id == 0 && !tournament.roster.empty()) {
    std::vector<std::string> alike = not_joined(tournament, tournament.rows());
    const LooseName typed(wanted);
    std::erase_if(alike, [&](const std::string& listed) { return !typed.resembles(LooseName(listed)); });
    alike.resize(std::min(alike.size(), limits::offered_names));
    why.not_joined = std::move(alike);
  }
  return why;
}

void Entries::admit(LiveTournament& tournament, const PlayerHold& player, Entry entry) {
  context_.outbox.send(player->connection, message::Entered{{tournament.name.text}});
  if (player->tournament() != 0) runner_.release(*player);
  lobby_.depart(*player, Lapse::busy);
  if (entry.place < tournament.entrants.size()) players_.reseats().close(tournament.entrants[entry.place].player);

  if (tournament.class_id == 0 && !tournament.roster.empty()) player->roster = tournament.id;
  const Name& name = entry.entrant.name;
  tell_removed_namesakes_apart(tournament, name);
  if (name.text != player->name.text && player->member == nullptr) {
    free_from_impostor(name);
    // If someone else holds it, only the tournament has the list's spelling.
    static_cast<void>(players_.rename(player, name));
  }
  runner_.enter(tournament, entry.place, std::move(entry.entrant), player);
}

void Entries::tell_removed_namesakes_apart(LiveTournament& tournament, const Name& name) {
  const auto is_taken = [&](const Name& each) {
    return exactly_on(tournament.roster, each.key) != nullptr ||
           std::ranges::any_of(tournament.entrants,
                               [&](const Entrant& entrant) { return entrant.name.key == each.key; });
  };
  for (std::size_t index = 0; index < tournament.entrants.size(); ++index) {
    if (!tournament.entrants[index].removed || tournament.entrants[index].name.key != name.key) continue;
    Entrant namesake = tournament.entrants[index];
    namesake.name = first_free_name(name, is_taken);
    runner_.change_entrant(tournament, index, std::move(namesake));
  }
}

Problem Entries::readmit(LiveTournament& tournament, const Name& name) {
  const auto& entrants = tournament.entrants;
  const auto found = std::find_if(entrants.rbegin(), entrants.rend(),
                                  [&](const Entrant& each) { return each.removed && each.name.key == name.key; });
  if (found == entrants.rend())
    return Error{
        ErrorCause::no_such_player, "Nobody of that name was removed from the tournament.", {.player = name.text}};
  const auto place = static_cast<std::size_t>(entrants.rend() - found) - 1;
  Entrant entrant = *found;
  entrant.removed = false;
  if (!tournament.scoreboard().was_paired(place)) {
    if (auto problem = check_room_for(tournament, entrant.player)) return problem;
  }

  // Someone who has gone on to something else is only allowed back, and enters again when they like.
  const PlayerHold player = players_.hold_again(entrant.player);
  const bool has_left_the_class = player && !player->bot && tournament.class_id != 0 &&
                                  (player->member == nullptr || player->class_id != tournament.class_id);
  if (!player || player->is_engaged() || has_left_the_class) {
    runner_.change_entrant(tournament, place, std::move(entrant));
    return std::nullopt;
  }
  entrant.withdrawn = false;
  undo_forfeits(tournament, place);
  context_.outbox.send(player->connection, message::Entered{{tournament.name.text}});
  lobby_.depart(*player, Lapse::busy);
  runner_.enter(tournament, place, std::move(entrant), player);
  return std::nullopt;
}

// A removal ends at most one game that had begun. It forfeits the rest of that pairing, and in a round robin the later
// ones too. A knockout's later rounds depend on its earlier ones.
void Entries::undo_forfeits(LiveTournament& tournament, std::size_t entrant) {
  for (std::size_t index = tournament.pairings.size(); index-- > 0;) {
    const Pairing& pairing = tournament.pairings[index];
    if (tournament.format == Format::knockout && pairing.round != tournament.round) return;
    if (!pairing.has(entrant) || (!pairing.second && tournament.format == Format::round_robin)) continue;
    const auto was_forfeited_by_them = [&](std::size_t number) {
      const Leg& leg = pairing.legs[number];
      return leg.forfeit && leg.result && winner(*leg.result) != pairing.mark_of(entrant, number);
    };
    std::size_t first = pairing.legs.size();
    bool had_begun = false;
    while (!had_begun && first > 0 && was_forfeited_by_them(first - 1)) had_begun = pairing.legs[--first].game != 0;
    if (first < pairing.legs.size()) runner_.play_again(tournament, {index, first});
    if (had_begun || first > 0 || tournament.format != Format::round_robin) return;
  }
}

Problem Entries::add_bot(LiveTournament& tournament, Level level) {
  if (auto problem = check_room_for(tournament, 0)) return problem;
  std::string name = bot_name(level);
  const auto taken = [&](const Entrant& entrant) { return entrant.name.key == name; };
  for (int number = 2; std::ranges::any_of(tournament.entrants, taken); ++number)
    name = fmt::format("{} {}", bot_name(level), number);
  const PlayerHold bot = players_.new_bot(level, name);
  runner_.enter(tournament, tournament.place_for(bot->id).value(),
                {.player = bot->id, .name = bot->name, .bot = level, .listed_key = bot->name.key}, bot);
  return std::nullopt;
}

Problem Entries::add_to_roster(LiveTournament& tournament, const std::vector<Name>& names) {
  if (tournament.class_id != 0)
    return Error{ErrorCause::no_roster,
                 fmt::format("That tournament is for the class {}. Add them to the class.", tournament.class_name),
                 {.class_name = tournament.class_name}};
  if (tournament.roster.empty())
    return Error(ErrorCause::no_roster, "That tournament has no list, so anyone may enter it already.");
  // Adding the same list twice must not make everyone a namesake.
  std::vector<Name> unlisted = names;
  std::erase_if(unlisted, [&](const Name& name) { return exactly_on(tournament.roster, name.key) != nullptr; });
  if (tournament.roster.size() + unlisted.size() > limits::entrants)
    return limit_error(ErrorCause::too_many_entrants, limits::entrants, "A roster may have {} names.");
  runner_.set_roster(tournament, with_namesakes_apart(tournament.roster, unlisted));
  return std::nullopt;
}

void Entries::follow_renaming(const Player& player, const Name& former) {
  for (const auto& [id, tournament] : runner_.unfinished()) {
    const auto index = tournament->entrant_of(player.id);
    if (!index || tournament->entrants[*index].name.key != former.key) continue;
    Entrant entrant = tournament->entrants[*index];
    entrant.name = free_entrant_name(*tournament, player.name, index);
    // If the new name is on the roster, the old one was a mistake, and is free for its owner.
    const std::string& key = name_on_lists(player).key;
    if (tournament->class_id != 0 || exactly_on(tournament->roster, key) != nullptr) entrant.listed_key = key;
    runner_.change_entrant(*tournament, *index, std::move(entrant));
  }
}

PlayerHold Entries::active_entrant_named(const Name& name, const std::optional<std::string>& in) const {
  for (const auto& [id, tournament] : runner_.unfinished()) {
    if (in && *in != tournament->name.key) continue;
    const auto index = entrant_called(*tournament, name);
    if (index && !tournament->entrants[*index].bot && !tournament->entrants[*index].withdrawn)
      return tournament->presence[*index].player;
  }
  return nullptr;
}

std::optional<PlayerId> Entries::entrant_named(const Name& name) const {
  if (const PlayerHold active = active_entrant_named(name)) return active->id;
  std::optional<PlayerId> newest;
  for (const auto& [id, tournament] : runner_.unfinished()) {
    const auto index = entrant_called(*tournament, name);
    if (index && !tournament->entrants[*index].bot) newest = tournament->entrants[*index].player;
  }
  return newest;
}

std::optional<PlayerId> Entries::entrant_spelt_like(const Name& name) const {
  const LooseName loose(name);
  std::set<PlayerId> alike;
  for (const auto& [id, tournament] : runner_.unfinished()) {
    for (const Entrant& entrant : tournament->entrants) {
      if (entrant.bot || entrant.removed || !loose.matches(LooseName(entrant.name))) continue;
      std::vector<Name> spellings = spellings_of(context_.storage.player(entrant.player));
      spellings.push_back(entrant.name);
      if (is_spelt_like_any(name, spellings)) alike.insert(entrant.player);
    }
  }
  return alike.size() == 1 ? std::optional(*alike.begin()) : std::nullopt;
}

bool Entries::was_removed(PlayerId player) const {
  return std::ranges::any_of(runner_.unfinished(), [&](const auto& entry) {
    const auto index = entry.second->entrant_of(player);
    return index && entry.second->entrants[*index].removed;
  });
}

bool Entries::free_from_impostor(const Name& name) {
  const PlayerHold holder = players_.holder_of(name);
  return holder && was_removed(holder->id) && players_.give_way(holder);
}

// The next lesson's pupils have closed the tabs that held their tokens.
bool Entries::free_from_waiting_entry(const Name& name) {
  const PlayerHold holder = players_.holder_of(name);
  if (!holder || holder->online() || holder->member != nullptr || holder->tournament() == 0) return false;
  const TournamentHold tournament = runner_.find(holder->tournament());
  const bool is_long_gone = Millis(context_.now.wall - holder->seen_at) >= limits::waiting_entry_time;
  if (tournament->status != Status::paused && (tournament->ticking() || !is_long_gone)) return false;
  players_.add_suffix(holder);
  return true;
}

}  // namespace ttt::server
