// What passes between a server and a worker, which marks hand-ins and plays the leagues.
#pragma once

#include "common/protocol/assignment_requests.hpp"

namespace ttt {

enum class JobKind : std::uint8_t { mark, pairing, seat };
constexpr auto words(JobKind) { return std::to_array<std::string_view>({"mark", "pairing", "seat"}); }

struct WorkerFacts {
  std::string name;
  std::string sandbox;
  int slots = 0;  ///< How many markings and pairings it takes at once.

  static void fields(auto& self, auto& field) {
    field("name", self.name);
    field("sandbox", self.sandbox);
    field("slots", self.slots);
  }
};

namespace request {

struct WorkerHello : WorkerFacts {
  static constexpr std::string_view type = "worker_hello";
  static constexpr Access access = Access::anyone;
  std::string worker_key;
  std::string version;

  static void fields(auto& self, auto& field) {
    WorkerFacts::fields(self, field);
    field("worker_key", self.worker_key);
    field("version", self.version);
  }
};

struct Workers {
  static constexpr std::string_view type = "workers";
  static constexpr Access access = Access::admin;
};

struct InJob {
  std::int64_t job = 0;

  static void fields(auto& self, auto& field) { field("job", self.job); }
};

struct JobFile : InJob {
  static constexpr std::string_view type = "job_file";
  static constexpr Access access = Access::worker;
  std::int64_t hand_in = 0;

  static void fields(auto& self, auto& field) {
    InJob::fields(self, field);
    field("hand_in", self.hand_in);
  }
};

struct JobProgress : InJob {
  static constexpr std::string_view type = "job_progress";
  static constexpr Access access = Access::worker;
  std::string text;

  static void fields(auto& self, auto& field) {
    InJob::fields(self, field);
    field("text", self.text);
  }
};

/// Its file is the page of feedback.
struct ReportMarks : InJob, Piece {
  static constexpr std::string_view type = "report_marks";
  static constexpr Access access = Access::worker;
  Marks marks;
  std::string fingerprint;  ///< In base64.

  static void fields(auto& self, auto& field) {
    InJob::fields(self, field);
    Piece::fields(self, field);
    field("marks", self.marks);
    field("fingerprint", self.fingerprint);
  }
};

struct ReportGames : InJob, LeagueGames {
  static constexpr std::string_view type = "report_games";
  static constexpr Access access = Access::worker;

  static void fields(auto& self, auto& field) {
    InJob::fields(self, field);
    LeagueGames::fields(self, field);
  }
};

struct GiveUpJob : InJob {
  static constexpr std::string_view type = "give_up_job";
  static constexpr Access access = Access::worker;
  std::string why;
  std::optional<std::int64_t> hand_in;  ///< Of a pairing: the one that it cannot run.

  static void fields(auto& self, auto& field) {
    InJob::fields(self, field);
    field("why", self.why);
    field("hand_in", self.hand_in);
  }
};

}  // namespace request

namespace message {

/// A hand-in, or a built-in player.
struct JobPlayer {
  std::optional<std::int64_t> hand_in;
  std::optional<Level> built_in;

  static void fields(auto& self, auto& field) {
    field("hand_in", self.hand_in);
    field("built_in", self.built_in);
  }
};

struct Job {
  static constexpr std::string_view type = "job";
  std::int64_t job = 0;
  JobKind kind = JobKind::mark;
  Scheme scheme;  ///< Only a marking is told the secret seed and the positions.
  std::vector<JobPlayer> players;
  std::optional<std::string> tournament;  ///< These two are for a seat.
  std::optional<std::string> seat_ticket;

  static void fields(auto& self, auto& field) {
    field("job", self.job);
    field("kind", self.kind);
    field("scheme", self.scheme);
    field("players", self.players);
    field("tournament", self.tournament);
    field("seat_ticket", self.seat_ticket);
  }
};

struct JobWithdrawn {
  static constexpr std::string_view type = "job_withdrawn";
  std::int64_t job = 0;

  static void fields(auto& self, auto& field) { field("job", self.job); }
};

struct WorkerLine : WorkerFacts {
  int jobs = 0;

  static void fields(auto& self, auto& field) {
    WorkerFacts::fields(self, field);
    field("jobs", self.jobs);
  }
};

struct Workers {
  static constexpr std::string_view type = "workers";
  std::string worker_key;
  std::vector<WorkerLine> workers;
  std::optional<std::string> trouble;  ///< Why the server has no worker of its own.

  static void fields(auto& self, auto& field) {
    field("worker_key", self.worker_key);
    field("workers", self.workers);
    field("trouble", self.trouble);
  }
};

}  // namespace message
}  // namespace ttt
