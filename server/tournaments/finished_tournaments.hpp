// Answers the requests about tournaments that are over. They are not in memory, so each answer is a job.
#pragma once

#include "server/runtime/context.hpp"
#include "server/tournaments/tournament_cache.hpp"

namespace ttt::server {

class FinishedTournaments {
 public:
  explicit FinishedTournaments(Context& context) : context_(context) {}

  /// What the hub knows of a tournament that is in memory, and the list's index does not hold.
  struct Unfinished {
    TermsFields terms;
    std::int64_t created_at = 0;
  };
  Problem list(Session& session, const request::Tournaments& asked, bool others_need_a_code,
               std::map<TournamentId, Unfinished> unfinished);
  Problem standings(Session& session, TournamentId id);
  Problem results(Session& session, TournamentId id, std::size_t from);
  Problem enter(Session& session, TournamentId id);
  Problem correct_result(Session& session, TournamentId id, const request::CorrectResult& correct);
  /// Finds the request that would make the tournament again, and leaves the answer to `then`.
  Problem read_settings(Session& session, TournamentId id,
                        const std::function<Problem(Session&, const Checked<request::CreateTournament>&)>& then);

  /// Sends `tournament_over` to a player who was away when it ended.
  void tell_missed_ending(Session& session, TournamentId id);

  /// Call it when any of them may read differently, so that no kept copy is used.
  void changed() { context_.jobs.discard(std::exchange(cache_, std::make_shared<TournamentCache>())); }
  /// For a job to take with it.
  std::shared_ptr<TournamentCache> cache() const { return cache_; }

 private:
  Context& context_;
  std::shared_ptr<TournamentCache> cache_ = std::make_shared<TournamentCache>();
};

Error no_such_tournament();
Error tournament_is_over();

}  // namespace ttt::server
