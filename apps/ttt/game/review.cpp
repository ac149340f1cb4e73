#include "apps/ttt/game/review.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "common/os/interrupts.hpp"
#include "engine/analysis.hpp"

namespace ttt::commands {
namespace {

constexpr std::uint64_t positions_for_a_review = 1'500'000;

std::string sentence_on(const engine::Mistake& mistake, const message::Record& record) {
  const Cell played = record.moves.at(static_cast<std::size_t>(mistake.ply));
  const std::string move =
      fmt::format("move {} ({} {} {})", mistake.ply + 1, letter(mover_at(mistake.ply)), played.row, played.col);
  const std::string better = fmt::format("{} {}", mistake.better.row, mistake.better.col);
  if (mistake.lost_from) return fmt::format("The game was lost from {}. The best defence was {}.", move, better);
  if (mistake.missed_win) return fmt::format("A win was missed at {}: {} wins by force.", move, better);
  return fmt::format("The game was thrown away at {}. Better was {}.", move, better);
}

}  // namespace

client::Review review_of(const message::Record& record) {
  if (record.result.value_or(Result::aborted) == Result::aborted) return {};
  std::vector<Move> moves;
  moves.reserve(record.moves.size());
  for (const Cell cell : record.moves) moves.push_back({cell});
  engine::Engine engine(0);
  const engine::Analysis analysis =
      engine::analyse(engine, record.rules, moves, {.positions = positions_for_a_review, .stop = os::interrupted},
                      std::max(record.openings.value_or(0), 0));

  client::Review review{.verdict = "Verdict: No move was found that changed the result."};
  const Mark won = winner(*record.result);
  for (const engine::Mistake& mistake : analysis.mistakes) {
    review.findings[mistake.ply + 1] = sentence_on(mistake, record);
    if (mover_at(mistake.ply) != won) review.verdict = "Verdict: " + sentence_on(mistake, record);
  }
  if (won != EMPTY && analysis.advantage.back() != -100 * won)
    review.verdict = fmt::format("Verdict: {} had not yet lost on the board.", letter(other(won)));
  return review;
}

}  // namespace ttt::commands
