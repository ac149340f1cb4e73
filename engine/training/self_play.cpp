#include "engine/training/self_play.hpp"

#include <cmath>

#include "engine/engine.hpp"

namespace ttt::training {
namespace {

using namespace engine;

/// A game that lasts this long is called a tie.
constexpr std::size_t longest_game = 160;
constexpr int opening_tries = 12;

// A search meets many positions that good play never would, so some moves are only likely ones. The side that is
// ahead makes most of those, which keeps the game close for longer.
constexpr int clear_lead = 400;
constexpr double leaders_chance_to_stray = 0.25;
constexpr double usual_chance_to_stray = 0.04;
constexpr double straying_temperature = 1.6;

/// Six in a row is nearly always a tie, which teaches nothing, unless one side is careless.
constexpr double careless_chance_to_stray = 0.35;

double chance_to_stray(int k, int score, bool is_careless) {
  if (is_decisive(score)) return 0;
  if (k > 5 && is_careless && score > -clear_lead) return careless_chance_to_stray;
  return score > clear_lead ? leaders_chance_to_stray : usual_chance_to_stray;
}

int between(int least, int most, std::mt19937_64& random) { return std::uniform_int_distribution(least, most)(random); }

std::vector<Square> scattered_marks(const Rules& rules, std::mt19937_64& random) {
  const Cell centre{between(1, rules.rows - 2, random), between(1, rules.cols - 2, random)};
  const int reach = between(2, 4, random);
  Position position((Board(rules)));
  std::vector<Square> marks;
  for (int tries = between(2, 9, random); tries > 0 || marks.empty(); --tries) {
    const Cell cell{centre.row + between(-reach, reach, random), centre.col + between(-reach, reach, random)};
    if (!rules.contains(cell) || !position.is_free(square_of(cell))) continue;
    if (position.threat(position.turn(), square_of(cell)) >= Threat::four) continue;
    position.play(square_of(cell));
    marks.push_back(square_of(cell));
  }
  return marks;
}

Square likely_move(const Position& position, const Network& network, std::mt19937_64& random) {
  std::vector<Square> moves;
  collect_moves(position, moves);
  std::vector<int> ranks(moves.size());
  Evaluator(network, position).rank(moves, ranks);
  const int best = std::ranges::max(ranks);
  std::vector<double> chances;
  for (const int rank : ranks)
    chances.push_back(std::exp((rank - best) / (straying_temperature * Evaluator::rank_scale)));
  return moves[std::discrete_distribution<std::size_t>(chances.begin(), chances.end())(random)];
}

/// One of the boards that the network for `k` is trained on.
Rules random_rules(int k, std::mt19937_64& random) {
  const int kind = between(0, 9, random);
  if (k < 5) return {between(5, 9, random), between(5, 9, random), 4, kind == 0};
  if (k > 5) return {between(10, 20, random), between(10, 20, random), 6, kind == 0};
  if (kind < 6) return {15, 15, 5, kind == 0};
  return kind < 8 ? Rules{20, 20, 5} : Rules{between(9, 17, random), between(9, 17, random), 5};
}

}  // namespace

std::vector<Square> varied_opening(const Rules& rules, const Network& network, std::mt19937_64& random) {
  std::vector<Square> fairest;
  int least = win_score;
  for (int attempt = 0; attempt < opening_tries && least > clear_lead; ++attempt) {
    const std::vector<Square> marks = scattered_marks(rules, random);
    Position position((Board(rules)));
    for (const Square square : marks) position.play(square);
    if (const int lead = std::abs(Evaluator(network, position).score()); lead < least) {
      least = lead;
      fairest = marks;
    }
  }
  return fairest;
}

Turn search_turn(Position& position, TranspositionTable& table, const Knowledge& knowledge, std::uint64_t positions) {
  if (const auto move = position.obvious_move()) return {*move};
  table.begin_search();
  RootSearch search(position, table, knowledge);
  Meter meter({.positions = positions});
  search.deepen_fully(Budget(meter));
  return {search.best(), search.best(), search.score()};
}

Game play_medium_game(int k, std::uint64_t seed) {
  std::mt19937_64 random(seed);
  Game game{random_rules(k, random)};
  const std::vector<Square> opening = scattered_marks(game.rules, random);
  Engine player(seed);
  Board board(game.rules);
  while (!board.win_or_tie() && game.turns.size() < longest_game) {
    Turn turn;
    if (game.turns.size() < opening.size()) {
      turn.played = opening[game.turns.size()];
    } else {
      turn.played = turn.best = square_of(player.choose(Level::medium, board, {}));
    }
    static_cast<void>(board.set(board.turn(), cell_of(turn.played).row, cell_of(turn.played).col));
    game.turns.push_back(turn);
  }
  game.winner = winner(board.win_or_tie().value_or(Result::tie));
  return game;
}

Game play_searched_game(int k, const Network& network, std::uint64_t positions_a_move, std::uint64_t seed) {
  std::mt19937_64 random(seed);
  Game game{random_rules(k, random)};
  Position position((Board(game.rules)));
  for (const Square square : varied_opening(game.rules, network, random)) {
    position.play(square);
    game.turns.push_back({square});
  }
  const Mark careless = both_marks.at(random() % 2);
  TranspositionTable table(256 * positions_a_move);
  while (game.winner == EMPTY && position.free_cells() > 0 && game.turns.size() < longest_game) {
    Turn turn = search_turn(position, table, {&network, {}}, positions_a_move);
    if (turn.score && std::bernoulli_distribution(chance_to_stray(k, *turn.score, position.turn() == careless))(random))
      turn.played = likely_move(position, network, random);
    if (position.threat(position.turn(), turn.played) == Threat::five) game.winner = position.turn();
    position.play(turn.played);
    game.turns.push_back(turn);
  }
  return game;
}

}  // namespace ttt::training
