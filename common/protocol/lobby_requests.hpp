// What friends ask of each other: challenges and offers, and who is there to ask.
#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "common/protocol/access.hpp"
#include "common/protocol/terms.hpp"

namespace ttt {

using GameId = std::int64_t;

/// What the players of a casual game can agree on.
enum class Offering : std::uint8_t { draw, takeback };
constexpr auto words(Offering) { return std::to_array<std::string_view>({"draw", "takeback"}); }

namespace request {

struct Lobby {
  static constexpr std::string_view type = "lobby";
  static constexpr Access access = Access::greeted;
  std::optional<std::string> room;  ///< Narrows `waiting` to that room, even if it is private.

  static void fields(auto& self, auto& field) { field("room", self.room); }
};

struct WithPlayerOnTerms {
  std::string player;
  TermsFields terms;

  static void fields(auto& self, auto& field) {
    field("player", self.player);
    TermsFields::fields(self.terms, field);
  }
};

struct Challenge : WithPlayerOnTerms {
  static constexpr std::string_view type = "challenge";
  static constexpr Access access = Access::player;
  std::optional<std::string> room;
  std::optional<bool> is_private;
  std::optional<Mark> mark;  ///< The challenger's. By default it is O.

  static void fields(auto& self, auto& field) {
    WithPlayerOnTerms::fields(self, field);
    field("room", self.room);
    field("private", self.is_private);
    field("mark", self.mark);
  }
};

/// Any terms that it gives must be the challenge's.
struct Accept : WithPlayerOnTerms {
  static constexpr std::string_view type = "accept";
  static constexpr Access access = Access::player;
};

/// Plays someone who waits for anyone. Any terms that it gives must be theirs.
struct Join : WithPlayerOnTerms {
  static constexpr std::string_view type = "join";
  static constexpr Access access = Access::player;
};

/// A challenge, a rematch, or an opponent's offers.
struct Decline {
  static constexpr std::string_view type = "decline";
  static constexpr Access access = Access::player;
  std::string player;

  static void fields(auto& self, auto& field) { field("player", self.player); }
};

struct Offer {
  static constexpr std::string_view type = "offer";
  static constexpr Access access = Access::player;
  Offering what = Offering::draw;
  std::optional<GameId> game;
  std::optional<int> ply;

  static void fields(auto& self, auto& field) {
    field("what", self.what);
    field("game", self.game);
    field("ply", self.ply);
  }
};

struct Hint {
  static constexpr std::string_view type = "hint";
  static constexpr Access access = Access::player;
  std::optional<GameId> game;

  static void fields(auto& self, auto& field) { field("game", self.game); }
};

struct Score {
  static constexpr std::string_view type = "score";
  static constexpr Access access = Access::greeted;
  std::string player;
  std::optional<std::string> opponent;
  std::optional<bool> running;  ///< With an opponent: asks for the running score too.

  static void fields(auto& self, auto& field) {
    field("player", self.player);
    field("opponent", self.opponent);
    field("running", self.running);
  }
};

/// A player's results against each opponent, and the highest levels that they have beaten.
struct Totals {
  static constexpr std::string_view type = "totals";
  static constexpr Access access = Access::greeted;
  std::string player;

  static void fields(auto& self, auto& field) { field("player", self.player); }
};

}  // namespace request
}  // namespace ttt
