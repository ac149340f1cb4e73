#include "server/assignments/drafts.hpp"

#include <map>
#include <ranges>
#include <unordered_set>

namespace ttt::server {
namespace {

/// Places in `versions`, which are newest first. The latest few stay, and so do the first and the newest in each
/// language. Of the rest, these are the few whose going would leave the smallest gaps for their age.
std::vector<std::size_t> most_crowded_places(const std::vector<message::CodeVersion>& versions) {
  constexpr std::size_t latest_kept = 10;
  constexpr std::size_t places_wanted = 8;
  std::vector<std::size_t> places;
  for (std::size_t place = latest_kept; place + 1 < versions.size(); ++place) {
    const auto newest = std::ranges::find(versions, versions[place].language, &message::CodeVersion::language);
    if (newest->version != versions[place].version) places.push_back(place);
  }
  std::ranges::stable_sort(places, {}, [&](std::size_t place) {
    return static_cast<double>(versions[place - 1].at - versions[place + 1].at + 1) /
           static_cast<double>(std::abs(versions[0].at - versions[place].at) + 1);
  });
  places.resize(std::min(places.size(), places_wanted));
  return places;
}

std::vector<std::string_view> split_into_lines(std::string_view text) {
  std::vector<std::string_view> lines;
  for (const auto line : text | std::views::split('\n')) lines.emplace_back(line.begin(), line.end());
  return lines;
}

/// The length of the lines of `text` that `newer` does not have.
std::size_t bytes_only_in(std::string_view text, std::string_view newer) {
  const std::vector<std::string_view> newer_lines = split_into_lines(newer);
  const std::unordered_set<std::string_view> kept(newer_lines.begin(), newer_lines.end());
  std::size_t bytes = 0;
  for (const std::string_view line : split_into_lines(text)) bytes += kept.contains(line) ? 0 : line.size();
  return bytes;
}

}  // namespace

void Drafts::thin_out(DraftPlace place) {
  const std::vector<message::CodeVersion> versions = storage_.drafts(place);
  if (versions.size() <= limits::code_versions) return;
  const auto text_at = [&](std::size_t index) { return storage_.draft(place, versions[index].version).value().text; };
  std::multimap<std::size_t, int> versions_by_loss;
  for (const std::size_t index : most_crowded_places(versions))
    versions_by_loss.emplace(bytes_only_in(text_at(index), text_at(index - 1)), versions[index].version);
  storage_.delete_draft(place, versions_by_loss.begin()->second);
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
  if (saved.version > static_cast<int>(limits::code_versions)) thin_out(*place);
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
