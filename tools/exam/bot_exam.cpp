#include "tools/exam/bot_exam.hpp"

#include <fmt/core.h>

#include "tools/exam/every_position.hpp"
#include "tools/exam/example_mistakes.hpp"
#include "tools/exam/likely_causes.hpp"
#include "tools/exam/perfect_play.hpp"
#include "tools/exam/remembered_bot.hpp"
#include "tools/runner/bots/adapters.hpp"

namespace ttt::tools {
namespace {

constexpr int most_silent_starts = 2;

/// Running out of time takes a second or more. After this many in a row, the rest of that part is counted as lost.
constexpr int most_overruns_in_a_row = 4;

/// A slow bot loses nothing, but after this long in one part of the exam it is marked on what it has done there.
constexpr Millis most_time_for_a_part = std::chrono::minutes(5);

/// `hard` searches the positions that this time is worth, so that its strength does not depend on the clock.
constexpr Millis hards_move_time{200};

Mark mark_in_game(int number) { return number % 2 == 0 ? NOUGHT : CROSS; }

BotGame exam_game(const Exam& exam, Level level, int number) {
  return {.labels = {.id = (static_cast<int>(level) * exam.terms.games) + number + 1, .players = {"O", "X"}},
          .terms = exam.terms,
          .opening = exam.openings.at(static_cast<std::size_t>(number / 2)),
          .seed = exam.seed};
}

class Examiner {
 public:
  Examiner(const ReadyBot& ready, const Exam& exam, Progress progress, Grade& grade)
      : ready_(ready),
        exam_(exam),
        progress_(std::move(progress)),
        grade_(grade),
        questioner_(ready.spec, exam.options) {
    for (const Level level : reference_players)
      opponents_[level] = make_bot({.level = level, .move_time = hards_move_time}, exam.options);
  }

  /// Plays `random` until a game ends on the board. If none does, the grade is complete.
  bool finishes_a_game() {
    const int silent_starts = ready_.responded ? 0 : 1;
    const auto may_try = [&] {
      return !ready_.timed_out && may_go_on() &&
             (!seen().moves.empty() || silent_starts + seen().restarts < most_silent_starts);
    };
    while (grade_.scores[Level::random].games() < exam_.terms.games && may_try()) {
      if (play_next_against(Level::random)) return true;
    }
    grade_.status = GradeStatus::failed;
    grade_.never_moved =
        ready_.timed_out || (seen().moves.empty() && silent_starts + seen().restarts >= most_silent_starts);
    grade_.scores.clear();
    conclude();
    return false;
  }

  void set_the_rest() {
    play_the_games();
    set_puzzles();
    set_own_positions();
    if (is_three_by_three(exam_.terms.rules)) try_every_position();
    for (std::string& remark : remarks_on_speed(seen(), exam_.terms.rules, exam_.options))
      grade_.notes.push_back(std::move(remark));
    conclude();
    progress_("the levels");
    if (exam_.finds_level)
      grade_.level =
          highest_level_beaten(questioner_, exam_.terms, exam_.seed, most_time_for_a_part, remembered_.get());
    if (!seen().lacking.empty()) throw ComputerError(seen().lacking);
  }

 private:
  const Observations& seen() const { return questioner_.seen(); }
  bool may_go_on() const { return seen().overruns_in_a_row < most_overruns_in_a_row && seen().lacking.empty(); }
  bool has_time() const { return seen().overtime - overtime_before_part_ < most_time_for_a_part; }

  void begin_part() {
    questioner_.forget_overruns();
    overtime_before_part_ = seen().overtime;
  }

  void end_part(std::string_view part) {
    if (!may_go_on()) {
      grade_.notes.push_back(
          fmt::format("After {} overruns, the rest of the {} were counted as lost.", most_overruns_in_a_row, part));
    } else if (!has_time()) {
      grade_.notes.push_back(fmt::format("It is so slow that it was marked on only some of the {}.", part));
    }
  }

  /// Returns whether the game ended on the board.
  bool play_next_against(Level level) {
    progress_(fmt::format("{} of {} games", games_.of, exam_.terms.games * std::ssize(reference_players)));
    const int number = grade_.scores[level].games();
    const Mark own = mark_in_game(number);
    const BotGame setup = exam_game(exam_, level, number);
    const PlayedGame game = questioner_.play(*opponents_.at(level), own, setup);
    grade_.scores[level].add(own, game.result());
    games_.add(is_three_by_three(exam_.terms.rules) && points_for(own, game.result()) >= points_promised(setup, own) &&
               !game.fault);
    if (game.fault) {
      note_last_fault();
    } else if (winner(game.result()) != own) {
      mistakes_.add_game(game.record, own, setup.opening.size(), level);
    }
    return !game.fault;
  }

  /// What perfect play is sure of from the opening. Winning more than that is the opponent's doing.
  static Points points_promised(const BotGame& setup, Mark own) {
    Board board(setup.terms.rules);
    for (const Cell cell : setup.opening) static_cast<void>(board.set(board.turn(), cell.row, cell.col));
    const Points movers = best_points(board, board.turn());
    return board.turn() == own ? movers : Points{2 - movers.halves};
  }

  // The opponents take turns, so that a bot which runs out of time has met them all.
  void play_the_games() {
    for (int number = 0; number < exam_.terms.games && (has_time() || !may_go_on()); ++number) {
      for (const Level level : reference_players) {
        if (grade_.scores[level].games() > number) continue;
        if (may_go_on()) {
          play_next_against(level);
        } else {
          ++grade_.scores[level].losses;
          games_.add(false);
        }
      }
    }
    end_part("games");
    grade_.parts[MarkPart::games] = is_three_by_three(exam_.terms.rules) ? games_held() : games_scored();
  }

  PartResult games_held() const {
    PartResult result = count_of_right(games_.solved, games_.of);
    result.summary += " ended no worse than best play ensures";
    return result;
  }

  PartResult games_scored() const {
    double total = 0;
    for (const auto& [level, score] : grade_.scores)
      total += score.games() == 0 ? 0 : std::min(1.0, score.share() / exam_.full_scores.at(level));
    const double share = total / reference_players.size();
    return {share, fmt::format("{:.0f}% of a good player's score", 100 * share)};
  }

  /// Returns the move if it is legal. After too many overruns it is not asked, and fails.
  std::optional<Cell> ask(const Game& game) {
    if (!may_go_on()) return std::nullopt;
    const auto cell = questioner_.ask(game);
    if (!cell) note_last_fault();
    return cell;
  }

  void set_puzzles() {
    begin_part();
    Tally all;
    for (const Puzzle& puzzle : exam_.puzzles) {
      if (may_go_on() && !has_time()) break;
      progress_(fmt::format("{} of {} puzzles", all.of, exam_.puzzles.size()));
      const auto cell = ask(puzzle.game);
      const bool is_solved = cell && puzzle.is_solved_by(*cell);
      grade_.puzzles[puzzle.theme].add(is_solved);
      all.add(is_solved);
      if (cell && !is_solved) mistakes_.add_puzzle(puzzle, *cell);
    }
    end_part("puzzles");
    if (all.of > 0) grade_.parts[MarkPart::puzzles] = count_of_right(all.solved, all.of);
  }

  void set_own_positions() {
    if (exam_.own_positions.empty()) return;
    begin_part();
    Tally all;
    for (const OwnPosition& position : exam_.own_positions) {
      if (may_go_on() && !has_time()) break;
      const auto cell = ask(position.game_with(exam_.terms.clock));
      const bool is_right = std::ranges::count(position.right_moves, cell) > 0;
      all.add(is_right);
      if (cell && !is_right) mistakes_.add_own_position(position, *cell);
    }
    end_part("teacher's positions");
    grade_.parts[MarkPart::positions] = count_of_right(all.solved, all.of);
  }

  void try_every_position() {
    EveryPosition positions(questioner_, exam_.terms, most_time_for_a_part, progress_);
    for (const auto& [board, cell] : std::vector(seen().moves))
      positions.note(board, board.is_free(cell) ? std::optional(cell) : std::nullopt);
    for (const Board& board : boards_failed_on_) positions.note(board, std::nullopt);
    positions.search_for_a_win();  // Those positions matter most, if there is not time for all.
    positions.try_all();
    EveryPosition::Beating beating = positions.search_for_a_win();

    const int tried = positions.count_tried();
    PartResult optimal{positions.share_right(), fmt::format("{} of {}", tried - positions.count_wrong(), tried)};
    if (tried < positions.count()) {
      // What was not tried may hide a wrong move, so a sample cannot earn everything.
      optimal.share = std::min(optimal.share, 1 - (1.0 / (tried + 1)));
      grade_.notes.push_back(
          fmt::format("It was too slow, or crashed too often, to be tried on all {} positions, so it "
                      "was marked on a sample.",
                      positions.count()));
    }
    grade_.parts[MarkPart::optimal] = optimal;
    if (tried == positions.count() && grade_.faults == 0 && !seen().last_fault)
      remembered_ = RememberedBot::of(seen().moves);
    const bool is_beaten = !beating.game.empty();
    PartResult unbeatable{1, "No sequence of replies beats it"};
    if (!beating.is_complete) unbeatable = {0.5, "It was not beaten, but there was not time to try every reply"};
    grade_.parts[MarkPart::unbeatable] = is_beaten ? PartResult{0, "It can be beaten"} : unbeatable;
    grade_.losing_game = std::move(beating.game);
    if (is_beaten) grade_.notes.emplace_back("It can be beaten.");

    const std::vector<MoveMade> moves = positions.moves();
    if (auto cause = likely_cause_of(moves)) grade_.notes.push_back(std::move(*cause));
    for (const MoveMade& move : moves) mistakes_.add_if_not_best(move);
  }

  void note_last_fault() {
    const FaultMade& made = seen().last_fault.value();
    ++grade_.faults;
    if (!made.illegal_cell) boards_failed_on_.push_back(made.board);
    if (!seen().moves.empty()) mistakes_.add_fault(made);
  }

  void conclude() {
    if (!seen().lacking.empty()) throw ComputerError(seen().lacking);
    grade_.mistakes = mistakes_.chosen();
    grade_.printed = questioner_.printed();
    if (grade_.printed.find(passed_over_heading) != std::string::npos)
      grade_.notes.emplace_back(
          "A part of its file failed or did not end, and was passed over. What it printed says which.");
    if (grade_.printed.find(result_error_heading) != std::string::npos)
      grade_.notes.emplace_back("It raises an error when it is told a game's result. What it printed says where.");
    if (const auto diagnosis = diagnose(ready_, seen().chief_fault, seen().moves, exam_.terms, exam_.options)) {
      grade_.verdict = diagnosis->verdict;
      grade_.details = diagnosis->advice;
    }
  }

  const ReadyBot& ready_;
  const Exam& exam_;
  Progress progress_;
  Grade& grade_;
  Questioner questioner_;
  std::map<Level, std::unique_ptr<Bot>> opponents_;
  std::unique_ptr<Bot> remembered_;  ///< If the bot's move is known for every position.
  ExampleMistakes mistakes_;
  Tally games_;  ///< On 3x3, those that ended as well as they had to.
  std::vector<Board> boards_failed_on_;
  Millis overtime_before_part_{};
};

}  // namespace

void examine_bot(const ReadyBot& ready, const Exam& exam, const Progress& progress, Grade& grade) {
  Examiner examiner(ready, exam, progress, grade);
  if (examiner.finishes_a_game()) examiner.set_the_rest();
}

bool can_finish_a_game(const ReadyBot& ready, const Exam& exam, Grade& grade) {
  return Examiner(ready, exam, [](const std::string&) {}, grade).finishes_a_game();
}

std::map<Level, double> scores_of_a_good_player(const Exam& exam) {
  constexpr Millis brief_thought{5};
  constexpr double even = 0.5;
  const auto good_player = make_bot({.level = Level::hard, .move_time = brief_thought}, exam.options);
  std::map<Level, double> scores{{Level::hard, even}};
  for (const Level level : {Level::random, Level::easy, Level::medium}) {
    const auto opponent = make_bot({.level = level}, exam.options);
    const ByMark<Bot*> bots{good_player.get(), opponent.get()};
    Score score;
    for (int number = 0; number < exam.terms.games; ++number) {
      const Mark own = mark_in_game(number);
      const auto game =
          play_bot_game(own == NOUGHT ? bots : bots.swapped(), exam_game(exam, level, number), [] { return false; });
      if (game) score.add(own, game->result());
    }
    scores[level] = std::max(even, score.share());
  }
  return scores;
}

}  // namespace ttt::tools
