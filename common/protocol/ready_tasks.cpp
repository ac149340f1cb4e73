#include "common/protocol/ready_tasks.hpp"

namespace ttt {
namespace {

constexpr const char* win_or_block_text = R"(Write a bot for 3x3 that never misses a win, and always blocks one.

1. Write a function that says whether a mark has three in a row. There are eight lines to look at.

2. Try your own mark in each free cell. If that makes three in a row, play there.

3. If no cell wins, try your opponent's mark in each free cell. If that would make three in a row, play there to stop it.

4. Otherwise, play in any free cell.

Your bot plays as both O and X, so use `me`. Press Puzzles to see which positions it still gets wrong.

The mark is the share of the puzzles in which it wins or blocks.)";

constexpr const char* unbeatable_text =
    R"(Write a bot for 3x3 that nobody can beat, by looking ahead to the end of the game. The method is called minimax.

1. Write a function that gives the value of a position to the player who must move: 1 for a win, 0 for a tie and -1 for a loss.

2. If the other player has three in a row, the value is -1. If not, and the board is full, it is 0.

3. Otherwise try each free cell, and have the function call itself for the opponent. What is good for them is bad for you, so turn their value round. The best that you find is the position's value.

4. Play the move with the best value.

If the first move is slow, remember the value of each position that you have seen.

A bot gets 100 if its move keeps the best result in every position.)";

constexpr const char* four_in_a_row_text =
    R"(Write a bot for four in a row, on a board of 6x6. That has too many games to look at them all, so your bot must judge a position.

1. List every run of four cells: across, down, and along both diagonals. Use the size of the board and `k`, and not fixed numbers.

2. Win if you can, and block if you must, as before.

3. Give each position a score. A run that has only your marks is worth more, the more it has. A run that has only your opponent's counts against you. A run with both is worth nothing.

4. Look two or three moves ahead with minimax, and use the score where you stop.

Half of the mark is for puzzles, and half is for games against the computer. The marked ones are secret, so a list of answers earns nothing.)";

constexpr const char* connect4_text =
    R"(Write a search for Connect Four. A mark falls to the lowest free cell of its column, and four in a row wins.

1. Row 0 is the top. `game` has the legal moves for this turn. Further ahead, find the lowest free cell of each column yourself.

2. Search with minimax, and score the positions where you stop, as you did for four in a row. The middle column is in the most runs.

3. Add alpha-beta pruning: stop trying moves as soon as one shows that your opponent would never allow this position.

4. Try the middle columns first. More is then pruned, and you can look further ahead in the same time. Aim for five moves, in about a second.

Half of the mark is for puzzles, and half is for games against the computer. The marked ones are secret, so a list of answers earns nothing.)";

}  // namespace

const std::vector<message::ReadyTask>& ready_tasks() {
  static const std::vector<message::ReadyTask> tasks{
      {"win-or-block",
       "Win or block",
       win_or_block_text,
       {.weights = "puzzles=1", .puzzles = std::vector{Theme::win, Theme::block}}},
      {"unbeatable", "Unbeatable", unbeatable_text, {}},
      {"four-in-a-row", "Four in a row", four_in_a_row_text, {.terms = {.rows = 6, .cols = 6, .k = 4}}},
      {"connect4", "Connect Four", connect4_text, {.terms = {.variant = Variant::gravity}}}};
  return tasks;
}

}  // namespace ttt
