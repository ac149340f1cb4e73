// Puts a class's ladders and results into the protocol's words.
#pragma once

#include <memory>

#include "server/ladders/ladder_cache.hpp"
#include "server/tournaments/tournament_cache.hpp"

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
    std::vector<std::optional<int>> marks;  ///< One for each of `assignments`.
    const Player& as(bool bots) const { return bots ? bot : person; }
  };

  std::shared_ptr<LadderCache> cache;
  ClassId id = 0;
  std::string name;
  std::vector<Pupil> pupils;
  std::vector<std::string> assignments;  ///< Only a report has these.
};

message::Ladder ladder_of(Archive& archive, const ClassSnapshot& snapshot, const message::LadderKind& kind);
message::Ratings ratings_of(Archive& archive, const ClassSnapshot& snapshot, const ClassSnapshot::Pupil& pupil);

/// Of every finished tournament that was started and had one of the pupils, or one of their bots.
message::ClassReport report_of(Archive& archive, const ClassSnapshot& snapshot, TournamentCache& finished);

}  // namespace ttt::server
