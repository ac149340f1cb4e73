// What a server may send: the answers to requests, and events.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "common/game/series.hpp"
#include "common/protocol/assignment_messages.hpp"
#include "common/protocol/class_messages.hpp"
#include "common/protocol/lobby_messages.hpp"
#include "common/protocol/worker_messages.hpp"

namespace ttt {

namespace message {

struct Welcome {
  static constexpr std::string_view type = "welcome";
  int protocol = 0;
  std::string name;
  std::optional<std::string> token;  ///< A guest has none, unless it came by a `transfer`.
  std::optional<GameId> game;
  std::optional<std::string> tournament;  ///< The unfinished one that the player is entered in.
  std::optional<Status> tournament_status;
  std::optional<bool> new_player;  ///< Said when an earlier player had the name.
  std::optional<std::string> class_name;
  std::optional<std::vector<TournamentHeading>> class_tournaments;

  static void fields(auto& self, auto& field) {
    field("protocol", self.protocol);
    field("name", self.name);
    field("token", self.token);
    field("game", self.game, OrNull{});
    field("tournament", self.tournament);
    field("tournament_status", self.tournament_status);
    field("new_player", self.new_player);
    field("class", self.class_name);
    field("class_tournaments", self.class_tournaments);
  }
};

struct Transfer {
  static constexpr std::string_view type = "transfer";
  std::string code;
  Millis expires_in_ms{};

  static void fields(auto& self, auto& field) {
    field("code", self.code);
    field("expires_in_ms", self.expires_in_ms);
  }
};

struct Whereabouts {
  static constexpr std::string_view type = "whereabouts";
  bool connected = false;
  bool playing = false;  ///< The player has a seat in a game, or a place in an unfinished tournament.

  static void fields(auto& self, auto& field) {
    field("connected", self.connected);
    field("playing", self.playing);
  }
};

/// The player's token now goes with this name.
struct Renamed {
  static constexpr std::string_view type = "renamed";
  std::string name;

  static void fields(auto& self, auto& field) { field("name", self.name); }
};

/// What a game is, apart from its position. `state`, `games` and `record` all say it in the same words.
template <class Text>
struct BasicHeading {
  GameId game = 0;
  Rules rules;
  ByMark<Text> players;
  std::optional<ByMark<std::optional<Level>>> built_in;  ///< Absent if neither player is.
  std::optional<ClockFields> clock;
  std::optional<int> openings;         ///< How many of the first moves are not the players' own. Absent if none.
  std::optional<bool> chosen_opening;  ///< Said if a player gave those moves, and so they are not random.
  std::optional<Series> series;
  std::optional<Text> room;
  std::optional<bool> is_private;  ///< Absent if it is not.
  std::optional<Text> tournament;
  int ply = 0;
  std::optional<Result> result;
  std::optional<Reason> reason;

  static void fields(auto& self, auto& field) {
    field("game", self.game);
    field("rows", self.rules.rows);
    field("cols", self.rules.cols);
    field("k", self.rules.k);
    field("exact", self.rules.exact);
    field("variant", self.rules.variant);
    field("players", self.players);
    field("built_in", self.built_in);
    field("clock", self.clock);
    field("openings", self.openings);
    field("chosen_opening", self.chosen_opening);
    field("series", self.series);
    field("room", self.room);
    field("private", self.is_private);
    field("tournament", self.tournament);
    field("ply", self.ply);
    field("result", self.result, OrNull{});
    field("reason", self.reason);
  }
};

using Heading = BasicHeading<std::string>;

/// The part of a state that is the same for all who are sent it.
template <class Text, class Rows>
struct SharedState : BasicHeading<Text> {
  static constexpr std::string_view type = "state";
  Rows board{};
  std::optional<std::vector<std::string>> boards;  ///< The small boards, in a variant that has them.
  std::optional<std::vector<Cell>> legal;          ///< In a variant, while the game goes on.
  std::optional<Cell> last;
  std::optional<ByMark<Millis>> time_ms;
  std::optional<bool> paused;  ///< Absent unless the clocks stand still because its tournament is paused.
  std::optional<Millis> pace_ms;
  std::optional<std::vector<Cell>> line;
  std::optional<bool> more;
  std::optional<Mark> turn;

  static void fields(auto& self, auto& field) {
    BasicHeading<Text>::fields(self, field);
    field("board", self.board);
    field("boards", self.boards);
    field("legal", self.legal);
    field("last", self.last, OrNull{});
    field("time_ms", self.time_ms);
    field("paused", self.paused);
    field("pace_ms", self.pace_ms);
    field("line", self.line);
    field("more", self.more);
    field("turn", self.turn, OrNull{});
  }
};

/// The rest of a state.
struct Viewpoint {
  std::optional<Mark> you;
  bool your_turn = false;

  static void fields(auto& self, auto& field) {
    field("you", self.you, OrNull{});
    field("your_turn", self.your_turn);
  }
};

/// What a server writes from. It borrows the names and the board, so a move copies neither.
using StateView = SharedState<std::string_view, const Board*>;

struct State : SharedState<std::string, std::vector<std::string>>, Viewpoint {
  static void fields(auto& self, auto& field) {
    SharedState::fields(self, field);
    Viewpoint::fields(self, field);
  }
};

struct Summary : Heading {
  std::int64_t started_at = 0;         ///< Milliseconds since 1970, UTC.
  std::optional<Result> corrected_to;  ///< What it counts as in its tournament, if the teacher has corrected it.
  std::optional<std::vector<std::string>> board;  ///< Only in a list that was asked for with boards.

  static void fields(auto& self, auto& field) {
    Heading::fields(self, field);
    field("started_at", self.started_at);
    field("corrected_to", self.corrected_to);
    field("board", self.board);
  }
};

struct Record : Summary {
  static constexpr std::string_view type = "record";
  std::vector<Cell> moves;
  std::vector<Millis> move_times_ms;

  static void fields(auto& self, auto& field) {
    Summary::fields(self, field);
    field("moves", self.moves);
    field("move_times_ms", self.move_times_ms);
  }
};

struct Games {
  static constexpr std::string_view type = "games";
  std::vector<Summary> games;
  std::optional<GameId> next;  ///< The `before` of the following page.

  static void fields(auto& self, auto& field) {
    field("games", self.games);
    field("next", self.next, OrNull{});
  }
};

struct Presence {
  static constexpr std::string_view type = "presence";
  GameId game = 0;
  Mark mark = NOUGHT;
  bool online = false;
  std::optional<Millis> grace_ms;
  std::optional<bool> clock_stopped;  ///< After a restart, until both players are back.

  static void fields(auto& self, auto& field) {
    field("game", self.game);
    field("mark", self.mark);
    field("online", self.online);
    field("grace_ms", self.grace_ms);
    field("clock_stopped", self.clock_stopped);
  }
};

/// A game's tournament has been paused or resumed. This is not sent as a state, because a bot would answer that with a
/// second move.
struct Clocks {
  static constexpr std::string_view type = "clocks";
  GameId game = 0;
  bool paused = false;
  ByMark<Millis> time_ms;

  static void fields(auto& self, auto& field) {
    field("game", self.game);
    field("paused", self.paused);
    field("time_ms", self.time_ms);
  }
};

struct Refused : Error {
  static constexpr std::string_view type = "error";

  static void fields(auto& self, auto& field) {
    field("code", self.code);
    field("cause", self.cause);
    field("message", self.message);
    field("field", self.field);
    field("least", self.least);
    field("most", self.most);
    field("limit", self.limit);
    field("name", self.name);
    field("player", self.player);
    field("class", self.class_name);
    field("tournament", self.tournament);
    field("status", self.status);
    field("room", self.room);
    field("terms", self.terms);
    field("not_joined", self.not_joined);
    field("your_turn", self.your_turn);
    field("game", self.game);
    field("ply", self.ply);
    field("you", self.you);
    field("board", self.board);
    field("legal", self.legal);
  }
};

struct Mistake {
  int ply = 0;
  Cell better;
  bool missed_win = false;
  bool proven = false;
  std::optional<bool> lost_from;  ///< No move was found that would have saved the game, here or later.

  static void fields(auto& self, auto& field) {
    field("ply", self.ply);
    field("better", self.better);
    field("missed_win", self.missed_win);
    field("proven", self.proven);
    field("lost_from", self.lost_from);
  }
};

struct Analysis {
  static constexpr std::string_view type = "analysis";
  GameId game = 0;
  bool complete = true;
  std::vector<Mistake> mistakes;
  std::optional<std::vector<int>> advantage;  ///< O's, from -100 to 100, at each ply from 0.

  static void fields(auto& self, auto& field) {
    field("game", self.game);
    field("complete", self.complete);
    field("mistakes", self.mistakes);
    field("advantage", self.advantage);
  }
};

struct Evaluation {
  static constexpr std::string_view type = "evaluation";
  std::optional<Cell> best;      ///< Absent if the game is over.
  std::optional<Result> result;  ///< With best play from both sides, if that is known.
  int advantage = 0;             ///< O's, on the scale of an analysis.
  std::optional<std::vector<Cell>> line;

  static void fields(auto& self, auto& field) {
    field("best", self.best, OrNull{});
    field("result", self.result, OrNull{});
    field("advantage", self.advantage);
    field("line", self.line);
  }
};

struct Waiting {
  static constexpr std::string_view type = "waiting";
};
struct Left {
  static constexpr std::string_view type = "left";
};
struct Pong {
  static constexpr std::string_view type = "pong";
};
struct RematchOffered {
  static constexpr std::string_view type = "rematch_offered";
};
struct OpponentLeft {
  static constexpr std::string_view type = "opponent_left";
};

/// A type that this version does not know, which clients ignore.
struct Unknown {
  static constexpr std::string_view type = "unknown";
};

}  // namespace message

using Message =
    OneOf<message::State, message::Welcome, message::Record, message::Games, message::Presence, message::Refused,
          message::Waiting, message::Left, message::Pong, message::RematchOffered, message::OpponentLeft,
          message::Standings, message::Tournaments, message::Entered, message::Placing, message::TournamentOver,
          message::Results, message::People, message::Done, message::Analysis, message::Renamed, message::Class,
          message::Classes, message::ClassTournaments, message::Ladder, message::Ratings, message::ClassReport,
          message::Lobby, message::Challenged, message::ChallengeWithdrawn, message::Declined, message::Offered,
          message::Hint, message::Score, message::Clocks, message::NewMembers, message::Saved, message::Code,
          message::CodeVersions, message::Puzzles, message::ReadyTasks, message::Assignments, message::Receipt,
          message::Assignment, message::HandInFile, message::Feedback, message::AssignmentResults, message::League,
          message::LostGames, message::Job, message::JobWithdrawn, message::Workers, message::Transfer,
          message::Evaluation, message::Totals, message::Whereabouts, message::Unknown>;

}  // namespace ttt
