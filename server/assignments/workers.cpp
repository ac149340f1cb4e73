#include "server/assignments/workers.hpp"

#include "server/runtime/answers.hpp"
#include "server/runtime/secrets.hpp"

namespace ttt::server {
namespace {

constexpr std::size_t longest_remark = 600;
/// No real worker has this connection, so nothing has been put off for it.
constexpr ConnectionId any_new_worker{std::numeric_limits<std::uint64_t>::max()};

std::string as_remark(const std::string& text) { return printable(text.substr(0, longest_remark)); }

// A worker that only plays is not told what the marking is made of. The league's openings are shown to pupils, so they
// have a seed that is no secret.
Scheme scheme_for(JobKind kind, const Assignment& assignment) {
  Scheme scheme = assignment.scheme;
  if (kind == JobKind::mark) return scheme;
  scheme.seed = assignment.created_at;
  scheme.positions.reset();
  return scheme;
}

Problem check_marks(const Marks& marks) {
  if (marks.status > GradeStatus::failed)
    return field_error(ErrorCause::wrong_value, "marks.status", "must be ok, no_program, build_failed or failed");
  if (!marks.mark) return field_error(ErrorCause::missing_field, "marks.mark", "is missing");
  return check_range("marks.mark", marks.mark, 0, 100);
}

bool keeps_the_rules(const LeagueGame& played, const Rules& rules) {
  Game game(rules, std::nullopt);
  if (std::ranges::any_of(played.moves, [&](Cell cell) { return game.replay({cell}).has_value(); })) return false;
  if (played.opening < 0 || played.opening > std::ssize(played.moves)) return false;
  // A game that did not end on the board was lost by whoever had to move.
  return played.result == (game.outcome() ? game.outcome()->result : win_for(other(game.board().turn())));
}

}  // namespace

Problem Workers::attach(Session& session, const request::WorkerHello& hello) {
  if (hello.version != TTT_VERSION) {
    return Error{
        ErrorCause::bad_protocol,
        fmt::format("This server is ttt {}, and its workers must be too, so that they all mark alike.", TTT_VERSION)};
  }
  if (auto problem = check_range("slots", hello.slots, 1, limits::worker_slots)) return problem;
  session.is_worker = true;
  session.party = fmt::format("worker {}", static_cast<std::uint64_t>(session.connection));
  session.hello_deadline.cancel();
  static_cast<WorkerFacts&>(workers_[session.connection]) = {as_remark(hello.name), as_remark(hello.sandbox),
                                                             hello.slots};
  context_.events.emplace_back(event::WorkChanged{});
  return context_.answer(session, message::Done{});
}

void Workers::connection_closed(const Session& session) {
  if (workers_.erase(session.connection) == 0) return;
  std::erase_if(queue_.leases(), [&](const auto& entry) {
    if (entry.second.worker != session.connection) return false;
    queue_.note_loss(entry.second);
    unseat(entry.second);
    return true;
  });
  context_.events.emplace_back(event::WorkChanged{});
}

Problem Workers::handle(Session& session, const request::Workers& /*list*/) {
  message::Workers listed{.worker_key = context_.settings.worker_key.value_or("")};
  for (const auto& [connection, worker] : workers_) listed.workers.push_back({worker, slots_in_use(connection)});
  if (!trouble_.empty()) listed.trouble = trouble_;
  return context_.answer(session, listed);
}

void Workers::give_out() {
  for (auto& [job, lease] : queue_.leases()) {
    if (!lease.is_withdrawn && !queue_.is_wanted(lease)) withdraw(job, lease);
  }
  const auto has_a_free_slot = [&](ConnectionId id) { return slots_in_use(id) < workers_.at(id).slots; };
  // Each round gives every worker one job, so that the work is spread over them.
  const auto give_out_all = [&](const auto& next_for) {
    for (bool gave_any = true; std::exchange(gave_any, false);) {
      for (const auto& [id, worker] : workers_) {
        const std::optional<WorkItem> item = next_for(id);
        if (item) send_job(id, *item);
        gave_any = gave_any || item;
      }
    }
  };
  give_out_all([&](ConnectionId id) { return queue_.next_seat(id); });
  give_out_all([&](ConnectionId id) { return has_a_free_slot(id) ? queue_.next_marking(id) : std::nullopt; });
  give_out_all([&](ConnectionId id) { return has_a_free_slot(id) ? queue_.next_pairing(id) : std::nullopt; });
  for (const auto& [id, worker] : workers_) make_way_for_marking(id);

  const bool all_are_busy = !workers_.empty() && std::ranges::none_of(workers_, [&](const auto& entry) {
    return has_a_free_slot(entry.first);
  });
  needs_another_ = queue_.next_seat(any_new_worker) ||
                   (!all_are_busy && (queue_.next_marking(any_new_worker) || queue_.next_pairing(any_new_worker)));
}

// A pairing may take minutes. One is stopped at a time, and the next once its slot has been filled.
void Workers::make_way_for_marking(ConnectionId worker) {
  std::optional<JobId> newest_pairing;
  for (const auto& [job, lease] : queue_.leases()) {
    if (lease.worker != worker || lease.kind != JobKind::pairing) continue;
    if (lease.is_withdrawn) return;
    newest_pairing = job;
  }
  if (newest_pairing && queue_.next_marking(worker)) withdraw(*newest_pairing, queue_.leases().at(*newest_pairing));
}

int Workers::slots_in_use(ConnectionId worker) const {
  return static_cast<int>(std::ranges::count_if(queue_.leases(), [&](const auto& entry) {
    return entry.second.worker == worker && entry.second.kind != JobKind::seat;
  }));
}

void Workers::send_job(ConnectionId worker, const WorkItem& item) {
  const JobId id = queue_.lease(item, worker);
  message::Job job{.job = id, .kind = item.kind, .scheme = scheme_for(item.kind, *assignments_.find(item.assignment))};
  for (const LeagueEntrant entrant : {item.first, item.second}) {
    if (entrant > 0) job.players.push_back({.hand_in = entrant});
    if (entrant < 0) job.players.push_back({.built_in = level_of(entrant)});
  }
  if (item.kind == JobKind::seat) {
    const Lease& seat = queue_.leases().at(id);
    job.tournament = seat.tournament_name.text;
    job.seat_ticket = seat.ticket;
  }
  context_.outbox.send(worker, job);
  if (!workers_.at(worker).silence.when()) expect_word_from(worker);
}

void Workers::withdraw(JobId job, Lease& lease) {
  lease.is_withdrawn = true;
  context_.outbox.send(lease.worker, message::JobWithdrawn{job});
  unseat(lease);
}

void Workers::unseat(const Lease& lease) {
  if (lease.seated == ConnectionId::none) return;
  context_.events.emplace_back(event::SignedOut{lease.seated, {ErrorCause::signed_out, "This job is over."}});
}

void Workers::expect_word_from(ConnectionId worker) {
  context_.after(limits::worker_silence, workers_.at(worker).silence, [this, worker] {
    if (std::ranges::none_of(queue_.leases(), [&](const auto& entry) { return entry.second.worker == worker; })) return;
    const Error why{ErrorCause::signed_out, "This worker was silent for too long, so its jobs have gone to others."};
    context_.events.emplace_back(event::SignedOut{worker, why});
  });
}

Checked<Lease*> Workers::job_of(const Session& session, JobId job) {
  expect_word_from(session.connection);
  Lease* lease = find_in(queue_.leases(), job);
  if (lease == nullptr || lease->worker != session.connection)
    return Error{ErrorCause::no_such_job, "This worker has no job of that number."};
  return lease;
}

Problem Workers::finish(const Session& session, JobId job) {
  unseat(queue_.leases().extract(job).mapped());
  context_.events.emplace_back(event::WorkChanged{});
  return context_.answer(session, message::Done{});
}

Problem Workers::handle(Session& session, const request::JobFile& asked) {
  const auto job = job_of(session, asked.job);
  if (!job) return job.error();
  const bool is_its_own = asked.hand_in == (*job)->first || asked.hand_in == (*job)->second;
  const HandInRecord* hand_in = is_its_own ? assignments_.hand_in(asked.hand_in) : nullptr;
  Error missing{ErrorCause::no_such_version, "That job has no such hand-in."};
  if (hand_in == nullptr) return missing;
  return answer_from_history(context_, session, [id = hand_in->id, name = hand_in->file, missing](Archive& archive) {
    const auto contents = archive.coursework().file(id);
    return contents ? Checked<Encoded>({json_of(message::HandInFile{name, to_base64(*contents)})}) : missing;
  });
}

Problem Workers::handle(Session& session, const request::JobProgress& progress) {
  const auto job = job_of(session, progress.job);
  if (!job) return job.error();
  (*job)->progress = as_remark(progress.text);
  return context_.answer(session, message::Done{});
}

Problem Workers::handle(Session& session, const request::ReportMarks& report) {
  const auto page = uploads_.finish(session, report);
  const auto job = job_of(session, report.job);
  if (!job) return job.error();
  const Lease& lease = **job;
  if (lease.kind != JobKind::mark) return field_error(ErrorCause::wrong_value, "job", "is no marking");
  if (!page) return page.error();
  if (auto problem = check_marks(report.marks)) return problem;
  const auto fingerprint = from_base64(report.fingerprint);
  if (!fingerprint) return field_error(ErrorCause::wrong_value, "fingerprint", "must be in base64");
  if (!lease.is_withdrawn && queue_.is_wanted(lease)) {
    assignments_.save_marking(lease.first, {report.marks, *fingerprint}, *page);
    queue_.forget_troubles(JobKind::mark, lease.assignment, lease.first);
  }
  return finish(session, report.job);
}

Problem Workers::handle(Session& session, const request::ReportGames& report) {
  const auto job = job_of(session, report.job);
  if (!job) return job.error();
  const Lease& lease = **job;
  if (lease.kind != JobKind::pairing) return field_error(ErrorCause::wrong_value, "job", "is no pairing");
  // A pairing that was withdrawn only to make way may still count, if nobody else has played it meanwhile.
  Assignment* assignment = assignments_.find(lease.assignment);
  if (assignment != nullptr && assignment->league.awaits(lease.pair())) {
    const Rules rules = resolve(assignment->scheme.terms)->rules;
    const auto is_sound = [&](const LeagueGame& game) { return keeps_the_rules(game, rules); };
    if (report.games.empty() || !std::ranges::all_of(report.games, is_sound))
      return field_error(ErrorCause::wrong_value, "games", "must be games that keep the rules");
    assignments_.add_pairing(*assignment, lease.pair(), report);
  }
  return finish(session, report.job);
}

Problem Workers::handle(Session& session, const request::GiveUpJob& report) {
  const auto job = job_of(session, report.job);
  if (!job) return job.error();
  const Lease& lease = **job;
  if (!lease.is_withdrawn) queue_.note_given_up(lease, report.hand_in, as_remark(report.why));
  return finish(session, report.job);
}

void Workers::describe_wait(const HandInRecord& hand_in, message::MarkedVersion& version) const {
  if (!hand_in.needs_marking) return;
  for (const auto& [job, lease] : queue_.leases()) {
    if (lease.kind == JobKind::mark && lease.first == hand_in.id && !lease.is_withdrawn)
      version.progress = lease.progress;
  }
  std::string why = queue_.why_put_off(JobKind::mark, hand_in);
  if (why.empty() && workers_.empty()) why = trouble_;
  if (!version.progress && !why.empty()) version.why_waiting = why;
}

Lease* Workers::seat_with(const std::string& ticket) {
  for (auto& [job, lease] : queue_.leases()) {
    if (lease.kind == JobKind::seat && !lease.is_withdrawn && same_secret(lease.ticket, ticket)) return &lease;
  }
  return nullptr;
}

}  // namespace ttt::server
