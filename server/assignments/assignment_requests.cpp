#include "server/assignments/assignment_requests.hpp"

#include "common/protocol/ready_tasks.hpp"
#include "server/runtime/secrets.hpp"

namespace ttt::server {
namespace {

Problem check_length(std::string_view field, const std::optional<std::string>& text, std::size_t most) {
  if (!text || text->size() <= most) return std::nullopt;
  return Error{ErrorCause::too_large,
               fmt::format(R"("{}" may have {} bytes.)", field, most),
               {.field = std::string(field), .limit = static_cast<std::int64_t>(most)}};
}

Problem check_text_and_due(const std::optional<std::string>& text, std::optional<UnixMillis> due) {
  constexpr UnixMillis year_3000 = 32'503'680'000'000;
  if (due && (*due < 0 || *due > year_3000))
    return field_error(ErrorCause::wrong_value, "due", "must be a time, in milliseconds since 1970");
  return check_length("text", text, limits::task_text_bytes);
}

/// A number that can be sent in JSON, and that nobody could find by trying.
std::int64_t seed_from(const std::string& secret) {
  std::uint64_t bits = 0;
  for (const char byte : hash_secret(secret).substr(0, sizeof bits))
    bits = (bits << 8U) | static_cast<unsigned char>(byte);
  return static_cast<std::int64_t>(bits >> 1U);
}

/// Fills in the defaults. Only a worker can check the weights, the positions and the adapter.
Checked<Scheme> completed(Scheme scheme) {
  constexpr int usual_games = 20;
  constexpr std::size_t longest_word = 300;
  if (auto problem = check_range("games", scheme.terms.games, 1, limits::games_an_opponent)) return *problem;
  if (auto problem = check_range("start_ms", scheme.start_ms, 0, 3'600'000)) return *problem;
  if (auto problem = check_length("weights", scheme.weights, longest_word)) return *problem;
  if (auto problem = check_length("positions", scheme.positions, limits::positions_bytes)) return *problem;
  if (auto problem = check_length("adapter", scheme.adapter, limits::adapter_bytes)) return *problem;
  if (auto problem = check_length("adapter_name", scheme.adapter_name, longest_word)) return *problem;
  if (scheme.adapter && !scheme.adapter_name)
    return field_error(ErrorCause::missing_field, "adapter_name", "is missing");
  if (scheme.puzzles && (scheme.puzzles->empty() || scheme.puzzles->size() > every_theme.size()))
    return field_error(ErrorCause::wrong_value, "puzzles", "must name each kind of puzzle that is wanted, once");

  const std::optional<int> openings = scheme.terms.openings;
  scheme.terms.games = scheme.terms.games.value_or(usual_games);
  const auto terms = resolve(scheme.terms);
  if (!terms) return terms.error();
  scheme.terms = fields_of(*terms);
  scheme.terms.openings = openings;
  scheme.task = scheme.task.value_or(Task::bot);
  if (scheme.task == Task::game && (terms->rules != Rules{} || terms->clock || scheme.adapter || scheme.positions))
    return field_error(ErrorCause::wrong_value, "task",
                       "is the console game, which is on 3x3 and has no clock, adapter or positions");
  return scheme;
}

}  // namespace

Problem AssignmentRequests::handle(Session& session, const request::ReadyTasks& /*list*/) {
  return context_.answer(session, message::ReadyTasks{ready_tasks()});
}

Problem AssignmentRequests::handle(Session& session, const request::CreateAssignment& create) {
  const auto name = parse_name_field("assignment", create.assignment);
  if (!name) return name.error();
  const auto school_class = classes_.named("class", create.class_name);
  if (!school_class) return school_class.error();
  const ClassId class_id = (*school_class)->id;
  if (finder_.assignment_in(class_id, name->text)) {
    return Error{ErrorCause::assignment_exists,
                 "That class has an assignment of that name already. Choose another name.",
                 {.name = name->text}};
  }
  if (assignments_.of_class(class_id).size() >= limits::assignments)
    return limit_error(ErrorCause::too_many_assignments, limits::assignments, "A class may have {} assignments.");
  if (assignments_.all().size() >= limits::assignments_of_all_classes) {
    return limit_error(ErrorCause::too_many_assignments, limits::assignments_of_all_classes,
                       "All classes together may have {} assignments. Delete an old one.");
  }
  if (auto problem = check_text_and_due(create.text, create.due)) return problem;
  auto scheme = completed(create.scheme);
  if (!scheme) return scheme.error();
  if (!scheme->seed) scheme->seed = seed_from(context_.settings.new_token());

  const Assignment& made = assignments_.create({.class_id = class_id,
                                                .name = *name,
                                                .created_at = context_.now.wall,
                                                .due = create.due == 0 ? std::nullopt : create.due,
                                                .text = create.text.value_or(""),
                                                .scheme = *scheme});
  return context_.answer(session, finder_.task_of(made));
}

Problem AssignmentRequests::handle(Session& session, const request::ChangeAssignment& change) {
  const auto found = finder_.assignment(session, change);
  if (!found) return found.error();
  if (auto problem = check_text_and_due(change.text, change.due)) return problem;
  Assignment& assignment = **found;
  if (change.text) assignment.text = *change.text;
  if (change.due) assignment.due = change.due == 0 ? std::nullopt : change.due;
  if (change.closed) assignment.closed = *change.closed;
  assignments_.save(assignment);
  return context_.answer(session, finder_.task_of(assignment));
}

Problem AssignmentRequests::handle(Session& session, const request::DeleteAssignment& erase) {
  const auto found = finder_.assignment(session, erase);
  if (!found) return found.error();
  for (const JobKind kind : {JobKind::mark, JobKind::pairing, JobKind::seat})
    queue_.forget_troubles(kind, (*found)->id);
  assignments_.erase(**found);
  return context_.answer(session, message::Done{});
}

Problem AssignmentRequests::handle(Session& session, const request::MarkAgain& again) {
  const auto found = finder_.assignment(session, again);
  if (!found) return found.error();
  for (const JobKind kind : {JobKind::mark, JobKind::pairing}) queue_.forget_troubles(kind, (*found)->id);
  assignments_.mark_again(**found);
  return context_.answer(session, message::Done{});
}

Problem AssignmentRequests::handle(Session& session, const request::SetMark& set) {
  const auto found = finder_.work(session, set, set.player);
  if (!found) return found.error();
  if (auto problem = check_range("mark", set.mark, 0, 100)) return problem;
  assignments_.set_mark(*found->assignment, found->player, set.mark);
  return context_.answer(session, message::Done{});
}

}  // namespace ttt::server
