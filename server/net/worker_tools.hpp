// One worker thread's view of the history, and its engine, which thinks for less time the more jobs are waiting.
#pragma once

#include <atomic>

#include "engine/analysis.hpp"
#include "engine/engine.hpp"
#include "engine/opening.hpp"
#include "engine/puzzles.hpp"
#include "server/runtime/job.hpp"

namespace ttt::server {

class WorkerTools final : public JobTools {
 public:
  void open_history(std::unique_ptr<Archive> archive) { archive_ = std::move(archive); }
  Archive& archive() override { return *archive_; }

  /// `share` is the part of its usual time that the job may have, and `waited` how long it was in the queue.
  void begin_job(double share, Millis waited) {
    share_ = share;
    waited_ = waited;
    stopped_ = false;
  }

  /// Cuts the present job's search short. Any thread may call it.
  void stop() { stopped_ = true; }

  Cell choose_move(const Search& search) override {
    const Millis usual = search.control ? engine::thinking_time(*search.control, search.time_left) : unhurried_thinking;
    engine::Effort effort = effort_within(usual, least_thinking);
    // A level must be as strong on a busy server as on an idle one, so only its clock may hurry it.
    if (search.level != Level::hard) effort.time = search.control ? std::optional(usual) : std::nullopt;
    return engine_.choose(search.level, search.board, effort);
  }

  // It counts positions, so that a busy machine makes an opening later but no less even.
  std::vector<Cell> choose_opening(const Terms& terms) override {
    const auto positions =
        static_cast<std::uint64_t>(std::max(share_, least_opening_share) * engine::positions_an_opening);
    const engine::Effort effort{.positions = positions, .stop = [this] { return stopped_.load(); }};
    return engine::random_opening_within(effort, terms.rules, terms.openings, seeds_());
  }

  message::Analysis analyse(const GameRecord& game) override {
    const Millis least = std::min(least_analysis_time, std::chrono::ceil<Millis>(longest_analysis_queue * share_));
    const Terms& terms = game.header.setup.terms;
    const engine::Analysis found =
        engine::analyse(engine_, terms.rules, game.moves, effort_within(analysis_time, least), terms.openings);
    message::Analysis analysis{.game = game.header.id, .complete = found.complete, .advantage = found.advantage};
    for (const auto& [ply, better, missed_win, proven, lost_from] : found.mistakes)
      analysis.mistakes.push_back({ply, better, missed_win, proven, lost_from ? std::optional(true) : std::nullopt});
    return analysis;
  }

  message::Evaluation evaluate(const Board& board) override {
    const auto [best, result, advantage] =
        engine::evaluate(engine_, board, effort_within(evaluation_time, least_evaluation_time));
    return {.best = best, .result = result, .advantage = advantage};
  }

  std::vector<Puzzle> practice_puzzles(const Rules& rules) override { return engine::practice_puzzles(rules, {}); }

 private:
  /// What `hard` takes over a move when there is no clock and nobody else is waiting for it.
  static constexpr Millis unhurried_thinking{1000};
  static constexpr Millis least_thinking{5};
  static constexpr Millis evaluation_time{400};
  static constexpr Millis least_evaluation_time{50};
  static constexpr Millis analysis_time{4000};
  static constexpr Millis least_analysis_time{500};
  /// With a very long queue, each analysis is cut shorter still, so that the last in it waits about this long.
  static constexpr Millis longest_analysis_queue{15'000};
  static constexpr double least_opening_share = 0.25;

  engine::Effort effort_within(Millis usual, Millis least) {
    const Millis time = std::min(std::chrono::floor<Millis>(usual * share_), usual - waited_);
    return {.time = std::max(time, least), .stop = [this] { return stopped_.load(); }};
  }

  engine::Engine engine_{std::random_device{}()};
  std::mt19937_64 seeds_{std::random_device{}()};
  std::unique_ptr<Archive> archive_;
  double share_ = 1;
  Millis waited_{};
  std::atomic<bool> stopped_{false};
};

}  // namespace ttt::server
