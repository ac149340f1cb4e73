#include "server/sign_in/player_requests.hpp"

#include <algorithm>

namespace ttt::server {

Problem PlayerRequests::handle(Session& session, const request::Who& /*who*/) {
  message::People answer;
  for (const auto& [connection, each] : context_.sessions) {
    const Player* player = each.player.get();
    if (player == nullptr || static_cast<std::size_t>(++answer.connected) > limits::listed_people) continue;
    answer.people.push_back({player->name.text,
                             player->game() != nullptr ? std::optional(player->game()->header.id) : std::nullopt,
                             player->tournament_name()});
  }
  std::ranges::sort(answer.people, {}, &message::Person::name);
  return context_.answer(session, answer);
}

Problem PlayerRequests::handle(Session& session, const request::RenamePlayer& rename) {
  const auto old_name = parse_name_field("player", rename.player);
  if (!old_name) return old_name.error();
  const auto tournament = parse_name(rename.tournament.value_or(""));
  PlayerHold player = tournament ? entries_.active_entrant_named(*old_name, tournament->key) : nullptr;
  if (!player) player = players_.holder_of(*old_name);
  if (!player) player = entries_.active_entrant_named(*old_name);
  if (!player)
    return Error{ErrorCause::no_such_player,
                 "Nobody of that name is connected, seated, entered or in a class.",
                 {.player = old_name->text}};
  const auto name = parse_name_field("name", rename.name);
  if (!name) return name.error();

  const Member* member = player->member;
  if (member != nullptr && member->bot == player)
    return field_error(ErrorCause::wrong_value, "player", "is a member's bot. Rename the member");
  const Name bots_old_name = member != nullptr ? member->bot->name : Name();
  if (auto problem = member != nullptr ? classes_.rename(*member, *name) : players_.rename(player, *name))
    return problem;
  entries_.follow_renaming(*player, *old_name);
  if (member != nullptr) entries_.follow_renaming(*member->bot, bots_old_name);
  return context_.answer(session, message::Done{});
}

// The holder of the name may not be the player who is meant. A pupil who has already tried the new computer holds it as
// a new player, and an impostor may hold it too.
std::optional<PlayerId> PlayerRequests::player_to_reseat(const Name& name) {
  const PlayerHold holder = players_.holder_of(name);
  if (holder && holder->is_engaged()) return holder->id;
  if (const auto entrant = entries_.entrant_named(name)) return entrant;
  if (const auto entrant = entries_.entrant_spelt_like(name)) return entrant;
  const auto earlier = context_.storage.last_player_with_games_named(name.key);
  if (earlier && !entries_.was_removed(*earlier)) return earlier;
  return holder && !entries_.was_removed(holder->id) ? std::optional(holder->id) : std::nullopt;
}

Problem PlayerRequests::handle(Session& session, const request::Reseat& reseat) {
  const auto name = parse_name_field("player", reseat.player);
  if (!name) return name.error();
  const auto player = player_to_reseat(*name);
  const PlayerHold holder = players_.holder_of(player ? context_.storage.player(*player).name : *name);
  if (holder && holder->member != nullptr)
    return Error{ErrorCause::reseat_of_member,
                 "That player is in a class, and can sign in on any computer with the code on their card.",
                 {.player = name->text}};
  if (!player)
    return Error{ErrorCause::no_such_player,
                 "Nobody of that name has a seat, an entry or games to give back.",
                 {.player = name->text}};
  players_.reseats().open(context_.storage.player(*player), *name);
  return context_.answer(session, message::Done{});
}

}  // namespace ttt::server
