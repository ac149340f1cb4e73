#include "tools/worker/worker.hpp"

#include <fmt/core.h>
#include <future>
#include <list>

#include "client/session/pieces.hpp"
#include "client/terminal/output.hpp"
#include "common/os/interrupts.hpp"
#include "common/os/network.hpp"
#include "common/os/system.hpp"
#include "tools/runner/bots/tasks.hpp"
#include "tools/worker/league_player.hpp"
#include "tools/worker/marker.hpp"

namespace ttt::tools {
namespace {

constexpr Millis time_between_reports{2'000};
constexpr Millis longest_quiet_time{15'000};
constexpr Millis time_between_tries{1'000};

/// The requests that tell the server how a job went.
using Report = std::vector<Request>;

struct RunningJob {
  std::int64_t id = 0;
  JobControl control;
  bool is_orphan = false;  ///< The connection that it came on is lost, so nobody wants its report.
  std::string progress_told;
  std::atomic<bool> is_done{false};
  std::future<Report> report;  ///< It comes last, since destroying it waits for the thread.
};

class Worker {
 public:
  explicit Worker(const WorkerOptions& options) : options_(options), builder_(options.sandbox) {}

  ~Worker() {
    for (RunningJob& job : jobs_) job.control.stop();
  }

  void run() {
    attach();
    while (!os::interrupted()) {
      try {
        if (!link_) attach();
        serve();
      } catch (const client::LinkError& error) {
        lose_link(error.what());
      } catch (const client::ServerError& error) {
        if (!closes(error.code)) throw;
        lose_link(error.what());
      }
    }
  }

 private:
  // There are more slots than cores, so that a few programs which hang do not hold up the class.
  int slots() const {
    return options_.jobs.value_or(builder_.sandbox() == SandboxKind::browser ? ProgramBuilder::jobs_in_browsers()
                                                                             : std::min(2 * core_count(), 32));
  }

  void say(const std::string& news) const {
    if (!options_.is_quiet) client::warn(news);
  }

  void attach() {
    link_ = std::make_unique<client::Link>(options_.server.server, options_.server.ca_file);
    const WorkerFacts facts{os::host_name(), std::string(word(builder_.sandbox())), slots()};
    ask<message::Done>(request::WorkerHello{facts, options_.key, TTT_VERSION});
    is_attached_ = true;
    say(fmt::format("Attached to {}, with the {} sandbox and {} jobs at once. Leave this running.",
                    options_.server.server.text(), facts.sandbox, facts.slots));
  }

  void lose_link(const std::string& why) {
    if (std::exchange(is_attached_, false) && !os::interrupted()) say("Trying again until the server is back: " + why);
    link_.reset();
    events_.clear();
    for (RunningJob& job : jobs_) {
      job.is_orphan = true;
      job.control.stop();
    }
    os::wait_until([] { return false; }, time_between_tries);
  }

  template <class Answer>
  Answer ask(const Request& request) {
    link_->send(request);
    last_word_ = client::now();
    while (true) {
      Message message = link_->await();
      if (const auto* answer = message.as<Answer>()) return *answer;
      if (const auto* refused = message.as<message::Refused>()) throw client::ServerError(*refused);
      events_.push_back(std::move(message));
    }
  }

  void serve() {
    const auto has_news = [this] {
      return !events_.empty() || link_->ready() ||
             std::ranges::any_of(jobs_, [](auto& job) { return job.is_done.load(); });
    };
    os::wait_until(has_news, time_between_reports);
    while (auto message = link_->poll()) events_.push_back(std::move(*message));
    while (!events_.empty() && !os::interrupted()) {
      const Message event = std::move(events_.front());
      events_.pop_front();
      handle(event);
    }
    for (auto job = jobs_.begin(); job != jobs_.end() && !os::interrupted();) {
      if (!job->is_done) {
        ++job;
        continue;
      }
      const std::int64_t id = job->id;
      const Report report = job->is_orphan ? Report() : job->report.get();
      job = jobs_.erase(job);
      send_report(id, report);
    }
    tell_progress();
  }

  void handle(const Message& event) {
    if (const auto* refused = event.as<message::Refused>()) throw client::ServerError(*refused);
    if (const auto* job = event.as<message::Job>()) start(*job);
    const auto* withdrawn = event.as<message::JobWithdrawn>();
    for (RunningJob& job : jobs_) {
      if (withdrawn != nullptr && job.id == withdrawn->job && !job.is_orphan) job.control.stop();
    }
  }

  void start(const message::Job& job) {
    std::vector<Upload> uploads;
    for (const message::JobPlayer& player : job.players) {
      uploads.emplace_back();
      if (!player.hand_in) continue;
      try {
        const auto file = ask<message::HandInFile>(request::JobFile{{job.job}, *player.hand_in});
        uploads.back() = {file.file, from_base64(file.data.value_or("")).value_or("")};
      } catch (const client::ServerError& error) {
        if (closes(error.code)) throw;
        return send_report(job.job, {request::GiveUpJob{{job.job}, error.what(), player.hand_in}});
      }
    }
    RunningJob& running = jobs_.emplace_back();
    running.id = job.job;
    running.report =
        std::async(std::launch::async, [this, job, uploads = std::move(uploads), &running, wake = os::waker()] {
          const os::EventLoop loop;
          Report report = report_on(job, uploads, running.control);
          running.is_done = true;
          wake();
          return report;
        });
  }

  /// This alone runs on the job's thread.
  Report report_on(const message::Job& job, const std::vector<Upload>& uploads, JobControl& control) {
    const auto give_up = [&](const std::string& why, std::optional<std::int64_t> hand_in) {
      constexpr std::size_t longest_reason = 600;
      builder_.forget_missing_tools();
      return Report{request::GiveUpJob{{job.job}, printable(why.substr(0, longest_reason)), hand_in}};
    };
    try {
      if (job.kind == JobKind::pairing)
        return {request::ReportGames{{job.job}, player_.play_pairing(job, uploads, control)}};
      if (job.kind == JobKind::mark) return report_of(job.job, marker_.mark(job.scheme, uploads.at(0), control));
      player_.take_seat(job, uploads, options_.server);
      return give_up("It is no longer in the tournament.", std::nullopt);
    } catch (const CannotRun& error) {
      return give_up(error.what(), error.hand_in);
    } catch (const std::exception& error) {
      return give_up(error.what(), std::nullopt);
    }
  }

  static Report report_of(std::int64_t job, const Marked& marked) {
    Report report;
    const std::vector<request::Piece> pieces = client::pieces_of(marked.page);
    for (const request::Piece& piece : std::span(pieces).first(pieces.size() - 1))
      report.emplace_back(request::Upload{piece});
    report.emplace_back(request::ReportMarks{{job}, pieces.back(), marked.marks, to_base64(marked.fingerprint)});
    return report;
  }

  // A report that is refused must still end its job, or the slot would be lost.
  void send_report(std::int64_t job, const Report& report) {
    try {
      for (const Request& request : report) ask<message::Done>(request);
    } catch (const client::ServerError& error) {
      if (closes(error.code)) throw;
      ask<message::Done>(request::GiveUpJob{{job}, std::string("The worker's report was refused. ") + error.what()});
    }
    if (report.empty()) return;
    if (const auto* marked = report.back().as<request::ReportMarks>())
      say(fmt::format("Job {}: marked, with the status {}.", job, word(marked->marks.status)));
    if (const auto* given_up = report.back().as<request::GiveUpJob>())
      say(fmt::format("Job {}: {}", job, given_up->why));
  }

  // It also shows the server that this worker has not hung.
  void tell_progress() {
    if (client::now() - progress_told_at_ < time_between_reports) return;
    progress_told_at_ = client::now();
    for (RunningJob& job : jobs_) {
      const std::string progress = job.control.progress();
      if (job.is_orphan || (progress == job.progress_told && client::now() - last_word_ < longest_quiet_time)) continue;
      job.progress_told = progress;
      ask<message::Done>(request::JobProgress{{job.id}, progress});
    }
  }

  const WorkerOptions& options_;
  ProgramBuilder builder_;
  Marker marker_{builder_};
  LeaguePlayer player_{builder_};
  std::unique_ptr<client::Link> link_;
  bool is_attached_ = false;
  std::deque<Message> events_;  ///< They came while an answer was awaited.
  Instant last_word_;
  Instant progress_told_at_;
  std::list<RunningJob> jobs_;
};

}  // namespace

void run_worker(const WorkerOptions& options) {
  os::run_in_background();
  os::raise_descriptor_limit();
  os::ignore_write_signals();
  Worker(options).run();
}

}  // namespace ttt::tools
