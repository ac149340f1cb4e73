// How an assignment is marked, and what marking finds. The server stores both as JSON.
#pragma once

#include "common/game/level.hpp"
#include "common/game/puzzle.hpp"
#include "common/protocol/terms.hpp"

namespace ttt {

enum class Task : std::uint8_t { bot, game };
constexpr auto words(Task) { return std::to_array<std::string_view>({"bot", "game"}); }

/// `failed` never finished a game. `not_graded` is the computer's fault, and not the pupil's. Only an assignment has
/// the last two.
enum class GradeStatus : std::uint8_t { ok, no_program, build_failed, failed, not_graded, missing, waiting };
constexpr auto words(GradeStatus) {
  return std::to_array<std::string_view>(
      {"ok", "no_program", "build_failed", "failed", "not_graded", "missing", "waiting"});
}

/// The flags of `ttt grade`. The positions and the adapter are the texts of those files.
struct Scheme {
  std::optional<Task> task;
  TermsFields terms;  ///< `games` is the number against each opponent.
  std::optional<int> start_ms;
  std::optional<std::string> weights;
  std::optional<std::vector<Theme>> puzzles;
  std::optional<std::string> positions;
  std::optional<std::string> adapter;
  std::optional<std::string> adapter_name;  ///< Its ending tells the adapter's language.
  std::optional<std::int64_t> seed;

  static void fields(auto& self, auto& field) {
    field("task", self.task);
    TermsFields::fields(self.terms, field);
    field("start_ms", self.start_ms);
    field("weights", self.weights);
    field("puzzles", self.puzzles);
    field("positions", self.positions);
    field("adapter", self.adapter);
    field("adapter_name", self.adapter_name);
    field("seed", self.seed);
  }
};

/// The share that was earned of each part that the mark has.
struct PartShares {
  std::optional<double> optimal;
  std::optional<double> unbeatable;
  std::optional<double> puzzles;
  std::optional<double> games;
  std::optional<double> positions;
  std::optional<double> lines;
  std::optional<double> ninth;
  std::optional<double> ties;
  std::optional<double> taken;
  std::optional<double> reliable;
  std::optional<double> basics;

  static void fields(auto& self, auto& field) {
    field("optimal", self.optimal);
    field("unbeatable", self.unbeatable);
    field("puzzles", self.puzzles);
    field("games", self.games);
    field("positions", self.positions);
    field("lines", self.lines);
    field("ninth", self.ninth);
    field("ties", self.ties);
    field("taken", self.taken);
    field("reliable", self.reliable);
    field("basics", self.basics);
  }
};

struct ReferenceScores {
  std::optional<double> random;
  std::optional<double> easy;
  std::optional<double> medium;
  std::optional<double> hard;

  static void fields(auto& self, auto& field) {
    field("random", self.random, OrNull{});
    field("easy", self.easy, OrNull{});
    field("medium", self.medium, OrNull{});
    field("hard", self.hard, OrNull{});
  }
};

/// The fields of an entry of `ttt grade --json` that do not depend on whose work it is.
struct Marks {
  GradeStatus status = GradeStatus::waiting;
  std::optional<int> mark;
  PartShares parts;
  std::optional<double> optimal;
  std::optional<bool> unbeatable;
  ReferenceScores scores;
  std::optional<double> puzzles;
  std::optional<int> level;
  int faults = 0;
  std::string language;
  std::string program;
  std::string protocol;
  std::string note;

  static void fields(auto& self, auto& field) {
    field("status", self.status);
    field("mark", self.mark, OrNull{});
    field("parts", self.parts);
    field("optimal", self.optimal, OrNull{});
    field("unbeatable", self.unbeatable, OrNull{});
    field("scores", self.scores);
    field("puzzles", self.puzzles, OrNull{});
    field("level", self.level, OrNull{});
    field("faults", self.faults);
    field("language", self.language);
    field("program", self.program);
    field("protocol", self.protocol);
    field("note", self.note);
  }
};

/// One game of a pairing in a league. `first_is` is the mark of the first of the two.
struct LeagueGame {
  Mark first_is = NOUGHT;
  Result result = Result::tie;
  Reason reason = Reason::line;
  int opening = 0;
  std::vector<Cell> moves;
  std::optional<std::string> fault;  ///< How the loser's program failed, if it did.

  static void fields(auto& self, auto& field) {
    field("first_is", self.first_is);
    field("result", self.result);
    field("reason", self.reason);
    field("opening", self.opening);
    field("moves", self.moves);
    field("fault", self.fault);
  }
};

struct LeagueGames {
  std::vector<LeagueGame> games;

  static void fields(auto& self, auto& field) { field("games", self.games); }
};

}  // namespace ttt
