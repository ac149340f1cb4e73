// What a client may send about tournaments.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "common/game/level.hpp"
#include "common/protocol/access.hpp"
#include "common/protocol/terms.hpp"

namespace ttt {

enum class Format : std::uint8_t { round_robin, swiss, knockout, arena };
constexpr auto words(Format) { return std::to_array<std::string_view>({"round_robin", "swiss", "knockout", "arena"}); }

namespace request {

struct InTournament {
  std::string tournament;

  static void fields(auto& self, auto& field) { field("tournament", self.tournament); }
};

struct Enter : InTournament {
  static constexpr std::string_view type = "enter";
  static constexpr Access access = Access::player;
  std::optional<std::string> name;  ///< The name on the roster, if it is not like the player's own.

  static void fields(auto& self, auto& field) {
    InTournament::fields(self, field);
    field("name", self.name);
  }
};
struct Standings : InTournament {
  static constexpr std::string_view type = "standings";
  static constexpr Access access = Access::greeted;
};
struct Tournaments {
  static constexpr std::string_view type = "tournaments";
  static constexpr Access access = Access::greeted;
  std::optional<bool> details;  ///< Asks for dates and winners too, which take longer to find.

  static void fields(auto& self, auto& field) { field("details", self.details); }
};

struct Results : InTournament {
  static constexpr std::string_view type = "results";
  static constexpr Access access = Access::greeted;
  std::optional<int> from;

  static void fields(auto& self, auto& field) {
    InTournament::fields(self, field);
    field("from", self.from);
  }
};

struct CreateTournament : InTournament {
  static constexpr std::string_view type = "create_tournament";
  static constexpr Access access = Access::admin;
  Format format = Format::swiss;
  TermsFields terms;
  std::optional<int> rounds;
  std::optional<double> minutes;
  std::optional<int> break_ms;
  std::optional<int> pace_ms;
  std::optional<std::vector<std::string>> roster;
  std::optional<std::string> class_name;
  std::optional<std::string> like;  ///< An earlier tournament, which gives every setting but the name and the format.

  static void fields(auto& self, auto& field) {
    InTournament::fields(self, field);
    field("format", self.format);
    TermsFields::fields(self.terms, field);
    field("rounds", self.rounds);
    field("minutes", self.minutes);
    field("break_ms", self.break_ms);
    field("pace_ms", self.pace_ms);
    field("roster", self.roster);
    field("class", self.class_name);
    field("like", self.like);
  }
};

struct AddToRoster : InTournament {
  static constexpr std::string_view type = "add_to_roster";
  static constexpr Access access = Access::admin;
  std::vector<std::string> names;

  static void fields(auto& self, auto& field) {
    InTournament::fields(self, field);
    field("names", self.names);
  }
};

struct StartTournament : InTournament {
  static constexpr std::string_view type = "start_tournament";
  static constexpr Access access = Access::admin;
};
struct PauseTournament : InTournament {
  static constexpr std::string_view type = "pause_tournament";
  static constexpr Access access = Access::admin;
};
struct ResumeTournament : InTournament {
  static constexpr std::string_view type = "resume_tournament";
  static constexpr Access access = Access::admin;
};
struct EndTournament : InTournament {
  static constexpr std::string_view type = "end_tournament";
  static constexpr Access access = Access::admin;
};
struct DeleteTournament : InTournament {
  static constexpr std::string_view type = "delete_tournament";
  static constexpr Access access = Access::admin;
};

struct AddBot : InTournament {
  static constexpr std::string_view type = "add_bot";
  static constexpr Access access = Access::admin;
  Level bot = Level::medium;

  static void fields(auto& self, auto& field) {
    InTournament::fields(self, field);
    field("bot", self.bot);
  }
};

struct AtEntrant : InTournament {
  std::string player;

  static void fields(auto& self, auto& field) {
    InTournament::fields(self, field);
    field("player", self.player);
  }
};

struct RemovePlayer : AtEntrant {
  static constexpr std::string_view type = "remove_player";
  static constexpr Access access = Access::admin;
};
struct ReadmitPlayer : AtEntrant {
  static constexpr std::string_view type = "readmit_player";
  static constexpr Access access = Access::admin;
};

/// One game of a tournament: by its `game`, or by `pairing` and `number`, which a forfeit has too.
struct AtGame : InTournament {
  std::optional<std::int64_t> game;
  std::optional<int> pairing;
  std::optional<int> number;

  static void fields(auto& self, auto& field) {
    InTournament::fields(self, field);
    field("game", self.game);
    field("pairing", self.pairing);
    field("number", self.number);
  }
};

struct CorrectResult : AtGame {
  static constexpr std::string_view type = "correct_result";
  static constexpr Access access = Access::admin;
  Result result = Result::tie;

  static void fields(auto& self, auto& field) {
    AtGame::fields(self, field);
    field("result", self.result);
  }
};

struct PlayAgain : AtGame {
  static constexpr std::string_view type = "play_again";
  static constexpr Access access = Access::admin;
};

struct Who {
  static constexpr std::string_view type = "who";
  static constexpr Access access = Access::admin;
};

struct RenamePlayer {
  static constexpr std::string_view type = "rename_player";
  static constexpr Access access = Access::admin;
  std::string player;
  std::string name;
  std::optional<std::string> tournament;  ///< `player` is looked for in its standings first.

  static void fields(auto& self, auto& field) {
    field("player", self.player);
    field("name", self.name);
    field("tournament", self.tournament);
  }
};

struct Reseat {
  static constexpr std::string_view type = "reseat";
  static constexpr Access access = Access::admin;
  std::string player;

  static void fields(auto& self, auto& field) { field("player", self.player); }
};

}  // namespace request
}  // namespace ttt
