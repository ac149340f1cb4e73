// Seats a folder's hand-ins in a server's tournament. Each plays on a thread and a connection of its own.
#include <fmt/core.h>

#include "client/session/seat.hpp"
#include "client/terminal/standings.hpp"
#include "common/os/console.hpp"
#include "common/os/interrupts.hpp"
#include "common/os/shell.hpp"
#include "common/protocol/loose_name.hpp"
#include "tools/grade/grade_folder.hpp"
#include "tools/runner/bots/seated_bot.hpp"
#include "tools/runner/bots/tasks.hpp"
#include "tools/runner/languages/source_players.hpp"

namespace ttt::tools {
namespace {

struct Finalist {
  std::string pupil;
  Spec spec;
};

// The server words its refusals for a pupil, and here a teacher reads them.
std::string why_not_entered(const std::runtime_error& error) {
  const auto* refusal = dynamic_cast<const client::ServerError*>(&error);
  switch (refusal != nullptr ? refusal->cause : ErrorCause::other) {
    case ErrorCause::not_on_roster:
      return "that name is not on the tournament's list. Rename the hand-in, or see `ttt tournament add`.";
    case ErrorCause::was_removed: return "it was removed from the tournament. See `ttt tournament readmit`.";
    case ErrorCause::in_a_game:
    case ErrorCause::in_a_tournament:
      return "it is still in another tournament or game. See `ttt tournament list`, and `ttt tournament end`.";
    default: return error.what();
  }
}

class Finals {
 public:
  Finals(client::Login admin, std::string tournament) : admin_(std::move(admin)), tournament_(std::move(tournament)) {
    client::Remote server(admin_);
    const auto classes = server.ask<message::Classes>(request::Classes{}).classes;
    const auto standings = server.ask<message::Standings>(request::Standings{{tournament_}});
    if (standings.status == Status::finished) throw std::runtime_error(tournament_ + " is over");
    terms_ = *resolve(standings.terms);
    status_ = standings.status;
    members_only_ = standings.class_name.has_value();
    for (const message::ClassHeading& each : classes) {
      if (members_only_ && standings.class_name != each.class_name) continue;
      const auto members = server.ask<message::Class>(request::Class{{each.class_name}}).members;
      members_.insert(members_.end(), members.begin(), members.end());
    }
  }

  /// A hand-in is entered if grading on the tournament's board would find that it can play.
  void build(const std::vector<HandIn>& hand_ins, ProgramBuilder& builder, const GradeOptions& options) {
    const ProjectWish wish = project_wish_for(options);
    if (wish.adapter) check_adapter(*wish.adapter, builder);
    ExamSettings settings = options.exam;
    settings.terms.rules = terms_.rules;
    const Exam exam = make_audition(settings);
    // The server keeps the clocks, so each bot starts before it is entered. They all do so at once, and share the
    // cores.
    const Millis start_time = exam.options.load_time * (1 + (std::ssize(hand_ins) / core_count()));
    bot_options_ = {
        .start_time = start_time, .load_time = start_time, .warm_up_on = terms_.rules, .is_one_of_many = true};
    Tasks tasks(hand_ins.size());
    tasks.work_on(static_cast<std::size_t>(options.jobs.value_or(core_count())), [&] {
      while (const auto index = tasks.take()) build_one(hand_ins[*index], wish, exam, builder);
    });
    if (finalists_.empty() && !os::interrupted()) throw std::runtime_error("no hand-in can play");
  }

  void play() {
    Tasks tasks(finalists_.size());
    tasks.work_on(finalists_.size(), [&] {
      if (const auto index = tasks.take()) play_one(finalists_[*index]);
    });
    if (ending_) {
      client::print(client::standings_table(ending_->standings));
    } else if (os::interrupted()) {
      client::say("Stopped. If the tournament was running, it is now paused. To go on, run this again.");
    } else {
      throw std::runtime_error("no hand-in played to the end");
    }
  }

 private:
  void tell(const std::string& pupil, const std::string& news) {
    const std::lock_guard lock(mutex_);
    client::warn(pupil + ": " + news);
  }

  void build_one(const HandIn& hand_in, const ProjectWish& wish, const Exam& exam, ProgramBuilder& builder) {
    Grade grade;
    try {
      Contents contents = read_contents(hand_in.parts);
      if (!contents.read_failure.empty()) throw std::runtime_error(contents.read_failure);
      if (auto spec = audition(find_projects(std::move(contents.files), wish), exam, builder, grade)) {
        tell(hand_in.pupil, "built.");
        const std::lock_guard lock(mutex_);
        finalists_.push_back({hand_in.pupil, std::move(*spec)});
        return;
      }
    } catch (const std::exception& error) {
      grade.verdict = error.what();
    }
    if (grade.status == GradeStatus::build_failed) grade.verdict = "It does not compile.";
    if (grade.status == GradeStatus::failed) grade.verdict = "It cannot finish a game. " + grade.verdict;
    tell(hand_in.pupil, "not entered. " + grade.verdict);
  }

  std::optional<std::string> code_of_member(const std::string& pupil) const {
    const Name name = *parse_name(pupil);
    std::vector<std::string> codes;
    for (const message::Member& member : members_) {
      const Name listed = *parse_name(member.name);
      if (listed.key == name.key) return member.code;
      if (LooseName(listed).matches(LooseName(name))) codes.push_back(member.code);
    }
    if (!members_only_) return std::nullopt;
    if (codes.size() != 1) throw std::runtime_error("no one member of the class has that name. Rename the hand-in");
    return codes.front();
  }

  // A class member's hand-in signs in as that member's bot. Any other takes the pupil's name, with a suffix if the
  // pupil is connected under it.
  std::unique_ptr<client::Remote> connect_as(const std::string& pupil) const {
    client::Login login = admin_;
    login.guest = false;
    login.as_bot = true;
    login.name = pupil;
    if (const auto code = code_of_member(pupil)) login.code = *code;
    try {
      return std::make_unique<client::Remote>(login);
    } catch (const client::ServerError& error) {
      if (error.code != ErrorCode::name_taken) throw;
    }
    login.name = pupil + std::string(bot_suffix);
    return std::make_unique<client::Remote>(login);
  }

  void play_one(const Finalist& finalist) {
    bool answered = false;
    const auto answer = [&](bool entered) {
      if (!std::exchange(answered, true)) count_answer(entered);
    };
    try {
      const auto bot = make_bot(finalist.spec, bot_options_);
      bot->new_game(0);
      const auto server = connect_as(finalist.pupil);
      client::Seat seat(*server, request::Enter{{tournament_}, finalist.pupil});
      play_seated(seat, *bot,
                  {.patience = hang_time,
                   .on_fault = [&](const std::string& news) { tell(finalist.pupil, news); },
                   .on_entered = [&] { answer(true); },
                   .on_over =
                       [&](const message::TournamentOver& over) {
                         const std::lock_guard lock(mutex_);
                         ending_ = over;
                       }});
      // The pause must come before this connection closes, so that its game is called off and not forfeited.
      if (os::interrupted()) server->send(request::PauseTournament{{tournament_}});
    } catch (const std::runtime_error& error) {
      tell(finalist.pupil,
           answered ? std::string("no longer playing: ") + error.what() : "not entered: " + why_not_entered(error));
      answer(false);
    }
  }

  void count_answer(bool entered) {
    const std::lock_guard lock(mutex_);
    entered_ += entered ? 1 : 0;
    if (++answered_ < finalists_.size() || entered_ == 0) return;
    client::say(fmt::format("{} entered. Leave this running.", entered_));
    if (status_ == Status::running) return;
    client::say(fmt::format("Next, in another terminal: ttt tournament {} {}",
                            status_ == Status::paused ? "resume" : "start", os::quoted_for_shell(tournament_)));
  }

  client::Login admin_;
  std::string tournament_;
  Terms terms_;
  Status status_ = Status::open;
  bool members_only_ = false;
  std::vector<message::Member> members_;  ///< Of the tournament's class, or else of all classes.
  std::vector<Finalist> finalists_;
  BotOptions bot_options_;
  std::mutex mutex_;
  std::size_t answered_ = 0;
  int entered_ = 0;
  std::optional<message::TournamentOver> ending_;
};

}  // namespace

void seat_hand_ins(const GradeOptions& options, const std::string& tournament, const client::Login& admin) {
  const std::vector<HandIn> hand_ins = hand_ins_to_run(options).found;
  const auto builder = builder_for(options);
  Finals finals(admin, tournament);
  os::raise_descriptor_limit();
  os::Console::get().keep_output_flowing();
  finals.build(hand_ins, *builder, options);
  finals.play();
}

}  // namespace ttt::tools
