// What a server may send about code, assignments and leagues.
#pragma once

#include "common/protocol/assignment_requests.hpp"

namespace ttt::message {

/// It is also an event, for the member's other connections that have loaded code.
struct Saved {
  static constexpr std::string_view type = "saved";
  std::optional<std::string> assignment;
  int version = 0;

  static void fields(auto& self, auto& field) {
    field("assignment", self.assignment);
    field("version", self.version);
  }
};

struct CodeVersion {
  int version = 0;
  LabLanguage language = LabLanguage::python;
  std::int64_t at = 0;
  int bytes = 0;

  static void fields(auto& self, auto& field) {
    field("version", self.version);
    field("language", self.language);
    field("at", self.at);
    field("bytes", self.bytes);
  }
};

struct Code : CodeVersion {
  static constexpr std::string_view type = "code";
  std::string text;

  static void fields(auto& self, auto& field) {
    CodeVersion::fields(self, field);
    field("text", self.text);
  }
};

struct CodeVersions {
  static constexpr std::string_view type = "code_versions";
  std::vector<CodeVersion> versions;  ///< Newest first.

  static void fields(auto& self, auto& field) { field("versions", self.versions); }
};

struct PuzzleLine {
  Theme theme = Theme::win;
  std::string task;
  std::vector<std::string> board;
  std::optional<Cell> last;
  std::vector<Cell> solutions;

  static void fields(auto& self, auto& field) {
    field("theme", self.theme);
    field("task", self.task);
    field("board", self.board);
    field("last", self.last, OrNull{});
    field("solutions", self.solutions);
  }
};

struct Puzzles {
  static constexpr std::string_view type = "puzzles";
  std::vector<PuzzleLine> puzzles;

  static void fields(auto& self, auto& field) { field("puzzles", self.puzzles); }
};

struct ReadyTask {
  std::string name;
  std::string title;
  std::string text;
  Scheme scheme;

  static void fields(auto& self, auto& field) {
    field("name", self.name);
    field("title", self.title);
    field("text", self.text);
    Scheme::fields(self.scheme, field);
  }
};

struct ReadyTasks {
  static constexpr std::string_view type = "ready_tasks";
  std::vector<ReadyTask> tasks;

  static void fields(auto& self, auto& field) { field("tasks", self.tasks); }
};

struct AssignmentHeading {
  std::string assignment;
  std::string class_name;
  Task task = Task::bot;
  TermsFields terms;
  std::int64_t created_at = 0;
  std::optional<std::int64_t> due;
  bool closed = false;

  static void fields(auto& self, auto& field) {
    field("assignment", self.assignment);
    field("class", self.class_name);
    field("task", self.task);
    field("terms", self.terms);
    field("created_at", self.created_at);
    field("due", self.due, OrNull{});
    field("closed", self.closed);
  }
};

struct AssignmentLine : AssignmentHeading {
  std::optional<int> handed_in;  ///< These two are for the teacher.
  std::optional<int> members;
  std::optional<GradeStatus> status;  ///< These two are the asking member's own.
  std::optional<int> mark;

  static void fields(auto& self, auto& field) {
    AssignmentHeading::fields(self, field);
    field("handed_in", self.handed_in);
    field("members", self.members);
    field("status", self.status);
    field("mark", self.mark);
  }
};

struct Assignments {
  static constexpr std::string_view type = "assignments";
  std::vector<AssignmentLine> assignments;  ///< Newest first.

  static void fields(auto& self, auto& field) { field("assignments", self.assignments); }
};

struct HandInVersion {
  int version = 0;
  std::int64_t at = 0;
  std::string file;
  int bytes = 0;
  bool late = false;

  static void fields(auto& self, auto& field) {
    field("version", self.version);
    field("at", self.at);
    field("file", self.file);
    field("bytes", self.bytes);
    field("late", self.late);
  }
};

struct Receipt : HandInVersion {
  static constexpr std::string_view type = "receipt";
  std::string assignment;

  static void fields(auto& self, auto& field) {
    HandInVersion::fields(self, field);
    field("assignment", self.assignment);
  }
};

struct MarkedVersion : HandInVersion {
  GradeStatus status = GradeStatus::waiting;
  std::optional<int> mark;
  std::optional<std::string> progress;     ///< While a worker is marking it.
  std::optional<std::string> why_waiting;  ///< If no worker can.

  static void fields(auto& self, auto& field) {
    HandInVersion::fields(self, field);
    field("status", self.status);
    field("mark", self.mark, OrNull{});
    field("progress", self.progress);
    field("why_waiting", self.why_waiting);
  }
};

struct Assignment : AssignmentHeading {
  static constexpr std::string_view type = "assignment";
  std::string text;
  std::optional<std::string> weights;
  std::optional<std::vector<Theme>> puzzles;
  std::optional<std::string> adapter;  ///< It is no secret, since it is put beside each hand-in.
  std::optional<std::string> adapter_name;
  std::optional<std::string> player;    ///< The rest is about their work.
  std::vector<MarkedVersion> versions;  ///< Newest first.
  std::optional<int> set_mark;          ///< The teacher's, which counts in place of the worker's.

  static void fields(auto& self, auto& field) {
    AssignmentHeading::fields(self, field);
    field("text", self.text);
    field("weights", self.weights);
    field("puzzles", self.puzzles);
    field("adapter", self.adapter);
    field("adapter_name", self.adapter_name);
    field("player", self.player);
    field("versions", self.versions);
    field("set_mark", self.set_mark);
  }
};

struct SourceFile {
  std::string path;
  std::optional<std::string> text;  ///< Absent if it is not text, or is too long to show.

  static void fields(auto& self, auto& field) {
    field("path", self.path);
    field("text", self.text);
  }
};

struct HandInFile {
  static constexpr std::string_view type = "hand_in_file";
  std::string file;
  std::optional<std::string> data;  ///< In base64.
  std::optional<std::vector<SourceFile>> sources;

  static void fields(auto& self, auto& field) {
    field("file", self.file);
    field("data", self.data);
    field("sources", self.sources);
  }
};

struct Feedback {
  static constexpr std::string_view type = "feedback";
  int version = 0;
  std::string html;

  static void fields(auto& self, auto& field) {
    field("version", self.version);
    field("html", self.html);
  }
};

struct ResultEntry {
  std::string name;
  std::string player;  ///< What to call them in a request.
  Marks marks;
  std::vector<std::string> similar_to;
  std::string hand_in;  ///< The file's name.
  std::optional<std::int64_t> hand_in_id;
  std::optional<std::int64_t> at;
  std::optional<int> version;
  bool late = false;
  std::optional<int> rank;
  bool overridden = false;
  std::optional<int> automatic_mark;
  std::optional<std::string> why_waiting;  ///< If no worker can mark it, or play it in the league.
  std::optional<std::string> not_seated;   ///< Why it does not play in the finals.

  static void fields(auto& self, auto& field) {
    field("name", self.name);
    field("player", self.player);
    Marks::fields(self.marks, field);
    field("similar_to", self.similar_to);
    field("hand_in", self.hand_in);
    field("hand_in_id", self.hand_in_id, OrNull{});
    field("at", self.at, OrNull{});
    field("version", self.version, OrNull{});
    field("late", self.late);
    field("rank", self.rank, OrNull{});
    field("overridden", self.overridden);
    field("automatic_mark", self.automatic_mark, OrNull{});
    field("why_waiting", self.why_waiting);
    field("not_seated", self.not_seated);
  }
};

struct AssignmentResults : AssignmentHeading {
  static constexpr std::string_view type = "assignment_results";
  std::vector<ResultEntry> entries;  ///< One for each member.
  std::vector<ResultEntry> former;   ///< Those who handed in, and have since left the class.
  int waiting = 0;                   ///< Versions that are still to be marked.
  int pairings_left = 0;
  std::optional<std::string> finals;

  static void fields(auto& self, auto& field) {
    AssignmentHeading::fields(self, field);
    field("entries", self.entries);
    field("former", self.former);
    field("waiting", self.waiting);
    field("pairings_left", self.pairings_left);
    field("finals", self.finals);
  }
};

struct LeagueLine {
  std::optional<int> rank;
  std::string name;
  std::optional<Level> built_in;
  int wins = 0;
  int ties = 0;
  int losses = 0;
  double score = 0;  ///< The share of its games that it won, with a tie as half a win.
  std::optional<bool> you;

  static void fields(auto& self, auto& field) {
    field("rank", self.rank, OrNull{});
    field("name", self.name);
    field("built_in", self.built_in);
    field("wins", self.wins);
    field("ties", self.ties);
    field("losses", self.losses);
    field("score", self.score);
    field("you", self.you);
  }
};

struct League : AssignmentHeading {
  static constexpr std::string_view type = "league";
  std::vector<LeagueLine> standings;
  int pairings = 0;
  int pairings_left = 0;

  static void fields(auto& self, auto& field) {
    AssignmentHeading::fields(self, field);
    field("standings", self.standings);
    field("pairings", self.pairings);
    field("pairings_left", self.pairings_left);
  }
};

struct LostGame {
  std::string opponent;
  Mark you = NOUGHT;
  Reason reason = Reason::line;
  int opening = 0;
  std::vector<Cell> moves;
  std::optional<std::string> fault;

  static void fields(auto& self, auto& field) {
    field("opponent", self.opponent);
    field("you", self.you);
    field("reason", self.reason);
    field("opening", self.opening);
    field("moves", self.moves);
    field("fault", self.fault);
  }
};

struct LostGames {
  static constexpr std::string_view type = "lost_games";
  std::optional<int> version;  ///< The one that plays in the league.
  std::vector<LostGame> games;

  static void fields(auto& self, auto& field) {
    field("version", self.version);
    field("games", self.games);
  }
};

}  // namespace ttt::message
