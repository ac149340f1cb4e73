// Answers `evaluate`, which asks the engine about any position, for someone who tries other moves in a review.
#pragma once

#include "common/protocol/report.hpp"
#include "server/games/live_game.hpp"
#include "server/runtime/answers.hpp"

namespace ttt::server {

class Evaluations {
 public:
  Evaluations(Context& context, Players& players) : context_(context), players_(players) {}

  Problem handle(Session& session, const request::Evaluate& asked) {
    const auto terms = resolve(asked.terms);
    if (!terms) return terms.error();
    const auto game = game_after(terms->rules, asked.moves);
    if (!game) return game.error();
    if (would_be_cheating(session.viewer))
      return Error{ErrorCause::in_a_game, "The engine does not help while you are in a game. Finish it first."};

    const auto evaluate = [board = game->board()](JobTools& tools) {
      message::Evaluation evaluation = tools.evaluate(board);
      if (board.win_or_tie().value_or(Result::tie) != Result::tie) evaluation.line = board.line();
      return evaluation;
    };
    const auto done = [this, connection = session.connection](const message::Evaluation& evaluation) {
      answer_due(context_, connection,
                 [this, evaluation](Session& asker) { return context_.answer(asker, evaluation); });
    };
    postpone_answer(context_, session);
    context_.jobs.start_in_turn(session.history, Lane::hard_moves, {session.party, handicap}, evaluate, done);
    return std::nullopt;
  }

 private:
  static constexpr Millis handicap{2000};  ///< A built-in player's moves go first.

  /// Whether the asker is playing a person, or in a tournament, on this connection or on another.
  bool would_be_cheating(const Viewer& viewer) const {
    const PlayerHold player = players_.held_as(viewer);
    const LiveGame* live = player ? player->game() : nullptr;
    return live != nullptr && (live->in_tournament() || !live->seats[other(live->mark_of(*player))]->bot);
  }

  Context& context_;
  Players& players_;
};

}  // namespace ttt::server
