#include "server/classes/class_requests.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "common/protocol/loose_name.hpp"

namespace ttt::server {
namespace {

Error class_is_full() { return limit_error(ErrorCause::class_full, limits::members, "A class may have {} members."); }

Checked<std::vector<Name>> member_names(const std::vector<std::string>& texts) {
  if (texts.size() > limits::members) return class_is_full();
  auto names = parse_name_list("names", texts);
  if (!names) return names;
  for (const Name& name : *names) {
    if (auto problem = check_member_name("names", name)) return *problem;
  }
  return names;
}

// This lets a teacher add the whole list again when it has grown, even from another export. Each member matches one
// name, so a second pupil of that name is new. The same order of words is tried first: Wei Li is not Li Wei.
// A list may also still have the name that a member had before a renaming.
std::vector<int> places_of_new(const std::vector<Name>& names, const SchoolClass& school_class, Storage& storage) {
  std::vector<std::pair<PlayerId, LooseName>> present;
  std::vector<std::pair<PlayerId, LooseName>> former;
  for (const Member& member : school_class.members) {
    present.emplace_back(member.person_id, LooseName(without_suffixes(member.listed.text)));
    for (const std::string& key : storage.former_name_keys(member.person_id))
      former.emplace_back(member.person_id, LooseName(without_suffixes(key)));
  }
  std::vector<bool> is_new(names.size(), true);
  std::set<PlayerId> matched;
  for (const auto& [known, in_any_order] : {std::pair(&present, false), {&present, true}, {&former, true}}) {
    for (std::size_t index = 0; index < names.size(); ++index) {
      if (!is_new[index]) continue;
      const LooseName name(without_suffixes(names[index].text));
      for (const auto& [member, each] : *known) {
        const bool is_alike = in_any_order ? each.matches(name) : each.letters() == name.letters();
        if (!is_alike || !matched.insert(member).second) continue;
        is_new[index] = false;
        break;
      }
    }
  }
  std::vector<int> places;
  for (std::size_t index = 0; index < names.size(); ++index) {
    if (is_new[index]) places.push_back(static_cast<int>(index));
  }
  return places;
}

}  // namespace

Problem ClassRequests::answer(const Session& session, const SchoolClass& school_class) {
  message::Class shown{{school_class.name.text}};
  for (const Member& member : school_class.members)
    shown.members.push_back(
        {member.names_of(*member.person), member.code, member.person->online(), member.bot->online()});
  return context_.answer(session, shown);
}

Problem ClassRequests::check_room_for(std::size_t more, std::size_t members_now) {
  if (members_now + more > limits::members) return class_is_full();
  if (classes_.member_count() + more > limits::members_of_all_classes) {
    return limit_error(ErrorCause::too_many_members, limits::members_of_all_classes,
                       "All classes together may have {} members. Delete an old class.");
  }
  if (context_.settings.disk_room() == DiskRoom::critical) return context_.disk_is_low("new players");
  return std::nullopt;
}

Problem ClassRequests::handle(Session& session, const request::CreateClass& create) {
  const auto name = parse_name_field("class", create.class_name);
  if (!name) return name.error();
  if (classes_.find(*name) != nullptr)
    return Error{ErrorCause::class_exists,
                 "A class has that name already. Add to it, or choose another name.",
                 {.class_name = name->text}};
  if (classes_.all().size() >= limits::classes)
    return limit_error(ErrorCause::too_many_classes, limits::classes, "There may be {} classes. Delete one first.");
  const auto names = member_names(create.names.value_or(std::vector<std::string>()));
  if (!names) return names.error();
  if (auto problem = check_room_for(names->size(), 0)) return problem;
  SchoolClass& school_class = classes_.create(*name);
  classes_.add(school_class, *names);
  return answer(session, school_class);
}

Problem ClassRequests::handle(Session& session, const request::Class& show) {
  const auto found = classes_.named("class", show.class_name);
  return found ? answer(session, **found) : found.error();
}

Problem ClassRequests::handle(Session& session, const request::Classes& /*list*/) {
  message::Classes listed;
  for (const auto& [id, each] : classes_.all())
    listed.classes.push_back({{each.name.text}, static_cast<int>(each.members.size())});
  std::ranges::sort(listed.classes, {}, &message::ClassHeading::class_name);
  return context_.answer(session, listed);
}

Problem ClassRequests::handle(Session& session, const request::DeleteClass& erase) {
  const auto found = classes_.named("class", erase.class_name);
  if (!found) return found.error();
  if (const auto unfinished = tournaments_of_((*found)->id); !unfinished.empty())
    return Error{ErrorCause::class_has_tournament,
                 fmt::format("End the class's tournament {} first.", unfinished.front().tournament),
                 {.tournament = unfinished.front().tournament}};
  classes_.erase(**found);
  return context_.answer(session, message::Done{});
}

Problem ClassRequests::handle(Session& session, const request::AddMembers& add) {
  const auto found = classes_.named("class", add.class_name);
  if (!found) return found.error();
  SchoolClass& school_class = **found;
  auto names = member_names(add.names);
  if (!names) return names.error();
  if (add.only_new.value_or(false)) {
    std::vector<Name> new_names;
    for (const int place : places_of_new(*names, school_class, context_.storage))
      new_names.push_back((*names)[static_cast<std::size_t>(place)]);
    *names = std::move(new_names);
  }
  if (auto problem = check_room_for(names->size(), school_class.members.size())) return problem;
  classes_.add(school_class, *names);
  return answer(session, school_class);
}

Problem ClassRequests::handle(Session& session, const request::NewMembers& asked) {
  const auto found = classes_.named("class", asked.class_name);
  if (!found) return found.error();
  const auto names = member_names(asked.names);
  if (!names) return names.error();
  return context_.answer(session, message::NewMembers{places_of_new(*names, **found, context_.storage)});
}

Problem ClassRequests::change(Session& session, const request::AtMember& at,
                              const std::function<Problem(Member&)>& change) {
  const auto found = classes_.named("class", at.class_name);
  if (!found) return found.error();
  const auto name = parse_name_field("player", at.player);
  if (!name) return name.error();
  Member* member = (*found)->member_named(*name);
  if (member == nullptr)
    return Error{ErrorCause::no_such_player,
                 fmt::format("{} has no member called {}.", (*found)->name.text, name->text),
                 {.player = name->text, .class_name = (*found)->name.text}};
  if (auto problem = change(*member)) return problem;
  return answer(session, **found);
}

Problem ClassRequests::handle(Session& session, const request::RemoveMember& remove) {
  return change(session, remove, [&](Member& member) -> Problem {
    // A listed name passes to a namesake, so the same request again would remove another pupil for good.
    if (const Name& own = member.person->name; own.key != parse_name(remove.player)->key) {
      return Error{
          ErrorCause::full_name_needed,
          fmt::format(
              R"(That member has had a namesake, and so is "{}" on this server. Give that name to remove them.)",
              own.text),
          {.name = own.text}};
    }
    classes_.remove(member);
    return std::nullopt;
  });
}

Problem ClassRequests::handle(Session& session, const request::NewCode& new_code) {
  return change(session, new_code, [&](Member& member) {
    classes_.give_new_code(member);
    return Problem();
  });
}

Problem ClassRequests::handle(Session& session, const request::MoveMember& move) {
  return change(session, move, [&](Member& member) -> Problem {
    const auto to = classes_.named("to", move.to);
    if (!to) return to.error();
    if ((*to)->id == member.class_id)
      return field_error(ErrorCause::wrong_value, "to", "is the class that they are in");
    if ((*to)->members.size() >= limits::members) return class_is_full();
    classes_.move(member, **to);
    return std::nullopt;
  });
}

}  // namespace ttt::server
