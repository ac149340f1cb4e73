#include "server/assignments/drafts.hpp"

namespace ttt::server {

int version_to_drop(const std::vector<message::CodeVersion>& versions) {
  constexpr std::size_t latest_kept = 10;
  // The gap that its going would leave, for its age. A version is worth more if the next one deleted much of it, and
  // the last before a change of language is the newest of its own.
  const auto worth = [&](std::size_t place) {
    const auto [newer, own, older] = std::tie(versions[place - 1], versions[place], versions[place + 1]);
    const double gap = static_cast<double>(newer.at - older.at + 1) / static_cast<double>(versions[0].at - own.at + 1);
    const auto is_in_its_language = [&](const message::CodeVersion& each) { return each.language == own.language; };
    const bool is_newest_in_language = &*std::ranges::find_if(versions, is_in_its_language) == &own;
    return std::pair(is_newest_in_language, 2 * newer.bytes < own.bytes ? gap + 0.1 : gap);
  };
  std::size_t cheapest = latest_kept;
  for (std::size_t place = latest_kept; place + 1 < versions.size(); ++place) {
    if (worth(place) < worth(cheapest)) cheapest = place;
  }
  return versions.at(cheapest).version;
}

Checked<DraftPlace> Drafts::place_of(const Session& session, const request::AtCode& asked) const {
  const auto member = finder_.member(session, asked.player);
  if (!member) return member.error();
  if (!asked.assignment) return DraftPlace{(*member)->person_id, 0};
  const auto assignment = finder_.assignment_in((*member)->class_id, *asked.assignment);
  if (!assignment) return assignment.error();
  return DraftPlace{(*member)->person_id, (*assignment)->id};
}

Problem Drafts::handle(Session& session, const request::SaveCode& save) {
  const auto place = place_of(session, {.assignment = save.assignment});
  if (!place) return place.error();
  if (save.text.size() > limits::code_bytes)
    return limit_error(ErrorCause::too_large, limits::code_bytes, "The lab's code may have {} bytes.");

  const std::optional<message::Code> latest = storage_.draft(*place, std::nullopt);
  const int latest_version = latest ? latest->version : 0;
  // So a save whose answer was lost can be sent again.
  if (latest && latest->text == save.text && latest->language == save.language)
    return context_.answer(session, message::Saved{save.assignment, latest_version});
  if (latest && save.based_on.value_or(latest_version) != latest_version)
    return Error{ErrorCause::code_changed, "This code has been saved from somewhere else since you loaded it."};
  if (context_.settings.disk_room() == DiskRoom::critical) return context_.disk_is_low("more code");
  if (!saves_.take(std::to_string(place->player), context_.now.steady)) {
    return limit_error(ErrorCause::too_soon, static_cast<std::size_t>(Millis(1000) / limits::code_saves.interval),
                       "Code may be saved {} times a second. Try again in a moment.");
  }

  const message::Saved saved{save.assignment, latest_version + 1};
  storage_.add_draft(
      *place, {{saved.version, save.language, context_.now.wall, static_cast<int>(save.text.size())}, save.text});
  if (saved.version > static_cast<int>(limits::code_versions)) {
    const std::vector<message::CodeVersion> versions = storage_.drafts(*place);
    if (versions.size() > limits::code_versions) storage_.delete_draft(*place, version_to_drop(versions));
  }
  for (const ConnectionId connection : (*finder_.asker(session))->connections) {
    if (connection != session.connection && context_.sessions.at(connection).follows_code)
      context_.outbox.send(connection, saved);
  }
  return context_.answer(session, saved);
}

Problem Drafts::handle(Session& session, const request::LoadCode& load) {
  const auto place = place_of(session, load);
  if (!place) return place.error();
  session.follows_code = true;
  if (const auto code = storage_.draft(*place, load.version)) return context_.answer(session, *code);
  return Error{ErrorCause::no_such_version,
               load.version ? "That version of the code is not kept." : "No code has been saved there yet."};
}

Problem Drafts::handle(Session& session, const request::CodeVersions& list) {
  const auto place = place_of(session, list);
  if (!place) return place.error();
  return context_.answer(session, message::CodeVersions{storage_.drafts(*place)});
}

}  // namespace ttt::server
