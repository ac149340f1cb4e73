// The classes and their members. All are kept in memory, so that their names are always held.
#pragma once

#include <list>
#include <set>

#include "server/classes/codes.hpp"
#include "server/players/players.hpp"

namespace ttt::server {

struct Member : MemberRecord {
  PlayerHold person;
  PlayerHold bot;
  std::set<ConnectionId> connections;  ///< All that signed in as the member: the person's, the bot's and guests'.
  Name listed;  ///< The person's name, with a suffix only if an earlier member of this class has the same.

  /// Of the person or the bot, as the class knows them.
  Name listed_name_of(const Player& player) const;
  message::MemberName names_of(const Player& player) const;
};

inline bool is_members_bot(const Player& player) { return player.member->bot_id == player.id; }

struct SchoolClass : ClassRecord {
  std::list<Member> members;  ///< Players point into it.

  /// As they are listed.
  std::vector<Name> names() const;
  /// By the name that is unique on the server, or the listed one. Null if there is none.
  Member* member_named(const Name& wanted);
};

/// The caller checks limits and names first.
class Classes {
 public:
  /// Takes up the stored classes. Throws DamagedRecord.
  Classes(Context& context, Players& players);

  const std::map<ClassId, SchoolClass>& all() const { return classes_; }
  std::size_t member_count() const { return by_person_.size(); }

  /// Each gives null if there is none.
  SchoolClass* find(ClassId id) { return find_in(classes_, id); }
  SchoolClass* find(const Name& name);
  Member* member(PlayerId person) const { return value_in(by_person_, person); }
  Member* member_with_code(std::string_view typed) const { return value_in(by_code_, key_of_code(typed)); }

  /// The class that a request's `field` names.
  Checked<SchoolClass*> named(std::string_view field, const std::string& text);

  SchoolClass& create(const Name& name);
  /// With its members and its ladders.
  void erase(SchoolClass& school_class);

  /// Each gets a suffix if a member of any class has the name. Anyone else who holds it gets the suffix instead.
  void add(SchoolClass& school_class, const std::vector<Name>& names);
  /// The person and the bot stay as players, but nobody can be them any more.
  void remove(Member& member);
  void move(Member& member, SchoolClass& to);
  /// Renames the bot too.
  Problem rename(const Member& member, const Name& name);
  void give_new_code(Member& member);

 private:
  friend struct Invariants;
  Member& keep(SchoolClass& school_class, Member member);
  PlayerHold new_player(const Name& name, ClassId class_id);
  void members_changed(SchoolClass& school_class);
  void take_out(Member& member);
  void issue_secrets(Member& member);
  void end_secrets(Member& member);
  std::list<Member>::iterator place_of(const Member& member);

  Context& context_;
  Players& players_;
  std::map<ClassId, SchoolClass> classes_;
  std::unordered_map<PlayerId, Member*> by_person_;
  std::unordered_map<std::string, Member*> by_code_;
};

/// Refuses a name that would be taken for a bot's.
Problem check_member_name(std::string_view field, const Name& name);

}  // namespace ttt::server
