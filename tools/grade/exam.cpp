#include "tools/grade/exam.hpp"

#include <fmt/core.h>

#include <sstream>

#include "common/os/files.hpp"
#include "common/os/system.hpp"
#include "common/protocol/names.hpp"
#include "engine/opening.hpp"
#include "engine/position.hpp"
#include "tools/grade/example_mistakes.hpp"
#include "tools/runner/bots/bot_game.hpp"

namespace ttt::tools {
namespace {

constexpr int most_silent_starts = 2;

/// Running out of time takes a second or more. After this many in a row, the rest of that part is counted as lost.
constexpr int most_overruns_in_a_row = 4;

/// `hard` searches the positions that this time is worth, so that its strength does not depend on the clock.
constexpr Millis hards_move_time{200};

/// Copies the crash's error to the notes, which the teacher sees without opening the pupil's page.
void add_notes_on_crash(const std::string& error_tail, std::vector<std::string>& notes) {
  constexpr std::size_t longest_error = 200;
  std::string error;
  std::istringstream lines(error_tail);
  for (std::string line; std::getline(lines, line);) {
    const bool names_an_error = line.find("Error") != std::string::npos || line.find("Exception") != std::string::npos;
    if (names_an_error && !line.starts_with(' ') && !line.starts_with('\t')) error = line.substr(0, longest_error);
  }
  if (error.empty()) return;
  notes.push_back(fmt::format("It said \"{}\".", trimmed(error)));
  constexpr std::array signs{"No such file", "NoSuchFile", "No module named", "Cannot find module"};
  if (std::ranges::any_of(signs, [&](const char* sign) { return error.find(sign) != std::string::npos; })) {
    notes.emplace_back(os::is_windows ? "The grading computer may lack that library or file."
                                      : "The grading computer may lack that library; and on it, capitals matter in a "
                                        "file's name, and folders are parted by / alone.");
  }
}

class Examiner {
 public:
  Examiner(const ReadyProgram& program, const Exam& exam, Grade& grade)
      : spec_(program.spec),
        exam_(exam),
        grade_(grade),
        bot_(make_bot(spec_, options_)),
        silent_starts_(program.responded ? 0 : 1) {}

  void run() {
    for (const Level level : reference_players) {
      play_against(level);
      if (!finished_a_game_) break;
    }
    if (finished_a_game_) {
      set_puzzles();
    } else {
      grade_.status = GradeStatus::failed;
      grade_.scores.clear();
    }
    explain_first_fault();
    grade_.mistakes = mistakes_.chosen();
  }

 private:
  void play_against(Level level) {
    const auto opponent = make_bot({.level = level, .move_time = hards_move_time}, options_);
    Score& score = grade_.scores[level];
    overruns_ = 0;
    for (int number = 0; number < exam_.terms.games && can_continue(); ++number) {
      const Mark own = number % 2 == 0 ? NOUGHT : CROSS;
      const ByMark<Bot*> bots{bot_.get(), opponent.get()};
      const BotGame setup{.labels = {.id = ++games_, .players = {"O", "X"}},
                          .terms = exam_.terms,
                          .opening = exam_.openings.at(static_cast<std::size_t>(number / 2)),
                          .seed = exam_.seed};
      const auto game = play_bot_game(own == NOUGHT ? bots : bots.swapped(), setup, [] { return false; });
      if (!game) throw std::runtime_error("interrupted");
      score.add(own, game->result());
      note_game(*game, own, setup.opening.size(), level);
    }
    const int unplayed = exam_.terms.games - score.games();
    score.losses += unplayed;
    games_ += unplayed;
    if (unplayed > 0 && finished_a_game_) note_cut_short(fmt::format("games against {}", word(level)));
  }

  void note_game(const PlayedGame& game, Mark own, std::size_t opening_plies, Level level) {
    Board board(exam_.terms.rules);
    for (const Cell cell : game.record.moves) {
      if (board.turn() == own && static_cast<std::size_t>(board.ply()) >= opening_plies)
        moves_.push_back({board, cell});
      static_cast<void>(board.set(board.turn(), cell.row, cell.col));
    }
    if (game.fault) {
      note_fault(*game.fault, board, game.illegal_cell);
      return;
    }
    finished_a_game_ = true;
    overruns_ = 0;
    if (winner(game.result()) != own) mistakes_.add_game(game.record, own, opening_plies, level);
  }

  void set_puzzles() {
    overruns_ = 0;
    for (const Puzzle& puzzle : exam_.puzzles) {
      Tally& tally = grade_.puzzles[puzzle.theme];
      ++tally.of;
      if (!can_continue()) continue;
      const auto answer = ask_for_move(*bot_, puzzle.game, ++games_);
      Board board = puzzle.game.board();
      if (!answer) {
        note_fault(answer.error(), board, std::nullopt);
      } else if (const auto refusal = board.set(board.turn(), answer->cell.row, answer->cell.col)) {
        note_fault(illegal_move(answer->cell, *refusal), board, answer->cell);
      } else if (puzzle.is_solved_by(answer->cell)) {
        ++tally.solved;
      } else {
        mistakes_.add_puzzle(puzzle, answer->cell);
      }
    }
    if (!can_continue()) note_cut_short("puzzles");
  }

  bool can_continue() const {
    return overruns_ < most_overruns_in_a_row && (!moves_.empty() || silent_starts_ < most_silent_starts);
  }

  void note_cut_short(const std::string& part) {
    grade_.notes.push_back(
        fmt::format("After {} overruns, the rest of the {} were counted as lost.", most_overruns_in_a_row, part));
  }

  void note_fault(const Fault& fault, const Board& board, std::optional<Cell> illegal_cell) {
    ++grade_.faults;
    if (illegal_cell) moves_.push_back({board, *illegal_cell});
    if (moves_.empty()) ++silent_starts_;
    if (fault.reason == Reason::time || fault.reason == Reason::flood) ++overruns_;
    if (!first_fault_ && !illegal_cell) first_fault_ = fault;
    if (!moves_.empty()) mistakes_.add_fault(fault, board, illegal_cell);
  }

  void explain_first_fault() {
    const auto diagnosis = first_fault_
                               ? explain_fault(spec_, *first_fault_, exam_.terms.clock->initial, options_.start_time)
                               : explain_moves(moves_);
    if (!diagnosis) return;
    grade_.verdict = diagnosis->verdict;
    if (!first_fault_) return;
    grade_.details = diagnosis->advice;
    if (first_fault_->reason == Reason::crash) add_notes_on_crash(first_fault_->error_tail, grade_.notes);
  }

  const BotOptions options_{.repeatable = true, .excuse_busy_machine = true};
  const Spec& spec_;
  const Exam& exam_;
  Grade& grade_;
  std::unique_ptr<Bot> bot_;
  ExampleMistakes mistakes_;
  std::vector<MoveMade> moves_;
  std::optional<Fault> first_fault_;  ///< Other than an illegal move.
  GameId games_ = 0;
  int silent_starts_;
  int overruns_ = 0;
  bool finished_a_game_ = false;
};

}  // namespace

Exam make_exam(const Terms& terms, int opening_plies, std::uint64_t seed) {
  constexpr int puzzles_of_each_theme = 10;
  // The seed is scrambled, so that no seed gives the puzzles that `ttt check` shows to pupils.
  Exam exam{terms, seed, make_puzzles(terms.rules, terms.clock, puzzles_of_each_theme, engine::scatter(seed))};
  exam.openings.emplace_back();
  while (2 * std::ssize(exam.openings) < terms.games)
    exam.openings.push_back(
        engine::random_opening(terms.rules, opening_plies, engine::scatter(seed) + exam.openings.size()));
  return exam;
}

Grade grade_hand_in(const HandIn& hand_in, const Exam& exam, ProgramBuilder& builder) {
  Grade grade{hand_in.pupil};
  try {
    if (const auto program = prepare_hand_in(hand_in, builder, exam.terms, grade))
      Examiner(*program, exam, grade).run();
  } catch (const std::runtime_error& error) {
    grade = {.pupil = grade.pupil,
             .status = GradeStatus::not_graded,
             .verdict = error.what(),
             .program = grade.program,
             .language = grade.language};
  }
  grade.hand_in = as_utf8(os::file_name(hand_in.parts.front().path));
  return grade;
}

}  // namespace ttt::tools
