// What a server may send about classes and their ladders.
#pragma once

#include "common/protocol/tournament_messages.hpp"

namespace ttt::message {

struct MemberName {
  std::string name;  ///< Unique on the server, and so the one for requests.
  /// Without the suffix, if it has one only because someone outside the class has the same name.
  std::optional<std::string> listed_name;

  const std::string& shown() const { return listed_name ? *listed_name : name; }

  static void fields(auto& self, auto& field) {
    field("name", self.name);
    field("listed_name", self.listed_name);
  }
};

struct Member : MemberName {
  std::string code;
  bool online = false;
  bool bot_online = false;

  static void fields(auto& self, auto& field) {
    MemberName::fields(self, field);
    field("code", self.code);
    field("online", self.online);
    field("bot_online", self.bot_online);
  }
};

struct Class : request::InClass {
  static constexpr std::string_view type = "class";
  std::vector<Member> members;

  static void fields(auto& self, auto& field) {
    InClass::fields(self, field);
    field("members", self.members);
  }
};

/// Which of the names in a `new_members` request match no member.
struct NewMembers {
  static constexpr std::string_view type = "new_members";
  std::vector<int> places;  ///< Counted from 0.

  static void fields(auto& self, auto& field) { field("new", self.places); }
};

struct ClassHeading : request::InClass {
  int members = 0;

  static void fields(auto& self, auto& field) {
    InClass::fields(self, field);
    field("members", self.members);
  }
};

struct Classes {
  static constexpr std::string_view type = "classes";
  std::vector<ClassHeading> classes;

  static void fields(auto& self, auto& field) { field("classes", self.classes); }
};

/// The unfinished ones, newest first.
struct ClassTournaments : request::InClass {
  static constexpr std::string_view type = "class_tournaments";
  std::vector<TournamentHeading> tournaments;

  static void fields(auto& self, auto& field) {
    InClass::fields(self, field);
    field("tournaments", self.tournaments);
  }
};

/// Which of a class's ladders: there is one for each board, for people and again for bots.
struct LadderKind {
  bool bots = false;
  Rules rules;
  auto operator<=>(const LadderKind&) const = default;

  static void fields(auto& self, auto& field) {
    field("rows", self.rules.rows);
    field("cols", self.rules.cols);
    field("k", self.rules.k);
    field("exact", self.rules.exact);
    field("variant", self.rules.variant);
    field("bots", self.bots);
  }
};

struct LadderLine : MemberName {
  int rank = 0;
  int rating = 0;
  int deviation = 0;
  int games = 0;

  static void fields(auto& self, auto& field) {
    field("rank", self.rank);
    MemberName::fields(self, field);
    field("rating", self.rating);
    field("deviation", self.deviation);
    field("games", self.games);
  }
};

struct Ladder : request::InClass, LadderKind {
  static constexpr std::string_view type = "ladder";
  std::vector<LadderLine> ladder;
  std::vector<LadderKind> ladders;  ///< Those of the class's that most pupils use, in that order.

  static void fields(auto& self, auto& field) {
    InClass::fields(self, field);
    LadderKind::fields(self, field);
    field("ladder", self.ladder);
    field("ladders", self.ladders);
  }
};

struct RatingStep {
  GameId game = 0;
  std::int64_t ended_at = 0;  ///< Milliseconds since 1970, UTC.
  std::string opponent;
  Points score;
  int rating = 0;  ///< After the game.

  static void fields(auto& self, auto& field) {
    field("game", self.game);
    field("ended_at", self.ended_at);
    field("opponent", self.opponent);
    field("score", self.score);
    field("rating", self.rating);
  }
};

struct OwnRating : LadderKind, LadderLine {
  int of = 0;
  std::vector<RatingStep> history;  ///< The latest games, oldest first.

  static void fields(auto& self, auto& field) {
    LadderKind::fields(self, field);
    LadderLine::fields(self, field);
    field("of", self.of);
    field("history", self.history);
  }
};

struct Ratings : request::AtMember {
  static constexpr std::string_view type = "ratings";
  std::vector<OwnRating> ratings;

  static void fields(auto& self, auto& field) {
    AtMember::fields(self, field);
    field("ratings", self.ratings);
  }
};

struct ReportedTournament {
  std::string tournament;
  bool bots = false;  ///< Whether these are the places of the pupils' bots.

  static void fields(auto& self, auto& field) {
    field("tournament", self.tournament);
    field("bots", self.bots);
  }
};

struct ReportedPupil : MemberName {
  std::vector<std::optional<LadderLine>> ratings;        ///< One for each of the report's ladders.
  std::vector<std::optional<int>> places;                ///< One for each of its tournaments.
  std::optional<std::vector<std::optional<int>>> marks;  ///< One for each of its assignments.
  std::optional<int> other_games;                        ///< On the ladders that it leaves out, if there are any.

  static void fields(auto& self, auto& field) {
    MemberName::fields(self, field);
    field("ratings", self.ratings);
    field("places", self.places);
    field("marks", self.marks);
    field("other_games", self.other_games);
  }
};

struct ClassReport : request::InClass {
  static constexpr std::string_view type = "class_report";
  std::vector<LadderKind> ladders;
  std::vector<ReportedTournament> tournaments;
  std::vector<ReportedPupil> pupils;
  std::optional<int> ladders_left_out;
  std::optional<std::vector<std::string>> assignments;  ///< Absent if there are none.

  static void fields(auto& self, auto& field) {
    InClass::fields(self, field);
    field("ladders", self.ladders);
    field("tournaments", self.tournaments);
    field("pupils", self.pupils);
    field("ladders_left_out", self.ladders_left_out);
    field("assignments", self.assignments);
  }
};

}  // namespace ttt::message
