// What an operator does to a data file, in backup.cpp, prune.cpp and forget.cpp. Each throws DataError, and all but
// the last two work beside a running server.
#pragma once

#include "server/records/records.hpp"
#include "server/store/data_file.hpp"

namespace ttt::server {

struct Damage {
  std::vector<std::string> faults;   ///< A sentence for each.
  bool has_set_aside_items = false;  ///< Whether any of the faults is one that a server has set aside in the file.
};

/// Writes a whole, consistent copy to a new file, and reads it all back. Returns what is damaged in it.
Damage back_up(const DataFile& file, const std::string& copy);

struct Pruned {
  int games = 0;
  int tournaments = 0;
  int players = 0;
  int classes = 0;
  int assignments = 0;
  int drafts = 0;
};

/// Deletes the finished games and tournaments that began before `cutoff`. With no server running, also the
/// assignments, drafts and classes that nobody has used since, and the players who were last seen before it and have no
/// game or class left.
Pruned prune(const DataFile& file, UnixMillis cutoff);

/// Something in a data file that has a name. A person is every player and entry of a list that has exactly that name.
struct Named {
  enum class Kind : std::uint8_t { person, room, tournament, school_class, assignment, set_aside };

  Kind kind = Kind::person;
  std::string name;  ///< For what is set aside, the item's number.

  auto operator<=>(const Named&) const = default;
};

struct Forgotten {
  int players = 0;
  int rosters = 0;
  std::vector<std::string> once_had_it;  ///< The present names of the players who had the name earlier.
  std::vector<Named> left;               ///< All that may still name the same person, those players included.

  bool found() const { return players + rosters > 0 || !once_had_it.empty(); }
};

/// Erases a name from the players who have it, and from classes and rosters. Their code and marks go. Their games stay,
/// for their opponents, under a name such as "former player 7". Whoever now has another name may be another pupil, so
/// only that old name goes.
Forgotten forget(const DataFile& file, const Name& name);

/// Erases exactly this, and looks for nothing else. False if it is not there.
bool forget_only(const DataFile& file, const Named& named);

}  // namespace ttt::server
