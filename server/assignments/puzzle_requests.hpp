// Gives the lab the puzzles that `ttt check` uses. Finding them is a job, so those of the last few boards are kept.
#pragma once

#include "server/runtime/answers.hpp"

namespace ttt::server {

class PuzzleRequests {
 public:
  explicit PuzzleRequests(Context& context) : context_(context) {}

  Problem handle(Session& session, const request::Puzzles& asked) {
    const auto terms = resolve(asked.terms);
    if (!terms) return terms.error();
    const Rules rules = terms->rules;
    if (const std::string* json = find_in(known_, rules)) {
      context_.outbox.send_encoded(session.connection, *json);
      return std::nullopt;
    }
    const auto done = [this, rules, asker = session.connection](const std::string& json) {
      if (known_.size() >= most_boards_kept) known_.clear();
      known_[rules] = json;
      answer_due(context_, asker, [this, json](Session& same) {
        context_.outbox.send_encoded(same.connection, json);
        return Problem();
      });
    };
    postpone_answer(context_, session);
    context_.jobs.start_in_turn(
        session.history, Lane::analysis, {session.party},
        [rules](JobTools& tools) { return json_of(message_of(tools.practice_puzzles(rules))); }, done);
    return std::nullopt;
  }

 private:
  static constexpr std::size_t most_boards_kept = 32;

  static message::Puzzles message_of(const std::vector<Puzzle>& puzzles) {
    message::Puzzles listed;
    for (const Puzzle& puzzle : puzzles) {
      const Board& board = puzzle.game.board();
      listed.puzzles.push_back({puzzle.theme, std::string(task_of(puzzle.theme, board.rules())), board.rows(),
                                board.last(), puzzle.solutions});
    }
    return listed;
  }

  Context& context_;
  std::map<Rules, std::string> known_;  ///< As JSON.
};

}  // namespace ttt::server
