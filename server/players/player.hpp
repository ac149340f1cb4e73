// A player as the hub knows them: their stored record, their connection, and what they are doing.
#pragma once

#include <memory>
#include <variant>

#include "server/runtime/context.hpp"

namespace ttt::server {

struct LiveGame;
struct Member;
struct Player;

/// A connection, a seat, a tournament entry and a class each keep one of these. When the last is gone, the name is
/// free.
using PlayerHold = std::shared_ptr<Player>;

namespace activity {

struct Idle {};

/// For an opponent, in a quick match or a room.
struct Waiting {
  Setup setup;
};

/// For the answer to a challenge, which `Challenges` holds.
struct Challenging {};

/// A casual game.
struct Playing {
  LiveGame* game = nullptr;
};

/// After a casual game, for as long as both players stay: either may offer a rematch.
struct MayRematch {
  std::weak_ptr<Player> opponent;
  std::optional<Level> bot;  ///< In place of an opponent. It accepts every offer.
  Setup setup;
  GameId last_game = 0;
  Mark last_mark = EMPTY;
  std::vector<Cell> opening;  ///< The last game's, if it has been played from one side only.
  bool offered = false;
};

/// In an unfinished tournament.
struct Entered {
  const Tournament* tournament = nullptr;
  std::size_t entrant = 0;
  LiveGame* game = nullptr;  ///< Null between games.
  Name name;                 ///< In the standings.
};

}  // namespace activity

using Activity = std::variant<activity::Idle, activity::Waiting, activity::Challenging, activity::Playing,
                              activity::MayRematch, activity::Entered>;

struct Player : PlayerRecord {
  ConnectionId connection = ConnectionId::none;
  std::string address;         ///< Of the latest connection.
  Party party;                 ///< Of the latest connection.
  TournamentId roster = 0;     ///< The last tournament whose roster gave them their name.
  PlayerId last_opponent = 0;  ///< In a casual game.
  Instant slowed_until;        ///< Their requests wait until then, because they gave up games too fast.
  Activity activity;
  const Member* member = nullptr;  ///< For a member of a class, and for a member's bot.
  Timer grace;                     ///< Runs while a seated player is away.

  bool online() const { return bot || connection != ConnectionId::none; }

  bool is_shown_to(const Viewer& viewer) const { return viewer.is(id) || viewer.may_see_class(class_id); }

  /// Null unless that is what the player is doing.
  template <class Kind>
  Kind* doing() {
    return std::get_if<Kind>(&activity);
  }
  template <class Kind>
  const Kind* doing() const {
    return std::get_if<Kind>(&activity);
  }

  /// Casual or in a tournament. Null if the player is not seated.
  LiveGame* game() const {
    if (const auto* playing = doing<activity::Playing>()) return playing->game;
    const auto* entered = doing<activity::Entered>();
    return entered != nullptr ? entered->game : nullptr;
  }

  /// The unfinished tournament that the player is entered in. Null if there is none.
  const Tournament* entered_in() const {
    const auto* entered = doing<activity::Entered>();
    return entered != nullptr ? entered->tournament : nullptr;
  }
  /// 0 if the player is entered in none.
  TournamentId tournament() const { return entered_in() != nullptr ? entered_in()->id : 0; }
  std::optional<std::string> tournament_name() const {
    return entered_in() != nullptr ? std::optional(entered_in()->name.text) : std::nullopt;
  }

  /// In a tournament, it is the name in the standings.
  const Name& playing_name() const {
    const auto* entered = doing<activity::Entered>();
    return entered != nullptr ? entered->name : name;
  }

  /// In a game, or entered in a tournament.
  bool is_engaged() const { return game() != nullptr || entered_in() != nullptr; }

  /// Null leaves the seat.
  void seat_at(LiveGame* live) {
    if (auto* entered = doing<activity::Entered>()) {
      entered->game = live;
    } else if (live != nullptr) {
      activity = activity::Playing{live};
    } else {
      activity = activity::Idle{};
    }
  }
};

}  // namespace ttt::server
