// What the server remembers, as plain data.
#pragma once

#include <optional>
#include <stdexcept>
#include <string>
#include <vector>

#include "server/records/viewer.hpp"

namespace ttt::server {

using UnixMillis = std::int64_t;

/// Something stored makes no sense. The text names it, such as "game 7 breaks the rules".
struct DamagedRecord : std::runtime_error {
  using std::runtime_error::runtime_error;
  DamagedRecord(const std::string& kind, std::int64_t id, const std::string& fault)
      : std::runtime_error(kind + ' ' + std::to_string(id) + ' ' + fault) {}
};

struct PlayerRecord {
  PlayerId id = 0;
  Name name;
  std::string token_hash;
  UnixMillis seen_at = 0;             ///< Of the players who have had a name, the last one seen is who it means.
  std::optional<GameId> missed_game;  ///< It ended while the player was away.
  std::optional<Level> bot;           ///< A built-in player, which has no token and holds no name.
  std::optional<TournamentId> missed_tournament;
  std::string first_key;  ///< After a renaming, the key of the old name, which the player's client may still use.
  ClassId class_id = 0;   ///< Of a member or their bot. It outlasts the membership, so that nothing becomes public.
};

struct ClassRecord {
  ClassId id = 0;
  Name name;
  UnixMillis created_at = 0;
};

/// Its secrets are kept as they are, since a card can be printed again and a code always gives the same tokens.
struct MemberRecord {
  PlayerId person_id = 0;
  PlayerId bot_id = 0;
  ClassId class_id = 0;
  std::int64_t number = 0;  ///< Gives the order in the class.
  std::string code;
  std::string person_token;
  std::string bot_token;
};

/// What a ladder needs to know of a game.
struct LadderGame {
  GameId game = 0;
  UnixMillis ended_at = 0;
  ByMark<PlayerId> players;
  Result result = Result::aborted;  ///< An aborted game does not count.
};

/// A game between two members of a class, or between their bots.
struct RatedGame : LadderGame {
  ClassId class_id = 0;
  message::LadderKind kind;
  std::int64_t number = 0;  ///< The store gives it, in the order of ending.
};

/// Where, and on what terms, two players meet.
struct Setup {
  Terms terms;
  std::optional<Name> room;
  bool is_private = false;
  TournamentId tournament = 0;
  std::string tournament_name;
  Millis pace{};                ///< The tournament's.
  bool chosen_opening = false;  ///< A player gave the opening's moves, so there may be any number of them.
};

/// All that is fixed when a game starts.
struct GameHeader {
  GameId id = 0;
  Setup setup;
  Series series;
  ByMark<PlayerId> players;
  UnixMillis started_at = 0;
  bool repeats_opening = false;  ///< Its opening is that of an earlier game, in which the marks were swapped.
};

struct Ending {
  Outcome outcome;
  Millis took{};  ///< Of the turn that was never finished.
};

struct GameRecord {
  GameHeader header;
  std::vector<Move> moves;
  std::optional<Ending> ending;
  ByMark<std::string> names;
  ByMark<std::optional<Level>> bots;
  bool room_has_private_games = false;
  bool had_take_back = false;
  std::optional<Result> corrected_to;  ///< By the teacher, for its tournament.
};

/// Selects games, newest first.
struct GameQuery {
  std::optional<PlayerId> player;
  std::optional<std::string> room_key;
  std::optional<bool> finished;
  std::optional<GameId> before;
  bool with_private = false;
  std::size_t limit = 1;
  Viewer viewer{.admin = true};
};

/// Selects a player's finished games: those that the viewer may see without naming a room.
struct ScoreQuery {
  PlayerId player = 0;
  std::optional<PlayerId> opponent;
  Viewer viewer;
};

struct ResultCounts {
  int wins = 0;
  int ties = 0;
  int losses = 0;

  ResultCounts& operator+=(const ResultCounts& more) {
    wins += more.wins;
    ties += more.ties;
    losses += more.losses;
    return *this;
  }
};

/// A player's results against one opponent, on one board.
struct Meetings {
  ResultCounts counts;
  PlayerId opponent = 0;
  std::string opponents_name;
  std::optional<Level> level;
  Rules rules;
  bool chosen_opening = false;
  UnixMillis last_started_at = 0;
};

/// Plays a record's moves through the rules. Throws DamagedRecord if they are not legal.
inline Game game_of(const GameRecord& record) {
  const Terms& terms = record.header.setup.terms;
  Game game(terms.rules, terms.clock, terms.openings);
  for (const Move& move : record.moves) {
    if (game.replay(move)) throw DamagedRecord("game", record.header.id, "breaks the rules");
  }
  if (!record.moves.empty() && std::ssize(record.moves) < terms.openings)
    throw DamagedRecord("game", record.header.id, "has only a part of its opening");
  const auto recorded = record.ending ? std::optional(record.ending->outcome) : std::nullopt;
  const bool decided_on_the_board = recorded && (recorded->reason == Reason::line || recorded->reason == Reason::full);
  if (game.outcome() != (decided_on_the_board ? recorded : std::nullopt))
    throw DamagedRecord("game", record.header.id, "has a result that its moves do not give");
  if (record.ending) game.end(record.ending->outcome, record.ending->took);
  return game;
}

}  // namespace ttt::server
