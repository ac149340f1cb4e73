// Has hand-ins play: against each other in a league, and on the server in the finals.
#pragma once

#include "client/session/remote.hpp"
#include "tools/exam/exam.hpp"
#include "tools/worker/job_control.hpp"
#include "tools/worker/recent.hpp"

namespace ttt::tools {

/// Any thread may use it. `uploads` has one for each of the job's players, which is empty for a built-in one.
class LeaguePlayer {
 public:
  explicit LeaguePlayer(ProgramBuilder& builder) : builder_(builder) {}

  LeagueGames play_pairing(const message::Job& job, const std::vector<Upload>& uploads, JobControl& control);

  /// Plays until the tournament or the job is over. `server` says where to connect.
  void take_seat(const message::Job& job, const std::vector<Upload>& uploads, client::Login server);

 private:
  /// The terms, the limits and the openings that all the league's pairings share.
  std::shared_ptr<const Exam> league_for(const Scheme& scheme);
  Spec spec_for(const message::Job& job, std::size_t place, const Upload& upload, const Exam& league);

  ProgramBuilder& builder_;
  Recent<Exam> leagues_{64};
  Recent<Spec> built_{500};
};

}  // namespace ttt::tools
