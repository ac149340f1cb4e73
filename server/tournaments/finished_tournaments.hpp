// Answers the requests about tournaments that are over. They are not in memory, so each answer is a job.
#pragma once

#include "server/runtime/session.hpp"

namespace ttt::server {

class FinishedTournaments {
 public:
  explicit FinishedTournaments(Context& context) : context_(context) {}

  void list(Session& session, bool others_need_a_code);
  void standings(Session& session, TournamentId id);
  void results(Session& session, TournamentId id, std::size_t from);
  void enter(Session& session, TournamentId id);
  void correct_result(Session& session, TournamentId id, const request::CorrectResult& correct);

  /// Sends `tournament_over` to a player who was away when it ended.
  void tell_missed_ending(Session& session, TournamentId id);

  /// Call it when any of them may read differently, so that no kept copy is used.
  void changed() { ++edition_; }
  std::uint64_t edition() const { return edition_; }

 private:
  template <class Read>
  auto reading(const Viewer& viewer, TournamentId id, Read read) const;

  Context& context_;
  std::uint64_t edition_ = 0;
};

Error tournament_is_over();

}  // namespace ttt::server
