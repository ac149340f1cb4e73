#include "server/net/worker_tools.hpp"

#include "engine/analysis.hpp"
#include "engine/opening.hpp"

namespace ttt::server {
namespace {

/// What `hard` takes over a move when there is no clock and nobody else is waiting for it.
constexpr Millis unhurried_thinking{1000};
constexpr Millis least_thinking{5};
constexpr Millis analysis_time{4000};
constexpr Millis least_analysis_time{500};
/// With a very long queue, each analysis is cut shorter still, so that the last in it waits about this long.
constexpr Millis longest_analysis_queue{15'000};
constexpr double least_opening_share = 0.25;

}  // namespace

void WorkerTools::begin_job(double share, Millis waited) {
  share_ = share;
  waited_ = waited;
  stopped_ = false;
}

engine::Effort WorkerTools::effort_within(Millis usual, Millis least) {
  const Millis time = std::min(std::chrono::floor<Millis>(usual * share_), usual - waited_);
  return {.time = std::max(time, least), .stop = [this] { return stopped_.load(); }};
}

Cell WorkerTools::choose_move(const Search& search) {
  const Millis usual = search.control ? engine::thinking_time(*search.control, search.time_left) : unhurried_thinking;
  return engine_.choose(search.level, search.board, effort_within(usual, least_thinking));
}

// It counts positions, so that a busy machine makes an opening later but no less even.
std::vector<Cell> WorkerTools::choose_opening(const Terms& terms) {
  const auto positions =
      static_cast<std::uint64_t>(std::max(share_, least_opening_share) * engine::positions_an_opening);
  const engine::Effort effort{.positions = positions, .stop = [this] { return stopped_.load(); }};
  return engine::random_opening_within(effort, terms.rules, terms.openings, seeds_());
}

message::Analysis WorkerTools::analyse(const GameRecord& game) {
  const Millis least = std::min(least_analysis_time, std::chrono::ceil<Millis>(longest_analysis_queue * share_));
  const Terms& terms = game.header.setup.terms;
  const engine::Analysis found =
      engine::analyse(engine_, terms.rules, game.moves, effort_within(analysis_time, least), terms.openings);
  message::Analysis analysis{.game = game.header.id, .complete = found.complete, .advantage = found.advantage};
  for (const auto& [ply, better, missed_win, proven, lost_from] : found.mistakes)
    analysis.mistakes.push_back({ply, better, missed_win, proven, lost_from ? std::optional(true) : std::nullopt});
  return analysis;
}

}  // namespace ttt::server
