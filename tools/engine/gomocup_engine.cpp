#include "tools/engine/gomocup_engine.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <charconv>
#include <iostream>
#include <random>

#include "client/session/channel.hpp"
#include "common/os/console.hpp"
#include "common/os/event_loop.hpp"
#include "common/os/interrupts.hpp"
#include "common/protocol/names.hpp"
#include "engine/engine.hpp"
#include "tools/runner/bots/gomocup_words.hpp"
#include "tools/runner/languages/languages.hpp"

namespace ttt::tools {
namespace {

constexpr int exactly_five = 1;
constexpr int renju_or_caro = 4 | 8;

/// What the manager is told after ERROR.
struct BadCommand : std::runtime_error {
  using runtime_error::runtime_error;
};

std::optional<std::string> next_command() {
  os::Console& console = os::Console::get();
  while (!console.input_ended() && os::wait_until([&] { return console.has_input(); })) {
    if (auto line = console.take_line(); line && !trimmed(*line).empty()) return line;
  }
  return std::nullopt;
}

long long leading_number(std::string_view text) {
  text = trimmed(text);
  long long number = 0;
  std::from_chars(text.data(), text.data() + text.size(), number);
  return number;
}

class GomocupEngine {
 public:
  explicit GomocupEngine(int threads) : threads_(threads) {}

  /// The answer, if the command has one.
  std::optional<std::string> obey(const std::string& line) {
    const std::string keyword = gomocup::keyword_of(line);
    const std::string_view rest = gomocup::after_keyword(line);
    if (keyword == "ABOUT") return R"(name="ttt", version=")" TTT_VERSION R"(", author="The ttt developers")";
    if (keyword == "START") return start(leading_number(rest), leading_number(rest));
    if (keyword == "RECTSTART") return start(leading_number(rest), leading_number(rest.substr(rest.find(',') + 1)));
    if (keyword == "RESTART") return start(started().cols, started().rows);
    if (keyword == "BEGIN") return move();
    if (keyword == "TURN") return turn(free_cell(rest));
    if (keyword == "BOARD") return board();
    if (keyword == "TAKEBACK") return take_back(gomocup::leading_cell(rest));
    if (keyword != "INFO") return "UNKNOWN command";
    take_info(rest);
    return std::nullopt;
  }

 private:
  const Rules& started() const {
    if (!rules_) throw BadCommand("there has been no START");
    return *rules_;
  }

  std::string start(long long width, long long height) {
    if (std::min(width, height) < 5 || std::max(width, height) > max_side)
      throw BadCommand(fmt::format("a side must be from 5 to {}", max_side));
    rules_ = Rules{.rows = static_cast<int>(height), .cols = static_cast<int>(width), .k = 5};
    own_.clear();
    theirs_.clear();
    time_left_.reset();
    engine_.emplace(std::random_device()(), threads_);
    return "OK";
  }

  void take_info(std::string_view text) {
    const auto space = text.find(' ');
    const long long value = std::clamp<long long>(leading_number(text.substr(space + 1)), 0, gomocup::no_limit.count());
    const std::string key = in_lower_case(std::string(text.substr(0, space)));
    if (key == "timeout_turn") turn_time_ = Millis(value);
    if (key == "timeout_match") match_time_ = Millis(value);
    if (key == "time_left") time_left_ = Millis(value);
    if (key == "rule") rule_ = static_cast<int>(value);
  }

  Cell free_cell(std::string_view text) const {
    const auto cell = gomocup::leading_cell(text);
    if (!cell || !started().contains(*cell))
      throw BadCommand(printable(text.substr(0, 40)) + " is not a cell of the board");
    if (std::ranges::count(own_, *cell) + std::ranges::count(theirs_, *cell) > 0)
      throw BadCommand(gomocup::cell_text(*cell) + " is taken");
    return *cell;
  }

  std::string turn(Cell cell) {
    theirs_.push_back(cell);
    return move();
  }

  std::optional<std::string> board() {
    std::vector<std::string> stones;
    for (auto line = next_command(); !line || gomocup::keyword_of(*line) != "DONE"; line = next_command()) {
      if (!line) return std::nullopt;
      stones.push_back(*line);
    }
    own_.clear();
    theirs_.clear();
    for (const std::string& stone : stones) {
      std::vector<Cell>& owner = leading_number(stone.substr(stone.rfind(',') + 1)) == 1 ? own_ : theirs_;
      owner.push_back(free_cell(stone));
    }
    return move();
  }

  std::string take_back(std::optional<Cell> cell) {
    if (!cell || std::erase(own_, *cell) + std::erase(theirs_, *cell) == 0) throw BadCommand("there is no stone there");
    return "OK";
  }

  Board position() const {
    if ((rule_ & renju_or_caro) != 0) throw BadCommand("renju and caro are not played");
    if (theirs_.size() != own_.size() && theirs_.size() != own_.size() + 1)
      throw BadCommand("the opponent must have as many stones, or one more");
    Rules rules = started();
    rules.exact = (rule_ & exactly_five) != 0;
    const ByMark<std::vector<Cell>> stones = own_.size() == theirs_.size() ? ByMark<std::vector<Cell>>{own_, theirs_}
                                                                           : ByMark<std::vector<Cell>>{theirs_, own_};
    Board board(rules);
    for (std::size_t ply = 0; ply < own_.size() + theirs_.size(); ++ply) {
      const Cell cell = stones[board.turn()][ply / 2];
      if (board.set(board.turn(), cell.row, cell.col) || board.win_or_tie()) throw BadCommand("the game is over");
    }
    return board;
  }

  std::string move() {
    const Board board = position();
    engine::Effort effort = engine::effort_for(TimeControl::each_move(turn_time_), turn_time_, false);
    if (match_time_ > Millis() && !time_left_) time_left_ = match_time_;
    if (time_left_)
      effort = engine::lesser_of(effort, engine::effort_for(TimeControl{.initial = *time_left_}, *time_left_, false));
    effort.stop = os::interrupted;
    const Instant began = client::now();
    own_.push_back(engine_->choose(Level::hard, board, effort));
    if (time_left_) *time_left_ -= client::now() - began;
    return gomocup::cell_text(own_.back());
  }

  int threads_;
  std::optional<Rules> rules_;
  std::optional<engine::Engine> engine_;
  std::vector<Cell> own_;
  std::vector<Cell> theirs_;
  int rule_ = 0;
  Millis turn_time_{1000};
  Millis match_time_{};
  std::optional<Millis> time_left_;
};

}  // namespace

void run_gomocup_engine(int threads) {
  GomocupEngine engine(threads);
  for (auto line = next_command(); line && gomocup::keyword_of(*line) != "END"; line = next_command()) {
    try {
      if (const auto answer = engine.obey(*line)) std::cout << *answer << '\n' << std::flush;
    } catch (const BadCommand& error) {
      std::cout << "ERROR " << error.what() << '\n' << std::flush;
    }
  }
}

}  // namespace ttt::tools
