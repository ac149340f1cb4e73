// Who may enter a tournament, and under which name.
#pragma once

#include "server/lobby/lobby.hpp"
#include "server/tournaments/tournament_runner.hpp"

namespace ttt::server {

class Entries {
 public:
  Entries(Context& context, Players& players, Lobby& lobby, StandingsPublisher& publisher, TournamentRunner& runner)
      : context_(context), players_(players), lobby_(lobby), publisher_(publisher), runner_(runner) {}

  /// Answers the player, unless it returns the error. `picked` is a name on the roster.
  Problem enter(LiveTournament& tournament, const PlayerHold& player, const std::optional<Name>& picked);
  /// Undoes a removal.
  Problem readmit(LiveTournament& tournament, const Name& name);
  Problem add_bot(LiveTournament& tournament, Level level);
  Problem add_to_roster(LiveTournament& tournament, const std::vector<Name>& names);

  /// After the teacher has renamed a player: changes the entries that they had as `former`.
  void follow_renaming(const Player& player, const Name& former);

  /// The player who has that name in an unfinished tournament: one who is still in, or else one who withdrew.
  std::optional<PlayerId> entrant_named(const Name& name) const;
  /// The same, if there is just one whose name was or is spelt nearly so.
  std::optional<PlayerId> entrant_spelt_like(const Name& name) const;
  /// Null unless someone who is still in an unfinished tournament, or in the one with that key, has that name there.
  PlayerHold active_entrant_named(const Name& name, const std::optional<std::string>& in = std::nullopt) const;

  /// Whether the teacher took them out of a tournament that is not over.
  bool was_removed(PlayerId player) const;

  /// If the holder of a name was removed, and so may have been an impostor, gives them a suffix.
  bool free_from_impostor(const Name& name);
  /// The same, if the holder has gone and left only an entry in a tournament that nobody is playing. They keep the
  /// entry.
  bool free_from_waiting_entry(const Name& name);

 private:
  struct Entry {
    std::size_t place = 0;
    Entrant entrant;
  };

  std::optional<Entry> entry_to_return_to(const LiveTournament& tournament, const Player& player,
                                          const std::optional<Name>& picked);
  Error refuse_name(LiveTournament& tournament, const Player& player, const Name& wanted, Error why);
  void admit(LiveTournament& tournament, const PlayerHold& player, Entry entry);
  void undo_forfeits(LiveTournament& tournament, std::size_t entrant);
  void tell_removed_namesakes_apart(LiveTournament& tournament, const Name& name);

  Context& context_;
  Players& players_;
  Lobby& lobby_;
  StandingsPublisher& publisher_;
  TournamentRunner& runner_;
};

/// Whether a worker may take over a member's bot, to enter it in an assignment's finals.
Problem check_may_be_seated(const LiveTournament& finals, const Player& bot);

/// `wanted`, with a suffix if an entrant other than `own` has it in the standings.
Name free_entrant_name(const LiveTournament& tournament, const Name& wanted, std::optional<std::size_t> own);

/// `roster` with `more` after it. A name that it has already gets a suffix.
std::vector<Name> with_namesakes_apart(std::vector<Name> roster, const std::vector<Name>& more);

}  // namespace ttt::server
