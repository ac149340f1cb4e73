// What one part of the hub leaves for another to deal with. The hub takes these in order once a handler has returned,
// so no part is entered while it is in the middle of a change.
#pragma once

#include <functional>
#include <memory>

#include "common/protocol/one_of.hpp"
#include "server/runtime/outbox.hpp"

namespace ttt::server {

struct LiveGame;
struct Player;
struct Session;

/// Sends the answer to a request, or returns the error that is its answer.
using Answer = std::function<Problem(Session&)>;

namespace event {

/// Every game ends with one, after its last state is told and its players are unseated.
struct GameFinished {
  std::shared_ptr<const LiveGame> game;
  bool series_continues = false;  ///< Whether the next game of a casual series must start now.
  bool clock_was_running = false;
};

/// A request whose answer was postponed can be answered. Nothing happens if its connection has closed.
struct AnswerDue {
  ConnectionId asker = ConnectionId::none;
  Answer answer;
};

/// A tournament's game now counts as this, which is `aborted` if it is to be played again. If the game was running,
/// this comes after its GameFinished.
struct ResultCorrected {
  GameId game = 0;
  Result result = Result::aborted;
};

/// A tournament or a class has been deleted, so what was worked out from its games is out of date.
struct GamesDeleted {};

struct Renamed {
  std::shared_ptr<const Player> player;
};

/// A class's members, or their names, have changed.
struct MembersChanged {
  ClassId class_id = 0;
};

/// One of a class's tournaments is new, or has another status.
struct ClassTournamentsChanged {
  ClassId class_id = 0;
};

/// A member has been given a new code.
struct CodeChanged {
  PlayerId person = 0;
};

/// What there is for workers to do may have changed, or who there is to do it.
struct WorkChanged {};

/// A connection is to be told why it is no longer signed in, and closed.
struct SignedOut {
  ConnectionId connection = ConnectionId::none;
  Error why;
};

}  // namespace event

using Event = OneOf<event::GameFinished, event::AnswerDue, event::ResultCorrected, event::GamesDeleted, event::Renamed,
                    event::MembersChanged, event::ClassTournamentsChanged, event::CodeChanged, event::WorkChanged,
                    event::SignedOut>;

}  // namespace ttt::server
