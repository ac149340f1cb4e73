// Holds the seats of players who are away, after a dropped connection or a restart of the server. Someone who is not
// back within the grace loses.
#pragma once

#include "server/games/referee.hpp"

namespace ttt::server {

class Absences {
 public:
  Absences(Context& context, RunningGames& games, GameClocks& clocks, Referee& referee, GameAnnouncer& announcer)
      : context_(context), games_(games), clocks_(clocks), referee_(referee), announcer_(announcer) {}

  void player_dropped(Player& player);
  /// Brings a seated player's new connection up to date. `was_away` is false when it only replaced another.
  void player_returned(Player& player, bool was_away);

  /// A seated player who is away loses unless they are back within `time`.
  void start_grace(Player& player, Millis time);

  /// Takes up a stored game after a restart. It is dormant until someone is back. Throws DamagedRecord.
  const LiveGame& restore(const GameRecord& record, Players& players);
  /// A dormant game goes on, and the grace starts for whoever is still away.
  void wake(LiveGame& live);

 private:
  void end_grace_at(Player& player, Instant when);

  Context& context_;
  RunningGames& games_;
  GameClocks& clocks_;
  Referee& referee_;
  GameAnnouncer& announcer_;
};

}  // namespace ttt::server
