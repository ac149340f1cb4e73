#include "server/store/recovery.hpp"

#include <fmt/core.h>
#include <sqlite3.h>

#include <algorithm>
#include <map>
#include <set>

#include "common/protocol/loose_name.hpp"
#include "server/store/set_aside.hpp"
#include "server/store/tables.hpp"

namespace ttt::server {
namespace {

std::string equals(std::string_view column, std::int64_t value) { return fmt::format("{} = {}", column, value); }

/// A finished game stays. The numbers of its players are retired too, since a missing player's would be used again.
void move_unfinished_game(Database& database, set_aside::Item& item, GameId id) {
  set_aside::retire_id(database, "game", id);
  for (const std::string seat : {"nought_id", "cross_id"}) {
    if (const auto player = database.value("SELECT " + seat + " FROM games WHERE id = ?", id))
      set_aside::retire_id(database, "player", *player);
  }
  item.move_rows("games", equals("id", id) + " AND result IS NULL");
}

/// The message of the DamagedRecord that `check` throws, if it does.
std::optional<std::string> fault_in(const auto& check) {
  try {
    check();
    return std::nullopt;
  } catch (const DamagedRecord& error) {
    return error.what();
  }
}

// Members come first, then tournaments, and then casual games. Of two that claim one player, the earlier kind stays.
class Recovery {
 public:
  explicit Recovery(Database& database) : database_(database) {}

  void run() {
    check_members();
    read_games();
    for (const TournamentId id :
         database_.values("SELECT id FROM tournaments INDEXED BY tournaments_by_status WHERE status != 'finished' "
                          "ORDER BY id"))
      check_tournament(id);
    check_other_games();
  }

 private:
  using Names = std::map<std::string, PlayerId>;

  /// Adds a player to `names`, unless it is a built-in one, which holds no name and may be in many games.
  bool hold_name(PlayerId id, Names& names) {
    const PlayerRecord player = player_table::read(database_, id);
    if (player.bot) return false;
    const auto held = names_.find(player.name.key);
    if ((held != names_.end() && held->second != id) || names.try_emplace(player.name.key, id).first->second != id)
      throw DamagedRecord("player", id, "has the name of another who is playing");
    return true;
  }

  // Where two share a player or a code, either could let one pupil in as another, so both go.
  void check_members() {
    const std::vector<MemberRecord> members = class_tables::read_members(database_);
    const std::vector<ClassId> classes = database_.values("SELECT id FROM classes ORDER BY id");
    std::map<PlayerId, int> uses_of_player;
    std::map<std::u32string, int> uses_of_code;
    for (const MemberRecord& member : members) {
      ++uses_of_player[member.person_id];
      ++uses_of_player[member.bot_id];
      ++uses_of_code[as_typed(member.code)];
    }
    for (const MemberRecord& member : members) {
      const bool has_class = std::ranges::binary_search(classes, member.class_id);
      Names names;
      const auto fault = fault_in([&] {
        if (!has_class) throw DamagedRecord("its class is missing");
        if (uses_of_player[member.person_id] + uses_of_player[member.bot_id] > 2 ||
            uses_of_code[as_typed(member.code)] > 1 || !hold_name(member.person_id, names) ||
            !hold_name(member.bot_id, names))
          throw DamagedRecord("it shares a player or a code with another");
      });
      if (!fault) {
        names_.merge(names);
        continue;
      }
      set_aside::Item item(database_,
                           fmt::format("player {} cannot be a member of a class: {}", member.person_id, *fault));
      item.move_rows("members", equals("person", member.person_id));
      for (const PlayerId id : {member.person_id, member.bot_id}) set_aside::retire_id(database_, "player", id);
      if (has_class) continue;
      // The next class may get its number, and must not get its games.
      item.move_rows("rated_games", equals("class", member.class_id));
      database_.run("UPDATE tournaments SET class = NULL WHERE class = ? AND status = 'finished'", member.class_id);
      database_.run("UPDATE players SET class = ?1 WHERE class = ?2 AND ?2 != 0", deleted_class, member.class_id);
    }
  }

  /// Codes are the same whatever their case and punctuation.
  static std::u32string as_typed(std::string_view code) {
    const auto name = parse_name(code);
    return name ? LooseName(*name).letters() : std::u32string();
  }

  void read_games() {
    // The last two ranges find damaged values of `private`. Asking for each range by itself lets SQLite use the index.
    for (const GameId id : database_.values(
             fmt::format("{0} = 0 UNION ALL {0} = 1 UNION ALL {0} < 0 UNION ALL {0} > 1",
                         "SELECT id FROM games INDEXED BY games_by_state WHERE (result IS NULL) = 1 AND private"))) {
      const auto fault = fault_in([&] {
        const auto record = game_table::read(database_, id);
        if (!record || record->ending) throw SQLite::Exception("a game differs from its index", SQLITE_CORRUPT);
        game_of(*record);
        if (id < 1 || id >= set_aside::impossible_id ||
            database_.value("SELECT 1 FROM games WHERE id = ? AND private NOT IN (0, 1)", id))
          throw DamagedRecord("game", id, "has a value that is out of range");
        if (record->header.players.nought == record->header.players.cross)
          throw DamagedRecord("game", id, "has a player who is in two seats at once");
        if (database_.value("SELECT 1 FROM rated_games WHERE game = ?", id))
          throw DamagedRecord("game", id, "has a rated result, but no end");
        games_[id] = record->header;
      });
      if (fault) set_game_aside(id, *fault);
    }
  }

  void set_game_aside(GameId id, const std::string& fault) {
    set_aside::Item item(database_, fault);
    move_unfinished_game(database_, item, id);
    games_.erase(id);
    set_aside_games_.insert(id);
  }

  void check_tournament(TournamentId id) {
    std::optional<Tournament> tournament;
    Names names;
    const auto fault = fault_in([&] {
      tournament = tournament_tables::read(database_, id);
      if (!tournament || tournament->status == Status::finished)
        throw SQLite::Exception("a tournament differs from its index", SQLITE_CORRUPT);
      std::set<PlayerId> players;
      for (const std::size_t index : tournament->active_entrants()) {
        const PlayerId player = tournament->entrants[index].player;
        bool is_person = false;
        const auto clash = fault_in([&] { is_person = hold_name(player, names); });
        if (clash || !players.insert(player).second || (is_person && entered_.contains(player)))
          throw DamagedRecord("tournament", id, fmt::format("has player {}, who is busy elsewhere", player));
      }
    });
    if (fault) {
      set_tournament_aside(id, *fault);
      return;
    }
    for (const auto& [key, player] : names) entered_.insert(player);
    names_.merge(names);
    check_running_legs(*tournament);
  }

  // Its finished games keep its number, and so are shown only to their players and the teacher.
  void set_tournament_aside(TournamentId id, const std::string& fault) {
    set_aside::Item item(database_, fault);
    set_aside::retire_id(database_, "tournament", id);
    for (const PlayerId player : database_.values("SELECT player FROM entrants WHERE tournament = ?", id))
      set_aside::retire_id(database_, "player", player);
    item.move_rows("tournaments", equals("id", id));
    for (const char* table : {"entrants", "pairings", "legs"}) item.move_rows(table, equals("tournament", id));
    std::erase_if(games_, [&](const auto& game) {
      if (game.second.setup.tournament == id) move_unfinished_game(database_, item, game.first);
      return game.second.setup.tournament == id;
    });
  }

  void check_running_legs(const Tournament& tournament) {
    std::set<std::size_t> playing;
    for (std::size_t index = 0; index < tournament.pairings.size(); ++index) {
      const Pairing& pairing = tournament.pairings[index];
      for (std::size_t number = 0; number < pairing.legs.size(); ++number) {
        if (!pairing.legs[number].running()) continue;
        const auto game = games_.find(pairing.legs[number].game);
        const ByMark<std::size_t> seats = pairing.seats(number);
        const auto sits_there = [&](Mark mark) {
          const Entrant& entrant = tournament.entrants[seats[mark]];
          return !entrant.withdrawn && entrant.player == game->second.players[mark] && !playing.contains(seats[mark]);
        };
        if (game != games_.end() && game->second.setup.tournament == tournament.id &&
            game->second.setup.terms.rules == tournament.terms.rules && std::ranges::all_of(both_marks, sits_there)) {
          playing.insert({seats.nought, seats.cross});
          games_.erase(game);
        } else {
          play_again(tournament, {index, number});
        }
      }
    }
  }

  // The game that is replaced stops being rated, just as when the teacher has a game played again.
  void play_again(const Tournament& tournament, LegPlace place) {
    const GameId game = tournament.leg_at(place).game;
    set_aside::Item item(
        database_, fmt::format("tournament {} waits for game {}, which {}, so its pairing plays again", tournament.id,
                               game, set_aside_games_.contains(game) ? "is damaged" : "its entrants are not playing"));
    item.copy_rows("legs", fmt::format("tournament = {} AND pairing = {} AND number = {}", tournament.id, place.pairing,
                                       place.number));
    tournament_tables::write_leg(database_, tournament.id, place, {});
    set_aside::retire_id(database_, "game", game);
    if (database_.value("SELECT 1 FROM legs WHERE game = ?", game) ||
        database_.value("SELECT 1 FROM games WHERE id = ? AND tournament IS NOT ?", game, tournament.id))
      return;
    item.copy_rows("rated_games", equals("game", game));
    class_tables::correct_rated_game(database_, game, Result::aborted);
  }

  // Where two casual games have one player, nothing says which is right, so both go.
  void check_other_games() {
    std::map<PlayerId, int> seats_of;
    for (const auto& [id, game] : games_) {
      for (const Mark mark : both_marks) seats_of[game.players[mark]] += game.setup.tournament == 0 ? 1 : 0;
    }
    for (const auto& entry : std::exchange(games_, {})) {
      const GameHeader& game = entry.second;
      Names names;
      const auto fault = fault_in([&] {
        if (game.setup.tournament != 0) throw DamagedRecord("its tournament is not waiting for it");
        for (const Mark mark : both_marks) {
          const PlayerId player = game.players[mark];
          if (hold_name(player, names) && (seats_of[player] > 1 || entered_.contains(player)))
            throw DamagedRecord("player", player, "is in two seats at once");
        }
      });
      if (fault) {
        set_game_aside(game.id, fmt::format("game {} cannot go on: {}", game.id, *fault));
      } else {
        names_.merge(names);
      }
    }
  }

  Database& database_;
  Names names_;                         ///< The names that are held by the sound records so far.
  std::set<PlayerId> entered_;          ///< The players who are entered in a sound tournament.
  std::map<GameId, GameHeader> games_;  ///< Unfinished, readable, and not yet claimed by a tournament.
  std::set<GameId> set_aside_games_;
};

void try_to_recover(Database& database) {
  set_journal_damage_aside(database, apply_sound_part_of_journal(database));
  Recovery(database).run();
  database.commit();
}

}  // namespace

void set_journal_damage_aside(Database& database, const JournalDamage& damage) {
  for (const std::string& entries : damage.garbled_rows)
    set_aside::Item(database, "a row of the journal is garbled").keep_journal_entries(entries);
  for (const auto& [id, fault, entries] : damage.refused) {
    set_aside::Item item(database, fmt::format("the journal does not fit game {}: {}", id, fault));
    item.keep_journal_entries(entries);
    move_unfinished_game(database, item, id);
  }
  for (const GameId id : damage.with_gaps) {
    set_aside::Item item(database, fmt::format("game {} may have lost a move in a garbled row of the journal", id));
    move_unfinished_game(database, item, id);
  }
}

void recover(Database& database) {
  try {
    try_to_recover(database);
  } catch (const SQLite::Exception& error) {
    if (error.getErrorCode() != SQLITE_CORRUPT) throw;
    // A row whose indexed value is damaged cannot be deleted until the indexes agree with it.
    database.roll_back();
    database.begin();
    database.run("REINDEX");
    try_to_recover(database);
  }
}

}  // namespace ttt::server
