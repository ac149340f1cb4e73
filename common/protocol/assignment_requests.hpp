// What pupils and teachers may send about code, assignments and leagues.
#pragma once

#include "common/protocol/access.hpp"
#include "common/protocol/marks.hpp"

namespace ttt {

enum class LabLanguage : std::uint8_t { python, javascript };
constexpr auto words(LabLanguage) { return std::to_array<std::string_view>({"python", "javascript"}); }

namespace request {

struct SaveCode {
  static constexpr std::string_view type = "save_code";
  static constexpr Access access = Access::greeted;
  LabLanguage language = LabLanguage::python;
  std::string text;
  std::optional<std::string> assignment;
  std::optional<int> based_on;  ///< The version that was edited, or 0. If another has been saved since, it is refused.

  static void fields(auto& self, auto& field) {
    field("language", self.language);
    field("text", self.text);
    field("assignment", self.assignment);
    field("based_on", self.based_on);
  }
};

struct AtCode {
  std::optional<std::string> assignment;
  std::optional<std::string> player;

  static void fields(auto& self, auto& field) {
    field("assignment", self.assignment);
    field("player", self.player);
  }
};

struct LoadCode : AtCode {
  static constexpr std::string_view type = "load_code";
  static constexpr Access access = Access::greeted;
  std::optional<int> version;

  static void fields(auto& self, auto& field) {
    AtCode::fields(self, field);
    field("version", self.version);
  }
};

struct CodeVersions : AtCode {
  static constexpr std::string_view type = "code_versions";
  static constexpr Access access = Access::greeted;
};

struct Puzzles {
  static constexpr std::string_view type = "puzzles";
  static constexpr Access access = Access::greeted;
  TermsFields terms;

  static void fields(auto& self, auto& field) { TermsFields::fields(self.terms, field); }
};

struct ReadyTasks {
  static constexpr std::string_view type = "ready_tasks";
  static constexpr Access access = Access::admin;
};

struct CreateAssignment {
  static constexpr std::string_view type = "create_assignment";
  static constexpr Access access = Access::admin;
  std::string assignment;
  std::string class_name;
  std::optional<std::string> text;
  std::optional<std::int64_t> due;  ///< Milliseconds since 1970, UTC.
  Scheme scheme;

  static void fields(auto& self, auto& field) {
    field("assignment", self.assignment);
    field("class", self.class_name);
    field("text", self.text);
    field("due", self.due);
    Scheme::fields(self.scheme, field);
  }
};

struct InAssignment {
  std::string assignment;
  std::optional<std::string> class_name;  ///< The teacher needs it if several classes have that name for one.

  static void fields(auto& self, auto& field) {
    field("assignment", self.assignment);
    field("class", self.class_name);
  }
};

struct ChangeAssignment : InAssignment {
  static constexpr std::string_view type = "change_assignment";
  static constexpr Access access = Access::admin;
  std::optional<std::string> text;
  std::optional<std::int64_t> due;  ///< 0 takes it away.
  std::optional<bool> closed;

  static void fields(auto& self, auto& field) {
    InAssignment::fields(self, field);
    field("text", self.text);
    field("due", self.due);
    field("closed", self.closed);
  }
};

struct DeleteAssignment : InAssignment {
  static constexpr std::string_view type = "delete_assignment";
  static constexpr Access access = Access::admin;
};

struct MarkAgain : InAssignment {
  static constexpr std::string_view type = "mark_again";
  static constexpr Access access = Access::admin;
};

struct SetMark : InAssignment {
  static constexpr std::string_view type = "set_mark";
  static constexpr Access access = Access::admin;
  std::string player;
  std::optional<int> mark;  ///< Without it, the worker's mark counts again.

  static void fields(auto& self, auto& field) {
    InAssignment::fields(self, field);
    field("player", self.player);
    field("mark", self.mark);
  }
};

struct SeatHandIns : InAssignment {
  static constexpr std::string_view type = "seat_hand_ins";
  static constexpr Access access = Access::admin;
  std::optional<std::string> tournament;

  static void fields(auto& self, auto& field) {
    InAssignment::fields(self, field);
    field("tournament", self.tournament);
  }
};

struct AssignmentResults : InAssignment {
  static constexpr std::string_view type = "assignment_results";
  static constexpr Access access = Access::admin;
};

struct Assignments {
  static constexpr std::string_view type = "assignments";
  static constexpr Access access = Access::greeted;
  std::optional<std::string> class_name;

  static void fields(auto& self, auto& field) { field("class", self.class_name); }
};

struct League : InAssignment {
  static constexpr std::string_view type = "league";
  static constexpr Access access = Access::greeted;
};

/// The asker's own work, or for the teacher anyone's.
struct AtWork : InAssignment {
  std::optional<std::string> player;

  static void fields(auto& self, auto& field) {
    InAssignment::fields(self, field);
    field("player", self.player);
  }
};

struct Assignment : AtWork {
  static constexpr std::string_view type = "assignment";
  static constexpr Access access = Access::greeted;
};

struct LostGames : AtWork {
  static constexpr std::string_view type = "lost_games";
  static constexpr Access access = Access::greeted;
};

struct AtVersion : AtWork {
  std::optional<int> version;  ///< By default, the latest.

  static void fields(auto& self, auto& field) {
    AtWork::fields(self, field);
    field("version", self.version);
  }
};

struct LoadHandIn : AtVersion {
  static constexpr std::string_view type = "load_hand_in";
  static constexpr Access access = Access::greeted;
  std::optional<bool> as_text;  ///< Its source files, in place of its bytes.

  static void fields(auto& self, auto& field) {
    AtVersion::fields(self, field);
    field("as_text", self.as_text);
  }
};

struct LoadFeedback : AtVersion {
  static constexpr std::string_view type = "load_feedback";
  static constexpr Access access = Access::greeted;
};

/// A part of a file. All but the last are sent with `upload`, and the last with the request that the file is for.
struct Piece {
  std::optional<int> offset;  ///< How many bytes came before it.
  std::string data;           ///< In base64.

  static void fields(auto& self, auto& field) {
    field("offset", self.offset);
    field("data", self.data);
  }
};

struct Upload : Piece {
  static constexpr std::string_view type = "upload";
  static constexpr Access access = Access::anyone;
};

struct HandIn : Piece {
  static constexpr std::string_view type = "hand_in";
  static constexpr Access access = Access::greeted;
  std::string assignment;
  std::string file;

  static void fields(auto& self, auto& field) {
    Piece::fields(self, field);
    field("assignment", self.assignment);
    field("file", self.file);
  }
};

}  // namespace request
}  // namespace ttt
