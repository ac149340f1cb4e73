// A game that is being played, with its two seats.
#pragma once

#include "common/protocol/report.hpp"
#include "server/classes/classes.hpp"

namespace ttt::server {

/// One player's offers of one kind in a game.
struct OfferState {
  bool stands = false;
  int silent_until_ply = 0;  ///< After a decline, the same offer is refused until this ply.
};

struct LiveGame {
  LiveGame(GameHeader its_header, Game its_game, ByMark<PlayerHold> its_seats)
      : header(std::move(its_header)), game(std::move(its_game)), seats(std::move(its_seats)) {}

  GameHeader header;
  Game game;
  ByMark<PlayerHold> seats;
  Instant began;
  bool hides_room = false;  ///< It is public, and its room's name would lead to private games.
  bool flag_waits = false;  ///< Time is up, but the player has requests that arrived in time.
  bool dormant = false;     ///< The server has restarted, and neither player is back yet.
  Timer timer;              ///< The end of the turn's time, or of a dormant game's wait.
  JobSlot search;           ///< For a built-in player's move.
  JobSlot opening_search;
  Instant next_move_at;                     ///< With a pace, no move is played before this.
  Timer held_move;                          ///< Plays a move that came before `next_move_at`.
  ConnectionId asker = ConnectionId::none;  ///< A player whose request is answered by the next state.
  ByMark<std::array<OfferState, words(Offering{}).size()>> offers;
  bool had_take_back = false;
  bool ended_by_removal = false;  ///< The teacher took one of its players out of the tournament.
  JobSlot hint_search;
  std::uint64_t unattended_place = 0;  ///< Its key among the unattended games, while it is one.

  OfferState& offer(Mark mark, Offering what) { return offers[mark].at(static_cast<std::size_t>(what)); }

  /// Hints and take-backs are for one position. A draw offer stands until the other player moves. `mover` is EMPTY
  /// after a take-back.
  void position_changed(Mark mover) {
    for (const Mark mark : both_marks) offer(mark, Offering::takeback).stands = false;
    if (mover != EMPTY) offer(other(mover), Offering::draw).stands = false;
    hint_search.cancel();
  }

  /// The mark of the player on `connection`, or EMPTY for anyone else.
  Mark mark_of(ConnectionId connection) const {
    if (seats.nought->connection == connection) return NOUGHT;
    return seats.cross->connection == connection ? CROSS : EMPTY;
  }
  Mark mark_of(const Player& seated) const { return seats.nought.get() == &seated ? NOUGHT : CROSS; }
  bool in_tournament() const { return header.setup.tournament != 0; }
  bool unattended() const {
    return !in_tournament() && seats.nought->connection == ConnectionId::none &&
           seats.cross->connection == ConnectionId::none;
  }
  bool both_online() const { return seats.nought->online() && seats.cross->online(); }

  /// The party that is charged for the searches of a casual game.
  const Party& party() const { return (seats.nought->bot ? seats.cross : seats.nought)->party; }

  bool is_shown_to(const Viewer& viewer) const {
    if (in_tournament()) return viewer.may_see(*seats.nought->entered_in());
    return viewer.plays_in(header.players) || (seats.nought->is_shown_to(viewer) && seats.cross->is_shown_to(viewer));
  }

  /// Whether it is between two members of one class, or between their bots.
  bool is_for_a_ladder() const {
    const Player& nought = *seats.nought;
    const Player& cross = *seats.cross;
    return nought.member != nullptr && cross.member != nullptr && nought.class_id == cross.class_id &&
           is_members_bot(nought) == is_members_bot(cross) && !had_take_back;
  }

  /// Whether it has just been lost by leaving, or on a short clock by never coming.
  bool was_forfeited() const {
    const Outcome outcome = game.outcome().value_or(Outcome{});
    if (outcome.reason != Reason::time) return outcome.reason == Reason::abandoned;
    return !game.both_have_moved() && !seats[other(winner(outcome.result))]->online();
  }

  message::StateView state(Instant now) const {
    BasicGameLabels<std::string_view> labels{header.id,
                                             {seats.nought->playing_name().text, seats.cross->playing_name().text},
                                             {seats.nought->bot, seats.cross->bot},
                                             header.series};
    if (header.setup.room) labels.room = header.setup.room->text;
    labels.is_private = header.setup.is_private;
    labels.chosen_opening = header.setup.chosen_opening;
    if (in_tournament()) labels.tournament = header.setup.tournament_name;
    message::StateView view = view_of(game, labels, now);
    if (header.setup.pace > Millis{}) view.pace_ms = header.setup.pace;
    return view;
  }

  /// The opening that the same two should play next, with the marks swapped. Empty if they are due a new one.
  std::vector<Cell> opening_to_repeat() const { return header.repeats_opening ? std::vector<Cell>() : game.opening(); }

  /// For the player of `mark`, or for a spectator if that is EMPTY.
  message::Viewpoint viewpoint(Mark mark) const {
    if (mark == EMPTY) return {};
    return {mark, !game.outcome() && !game.turn_is_held() && game.board().turn() == mark};
  }
};

}  // namespace ttt::server
