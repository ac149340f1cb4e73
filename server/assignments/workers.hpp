// The workers that are attached. It gives them jobs, and takes their reports. A job names no pupil.
#pragma once

#include "server/assignments/uploads.hpp"
#include "server/assignments/work_queue.hpp"

namespace ttt::server {

class Workers {
 public:
  Workers(Context& context, Assignments& assignments, WorkQueue& queue, Uploads& uploads)
      : context_(context), assignments_(assignments), queue_(queue), uploads_(uploads) {}

  /// The session has given the worker key.
  Problem attach(Session& session, const request::WorkerHello& hello);
  void connection_closed(const Session& session);

  Problem handle(Session& session, const request::Workers& list);
  Problem handle(Session& session, const request::JobFile& asked);
  Problem handle(Session& session, const request::JobProgress& progress);
  Problem handle(Session& session, const request::ReportMarks& report);
  Problem handle(Session& session, const request::ReportGames& report);
  Problem handle(Session& session, const request::GiveUpJob& report);

  /// Withdraws the jobs that are no longer wanted, and fills every free slot.
  void give_out();

  /// Whether there is work that no attached worker will take.
  bool needs_another() const { return needs_another_; }
  /// Why the server has no worker of its own. It is empty if it has one, or has not needed one.
  void set_trouble(std::string trouble) { trouble_ = std::move(trouble); }

  /// How a hand-in that is not marked yet is getting on: one of the two is set if there is anything to say.
  void describe_wait(const HandInRecord& hand_in, message::MarkedVersion& version) const;

  /// The seat that a ticket is for. Null if there is none.
  Lease* seat_with(const std::string& ticket);

 private:
  struct Worker : WorkerFacts {
    Timer silence;
  };

  /// The session's own job. Asking shows that the worker is alive.
  Checked<Lease*> job_of(const Session& session, JobId job);
  Problem finish(const Session& session, JobId job);
  void send_job(ConnectionId worker, const WorkItem& item);
  void withdraw(JobId job, Lease& lease);
  void unseat(const Lease& lease);
  void make_way_for_marking(ConnectionId worker);
  int slots_in_use(ConnectionId worker) const;
  void expect_word_from(ConnectionId worker);

  Context& context_;
  Assignments& assignments_;
  WorkQueue& queue_;
  Uploads& uploads_;
  std::map<ConnectionId, Worker> workers_;
  bool needs_another_ = false;
  std::string trouble_;
};

}  // namespace ttt::server
