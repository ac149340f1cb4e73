// What must be true of a hub whenever it has returned. The checks look at everything, so they are too slow for a
// server.
#pragma once

#include <stdexcept>

#include "server/hub/hub.hpp"
#include "server/hub/parts.hpp"

namespace ttt::server {

/// The hub's classes name it as a friend.
struct Invariants {
  static void check(const Hub& hub) { check(*hub.parts_); }

 private:
  static void invariant(bool holds, const char* what) {
    if (!holds) throw std::logic_error(std::string("broken invariant: ") + what);
  }

  static bool is_an_entrant(const TournamentRunner& runner, const Player& player) {
    const TournamentHold tournament = runner.find(player.tournament());
    return tournament && tournament->presence.at(player.doing<activity::Entered>()->entrant).player.get() == &player;
  }

  static void check(const Parts& parts) {
    const Context& context = parts.context;
    invariant(context.events.empty(), "every event is handled before the hub returns");
    for (const auto& [connection, session] : context.sessions) {
      invariant((session.greeted || session.is_worker) != session.hello_deadline.when().has_value(),
                "only the ungreeted have a deadline");
      invariant(session.turn.has_value() == session.may_be_served(), "whoever may be served has a turn");
      invariant(!session.history.busy() || session.postponed_id, "a read of history holds up later requests");
      invariant(!session.player || session.player->connection == connection, "a session's player is on its connection");
      const Member* member = parts.classes.member(session.member);
      invariant(session.member == 0 || (member != nullptr && member->connections.contains(connection)),
                "whoever is signed in is a member");
    }
    for (const PlayerHold& player : parts.players.held()) {
      const auto session = context.sessions.find(player->connection);
      const bool connected = session != context.sessions.end() && session->second.player == player;
      invariant(connected || player->connection == ConnectionId::none, "a player's connection has a session");
      invariant(connected || player->is_engaged() || player->member != nullptr,
                "a name is held only by a connection, a seat, an entry or a class");
      invariant(player->game() == nullptr || parts.games.running.find(player->game()->header.id) == player->game(),
                "a seated player's game is running");
      invariant(player->tournament() == 0 || is_an_entrant(parts.runner, *player), "an entered player is an entrant");
    }
    for (const auto& [watcher, topics] : parts.games.subscriptions.topics_)
      invariant(context.sessions.contains(watcher), "a watcher has a session");
    check(parts.classes);
    check(parts.games.running);
    for (const auto& [id, live] : parts.games.running.all())
      invariant(id <= parts.games.referee.last_id_, "no game has a number that is still to be given");
    check(parts.lobby);
    check(parts.runner);
  }

  static void check(const Classes& classes) {
    std::size_t count = 0;
    for (const auto& [id, school_class] : classes.all()) {
      for (const Member& each : school_class.members) {
        ++count;
        invariant(each.class_id == id && classes.member(each.person_id) == &each, "a member is in one class");
        invariant(classes.member_with_code(each.code) == &each, "a code finds its member");
        for (const PlayerHold& player : {each.person, each.bot}) {
          invariant(player->member == &each && classes.players_.holder_of(player->name) == player,
                    "a member's name is held");
          invariant(player->class_id == id, "a member's players are of their class");
          invariant(!player->online() || each.connections.contains(player->connection), "a member can be signed out");
        }
      }
    }
    invariant(count == classes.by_person_.size() && count == classes.by_code_.size(), "only members have codes");
  }

  static void check(const RunningGames& games) {
    for (const auto& [id, live] : games.all()) {
      invariant(id == live->header.id && !live->game.outcome(), "a running game has no outcome");
      for (const Mark mark : both_marks) {
        const Player& player = *live->seats[mark];
        invariant(player.game() == live.get(), "a game's players are seated at it");
        invariant(player.tournament() == live->header.setup.tournament, "a game is of its players' tournament");
        invariant(live->dormant || player.online() != player.grace.when().has_value(),
                  "grace runs for whoever is away");
      }
      const bool bots_turn = live->seats[live->game.board().turn()]->bot.has_value();
      const bool move_is_due = !live->game.awaits_opening() && !live->game.turn_is_held();
      invariant(live->opening_search.busy() == (live->game.awaits_opening() && !live->dormant),
                "an opening is being chosen for a game that lacks one");
      invariant(live->held_move.when().has_value() == live->game.turn_is_held(), "a held move will be played");
      invariant(live->asker == ConnectionId::none || !move_is_due, "an answer waits only for an opening or the pace");
      invariant(live->search.busy() == (bots_turn && move_is_due && !live->dormant && !live->unattended()),
                "a built-in player thinks on its turn, if anyone is there");
      invariant(games.unattended_.contains(live->unattended_place) == live->unattended(),
                "an unattended game can give way");
    }
  }

  static void check(const Lobby& lobby) {
    check(lobby.challenges_);
    for (const auto& [terms, waiter] : lobby.quick_) {
      const auto* waiting = waiter->doing<activity::Waiting>();
      invariant(waiting != nullptr && waiting->setup.terms == terms, "a quick match's waiter waits on its terms");
    }
    for (const auto& [key, room] : lobby.rooms_.all())
      invariant(room.waiter ? room.waiter->doing<activity::Waiting>() != nullptr
                            : lobby.games_.running.find(room.game) != nullptr,
                "a room has a waiter or a game");
    for (const PlayerHold& player : lobby.players_.held()) {
      if (const auto* waiting = player->doing<activity::Waiting>()) {
        const Setup& setup = waiting->setup;
        invariant(setup.room ? lobby.rooms_.find(*setup.room) != nullptr : lobby.quick_.contains(setup.terms),
                  "a waiter can be found");
      }
      if (const auto* mine = player->doing<activity::MayRematch>(); mine != nullptr && !mine->bot) {
        const PlayerHold opponent = mine->opponent.lock();
        const auto* theirs = opponent ? opponent->doing<activity::MayRematch>() : nullptr;
        invariant(theirs != nullptr && theirs->opponent.lock() == player, "a rematch is open to both or neither");
      }
    }
  }

  static void check(const Challenges& challenges) {
    invariant(challenges.by_challenger_.size() == challenges.by_challenged_.size(),
              "a challenge can be found from both sides");
    for (const auto& [id, entry] : challenges.by_challenger_) {
      const Player& from = *entry.challenge.from;
      const Player& to = *entry.challenge.to;
      invariant(from.online() && from.doing<activity::Challenging>() != nullptr, "a challenger is here, and waits");
      invariant(to.online() && !to.is_engaged(), "whoever is challenged is free to accept");
    }
  }

  static void check(const TournamentRunner& runner) {
    for (const auto& [id, tournament] : runner.unfinished()) {
      invariant(tournament->status != Status::finished, "a live tournament is unfinished");
      invariant(tournament->scoreboard() == Scoreboard(*tournament), "the scoreboard follows from the pairings");
      for (std::size_t entrant = 0; entrant < tournament->entrants.size(); ++entrant) {
        const PlayerHold& player = tournament->presence.at(entrant).player;
        invariant(tournament->entrants[entrant].withdrawn == !player, "an entrant is held until withdrawn");
        invariant(!player || player->tournament() == id, "an entrant is entered");
        invariant(!player || player->id == tournament->entrants[entrant].player, "an entrant is its player");
      }
      for (std::size_t index = 0; index < tournament->pairings.size(); ++index) {
        const Leg* leg = tournament->pairings[index].running();
        if (leg == nullptr) continue;
        invariant(tournament->unfinished.contains(index), "a pairing with a running game is unfinished");
        invariant(runner.games_.running.find(leg->game) != nullptr, "a running leg has its game");
      }
    }
  }
};

/// Throws std::logic_error if the hub's parts disagree with each other.
inline void check_invariants(const Hub& hub) { Invariants::check(hub); }

}  // namespace ttt::server
