#include "tools/match/repeats.hpp"

#include "engine/position.hpp"

namespace ttt::tools {
namespace {

std::uint64_t mixed(std::uint64_t digest, std::uint64_t value) {
  return engine::scatter(engine::scatter(digest) + value);
}

std::uint64_t fingerprint_of(const MatchGame& game) {
  std::uint64_t digest = 0;
  for (std::size_t ply = 0; ply < game.record.moves.size(); ++ply) {
    const std::uint64_t move = mixed(ply % 2, static_cast<std::uint64_t>(engine::square_of(game.record.moves[ply])));
    // A sum is the same in any order, as the opening's position is.
    digest = ply < game.opening_plies ? digest + move : mixed(digest, move);
  }
  for (const Mark mark : both_marks) digest = mixed(digest, game.players[mark]);
  return mixed(digest, static_cast<std::uint64_t>(game.result()));
}

}  // namespace

bool SeenGames::add_pair(const MatchGame& first, const MatchGame& second) {
  add_single(first);
  add_single(second);
  return pairs_.insert(mixed(fingerprint_of(first), fingerprint_of(second))).second;
}

bool SeenGames::add_single(const MatchGame& game) { return games_.insert(fingerprint_of(game)).second; }

std::vector<int> count_repeats(const MatchPlan& plan, const MatchGames& games) {
  std::vector<int> repeats(plan.pairs().size());
  SeenGames seen;
  for (const auto& [id, game] : games) {
    int& count = repeats.at(plan.pair_of(id));
    const auto partner = plan.partner_of(id);
    if (!partner || !games.contains(*partner)) {
      if (!seen.add_single(game)) ++count;
    } else if (id < *partner && !seen.add_pair(game, games.at(*partner))) {
      count += 2;
    }
  }
  return repeats;
}

}  // namespace ttt::tools
