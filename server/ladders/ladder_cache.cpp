#include "server/ladders/ladder_cache.hpp"

#include <algorithm>

namespace ttt::server {

void ClassLadders::catch_up(Archive& archive) {
  constexpr std::size_t page = 2'000;
  for (std::size_t count = page; count == page;) {
    const std::vector<RatedGame> games = archive.rated_games(id_, last_number_, page);
    count = games.size();
    for (const RatedGame& game : games) {
      last_number_ = game.number;
      if (game.result != Result::aborted) ladders_[game.kind].add(game);
    }
  }
}

std::vector<message::LadderKind> ClassLadders::by_use() const {
  std::vector<message::LadderKind> kinds;
  kinds.reserve(ladders_.size());
  for (const auto& [kind, ladder] : ladders_) kinds.push_back(kind);
  std::ranges::stable_sort(kinds, std::greater(), [this](const message::LadderKind& kind) {
    return std::pair(find(kind)->players(), find(kind)->games());
  });
  return kinds;
}

const ClassLadders& LadderCache::of(Archive& archive, ClassId id) {
  constexpr std::size_t most_kept_classes = 32;
  if (const auto found = std::ranges::find(kept_, id, &ClassLadders::id); found != kept_.end()) {
    kept_.splice(kept_.begin(), kept_, found);
  } else {
    kept_.emplace_front(id);
  }
  if (kept_.size() > most_kept_classes) kept_.pop_back();
  kept_.front().catch_up(archive);
  return kept_.front();
}

}  // namespace ttt::server
