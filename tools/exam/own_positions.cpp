#include "tools/exam/own_positions.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <charconv>
#include <sstream>

#include "common/sheets/encoding.hpp"
#include "engine/puzzles.hpp"

namespace ttt::tools {
namespace {

constexpr std::size_t most_own_positions = 1000;

/// A position as it is written.
struct WrittenPosition {
  int line = 0;
  std::vector<std::string> rows;
  std::vector<int> numbers;
  std::optional<std::size_t> last_move_at;  ///< Where in `numbers` the word "last" came.
};

[[noreturn]] void refuse_line(int line, const std::string& cause) {
  throw std::runtime_error(fmt::format("line {}: {}", line, cause));
}

void add_word(const std::string& text, int line, const Rules& rules, std::vector<WrittenPosition>& written) {
  const bool is_complete = !written.empty() && std::ssize(written.back().rows) == rules.rows;
  int number = 0;
  if (text.find_first_not_of(".OX") == std::string::npos) {
    if (std::ssize(text) != rules.cols)
      refuse_line(line, fmt::format("a row must have {} cells. See --size", rules.cols));
    if (written.empty() || is_complete) written.push_back({line});
    written.back().rows.push_back(text);
  } else if (text == "last" && is_complete && !written.back().last_move_at) {
    written.back().last_move_at = written.back().numbers.size();
  } else if (const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
             error == std::errc() && end == text.data() + text.size() && is_complete) {
    written.back().numbers.push_back(number);
  } else {
    refuse_line(
        line,
        fmt::format(
            R"("{}" is out of place. Write {} rows of '.', 'O' and 'X', and then the right moves, as in: OO./XX./... 0,2)",
            text.substr(0, 40), rules.rows));
  }
}

std::vector<WrittenPosition> positions_written_in(const std::string& text, const Rules& rules) {
  std::vector<WrittenPosition> written;
  std::istringstream lines(text);
  int number = 0;
  for (std::string line; std::getline(lines, line);) {
    ++number;
    line = line.substr(0, line.find('#'));
    for (char& c : line) {
      if (std::string_view("/,;()[]\"").find(c) != std::string_view::npos) c = ' ';
      if (c == 'o' || c == 'x') c = c == 'o' ? 'O' : 'X';
    }
    std::istringstream items(line);
    for (std::string item; items >> item;) add_word(item, number, rules, written);
    if (written.size() > most_own_positions)
      refuse_line(number, fmt::format("there may be {} positions at most", most_own_positions));
  }
  return written;
}

Board board_written(const WrittenPosition& written, const Rules& rules, std::optional<Cell> last) {
  try {
    return {rules, written.rows, last};
  } catch (const std::invalid_argument& error) {
    refuse_line(written.line, error.what());
  }
}

OwnPosition checked_position(const WrittenPosition& written, const Rules& rules) {
  if (std::ssize(written.rows) != rules.rows)
    refuse_line(written.line, fmt::format("a position must have {} rows", rules.rows));
  const std::vector<int>& numbers = written.numbers;
  if (numbers.size() % 2 != 0 || written.last_move_at.value_or(0) % 2 != 0 || written.last_move_at == numbers.size())
    refuse_line(written.line, "a move is two numbers, a row and a column");
  std::optional<Cell> last;
  std::vector<Cell> right_moves;
  for (std::size_t i = 0; i < numbers.size(); i += 2) {
    const Cell cell{numbers[i], numbers[i + 1]};
    if (i == written.last_move_at) {
      last = cell;
    } else {
      right_moves.push_back(cell);
    }
  }
  OwnPosition position{board_written(written, rules, last), right_moves};
  if (position.board.win_or_tie()) refuse_line(written.line, "that game is over");
  for (const Cell cell : right_moves) {
    const char* what = position.board.is_free(cell) ? "a legal move" : "a free cell";
    if (!position.board.is_legal(cell))
      refuse_line(written.line,
                  fmt::format("row {}, column {} is not {}. They count from 0", cell.row, cell.col, what));
  }
  if (position.right_moves.empty()) position.right_moves = engine::provably_best_moves(position.board);
  if (position.right_moves.empty())
    refuse_line(written.line, "ttt cannot work out that position's right moves. Write them after it, as in: 7,7 8,6");
  return position;
}

}  // namespace

Game OwnPosition::game_with(const std::optional<TimeControl>& clock) const {
  if (!board.rules().is_plain()) return {board, clock};
  // The marks of a plain game can be played in any order, and a Gomocup engine must be told of one.
  ByMark<std::vector<Cell>> marks;
  for (int index = 0; index < board.rules().cells(); ++index) {
    const Cell cell = board.rules().cell(index);
    if (board.at(cell) != EMPTY && cell != board.last()) marks[board.at(cell)].push_back(cell);
  }
  if (const auto last = board.last()) marks[board.at(*last)].push_back(*last);
  Game game(board.rules(), clock);
  for (int ply = 0; ply < board.ply(); ++ply)
    static_cast<void>(game.replay({marks[mover_at(ply)][static_cast<std::size_t>(ply / 2)]}));
  return game;
}

std::vector<OwnPosition> read_own_positions(std::string_view bytes, const Rules& rules) {
  // Only a comment may hold more than ASCII, so other bytes may safely be replaced.
  std::string text = sheets::decode_with_substitutes(bytes, "UTF-8");
  if (text.find('\n') == std::string::npos) std::ranges::replace(text, '\r', '\n');
  std::vector<OwnPosition> positions;
  for (const WrittenPosition& written : positions_written_in(text, rules))
    positions.push_back(checked_position(written, rules));
  if (positions.empty()) throw std::runtime_error("it has no position");
  return positions;
}

}  // namespace ttt::tools
