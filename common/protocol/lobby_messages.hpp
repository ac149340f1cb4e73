// What a server may send about the lobby, challenges and offers.
#pragma once

#include <vector>

#include "common/protocol/lobby_requests.hpp"

namespace ttt {

/// Why a challenge ended that its player did not decline.
enum class Lapse : std::uint8_t { left, busy, unanswered, other };
constexpr auto words(Lapse) { return std::to_array<std::string_view>({"left", "busy", "unanswered", "other"}); }

namespace message {

struct Present {
  std::string name;
  bool playing = false;  ///< In a game or a tournament.

  static void fields(auto& self, auto& field) {
    field("name", self.name);
    field("playing", self.playing);
  }
};

struct Waiter {
  std::string name;
  TermsFields terms;
  std::optional<bool> is_private;  ///< Only in the answer about one room.
  std::optional<bool> in_a_room;   ///< So only someone who names it can join.

  static void fields(auto& self, auto& field) {
    field("name", self.name);
    field("terms", self.terms);
    field("private", self.is_private);
    field("in_a_room", self.in_a_room);
  }
};

struct Lobby {
  static constexpr std::string_view type = "lobby";
  std::vector<Present> people;
  std::vector<Waiter> waiting;
  std::optional<bool> has_classes;  ///< Said if anyone on this server has a card to sign in with.

  static void fields(auto& self, auto& field) {
    field("people", self.people);
    field("waiting", self.waiting);
    field("has_classes", self.has_classes);
  }
};

struct Challenged {
  static constexpr std::string_view type = "challenged";
  std::string from;
  TermsFields terms;
  std::optional<GameId> rematch;  ///< The game that it would repeat.
  std::optional<bool> is_private;

  static void fields(auto& self, auto& field) {
    field("from", self.from);
    field("terms", self.terms);
    field("rematch", self.rematch);
    field("private", self.is_private);
  }
};

struct ChallengeWithdrawn {
  static constexpr std::string_view type = "challenge_withdrawn";
  std::string from;

  static void fields(auto& self, auto& field) { field("from", self.from); }
};

struct Declined {
  static constexpr std::string_view type = "declined";
  std::string player;
  std::optional<Offering> what;  ///< Absent for a challenge.
  std::optional<Lapse> lapse;

  static void fields(auto& self, auto& field) {
    field("player", self.player);
    field("what", self.what);
    field("lapse", self.lapse);
  }
};

struct Offered {
  static constexpr std::string_view type = "offered";
  Offering what = Offering::draw;
  GameId game = 0;
  Mark mark = NOUGHT;
  std::optional<bool> makes_unrated;  ///< Said if the game counts for a ladder, and would not once this is granted.

  static void fields(auto& self, auto& field) {
    field("what", self.what);
    field("game", self.game);
    field("mark", self.mark);
    field("makes_unrated", self.makes_unrated);
  }
};

struct Hint {
  static constexpr std::string_view type = "hint";
  GameId game = 0;
  int ply = 0;
  Cell cell;

  static void fields(auto& self, auto& field) {
    field("game", self.game);
    field("ply", self.ply);
    field("cell", self.cell);
  }
};

/// The casual games that two players have had lately, with no long break between them.
struct RunningScore {
  int wins = 0;
  int ties = 0;
  int losses = 0;

  int games() const { return wins + ties + losses; }

  static void fields(auto& self, auto& field) {
    field("wins", self.wins);
    field("ties", self.ties);
    field("losses", self.losses);
  }
};

struct Score {
  static constexpr std::string_view type = "score";
  std::string player;
  std::optional<std::string> opponent;
  int wins = 0;
  int ties = 0;
  int losses = 0;
  std::optional<std::int64_t> opponent_id;  ///< It differs between players who have had one name.
  std::optional<RunningScore> running;

  static void fields(auto& self, auto& field) {
    field("player", self.player);
    field("opponent", self.opponent);
    field("wins", self.wins);
    field("ties", self.ties);
    field("losses", self.losses);
    field("opponent_id", self.opponent_id);
    field("running", self.running);
  }
};

struct OpponentLine {
  std::string name;
  std::optional<Level> built_in;
  int wins = 0;
  int ties = 0;
  int losses = 0;
  std::int64_t last_played_at = 0;

  static void fields(auto& self, auto& field) {
    field("name", self.name);
    field("built_in", self.built_in);
    field("wins", self.wins);
    field("ties", self.ties);
    field("losses", self.losses);
    field("last_played_at", self.last_played_at);
  }
};

struct LevelBeaten {
  Rules rules;
  Level level = Level::random;

  static void fields(auto& self, auto& field) {
    field("rows", self.rules.rows);
    field("cols", self.rules.cols);
    field("k", self.rules.k);
    field("exact", self.rules.exact);
    field("variant", self.rules.variant);
    field("level", self.level);
  }
};

struct Totals {
  static constexpr std::string_view type = "totals";
  std::string player;
  int wins = 0;
  int ties = 0;
  int losses = 0;
  std::vector<OpponentLine> opponents;     ///< The latest first.
  std::vector<LevelBeaten> levels_beaten;  ///< The highest on each board.

  static void fields(auto& self, auto& field) {
    field("player", self.player);
    field("wins", self.wins);
    field("ties", self.ties);
    field("losses", self.losses);
    field("opponents", self.opponents);
    field("levels_beaten", self.levels_beaten);
  }
};

}  // namespace message
}  // namespace ttt
