#include "tools/match/match.hpp"

#include <algorithm>
#include <mutex>

#include "engine/opening.hpp"
#include "engine/position.hpp"
#include "tools/runner/bots/tasks.hpp"

namespace ttt::tools {
namespace {

/// One thread's bots. Each is kept running for as long as its next game is on this thread too.
class MatchThread {
 public:
  MatchThread(const MatchPlan& plan, const MatchListener& listener) : plan_(plan), listener_(listener) {}

  /// Nothing if the match was stopped first.
  std::optional<MatchGame> play(GameId id, const Opening& opening, const Tasks& rounds) {
    const ByMark<std::size_t> players = plan_.players_of(id);
    std::erase_if(bots_,
                  [&](const auto& entry) { return entry.first != players.nought && entry.first != players.cross; });
    game_ = id;
    const ByMark<Bot*> seats{&bot_of(players.nought), &bot_of(players.cross)};
    const BotGame setup{.labels = {.id = id, .players = {plan_.names[players.nought], plan_.names[players.cross]}},
                        .terms = plan_.terms,
                        .move_limit = plan_.move_limit,
                        .opening = opening,
                        .seed = plan_.seed};
    auto played = play_bot_game(seats, setup, [&] { return rounds.stopped(); });
    if (!played) return std::nullopt;
    return MatchGame{std::move(*played), players, {seats.nought->about(), seats.cross->about()}, opening.size()};
  }

 private:
  Bot& bot_of(std::size_t player) {
    auto& bot = bots_[player];
    if (bot) return *bot;
    BotOptions options = plan_.bot_options;
    if (listener_.on_line)
      options.log = [this, player](bool to_program, std::string_view line) {
        listener_.on_line(game_, player, to_program, line);
      };
    bot = make_bot(plan_.players[player], options);
    return *bot;
  }

  const MatchPlan& plan_;
  const MatchListener& listener_;
  GameId game_ = 0;
  std::map<std::size_t, std::unique_ptr<Bot>> bots_;
};

}  // namespace

std::vector<ByMark<std::size_t>> MatchPlan::pairs() const {
  std::vector<ByMark<std::size_t>> all;
  for (std::size_t first = 0; first < (gauntlet ? 1 : players.size()); ++first) {
    for (std::size_t second = first + 1; second < players.size(); ++second) all.push_back({first, second});
  }
  return all;
}

ByMark<std::size_t> MatchPlan::players_of(GameId game) const {
  const ByMark<std::size_t> pair = pairs().at(pair_of(game));
  return (game - 1) % terms.games % 2 == 0 ? pair : pair.swapped();
}

std::optional<GameId> MatchPlan::partner_of(GameId game) const {
  const GameId place = (game - 1) % terms.games;
  if (place % 2 == 1) return game - 1;
  return place + 1 < terms.games ? std::optional(game + 1) : std::nullopt;
}

// A round is one opening between one pair, played from both sides. Every pair gets the same openings.
void play_match(const MatchPlan& plan, MatchGames& games, const MatchListener& listener) {
  const auto games_a_pair = static_cast<std::size_t>(plan.terms.games);
  const std::size_t rounds_a_pair = (games_a_pair + 1) / 2;
  Tasks rounds(plan.pairs().size() * rounds_a_pair);
  std::mutex mutex;

  const auto unplayed_in = [&](std::size_t round) {
    const std::lock_guard lock(mutex);
    const std::size_t first = 2 * (round % rounds_a_pair);
    std::vector<GameId> ids;
    for (std::size_t game = first; game < std::min(first + 2, games_a_pair); ++game) {
      const auto id = static_cast<GameId>((round / rounds_a_pair * games_a_pair) + game + 1);
      if (!games.contains(id)) ids.push_back(id);
    }
    return ids;
  };
  // A round that a resumed match had half played is finished from the opening that was saved.
  const auto saved_opening = [&](GameId id) -> std::optional<Opening> {
    const std::lock_guard lock(mutex);
    const auto partner = games.find(plan.partner_of(id).value_or(id));
    if (partner == games.end()) return std::nullopt;
    Opening opening = partner->second.record.moves;
    opening.resize(std::min(opening.size(), partner->second.opening_plies));
    return opening;
  };
  const auto opening_of = [&](std::size_t round, GameId id) -> Opening {
    if (auto saved = saved_opening(id)) return std::move(*saved);
    const std::size_t number = round % rounds_a_pair;
    if (!plan.book.empty()) return plan.book[number % plan.book.size()];
    return engine::random_opening(plan.terms.rules, plan.opening_plies, engine::scatter(plan.seed) + number);
  };

  rounds.work_on(static_cast<std::size_t>(plan.jobs), [&] {
    MatchThread thread(plan, listener);
    while (const auto round = rounds.take()) {
      const std::vector<GameId> ids = unplayed_in(*round);
      const Opening opening = ids.empty() ? Opening() : opening_of(*round, ids.front());
      for (const GameId id : ids) {
        auto game = thread.play(id, opening, rounds);
        const std::lock_guard lock(mutex);
        if (!game || rounds.stopped()) return;
        games[id] = std::move(*game);
        if (!listener.on_game(games[id])) rounds.stop();
      }
    }
  });
}

}  // namespace ttt::tools
