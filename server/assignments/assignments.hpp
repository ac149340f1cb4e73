// Every assignment, with its hand-ins and its league. All but the files and the feedback is kept in memory.
#pragma once

#include <deque>

#include "server/assignments/league.hpp"
#include "server/classes/classes.hpp"

namespace ttt::server {

/// One pupil's work for one assignment.
struct Work {
  std::deque<HandInRecord> versions;  ///< Oldest first.
  std::optional<int> set_mark;        ///< The teacher's.

  /// The teacher's, or else that of the latest version.
  std::optional<int> mark() const { return set_mark || versions.empty() ? set_mark : versions.back().mark; }
  /// The one that plays in the league. Null if none can.
  const HandInRecord* newest_working() const;
};

struct Assignment : AssignmentRecord {
  std::map<PlayerId, Work> work;  ///< Those who have left the class keep theirs.
  League league;

  /// It is empty for a pupil who has done nothing.
  const Work& work_of(PlayerId player) const;
  bool is_late(const HandInRecord& hand_in) const { return due && hand_in.at > *due; }
};

/// The caller checks limits and names first. Each change leaves the event WorkChanged.
class Assignments {
 public:
  /// Takes up the stored ones. One that is damaged is logged, and left out.
  Assignments(Context& context, Classes& classes);

  const std::map<AssignmentId, Assignment>& all() const { return assignments_; }
  /// Oldest first.
  std::vector<const Assignment*> of_class(ClassId id) const;
  /// By their numbers, which is the order that they came in.
  const std::map<HandInId, const HandInRecord*>& unmarked() const { return unmarked_; }

  // These give null if there is none.
  Assignment* find(AssignmentId id) { return find_in(assignments_, id); }
  const HandInRecord* hand_in(HandInId id) const { return value_in(hand_ins_, id); }

  Assignment& create(AssignmentRecord record);
  /// Stores a change to its record.
  void save(const Assignment& assignment);
  void erase(const Assignment& assignment);

  const HandInRecord& add_hand_in(Assignment& assignment, PlayerId player, std::string file, std::string_view contents);
  void save_marking(HandInId id, const Marking& marking, std::string_view page);
  void mark_again(Assignment& assignment);
  void set_mark(Assignment& assignment, PlayerId player, std::optional<int> mark);
  /// The league must await that pair.
  void add_pairing(Assignment& assignment, LeaguePair pair, const LeagueGames& games);

  /// Brings the leagues of a class into line with its members.
  void members_changed(ClassId id);
  /// The store deletes a class's assignments with the class.
  void drop_those_of_deleted_classes();

 private:
  void restore(AssignmentId id);
  HandInRecord& keep(Assignment& assignment, HandInRecord hand_in);
  void drop(const Assignment& assignment);
  void update_league(Assignment& assignment);
  void changed() { context_.events.emplace_back(event::WorkChanged{}); }

  Context& context_;
  Classes& classes_;
  CourseworkStorage& storage_ = context_.storage.coursework();
  std::map<AssignmentId, Assignment> assignments_;
  std::unordered_map<HandInId, HandInRecord*> hand_ins_;
  std::map<HandInId, const HandInRecord*> unmarked_;
};

}  // namespace ttt::server
