// Who holds which name.
#pragma once

#include <map>
#include <memory>
#include <unordered_map>

#include "server/players/player.hpp"
#include "server/players/reseats.hpp"

namespace ttt::server {

class Players {
 public:
  explicit Players(Context& context) : context_(context), last_id_(context.storage.last_player_id()) {}

  struct Claim {
    PlayerHold player;
    std::string token;
    bool follows_a_namesake = false;  ///< It is a new player, and an earlier one had the name.
  };

  /// The player whom `token` proves or the teacher has reseated, or a new one if the name is free.
  Checked<Claim> claim(const Name& name, const std::optional<std::string>& token);

  /// A new player with a name such as "Guest 57", which nobody has had.
  Checked<Claim> claim_unnamed();
  static bool is_unnamed(const Player& player);

  /// Under the first free name that is like `wanted`. It has no token, and is not stored yet.
  PlayerHold new_player(const Name& wanted);

  /// A built-in player is stored once, and has one of these for each game or tournament that it is in.
  PlayerHold new_bot(Level level, const std::string& name);

  /// Holds a stored player again, after a restart.
  PlayerHold restore(PlayerId id, TournamentId tournament);

  /// Whom a name means to `asker`, who may be null: themselves, a built-in player, its holder, or whoever had it last.
  std::optional<PlayerId> id_of(const Name& name, const Player* asker);

  /// The owner of a token, if they may be greeted by that name.
  std::optional<PlayerRecord> owner_of(const std::optional<std::string>& token, const Name& name);

  /// The owner of a token, if they are in a game.
  PlayerHold seated_with(const std::string& token);

  /// Null if the name is free.
  PlayerHold holder_of(const Name& name) const { return value_in(holders_, name.key).lock(); }
  /// Null unless that very player holds their name.
  PlayerHold held_as(const PlayerRecord& player) const;

  /// The player whom a session is, or looks on as. Null if there is none, or they do not hold their name.
  PlayerHold held_as(const Viewer& viewer) const;

  /// Everyone who holds a name.
  std::vector<PlayerHold> held() const;

  /// Refuses a name that someone else holds. The player's client may go on saying the old name.
  Problem rename(const PlayerHold& player, const Name& name);

  /// Gives a player a suffix, so that their name is free. An entry keeps the name that it has.
  void add_suffix(const PlayerHold& player);
  /// The same, but false for one who is seated, entered or a member.
  bool give_way(const PlayerHold& player);

  /// Null if someone else holds the name.
  PlayerHold hold_again(PlayerId id);

  PlayerId last_id() const { return last_id_; }

  /// The names that its entrants had before a renaming mean other people from now on.
  void end_former_names(const Tournament& tournament);

  /// The player's connection has closed.
  void left(Player& player);

  Reseats& reseats() { return reseats_; }

  void save(const Player& player) { context_.storage.save_player(player); }

 private:
  bool goes_by(const PlayerRecord& player, const Name& name) const;
  Checked<Claim> claim_as_owner(PlayerRecord owner, const Name& said, const std::string& token);
  Checked<Claim> claim_as_newcomer(const Name& name);
  void drop_suffix(const PlayerHold& player);
  Name free_name_like(const Name& wanted) const;
  Claim with_new_token(const PlayerHold& player) const;
  PlayerHold hold(PlayerRecord record);

  Context& context_;
  PlayerId last_id_;
  std::unordered_map<std::string, std::weak_ptr<Player>> holders_;
  std::map<std::pair<TournamentId, PlayerId>, std::weak_ptr<Player>> restored_bots_;
  Reseats reseats_{context_.now.steady};
};

}  // namespace ttt::server
