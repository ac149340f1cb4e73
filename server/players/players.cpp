#include "server/players/players.hpp"

#include <fmt/core.h>

#include "server/runtime/secrets.hpp"

namespace ttt::server {

namespace {

// It gives the name as it was asked for, because the holder's spelling may be from a class list, which is private.
Error name_is_held_by(const Player& holder, const Name& wanted) {
  ErrorFacts facts{.name = wanted.text};
  if (holder.member != nullptr) {
    return {ErrorCause::name_of_member,
            "A member of a class has that name. If it is you, sign in with the code on your card.", facts};
  }
  const Tournament* tournament = holder.entered_in();
  if (tournament == nullptr)
    return {ErrorCause::name_held, "Someone else has that name. Choose another, or send its token.", facts};
  facts.tournament = tournament->name.text;
  facts.status = tournament->status;
  return {ErrorCause::name_in_tournament,
          fmt::format("That name is entered in {}, which is {}. If it is you, ask your teacher to reseat you, or to "
                      "end that tournament.",
                      tournament->name.text, word(tournament->status)),
          facts};
}

Name name_for_the_unnamed(PlayerId player) { return *parse_name(fmt::format("Guest {}", player)); }

bool may_give_way(const Player& player) { return !player.is_engaged() && player.member == nullptr; }

bool differ_only_in_suffixes(const Name& a, const Name& b) {
  return without_suffixes(a.key) == without_suffixes(b.key);
}

}  // namespace

Checked<Players::Claim> Players::claim(const Name& name, const std::optional<std::string>& token) {
  std::optional<PlayerRecord> owner = owner_of(token, name);
  if (owner) reseats_.close(owner->id);
  // A token gives way to a reseat only if it is a namesake's, as when a pupil has tried on the new computer already.
  const PlayerHold held = owner ? held_as(*owner) : nullptr;
  if (const auto reseated = reseats_.open_to(name); reseated && (!held || may_give_way(*held))) {
    const PlayerHold holder = holder_of(context_.storage.player(*reseated).name);
    if (holder && holder->id != *reseated) give_way(holder);
    if (const PlayerHold player = hold_again(*reseated)) {
      reseats_.close(player->id);
      drop_suffix(player);
      return with_new_token(player);
    }
  }
  return owner ? claim_as_owner(std::move(*owner), name, token.value()) : claim_as_newcomer(name);
}

// The player may have been given a suffix to free their name for the very pupil who is now reseated as them.
void Players::drop_suffix(const PlayerHold& player) {
  const Name& entered_as = player->playing_name();
  if (entered_as.key == player->name.key || !differ_only_in_suffixes(entered_as, player->name)) return;
  if (const PlayerHold holder = holder_of(entered_as); !holder || give_way(holder)) {
    static_cast<void>(rename(player, entered_as));
  }
}

Checked<Players::Claim> Players::claim_as_owner(PlayerRecord owner, const Name& said, const std::string& token) {
  PlayerHold player = holder_of(owner.name);
  if (player && player->id != owner.id) {
    // A member's name is never free again, so waiting for it would not help.
    if (player->member == nullptr) return name_is_held_by(*player, owner.name);
    owner.name = free_name_like(owner.name);
    player.reset();
  }
  if (!player) player = hold(std::move(owner));
  // During a tournament the pupil may yet run the same command again, with the old name.
  if (said.key == player->name.key && player->tournament() == 0) player->first_key = said.key;
  return Claim{player, token};
}

Checked<Players::Claim> Players::claim_as_newcomer(const Name& name) {
  if (const PlayerHold holder = holder_of(name)) return name_is_held_by(*holder, name);
  if (context_.settings.disk_room() == DiskRoom::critical) return context_.disk_is_low("new players");
  Claim claim = with_new_token(new_player(name));
  claim.follows_a_namesake = context_.storage.last_player_named(name.key).has_value();
  return claim;
}

Checked<Players::Claim> Players::claim_unnamed() {
  if (context_.settings.disk_room() == DiskRoom::critical) return context_.disk_is_low("new players");
  return with_new_token(new_player(name_for_the_unnamed(last_id_ + 1)));
}

bool Players::is_unnamed(const Player& player) {
  return player.member == nullptr && differ_only_in_suffixes(player.name, name_for_the_unnamed(player.id));
}

std::optional<PlayerRecord> Players::owner_of(const std::optional<std::string>& token, const Name& name) {
  if (!token) return std::nullopt;
  // Only a token's hash is looked up, so the time that this takes says nothing about any token.
  std::optional<PlayerRecord> owner = context_.storage.player_with_token(hash_secret(*token));
  return owner && goes_by(*owner, name) ? owner : std::nullopt;
}

// A computer keeps a token under the name that was typed there. Whoever types that name in a later lesson must not
// become a player who has since been renamed.
bool Players::goes_by(const PlayerRecord& player, const Name& name) const {
  if (player.name.key == name.key || LooseName(player.name).matches(LooseName(name))) return true;
  const PlayerHold namesake = holder_of(name);
  if (namesake && namesake->member != nullptr && differ_only_in_suffixes(player.name, name)) return true;
  const PlayerHold held = held_as(player);
  if (held && LooseName(held->playing_name()).matches(LooseName(name))) return true;
  if (player.first_key != name.key) return false;
  const bool is_here = held && (held->online() || held->game() != nullptr);
  return is_here || Millis(context_.now.wall - player.seen_at) < limits::former_name_time;
}

PlayerHold Players::hold_again(PlayerId id) {
  PlayerRecord record = context_.storage.player(id);
  PlayerHold holder = record.bot ? nullptr : holder_of(record.name);
  if (!holder) return hold(std::move(record));
  return holder->id == id ? holder : nullptr;
}

Players::Claim Players::with_new_token(const PlayerHold& player) const {
  Claim claim{player, context_.settings.new_token()};
  player->token_hash = hash_secret(claim.token);
  return claim;
}

Name Players::free_name_like(const Name& wanted) const {
  return first_free_name(wanted, [this](const Name& name) { return holder_of(name) != nullptr; });
}

PlayerHold Players::new_player(const Name& wanted) {
  const Name name = free_name_like(wanted);
  return hold({.id = ++last_id_, .name = name, .seen_at = context_.now.wall, .first_key = name.key});
}

PlayerHold Players::new_bot(Level level, const std::string& name) {
  PlayerRecord record{.name = *parse_name(name), .seen_at = context_.now.wall, .bot = level};
  const auto stored = context_.storage.built_in_named(record.name.key);
  record.id = stored ? *stored : ++last_id_;
  if (!stored) context_.storage.save_player(record);
  return hold(std::move(record));
}

PlayerHold Players::restore(PlayerId id, TournamentId tournament) {
  if (const auto bot = restored_bots_.find({tournament, id}); bot != restored_bots_.end()) return bot->second.lock();
  PlayerRecord record = context_.storage.player(id);
  if (record.bot) {
    PlayerHold bot = hold(std::move(record));
    if (tournament != 0) restored_bots_[{tournament, id}] = bot;
    return bot;
  }
  PlayerHold held = holder_of(record.name);
  if (held && held->id != id) throw DamagedRecord("player", id, "has the name of another who is playing");
  return held ? held : hold(std::move(record));
}

std::optional<PlayerId> Players::id_of(const Name& name, const Player* asker) {
  if (asker != nullptr && asker->name.key == name.key) return asker->id;
  if (const auto built_in = context_.storage.built_in_named(name.key)) return built_in;
  if (const PlayerHold held = holder_of(name)) return held->id;
  return context_.storage.last_player_named(name.key);
}

PlayerHold Players::seated_with(const std::string& token) {
  const auto owner = context_.storage.player_with_token(hash_secret(token));
  const PlayerHold holder = owner ? held_as(*owner) : nullptr;
  return holder && holder->game() != nullptr ? holder : nullptr;
}

Problem Players::rename(const PlayerHold& player, const Name& name) {
  if (const PlayerHold holder = holder_of(name); holder && holder != player) {
    return Error{ErrorCause::name_held, "Someone else has that name. Choose another.", {.name = name.text}};
  }
  holders_.erase(player->name.key);
  player->name = name;
  player->seen_at = context_.now.wall;
  holders_[name.key] = player;
  save(*player);
  context_.events.emplace_back(event::Renamed{player});
  return std::nullopt;
}

void Players::add_suffix(const PlayerHold& player) {
  const Name name = free_name_like(player->name);
  player->first_key = name.key;
  static_cast<void>(rename(player, name));
}

bool Players::give_way(const PlayerHold& player) {
  if (!may_give_way(*player)) return false;
  add_suffix(player);
  return true;
}

void Players::end_former_names(const Tournament& tournament) {
  context_.storage.end_former_names(tournament.id);
  for (const Entrant& entrant : tournament.entrants) {
    if (const PlayerHold held = holder_of(entrant.name); held && held->id == entrant.player)
      held->first_key = held->name.key;
  }
}

// A former name counts, and an entry holds a name, only for a while after the player has left. So the time is stored.
void Players::left(Player& player) {
  player.connection = ConnectionId::none;
  if (player.first_key == player.name.key && player.tournament() == 0) return;
  player.seen_at = context_.now.wall;
  save(player);
}

PlayerHold Players::hold(PlayerRecord record) {
  const auto release = [this](Player* player) {
    const std::unique_ptr<Player> owner(player);
    if (!holder_of(player->name)) holders_.erase(player->name.key);
  };
  PlayerHold player(new Player{std::move(record)}, release);
  if (!player->bot) holders_[player->name.key] = player;
  return player;
}

std::vector<PlayerHold> Players::held() const {
  std::vector<PlayerHold> all;
  for (const auto& [key, holder] : holders_) all.emplace_back(holder);
  return all;
}

PlayerHold Players::held_as(const PlayerRecord& player) const {
  const PlayerHold holder = holder_of(player.name);
  return holder && holder->id == player.id ? holder : nullptr;
}

PlayerHold Players::held_as(const Viewer& viewer) const {
  return viewer.player != 0 ? held_as(context_.storage.player(viewer.player)) : nullptr;
}

}  // namespace ttt::server
