// `ttt engine` and `ttt solve`.
#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <iostream>

#include "apps/ttt/commands.hpp"
#include "apps/ttt/flags/output_flags.hpp"
#include "apps/ttt/flags/terms_flags.hpp"
#include "client/session/channel.hpp"
#include "common/os/interrupts.hpp"
#include "common/protocol/json_writer.hpp"
#include "engine/solver.hpp"
#include "tools/engine/gomocup_engine.hpp"

namespace ttt::commands {
namespace {

using engine::Position;

struct SolveLimits {
  double seconds = 60;
  int memory_mib = 1024;
  int threads = 1;
};

/// Splits a text such as "O../.X./..." into its rows.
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

/// With no rows, it is the empty board.
Position position_of(const std::vector<std::string>& rows, const Rules& rules) {
  if (rows.empty()) return Position(Board(rules));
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

struct SearchResult {
  std::optional<Result> result;
  std::optional<Cell> best_move;
  std::int64_t positions = 0;
  std::optional<std::string> limit;  ///< What stopped the search, if there is no result.

  static void fields(const SearchResult& self, auto& field) {
    field("result", self.result ? word(*self.result) : "unknown");
    field("move", self.best_move, OrNull{});
    field("positions", self.positions);
    field("limit", self.limit);
  }
};

SearchResult search(Position& position, const SolveLimits& options) {
  if (position.has_won(other(position.turn()))) return {.result = win_for(other(position.turn()))};
  if (position.free_cells() == 0) return {.result = Result::tie};

  const Instant start = client::now();
  Instant next_report = start + std::chrono::seconds(2);
  std::optional<engine::Meter> meter;
  const auto report_or_stop = [&] {
    if (client::now() >= next_report) {
      next_report += std::chrono::seconds(2);
      std::cerr << fmt::format("Searching: {} positions in {} s...\n", meter->positions(),
                               (client::now() - start).count() / 1000);
    }
    return os::interrupted();
  };
  meter.emplace(engine::Effort{.time = Millis(std::lround(options.seconds * 1000)), .stop = report_or_stop});
  // A table far larger than a small board needs would only be slower.
  const std::size_t bytes = std::min(static_cast<std::size_t>(options.memory_mib) << 20U,
                                     std::size_t{1} << std::min(position.free_cells() + 7, 50));
  engine::Solver solver(position, engine::Budget(*meter), std::max<std::size_t>(bytes, 1 << 16));
  const auto solution = solver.solve({}, options.threads);
  SearchResult found{.positions = static_cast<std::int64_t>(meter->positions())};
  if (solution) {
    found.result = solution->result;
    if (solution->best != engine::no_square) found.best_move = engine::cell_of(solution->best);
  } else if (os::interrupted()) {
    found.limit = "interrupt";
  } else {
    found.limit = solver.out_of_memory() ? "memory" : "time";
  }
  return found;
}

void solve(Position position, const SolveLimits& limits, const client::Output& output) {
  const SearchResult found = search(position, limits);
  output.as_json(json_of(found));
  if (found.limit) {
    output.as_line(fmt::format("The result is unknown: the search reached its {} limit. See --seconds and --memory.",
                               *found.limit));
  } else if (found.result == Result::tie) {
    output.as_line("With best play it is a tie.");
  } else {
    output.as_line(fmt::format("With best play {} wins.", letter(winner(found.result.value()))));
  }
  if (const auto best = found.best_move)
    output.as_line(fmt::format("A best move for {}: {} {}", letter(position.turn()), best->row, best->col));
}

void add_threads_flag(cli::Command& command, int& threads) {
  threads = 1;
  command.add_option("--threads", "N", threads, "Search on this many threads (default 1)").between(1, 256);
}

void add_engine(cli::Command& command) {
  auto& threads = command.make<int>();
  add_threads_flag(command, threads);
  command.on_run([&] { tools::run_gomocup_engine(threads); });
}

void add_solve(cli::Command& command) {
  auto& position = command.make<std::string>();
  auto& terms = command.make<TermsFlags>();
  auto& limits = command.make<SolveLimits>();
  command.add_option("position,--position", "ROWS", position, "Such as O../.X./... (default: the empty board)");
  terms.add_board_to(command);
  command.add_option("--seconds", "N", limits.seconds, "Give up after this long (default 60)").between(0, 31'536'000);
  command.add_option("--memory", "MIB", limits.memory_mib, "Give up at this much memory (default 1024)")
      .between(1, 1'048'576);
  add_threads_flag(command, limits.threads);
  const client::Output& output = add_json_flag(command);
  command.on_run([&] {
    const std::vector<std::string> rows = rows_in(position);
    if (!rows.empty() && terms.size.empty()) terms.size = fmt::format("{}x{}", rows.size(), rows.front().size());
    solve(position_of(rows, terms.resolved().rules), limits, output);
  });
}

}  // namespace

void add_engine_and_solve(cli::Command& ttt) {
  add_engine(ttt.add_command("engine", "Be `hard` as a Gomocup engine, as a copy of ttt named pbrain-* is"));
  add_solve(ttt.add_command("solve", "Find the result of a board with best play"));
}

}  // namespace ttt::commands
