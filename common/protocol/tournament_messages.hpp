// What a server may send about tournaments.
#pragma once

#include "common/protocol/requests.hpp"

namespace ttt {

enum class Status : std::uint8_t { open, running, paused, finished };
constexpr auto words(Status) { return std::to_array<std::string_view>({"open", "running", "paused", "finished"}); }

/// What an entrant who is not playing waits for.
enum class Next : std::uint8_t { start, game, round, bye, opponent, resume, out, end, other };
constexpr auto words(Next) {
  return std::to_array<std::string_view>(
      {"start", "game", "round", "bye", "opponent", "resume", "out", "end", "other"});
}

/// What settled a level knockout pairing.
enum class Decider : std::uint8_t { extra_games, forfeit, time, entry_order, other };
constexpr auto words(Decider) {
  return std::to_array<std::string_view>({"extra_games", "forfeit", "time", "entry_order", "other"});
}

/// What ranks entrants who have the same points.
enum class TieBreak : std::uint8_t { buchholz, sonneborn_berger, wins, losses, other };
constexpr auto words(TieBreak) {
  return std::to_array<std::string_view>({"buchholz", "sonneborn_berger", "wins", "losses", "other"});
}

namespace message {

struct Standing {
  int rank = 0;
  std::string name;
  Points points;
  int wins = 0;
  int ties = 0;
  int losses = 0;
  int byes = 0;
  Points buchholz;
  double sonneborn_berger = 0;
  bool online = false;
  bool withdrawn = false;
  std::optional<std::string> tiebreak;
  std::optional<std::vector<std::optional<Points>>> cross;  ///< Points taken from each row of the standings.
  std::optional<Level> built_in;
  std::optional<bool> unplaced;  ///< The tournament ended before it gave this entrant a place, so `rank` is none.
  std::optional<std::vector<TieBreak>> ranked_by;  ///< Those that set this row apart from others on the same points.
  std::optional<int> rounds_won;                   ///< In a knockout.
  // These two are given only while the tournament is unfinished.
  std::optional<bool> has_card;  ///< The entrant signs in with the code of a class's member.
  std::optional<bool> members_bot;

  static void fields(auto& self, auto& field) {
    field("rank", self.rank);
    field("name", self.name);
    field("points", self.points);
    field("wins", self.wins);
    field("ties", self.ties);
    field("losses", self.losses);
    field("byes", self.byes);
    field("buchholz", self.buchholz);
    field("sonneborn_berger", self.sonneborn_berger);
    field("online", self.online);
    field("withdrawn", self.withdrawn);
    field("tiebreak", self.tiebreak);
    field("cross", self.cross);
    field("built_in", self.built_in);
    field("unplaced", self.unplaced);
    field("ranked_by", self.ranked_by);
    field("rounds_won", self.rounds_won);
    field("has_card", self.has_card);
    field("members_bot", self.members_bot);
  }
};

struct PairingLine {
  int pairing = 0;
  int round = 0;
  std::vector<std::string> players;  ///< One, for a bye.
  std::vector<Points> score;
  bool finished = false;
  std::optional<GameId> game;
  std::optional<std::string> waiting_for;
  std::optional<std::string> winner;
  std::optional<Decider> decided_by;

  static void fields(auto& self, auto& field) {
    field("pairing", self.pairing);
    field("round", self.round);
    field("players", self.players);
    field("score", self.score);
    field("finished", self.finished);
    field("game", self.game);
    field("waiting_for", self.waiting_for);
    field("winner", self.winner);
    field("decided_by", self.decided_by);
  }
};

struct TournamentHeading {
  std::string tournament;
  Format format = Format::swiss;
  Status status = Status::open;
  int round = 0;
  std::optional<int> rounds;
  std::optional<std::string> class_name;
  std::optional<TermsFields> terms;   ///< Of an unfinished one, in the answer to `tournaments`.
  std::optional<bool> class_deleted;  ///< It was for a class that no longer exists.
  // These three are only in the answer to a `tournaments` that asks for `details`.
  std::optional<std::int64_t> created_at;
  std::optional<std::vector<std::string>> winners;  ///< The first few of those who took first place.
  std::optional<int> winner_count;
  std::int64_t id = 0;  ///< The server's own number for the tournament, which is not sent.

  static void fields(auto& self, auto& field) {
    field("tournament", self.tournament);
    field("format", self.format);
    field("status", self.status);
    field("round", self.round);
    field("rounds", self.rounds);
    field("class", self.class_name);
    field("terms", self.terms);
    field("class_deleted", self.class_deleted);
    field("created_at", self.created_at);
    field("winners", self.winners);
    field("winner_count", self.winner_count);
  }
};

/// Someone who tried to enter under a name that the roster could not give them.
struct Attempt {
  std::string name;
  std::optional<std::string> entered_as;  ///< The name that they then picked.

  static void fields(auto& self, auto& field) {
    field("name", self.name);
    field("entered_as", self.entered_as);
  }
};

struct Standings : TournamentHeading {
  static constexpr std::string_view type = "standings";
  TermsFields terms;
  std::optional<Millis> pace_ms;
  std::optional<Millis> ends_in_ms;
  std::vector<Standing> standings;
  std::vector<PairingLine> pairings;
  std::vector<std::string> not_joined;
  std::optional<std::vector<Attempt>> attempts;
  std::optional<std::vector<std::string>> removed;  ///< Those who can be readmitted.
  std::optional<bool> open_to_all;                  ///< It has neither a roster nor a class.

  static void fields(auto& self, auto& field) {
    TournamentHeading::fields(self, field);
    field("terms", self.terms);
    field("pace_ms", self.pace_ms);
    field("ends_in_ms", self.ends_in_ms);
    field("standings", self.standings);
    field("pairings", self.pairings);
    field("not_joined", self.not_joined);
    field("attempts", self.attempts);
    field("removed", self.removed);
    field("open_to_all", self.open_to_all);
  }
};

struct Tournaments {
  static constexpr std::string_view type = "tournaments";
  std::vector<TournamentHeading> tournaments;
  /// Said if one that is not listed takes entries, so that a page can ask for a code first.
  std::optional<bool> others_need_a_code;

  static void fields(auto& self, auto& field) {
    field("tournaments", self.tournaments);
    field("others_need_a_code", self.others_need_a_code);
  }
};

struct Entered : request::InTournament {
  static constexpr std::string_view type = "entered";
};

struct Placing : TournamentHeading {
  static constexpr std::string_view type = "placing";
  int rank = 0;
  int of = 0;
  Points points;
  Next next = Next::start;

  static void fields(auto& self, auto& field) {
    TournamentHeading::fields(self, field);
    field("rank", self.rank);
    field("of", self.of);
    field("points", self.points);
    field("next", self.next);
  }
};

/// The part of `tournament_over` that is the same for all who are sent it.
struct SharedEnding : request::InTournament {
  static constexpr std::string_view type = "tournament_over";
  std::vector<Standing> standings;

  static void fields(auto& self, auto& field) {
    InTournament::fields(self, field);
    field("standings", self.standings);
  }
};

struct OwnRank {
  std::optional<int> rank;  ///< Absent for a spectator, and for a player who was removed.
  std::optional<bool> unplaced;

  static void fields(auto& self, auto& field) {
    field("rank", self.rank, OrNull{});
    field("unplaced", self.unplaced);
  }
};

struct TournamentOver : SharedEnding, OwnRank {
  static void fields(auto& self, auto& field) {
    SharedEnding::fields(self, field);
    OwnRank::fields(self, field);
  }
};

struct ResultLine {
  int round = 0;
  int pairing = 0;
  int number = 0;
  std::optional<GameId> game;
  ByMark<std::string> players;
  std::optional<Result> result;
  bool forfeit = false;
  bool corrected = false;
  std::optional<Reason> fault;  ///< How the loser's program failed, if it did.

  static void fields(auto& self, auto& field) {
    field("round", self.round);
    field("pairing", self.pairing);
    field("number", self.number);
    field("game", self.game, OrNull{});
    field("players", self.players);
    field("result", self.result, OrNull{});
    field("forfeit", self.forfeit);
    field("corrected", self.corrected);
    field("fault", self.fault);
  }
};

struct Results : request::InTournament {
  static constexpr std::string_view type = "results";
  std::vector<ResultLine> games;
  std::optional<int> next;  ///< The `from` of the following page.

  static void fields(auto& self, auto& field) {
    InTournament::fields(self, field);
    field("games", self.games);
    field("next", self.next, OrNull{});
  }
};

struct Person {
  std::string name;
  std::optional<GameId> game;
  std::optional<std::string> tournament;

  static void fields(auto& self, auto& field) {
    field("name", self.name);
    field("game", self.game, OrNull{});
    field("tournament", self.tournament, OrNull{});
  }
};

struct People {
  static constexpr std::string_view type = "people";
  int connected = 0;
  std::vector<Person> people;

  static void fields(auto& self, auto& field) {
    field("connected", self.connected);
    field("people", self.people);
  }
};

struct Done {
  static constexpr std::string_view type = "done";
};

}  // namespace message
}  // namespace ttt
