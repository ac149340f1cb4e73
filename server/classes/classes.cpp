#include "server/classes/classes.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "server/runtime/secrets.hpp"

namespace ttt::server {
namespace {

Name name_for_bot_of(const Name& person) { return *parse_name(person.text + std::string(bot_suffix)); }

std::int64_t next_number_in(const SchoolClass& school_class) {
  return school_class.members.empty() ? 1 : school_class.members.back().number + 1;
}

// A listed name is the member's own or the same without its suffix, so no request can be taken for another member's.
void list_names(SchoolClass& school_class) {
  std::set<std::string_view> taken;
  for (const Member& member : school_class.members) taken.insert(member.person->name.key);
  for (Member& member : school_class.members) {
    member.listed = member.person->name;
    const std::string_view bare = without_suffixes(member.person->name.text);
    if (bare == member.listed.text) continue;
    if (const auto name = parse_name(bare); name && !taken.contains(name->key)) {
      member.listed = *name;
      taken.insert(member.listed.key);
    }
  }
}

}  // namespace

Problem check_member_name(std::string_view field, const Name& name) {
  if (!name.text.ends_with(bot_suffix) && !name.key.ends_with(bot_suffix)) return std::nullopt;
  return name_error(
      ErrorCause::invalid_name, field,
      fmt::format(R"("{}" has "{}", but only a member's bot has a name that ends so.)", field, name.text));
}

Name Member::listed_name_of(const Player& player) const {
  if (player.id == person_id) return listed;
  return listed.key == person->name.key ? player.name : name_for_bot_of(listed);
}

message::MemberName Member::names_of(const Player& player) const {
  message::MemberName names{player.name.text};
  if (const Name shown = listed_name_of(player); shown.text != names.name) names.listed_name = shown.text;
  return names;
}

Member* SchoolClass::member_named(const Name& wanted) {
  const auto found = std::ranges::find_if(members, [&](const Member& each) {
    return each.person->name.key == wanted.key || each.listed.key == wanted.key;
  });
  return found != members.end() ? &*found : nullptr;
}

std::vector<Name> SchoolClass::names() const {
  std::vector<Name> all;
  all.reserve(members.size());
  for (const Member& member : members) all.push_back(member.listed);
  return all;
}

Classes::Classes(Context& context, Players& players) : context_(context), players_(players) {
  for (const ClassRecord& record : context.storage.classes()) classes_[record.id] = {record};
  for (const MemberRecord& record : context.storage.members()) {
    SchoolClass* school_class = find(record.class_id);
    if (school_class == nullptr)
      throw DamagedRecord("player", record.person_id, "is a member of a class that is missing");
    const Member restored{record, players.restore(record.person_id, 0), players.restore(record.bot_id, 0)};
    if (restored.person == restored.bot || restored.person->member != nullptr || restored.bot->member != nullptr ||
        restored.person->bot || restored.bot->bot || member_with_code(record.code) != nullptr) {
      throw DamagedRecord("player", record.person_id, "shares a player or a code with another member");
    }
    by_code_[key_of_code(record.code)] = &keep(*school_class, restored);
  }
  for (auto& [id, school_class] : classes_) list_names(school_class);
}

Member& Classes::keep(SchoolClass& school_class, Member member) {
  Member& kept = school_class.members.emplace_back(std::move(member));
  kept.person->member = &kept;
  kept.bot->member = &kept;
  by_person_[kept.person_id] = &kept;
  return kept;
}

SchoolClass* Classes::find(const Name& name) {
  const auto found =
      std::ranges::find_if(classes_, [&](const auto& entry) { return entry.second.name.key == name.key; });
  return found != classes_.end() ? &found->second : nullptr;
}

Checked<SchoolClass*> Classes::named(std::string_view field, const std::string& text) {
  const auto name = parse_name_field(field, text);
  if (!name) return name.error();
  if (SchoolClass* found = find(*name)) return found;
  return Error{ErrorCause::no_such_class,
               fmt::format("There is no class called {}. Check its spelling.", name->text),
               {.class_name = name->text}};
}

std::list<Member>::iterator Classes::place_of(const Member& member) {
  return std::ranges::find(classes_.at(member.class_id).members, member.person_id, &Member::person_id);
}

SchoolClass& Classes::create(const Name& name) {
  const ClassRecord record{classes_.empty() ? 1 : classes_.rbegin()->first + 1, name, context_.now.wall};
  context_.storage.save_class(record);
  return classes_[record.id] = {record};
}

void Classes::erase(SchoolClass& school_class) {
  const ClassId id = school_class.id;
  while (!school_class.members.empty()) take_out(school_class.members.front());
  for (const PlayerHold& player : players_.held()) {
    if (player->class_id == id) player->class_id = deleted_class;
  }
  context_.storage.delete_class(id);
  classes_.erase(id);
  context_.events.emplace_back(event::GamesDeleted{});
}

PlayerHold Classes::new_player(const Name& name, ClassId class_id) {
  const Name own = first_free_name(name, [this](const Name& each) {
    const PlayerHold holder = players_.holder_of(each);
    return holder && holder->member != nullptr;
  });
  if (const PlayerHold typed = players_.holder_of(own)) players_.add_suffix(typed);
  PlayerHold player = players_.new_player(own);
  player->class_id = class_id;
  return player;
}

void Classes::members_changed(SchoolClass& school_class) {
  list_names(school_class);
  context_.events.emplace_back(event::MembersChanged{school_class.id});
}

void Classes::add(SchoolClass& school_class, const std::vector<Name>& names) {
  for (const Name& name : names) {
    const PlayerHold person = new_player(name, school_class.id);
    const PlayerHold bot = new_player(name_for_bot_of(person->name), school_class.id);
    const MemberRecord record{.person_id = person->id,
                              .bot_id = bot->id,
                              .class_id = school_class.id,
                              .number = next_number_in(school_class)};
    issue_secrets(keep(school_class, {record, person, bot}));
  }
  members_changed(school_class);
}

void Classes::remove(Member& member) {
  SchoolClass& school_class = classes_.at(member.class_id);
  take_out(member);
  members_changed(school_class);
}

void Classes::take_out(Member& member) {
  end_secrets(member);
  for (const PlayerHold& player : {member.person, member.bot}) {
    player->member = nullptr;
    player->token_hash.clear();
    players_.save(*player);
  }
  context_.storage.delete_member(member.person_id);
  by_person_.erase(member.person_id);
  classes_.at(member.class_id).members.erase(place_of(member));
}

void Classes::move(Member& member, SchoolClass& to) {
  SchoolClass& from = classes_.at(member.class_id);
  const auto place = place_of(member);
  member.class_id = to.id;
  member.number = next_number_in(to);
  to.members.splice(to.members.end(), from.members, place);
  context_.storage.save_member(member);
  for (const PlayerHold& player : {member.person, member.bot}) {
    player->class_id = to.id;
    players_.save(*player);
  }
  for (const ConnectionId connection : member.connections) context_.sessions.at(connection).viewer.class_id = to.id;
  members_changed(to);
  members_changed(from);
  context_.events.emplace_back(event::ClassTournamentsChanged{to.id});
}

Problem Classes::rename(const Member& member, const Name& name) {
  if (auto problem = check_member_name("name", name)) return problem;
  const auto is_in_another_class = [&](const Name& each) {
    const PlayerHold holder = players_.holder_of(each);
    return holder && holder->member != nullptr && holder->class_id != member.class_id;
  };
  if (auto problem = players_.rename(member.person, first_free_name(name, is_in_another_class))) return problem;
  members_changed(classes_.at(member.class_id));
  const auto is_anothers = [&](const Name& each) {
    const PlayerHold holder = players_.holder_of(each);
    return holder && holder != member.bot;
  };
  return players_.rename(member.bot, first_free_name(name_for_bot_of(member.person->name), is_anothers));
}

void Classes::give_new_code(Member& member) {
  end_secrets(member);
  issue_secrets(member);
  context_.events.emplace_back(event::CodeChanged{member.person_id});
}

void Classes::end_secrets(Member& member) {
  by_code_.erase(key_of_code(member.code));
  const Error why{ErrorCause::signed_out, "Your code no longer works. Ask your teacher for a new one."};
  for (const ConnectionId connection : member.connections)
    context_.events.emplace_back(event::SignedOut{connection, why});
}

void Classes::issue_secrets(Member& member) {
  do {
    member.code = code_from(context_.settings.new_token());
  } while (!by_code_.try_emplace(key_of_code(member.code), &member).second);
  member.person_token = context_.settings.new_token();
  member.bot_token = context_.settings.new_token();
  member.person->token_hash = hash_secret(member.person_token);
  member.bot->token_hash = hash_secret(member.bot_token);
  players_.save(*member.person);
  players_.save(*member.bot);
  context_.storage.save_member(member);
}

}  // namespace ttt::server
