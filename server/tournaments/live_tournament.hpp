// A tournament with what the server knows of it only while it runs.
#pragma once

#include <set>

#include "server/players/players.hpp"
#include "server/tournaments/formats.hpp"

namespace ttt::server {

class LiveTournament : public Tournament {
 public:
  explicit LiveTournament(Tournament stored);

  // Entrants and pairings are changed only through these, which keep the standings in step.
  void set_entrant(std::size_t index, Entrant entrant);
  void add_pairing(Pairing pairing);
  void set_leg(LegPlace place, const Leg& leg);
  /// Marks it finished, once its running games have been called off.
  void end();

  /// The standings.
  const std::vector<Row>& rows() const;
  const Scoreboard& scoreboard() const { return scoreboard_; }

  /// Where a player would be entered. If someone is still in that place, they give way. Nothing if it is full.
  std::optional<std::size_t> place_for(PlayerId player) const;

  /// Keeps it for the teacher to see, in place of any earlier one under that name.
  void note_attempt(message::Attempt attempt);

  /// Those who are away and have missed the whole of the present round. A Swiss does not pair them.
  std::vector<bool> absentees() const;

  bool takes_entries() const { return status == Status::open || format == Format::swiss || format == Format::arena; }
  bool ticking() const { return status == Status::running && !dormant; }
  Millis elapsed_at(Instant now) const { return elapsed + (ticking() ? now - elapsed_until : Millis{}); }
  void count_time(Instant now) {
    elapsed = elapsed_at(now);
    elapsed_until = now;
  }

  struct Presence {
    PlayerHold player;                                    ///< Null once withdrawn, and when the tournament is over.
    Instant rested_at;                                    ///< When the break after the player's last game ends.
    std::optional<std::tuple<int, int, int, Next>> told;  ///< The round, rank, half points and prospect last sent.
    int seen_in_round = 0;                                ///< The latest in which the player was connected.
    GameId last_game = 0;  ///< With its opening, so that the next game need not read it from the store.
    std::vector<Cell> last_opening;
    Millis waited{};                  ///< For opponents in an arena, in all.
    bool withdrew_with_card = false;  ///< The player was a member of a class when they withdrew.
  };
  bool is_being_deleted = false;
  std::vector<Presence> presence;     ///< One for each entrant.
  std::vector<ArenaHistory> history;  ///< One for each entrant.
  std::set<std::size_t> unfinished;   ///< Pairings.
  std::optional<Instant> next_round_at;
  std::optional<Instant> too_few_since;  ///< A Swiss round is due, and fewer than two are here for it.
  std::vector<message::Attempt> attempts;

  JobSlot pairing_job;                        ///< For a Swiss round.
  ConnectionId starter = ConnectionId::none;  ///< Who started it, and waits for the first round to be paired.

  bool dormant = false;   ///< The server has restarted, and nobody is back yet.
  Instant lenient_until;  ///< After a restart, those who are still away have until then.
  Instant elapsed_until;  ///< How far `elapsed` has been counted.
  Instant published_at;
  Timer next_step;
  Timer next_publication;

 private:
  void note_pairing(std::size_t index);

  Scoreboard scoreboard_;
  mutable std::optional<std::vector<Row>> rows_;  ///< Kept from one change to the next.
};

using TournamentHold = std::shared_ptr<LiveTournament>;

}  // namespace ttt::server
