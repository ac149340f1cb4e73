// Puts a class's ladders and results into the protocol's words.
#pragma once

#include "server/games/stored_games.hpp"

namespace ttt::server {

/// A copy of a class as it is now, for a job.
struct ClassSnapshot {
  struct Player {
    PlayerId id = 0;
    message::MemberName name;
  };
  struct Pupil {
    Player person;
    Player bot;
    const Player& as(bool bots) const { return bots ? bot : person; }
  };

  LaddersKey key;
  std::string name;
  std::vector<Pupil> pupils;
};

message::Ladder ladder_of(History& history, const ClassSnapshot& snapshot, const message::LadderKind& kind);
message::Ratings ratings_of(History& history, const ClassSnapshot& snapshot, const ClassSnapshot::Pupil& pupil);

/// Of every finished tournament that was started and had one of the pupils, or one of their bots.
message::ClassReport report_of(History& history, const ClassSnapshot& snapshot, std::uint64_t tournaments_edition);

}  // namespace ttt::server
