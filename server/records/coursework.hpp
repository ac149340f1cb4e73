// What the server remembers of assignments and of pupils' code, and the interfaces that read and write it.
#pragma once

#include <map>

#include "server/records/records.hpp"

namespace ttt::server {

// No number of either kind is used twice.
using AssignmentId = std::int64_t;
using HandInId = std::int64_t;

struct AssignmentRecord {
  AssignmentId id = 0;
  ClassId class_id = 0;
  Name name;
  UnixMillis created_at = 0;
  std::optional<UnixMillis> due;
  bool closed = false;
  std::string text;
  Scheme scheme;            ///< It has a task, a seed, a whole board and a number of games.
  TournamentId finals = 0;  ///< The tournament in which its hand-ins are to be seated.
};

struct HandInRecord {
  HandInId id = 0;
  AssignmentId assignment = 0;
  PlayerId player = 0;
  int version = 0;
  UnixMillis at = 0;
  std::string file;
  int bytes = 0;
  std::string digest;  ///< The SHA-256 of its contents.
  bool needs_marking = true;
  // These stay as they are while it is marked again.
  GradeStatus status = GradeStatus::waiting;
  std::optional<int> mark;
};

/// All that a worker found.
struct Marking {
  Marks marks;
  std::string fingerprint;
};

/// A hand-in's number, or for a built-in player a negative one.
using LeagueEntrant = std::int64_t;
/// The lower comes first.
using LeaguePair = std::pair<LeagueEntrant, LeagueEntrant>;

/// Whose code it is, and what for. Code that is for no assignment has 0.
struct DraftPlace {
  PlayerId player = 0;
  AssignmentId assignment = 0;
};

/// Each read is of a few rows, through an index, and throws DamagedRecord if they make no sense.
class CourseworkArchive {
 public:
  virtual ~CourseworkArchive() = default;

  // These give nothing for a hand-in that has been deleted, and the last three for one that has not been marked.
  virtual std::optional<std::string> file(HandInId id) = 0;
  virtual std::optional<Marking> marking(HandInId id) = 0;
  virtual std::optional<std::string> feedback_page(HandInId id) = 0;
  virtual std::vector<LeagueGame> league_games(AssignmentId assignment, LeaguePair pair) = 0;

  /// Newest first.
  virtual std::vector<message::CodeVersion> drafts(DraftPlace place) = 0;
  /// By default, the latest.
  virtual std::optional<message::Code> draft(DraftPlace place, std::optional<int> version) = 0;
};

/// Its writes are kept by `Storage::commit`.
class CourseworkStorage : public CourseworkArchive {
 public:
  // These five are read as the server starts.
  virtual std::vector<AssignmentId> assignments() = 0;
  virtual AssignmentRecord assignment(AssignmentId id) = 0;
  /// Each pupil's are in the order of their versions.
  virtual std::vector<HandInRecord> hand_ins(AssignmentId id) = 0;
  virtual std::map<PlayerId, int> set_marks(AssignmentId id) = 0;
  /// As the first of each pair sees them.
  virtual std::map<LeaguePair, ResultCounts> league_results(AssignmentId id) = 0;

  /// One whose `id` is 0 is new. Returns its number.
  virtual AssignmentId save_assignment(const AssignmentRecord& assignment) = 0;
  /// With all the work for it.
  virtual void delete_assignment(AssignmentId id) = 0;

  /// Returns its number.
  virtual HandInId add_hand_in(const HandInRecord& hand_in, std::string_view contents) = 0;
  virtual void save_marking(HandInId id, const Marking& marking, std::string_view page) = 0;
  virtual void mark_all_again(AssignmentId id) = 0;
  virtual void set_mark(AssignmentId id, PlayerId player, std::optional<int> mark) = 0;

  virtual void save_pairing(AssignmentId id, LeaguePair pair, const ResultCounts& counts, const LeagueGames& games) = 0;
  virtual void delete_pairings_of(AssignmentId id, LeagueEntrant entrant) = 0;

  virtual void add_draft(DraftPlace place, const message::Code& code) = 0;
  virtual void delete_draft(DraftPlace place, int version) = 0;
};

}  // namespace ttt::server
