// What a hub's jobs use in a test, which runs them on its own thread.
#pragma once

#include "server/records/storage.hpp"
#include "server/runtime/job.hpp"

namespace ttt::test {

class TestTools final : public server::JobTools {
 public:
  using Chooser = std::function<Cell(const server::Search&)>;

  explicit TestTools(server::Storage& storage, Chooser chooser = first_free_cell)
      : archive_(storage.open_archive()), chooser_(std::move(chooser)) {}

  Cell choose_move(const server::Search& search) override { return chooser_(search); }
  /// Never the same twice running. Its marks lie as in rows of OOXX and XXOO, which have no three in a line.
  std::vector<Cell> choose_opening(const Terms& terms) override {
    const Rules& rules = terms.rules;
    std::vector<Cell> opening;
    if (!rules.is_plain()) {  // These must be too short for anyone to win.
      for (Board board(rules); board.ply() < terms.openings; board = board.after(opening.back())) {
        const std::vector<Cell> moves = board.legal_moves();
        opening.push_back(moves[static_cast<std::size_t>(first_cell_++) % moves.size()]);
      }
      return opening;
    }
    for (int index = first_cell_ % rules.cells(); std::ssize(opening) < terms.openings; ++index) {
      const Cell cell = rules.cell(index % rules.cells());
      const bool is_movers = (cell.row + (cell.col / 2)) % 2 == std::ssize(opening) % 2;
      if (is_movers && std::ranges::find(opening, cell) == opening.end()) opening.push_back(cell);
    }
    first_cell_ = rules.index(opening.front()) + 1;
    return opening;
  }
  message::Analysis analyse(const server::GameRecord& game) override { return {game.header.id}; }
  message::Evaluation evaluate(const Board& board) override {
    if (board.win_or_tie()) return {.result = board.win_or_tie()};
    return {.best = board.legal_moves().front()};
  }
  std::vector<Puzzle> practice_puzzles(const Rules& rules) override {
    return {{Theme::win, Game(rules, {}), {{0, 0}}}};
  }
  server::Archive& archive() override { return *archive_; }

  static Cell first_free_cell(const server::Search& search) { return search.board.legal_moves().front(); }

 private:
  std::unique_ptr<server::Archive> archive_;
  Chooser chooser_;
  int first_cell_ = 0;
};

}  // namespace ttt::test
