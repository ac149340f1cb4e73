#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <iostream>
#include <nlohmann/json.hpp>

#include "apps/ttt/tools/bots.hpp"
#include "common/os/interrupts.hpp"
#include "engine/solver.hpp"

namespace ttt::client {
namespace {

using namespace engine;

std::vector<std::string> rows_in(std::string_view text) {
  std::vector<std::string> rows(1);
  for (const char typed : text) {
    const auto c = static_cast<char>(std::toupper(static_cast<unsigned char>(typed)));
    if (c == '.' || c == 'O' || c == 'X') {
      rows.back() += c;
    } else if (std::string_view("/, \t\r\n").find(c) == std::string_view::npos) {
      throw std::invalid_argument("a position is rows of '.', 'O' and 'X' with '/' between them, such as O../.X./...");
    } else if (!rows.back().empty()) {
      rows.emplace_back();
    }
  }
  if (rows.back().empty()) rows.pop_back();
  return rows;
}

Position position_of(const std::string& text, TermsOptions terms) {
  const std::vector<std::string> rows = rows_in(text);
  if (rows.empty()) return Position(Board(full_terms(terms).rules));
  if (terms.size.empty()) terms.size = fmt::format("{}x{}", rows.size(), rows.front().size());
  const Rules rules = full_terms(terms).rules;
  std::ptrdiff_t lead = 0;
  for (const std::string& row : rows) {
    if (std::ssize(rows) != rules.rows || std::ssize(row) != rules.cols) {
      throw std::invalid_argument(
          fmt::format("the position must have {} rows of {} cells each", rules.rows, rules.cols));
    }
    lead += std::ranges::count(row, 'O') - std::ranges::count(row, 'X');
  }
  if (lead != 0 && lead != 1)
    throw std::invalid_argument("O moves first, so a position has as many Os as Xs, or one more");
  Position position(rules, rows);
  if (position.has_won(position.turn()))
    throw std::invalid_argument("that position cannot arise: a move was made after the game was won");
  return position;
}

struct Finding {
  std::optional<Solver::Solution> solution;
  std::string limit;  ///< Why there is none.
  std::uint64_t positions = 0;
};

Finding search(Position& position, const SolveOptions& options, int threads) {
  if (position.has_won(other(position.turn()))) return {Solver::Solution{win_for(other(position.turn()))}};
  if (position.free_cells() == 0) return {Solver::Solution{Result::tie}};

  const Instant start = now();
  Instant next_report = start + std::chrono::seconds(2);
  std::optional<Meter> meter;
  const auto report_or_stop = [&] {
    if (now() >= next_report) {
      next_report += std::chrono::seconds(2);
      std::cerr << fmt::format("Searching: {} positions in {} s...\n", meter->positions(),
                               (now() - start).count() / 1000);
    }
    return os::interrupted();
  };
  meter.emplace(Effort{.time = Millis(std::lround(options.seconds * 1000)), .stop = report_or_stop});
  // A table far larger than a small board needs would only be slower.
  const std::size_t bytes = std::min(static_cast<std::size_t>(options.memory_mib) << 20U,
                                     std::size_t{1} << std::min(position.free_cells() + 7, 50));
  Solver solver(position, Budget(*meter), std::max<std::size_t>(bytes, 1 << 16));
  Finding finding{solver.solve({}, threads), {}, meter->positions()};
  if (!finding.solution) finding.limit = os::interrupted() ? "interrupt" : (solver.out_of_memory() ? "memory" : "time");
  return finding;
}

}  // namespace

void solve(const SolveOptions& options, int threads, TermsOptions terms, bool json) {
  Position position = position_of(options.position, std::move(terms));
  const auto [solution, limit, positions] = search(position, options, threads);
  const bool has_move = solution && solution->best != no_square;
  const Cell best = has_move ? cell_of(solution->best) : Cell{};
  if (json) {
    nlohmann::ordered_json report{
        {"result", solution ? word(solution->result) : "unknown"}, {"move", nullptr}, {"positions", positions}};
    if (has_move) report["move"] = {best.row, best.col};
    if (!solution) report["limit"] = limit;
    std::cout << report << '\n';
  } else if (!solution) {
    std::cout << fmt::format("The result is unknown: the search reached its {} limit. See --seconds and --memory.\n",
                             limit);
  } else {
    const Mark won = winner(solution->result);
    std::cout << (won == EMPTY ? "With best play it is a tie.\n"
                               : fmt::format("With best play {} wins.\n", letter(won)));
    if (has_move) std::cout << fmt::format("A best move for {}: {} {}\n", letter(position.turn()), best.row, best.col);
  }
}

}  // namespace ttt::client
