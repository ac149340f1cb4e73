// What a client may send. Each request lists its fields once, and the codec reads and writes from that list.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "common/protocol/class_requests.hpp"
#include "common/protocol/lobby_requests.hpp"
#include "common/protocol/one_of.hpp"
#include "common/protocol/tournament_requests.hpp"
#include "common/protocol/worker_messages.hpp"

namespace ttt {

namespace request {

struct Hello {
  static constexpr std::string_view type = "hello";
  static constexpr Access access = Access::anyone;
  std::optional<std::string> name;  ///< Needed unless there is `code`, `transfer` or `unnamed`.
  std::optional<std::string> token;
  std::optional<std::string> password;
  std::optional<std::string> admin_key;
  std::optional<int> protocol;
  std::optional<bool> guest;  ///< Looks on without claiming the name.
  std::optional<std::string> code;
  std::optional<bool> as_bot;
  std::optional<std::string> seat_ticket;  ///< From a worker's job, in place of a name and a password.
  std::optional<std::string> transfer;     ///< The code from a `transfer`, in place of a name and a token.
  std::optional<bool> unnamed;             ///< Makes a new player, whom the server names.

  static void fields(auto& self, auto& field) {
    field("name", self.name);
    field("token", self.token);
    field("password", self.password);
    field("admin_key", self.admin_key);
    field("protocol", self.protocol);
    field("guest", self.guest);
    field("code", self.code);
    field("as_bot", self.as_bot);
    field("seat_ticket", self.seat_ticket);
    field("transfer", self.transfer);
    field("unnamed", self.unnamed);
  }
};

/// A player whom the server named chooses a name, and keeps their games.
struct TakeName {
  static constexpr std::string_view type = "take_name";
  static constexpr Access access = Access::player;
  std::string name;

  static void fields(auto& self, auto& field) { field("name", self.name); }
};

/// A guest who gave a player's token asks whether that player's seat is free to take.
struct Whereabouts {
  static constexpr std::string_view type = "whereabouts";
  static constexpr Access access = Access::greeted;
};

/// Asks for a code that takes the player's name to another device.
struct Transfer {
  static constexpr std::string_view type = "transfer";
  static constexpr Access access = Access::greeted;
  std::string token;  ///< The server has only its hash, and the other device needs all of it.

  static void fields(auto& self, auto& field) { field("token", self.token); }
};

struct Play {
  static constexpr std::string_view type = "play";
  static constexpr Access access = Access::player;
  TermsFields terms;
  std::optional<std::string> room;
  std::optional<bool> is_private;
  std::optional<Level> bot;
  std::optional<std::vector<Cell>> moves;  ///< Against a built-in player: the game starts after these.

  static void fields(auto& self, auto& field) {
    TermsFields::fields(self.terms, field);
    field("room", self.room);
    field("private", self.is_private);
    field("bot", self.bot);
    field("moves", self.moves);
  }
};

struct Move {
  static constexpr std::string_view type = "move";
  static constexpr Access access = Access::player;
  std::optional<int> row;  ///< Whether it may be left out depends on the game, so `cell_meant_by` checks both.
  std::optional<int> col;
  std::optional<GameId> game;
  std::optional<int> ply;

  static void fields(auto& self, auto& field) {
    field("game", self.game);
    field("row", self.row);
    field("col", self.col);
    field("ply", self.ply);
  }
};

struct Resign {
  static constexpr std::string_view type = "resign";
  static constexpr Access access = Access::player;
  std::optional<GameId> game;
  std::optional<Reason> reason;  ///< From whoever runs a program that has failed: crash, illegal or flood.

  static void fields(auto& self, auto& field) {
    field("game", self.game);
    field("reason", self.reason);
  }
};

struct Rematch {
  static constexpr std::string_view type = "rematch";
  static constexpr Access access = Access::player;
  std::optional<GameId> game;  ///< With it, a rematch can be asked for after either player has been away.

  static void fields(auto& self, auto& field) { field("game", self.game); }
};

/// What `watch` and `leave` point at.
struct Target {
  std::optional<GameId> game;
  std::optional<std::string> room;
  std::optional<std::string> tournament;

  static void fields(auto& self, auto& field) {
    field("game", self.game);
    field("room", self.room);
    field("tournament", self.tournament);
  }
};

struct Leave : Target {
  static constexpr std::string_view type = "leave";
  static constexpr Access access = Access::greeted;
};

struct Watch : Target {
  static constexpr std::string_view type = "watch";
  static constexpr Access access = Access::greeted;
};

/// A game with all its moves.
struct Replay : Target {
  static constexpr std::string_view type = "replay";
  static constexpr Access access = Access::greeted;
};

/// The mistakes in a finished game.
struct Analyse : Target {
  static constexpr std::string_view type = "analyse";
  static constexpr Access access = Access::greeted;
};

/// What the engine makes of the position after some moves.
struct Evaluate {
  static constexpr std::string_view type = "evaluate";
  static constexpr Access access = Access::greeted;
  TermsFields terms;
  std::vector<Cell> moves;

  static void fields(auto& self, auto& field) {
    TermsFields::fields(self.terms, field);
    field("moves", self.moves);
  }
};

struct List {
  static constexpr std::string_view type = "list";
  static constexpr Access access = Access::greeted;
  std::optional<std::string> player;
  std::optional<std::string> room;
  std::optional<bool> finished;
  std::optional<GameId> before;
  std::optional<int> limit;
  std::optional<bool> with_boards;

  static void fields(auto& self, auto& field) {
    field("player", self.player);
    field("room", self.room);
    field("finished", self.finished);
    field("before", self.before);
    field("limit", self.limit);
    field("with_boards", self.with_boards);
  }
};

struct Ping {
  static constexpr std::string_view type = "ping";
  static constexpr Access access = Access::anyone;
};

}  // namespace request

using Request =
    OneOf<request::Move, request::Hello, request::Play, request::Resign, request::Rematch, request::Leave,
          request::Watch, request::Replay, request::Analyse, request::List, request::Ping, request::Enter,
          request::Standings, request::Tournaments, request::Results, request::CreateTournament,
          request::StartTournament, request::PauseTournament, request::ResumeTournament, request::EndTournament,
          request::AddBot, request::RemovePlayer, request::CorrectResult, request::PlayAgain, request::Who,
          request::RenamePlayer, request::Reseat, request::AddToRoster, request::CreateClass, request::Class,
          request::Classes, request::DeleteClass, request::AddMembers, request::RemoveMember, request::NewCode,
          request::MoveMember, request::Ladder, request::Ratings, request::ClassReport, request::Lobby,
          request::Challenge, request::Accept, request::Join, request::Decline, request::Offer, request::Hint,
          request::Score, request::DeleteTournament, request::ReadmitPlayer, request::NewMembers, request::SaveCode,
          request::LoadCode, request::CodeVersions, request::Puzzles, request::ReadyTasks, request::CreateAssignment,
          request::ChangeAssignment, request::DeleteAssignment, request::MarkAgain, request::SetMark,
          request::SeatHandIns, request::AssignmentResults, request::Assignments, request::League, request::Assignment,
          request::LostGames, request::LoadHandIn, request::LoadFeedback, request::Upload, request::HandIn,
          request::WorkerHello, request::Workers, request::JobFile, request::JobProgress, request::ReportMarks,
          request::ReportGames, request::GiveUpJob, request::Transfer, request::Evaluate, request::Totals,
          request::TakeName, request::Whereabouts>;

}  // namespace ttt
