#include "engine/training/games.hpp"

#include <fmt/core.h>

#include <fstream>
#include <set>
#include <sstream>

#include "common/os/files.hpp"

namespace ttt::training {

std::string to_line(const Game& game) {
  const Rules& rules = game.rules;
  std::string line = fmt::format("{} {} {} {:d} {}", rules.rows, rules.cols, rules.k, rules.exact, letter(game.winner));
  for (const Turn& turn : game.turns)
    line += fmt::format(" {} {} {}", turn.played, turn.best, turn.score ? std::to_string(*turn.score) : "-");
  return line;
}

Game from_line(const std::string& line) {
  std::istringstream words(line);
  Game game;
  char winner = 0;
  words >> game.rules.rows >> game.rules.cols >> game.rules.k >> game.rules.exact >> winner;
  if (!words || !game.rules.valid()) throw std::invalid_argument("it does not begin with a board");
  for (const Mark mark : both_marks) {
    if (winner == letter(mark)) game.winner = mark;
  }
  std::set<engine::Square> taken;
  for (Turn turn; words >> turn.played; turn = {}) {
    std::string score;
    if (!(words >> turn.best >> score)) throw std::invalid_argument("its last turn is cut short");
    if (!game.rules.contains(engine::cell_of(turn.played)) || !taken.insert(turn.played).second)
      throw std::invalid_argument(fmt::format("{} is not a free square", turn.played));
    if (score != "-") turn.score = std::stoi(score);
    game.turns.push_back(turn);
  }
  if (!words.eof()) throw std::invalid_argument("a move is not a number");
  return game;
}

std::vector<Game> read_games(const std::string& path) {
  std::ifstream file = os::open_to_read(path);
  std::vector<Game> games;
  for (std::string line; std::getline(file, line);) {
    try {
      games.push_back(from_line(line));
    } catch (const std::logic_error& error) {
      throw std::invalid_argument(fmt::format("line {} of {} is not a game: {}", games.size() + 1, path, error.what()));
    }
  }
  return games;
}

}  // namespace ttt::training
