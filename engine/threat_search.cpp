#include "engine/threat_search.hpp"

namespace ttt::engine {
namespace {

constexpr std::uint32_t infinite = 1U << 30U;

std::uint32_t sum(std::uint32_t a, std::uint32_t b) {
  return std::max(a, b) == infinite ? infinite : std::min(a + b, infinite - 1);
}

}  // namespace

ThreatSearch::Found ThreatSearch::find(Position& position, Budget budget, int max_plies) {
  attacker_ = position.turn();
  max_plies_ = max_plies;
  // What is known of a position holds only for the same attacker and the same horizon.
  const int free_at_horizon = std::max(0, position.free_cells() - max_plies);
  salt_ = scatter((2 * static_cast<std::uint64_t>(free_at_horizon)) + (attacker_ == NOUGHT ? 2'000'000 : 2'000'001));
  const Numbers root = search(position, budget, {infinite - 1, infinite - 1}, 0);
  return {root.proof == 0 ? root_move_ : no_square, root.proof == 0 || root.disproof == 0};
}

// Returns the node's value if that needs no search. Otherwise it leaves the node's moves in `squares_`.
std::optional<ThreatSearch::Numbers> ThreatSearch::expand(const Position& position, int ply) {
  constexpr Numbers won{0, infinite};
  constexpr Numbers held{infinite, 0};
  const Mark mover = position.turn();
  const Mark waiter = other(mover);
  const bool attacking = mover == attacker_;
  const int plies_left = max_plies_ - ply;
  const auto won_in = [&](int plies) { return plies <= plies_left ? won : held; };
  const auto mover_wins = [&](Threat threat, int plies) {
    if (ply == 0) root_move_ = position.find(mover, threat);
    return attacking ? won_in(plies) : held;
  };

  squares_.clear();
  if (position.count(mover, Threat::five) > 0) return mover_wins(Threat::five, 1);
  if (position.count(waiter, Threat::five) > 1) return attacking ? held : won_in(2);
  if (position.count(waiter, Threat::five) == 1) {
    squares_.push_back(position.find(waiter, Threat::five));
    return plies_left < 3 ? std::optional(held) : std::nullopt;
  }
  if (position.count(mover, Threat::open_four) > 0) return mover_wins(Threat::open_four, 3);
  if (plies_left < 4) return held;

  const bool threatened = position.count(waiter, Threat::open_four) > 0;
  if (!attacking && !threatened) return held;
  if (threatened) position.collect_defences(squares_);
  if (attacking) std::erase_if(squares_, [&](Square square) { return position.threat(mover, square) < Threat::three; });
  position.collect(mover, threatened ? Threat::four : Threat::three, squares_);
  if (squares_.empty()) return attacking ? held : won;
  return std::nullopt;
}

// Guesses the numbers of a child that has not been visited. It favours short wins, and threats that lead to others.
ThreatSearch::Numbers ThreatSearch::estimate(const Position& position, Square square, int ply) {
  const std::uint64_t key = position.hash_after(square) ^ salt_;
  if (const Entry& known = table_[key]; known.key == key) return known.numbers;
  if (position.turn() != attacker_) return {static_cast<std::uint32_t>(2 + ply), 1};
  constexpr std::array<int, threat_count> cost{2, 2, 14, 6, 2, 12, 4, 1, 1, 1};
  return {static_cast<std::uint32_t>(cost[static_cast<std::size_t>(position.threat(attacker_, square))] + ply), 1};
}

ThreatSearch::Numbers ThreatSearch::search(Position& position, Budget budget, Numbers limit, int ply) {
  const std::uint64_t key = position.hash() ^ salt_;
  budget.spend();
  if (const auto plain = expand(position, ply)) return (table_[key] = {key, *plain}).numbers;
  const std::size_t first = children_.size();
  for (const Square square : squares_) children_.push_back({square, estimate(position, square, ply)});

  // The side to move needs only one child to go its way, and the other side needs them all.
  const bool attacking = position.turn() == attacker_;
  const auto movers = attacking ? &Numbers::proof : &Numbers::disproof;
  const auto waiters = attacking ? &Numbers::disproof : &Numbers::proof;
  Numbers node;
  while (true) {
    std::size_t best = first;
    std::uint32_t second = infinite;
    node.*movers = infinite;
    node.*waiters = 0;
    for (std::size_t i = first; i < children_.size(); ++i) {
      const Numbers child = children_[i].numbers;
      node.*waiters = sum(node.*waiters, child.*waiters);
      second = std::min(second, std::max(node.*movers, child.*movers));
      if (child.*movers >= node.*movers) continue;
      node.*movers = child.*movers;
      best = i;
    }
    if (ply == 0) root_move_ = children_[best].square;
    if (node.proof >= limit.proof || node.disproof >= limit.disproof || budget.spent()) break;

    // The search stays with a child until it is a quarter worse than the next, so that it does not keep switching.
    Numbers child_limit;
    child_limit.*movers = std::min(limit.*movers, second + (second / 4) + 1);
    child_limit.*waiters = limit.*waiters - node.*waiters + children_[best].numbers.*waiters;
    position.play(children_[best].square);
    const Numbers result = search(position, budget, child_limit, ply + 1);
    position.undo();
    children_[best].numbers = result;
  }
  children_.resize(first);
  table_[key] = {key, node};
  return node;
}

}  // namespace ttt::engine
