// A tournament as plain data, and what follows from that data alone.
#pragma once

#include <deque>
#include <optional>
#include <vector>

#include "common/protocol/messages.hpp"
#include "common/protocol/names.hpp"

namespace ttt::server {

using PlayerId = std::int64_t;
using TournamentId = std::int64_t;
using ClassId = std::int64_t;

/// What a level knockout pairing plays on top of its own games.
inline constexpr int tie_break_games = 2;

struct Entrant {
  PlayerId player = 0;
  Name name;  ///< It follows a renaming only until the tournament ends.
  bool withdrawn = false;
  bool removed = false;  ///< Withdrawn by the admin, and so not free to come back.
  std::optional<Level> bot;
  std::string listed_key;  ///< Of the name on the roster that this entry stands for, or else of the name at entry.
};

/// One game of a pairing. With neither a game nor a result, it is waiting to be played again.
struct Leg {
  GameId game = 0;  ///< 0 for a forfeit that was never started.
  std::optional<Result> result;
  bool forfeit = false;
  bool corrected = false;
  ByMark<Millis> took;
  std::optional<Reason> fault;  ///< How the loser's program failed, if it did.

  bool running() const { return game != 0 && !result; }
  Leg corrected_to(Result right) const { return {.game = game, .result = right, .corrected = true, .took = took}; }
};

struct LegPlace {
  std::size_t pairing = 0;
  std::size_t number = 0;
};

struct Pairing {
  int round = 0;
  std::size_t first = 0;              ///< An index into the entrants. O in the first game.
  std::optional<std::size_t> second;  ///< Absent for a bye.
  std::vector<Leg> legs;

  ByMark<std::size_t> seats(std::size_t leg) const {
    const ByMark<std::size_t> in_order{first, second.value_or(first)};
    return leg % 2 == 0 ? in_order : in_order.swapped();
  }
  Mark mark_of(std::size_t entrant, std::size_t leg) const { return seats(leg).nought == entrant ? NOUGHT : CROSS; }
  bool has(std::size_t entrant) const { return first == entrant || second == entrant; }
  const Leg* running() const;

  /// What an entrant has scored in the first `count` legs.
  Points points(std::size_t entrant, std::size_t count = SIZE_MAX) const;
};

/// How unplayed rounds count in Buchholz and Sonneborn-Berger.
enum class TieBreaks : std::uint8_t { simple, fide };
constexpr auto words(TieBreaks) { return std::to_array<std::string_view>({"simple", "fide"}); }

/// Who is shown a tournament, besides the teacher.
enum class Audience : std::uint8_t {
  everyone,
  entrants,      ///< It has a roster, or a member of a class has entered. It is still listed for all.
  school_class,  ///< With its entrants. It stays so when the class is deleted.
};
constexpr auto words(Audience) { return std::to_array<std::string_view>({"everyone", "entrants", "class"}); }

/// All of a tournament that is one row in the store.
struct TournamentHeader {
  TournamentId id = 0;
  Name name;
  Format format = Format::swiss;
  Terms terms;               ///< `games` is the number that a pairing plays.
  int rounds = 0;            ///< 0 until it is known, and in an arena.
  Millis length{};           ///< Of an arena.
  Millis pause{};            ///< Between games.
  Millis pace{};             ///< The least time between moves, as they are announced.
  std::vector<Name> roster;  ///< For a class, its members.
  ClassId class_id = 0;      ///< 0 unless it is for a class.
  std::string class_name;
  Status status = Status::open;
  int round = 0;
  Millis elapsed{};
  std::int64_t created_at = 0;
  TieBreaks tie_breaks = TieBreaks::simple;
  bool round_called_off = false;  ///< It was ended before its last round was over.
  Audience audience = Audience::everyone;
};

struct Tournament : TournamentHeader {
  std::vector<Entrant> entrants;
  std::deque<Pairing> pairings;  ///< A vector of half a million would take too long to grow.

  /// The leg that a pairing should play next, if any. It may have to wait for one that is running.
  std::optional<std::size_t> next_leg(const Pairing& pairing) const;
  /// The leg that has the same opening, with the marks swapped. The last of an odd number has none.
  std::optional<std::size_t> twin_of_leg(std::size_t number) const;
  bool finished(const Pairing& pairing) const { return pairing.running() == nullptr && !next_leg(pairing); }

  struct Verdict {
    std::size_t winner = 0;
    std::optional<Decider> decider;
  };
  /// Who goes through from a finished knockout pairing.
  Verdict verdict(const Pairing& pairing) const;

  const Leg& leg_at(LegPlace place) const { return pairings[place.pairing].legs[place.number]; }
  std::vector<std::size_t> active_entrants() const;
  std::optional<std::size_t> entrant_of(PlayerId player) const;
};

}  // namespace ttt::server
