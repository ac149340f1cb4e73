#include "tests/puzzles/puzzles.hpp"

#include "engine/engine.hpp"
#include "engine/threat_search.hpp"

namespace ttt::test {
namespace {

using namespace engine;

constexpr Rules gomoku{15, 15, 5};

ThreatSearch::Found search(ThreatSearch& threats, Position position, int plies, std::uint64_t positions) {
  Meter meter({.positions = positions});
  return threats.find(position, Budget(meter), plies);
}

class Prover {
 public:
  explicit Prover(const Board& board)
      : rows_(board.rows()), attacker_(letter(board.turn())), defender_(letter(other(board.turn()))) {}

  bool attacker_wins(int plies) {
    const auto found = search(threats_, Position(gomoku, rows_), plies, 5'000'000);
    if (!found.wins() || at(cell_of(found.win)) != '.') return false;
    const Cell move = cell_of(found.win);
    return makes_line(move, attacker_) ||
           with(move, attacker_, [&] { return plies >= 3 && defender_loses(plies - 1); });
  }

  bool attacker_wins_by_fours(int plies) {
    if (!winning_cells(attacker_).empty()) return true;
    const bool threatened = !winning_cells(defender_).empty();
    return plies >= 3 && std::ranges::any_of(free_cells(), [&](Cell move) {
             return with(move, attacker_, [&] {
               const std::vector<Cell> wins = winning_cells_near(move);
               if (wins.empty() || (threatened && !winning_cells(defender_).empty())) return false;
               return with(wins.front(), defender_, [&] { return attacker_wins_by_fours(plies - 2); });
             });
           });
  }

 private:
  char& at(Cell cell) { return rows_[static_cast<std::size_t>(cell.row)][static_cast<std::size_t>(cell.col)]; }

  bool with(Cell cell, char mark, const std::function<bool()>& test) {
    at(cell) = mark;
    const bool result = test();
    at(cell) = '.';
    return result;
  }

  std::vector<Cell> free_cells() {
    std::vector<Cell> cells;
    for (int index = 0; index < gomoku.cells(); ++index) {
      if (at(gomoku.cell(index)) == '.') cells.push_back(gomoku.cell(index));
    }
    return cells;
  }

  bool makes_line(Cell cell, char mark) {
    return std::ranges::any_of(directions, [&](Cell step) {
      int length = 1;
      for (const int sign : {-1, 1}) {
        for (Cell next = cell; next = {next.row + (sign * step.row), next.col + (sign * step.col)},
                  gomoku.contains(next) && at(next) == mark;)
          ++length;
      }
      return length >= gomoku.k;
    });
  }

  std::vector<Cell> winning_cells(char mark) {
    std::vector<Cell> cells = free_cells();
    std::erase_if(cells, [&](Cell cell) { return !makes_line(cell, mark); });
    return cells;
  }

  std::vector<Cell> winning_cells_near(Cell last) {
    std::vector<Cell> cells;
    for (const Cell step : directions) {
      for (int by = 1 - gomoku.k; by < gomoku.k; ++by) {
        const Cell cell{last.row + (by * step.row), last.col + (by * step.col)};
        if (gomoku.contains(cell) && at(cell) == '.' && makes_line(cell, at(last))) cells.push_back(cell);
      }
    }
    return cells;
  }

  bool defender_loses(int plies) {
    if (!winning_cells(defender_).empty()) return false;
    const auto forks = [&](Cell cell) {
      return at(cell) == '.' && with(cell, attacker_, [&] { return winning_cells_near(cell).size() > 1; });
    };
    const std::vector<Cell> wins = winning_cells(attacker_);
    std::vector<Cell> fork_cells = free_cells();
    std::erase_if(fork_cells, std::not_fn(forks));
    return std::ranges::all_of(free_cells(), [&](Cell reply) {
      return with(reply, defender_, [&] {
        if (std::ranges::any_of(wins, [&](Cell win) { return win != reply; })) return true;
        if (plies >= 4 && winning_cells_near(reply).empty() && std::ranges::any_of(fork_cells, forks)) return true;
        return attacker_wins(plies - 1);
      });
    });
  }

  std::vector<std::string> rows_;
  char attacker_;
  char defender_;
  ThreatSearch threats_{std::size_t{16} << 20U};
};

}  // namespace

std::vector<Board> forced_wins(int plies, std::size_t count) {
  std::vector<Board> found;
  ThreatSearch threats(std::size_t{16} << 20U);
  for (std::uint64_t seed = 1; found.size() < count; ++seed) {
    Engine player(seed);
    Board board(gomoku);
    for (Cell move{7, 7}; !board.set(board.turn(), move.row, move.col) && !board.win_or_tie() && board.ply() < 50;) {
      const auto shorter = search(threats, Position(board), plies - 2, 100'000);
      if (shorter.settled && !shorter.wins() && search(threats, Position(board), plies, 200'000).wins()) {
        found.push_back(board);
        break;
      }
      move = player.choose(board.ply() < 6 ? Level::easy : Level::medium, board, {});
    }
  }
  return found;
}

bool proves_win(const Board& board, int plies) { return Prover(board).attacker_wins(plies); }
bool wins_by_fours(const Board& board, int plies) { return Prover(board).attacker_wins_by_fours(plies); }

}  // namespace ttt::test
