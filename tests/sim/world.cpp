#include "tests/sim/world.hpp"

#include "common/protocol/line_framer.hpp"
#include "server/hub/hub.hpp"
#include "server/store/maintenance.hpp"
#include "tests/sim/actor.hpp"
#include "tests/sim/coursework.hpp"
#include "tests/sim/faulty_storage.hpp"
#include "tests/sim/outsider.hpp"
#include "tests/support/invariants.hpp"
#include "tests/support/test_tools.hpp"

namespace ttt::test {
namespace {

using namespace std::chrono_literals;
using server::ConnectionId;

/// One direction of a connection.
struct Flow {
  std::string in_flight;
  LineFramer framer{limits::line_bytes};

  /// Lets some of the bytes arrive: part of a message, or several.
  void arrive(Dice& dice, const auto& on_line) {
    const auto count = dice.one_in(4) ? static_cast<std::size_t>(dice.below(in_flight.size() + 1)) : in_flight.size();
    const std::string bytes = in_flight.substr(0, count);
    in_flight.erase(0, count);
    insist(framer.feed(bytes, on_line), "a line was too long");
  }
};

struct Wire {
  Flow to_server;
  Flow to_client;
  bool has_hung_up = false;
};

class World {
 public:
  World(unsigned seed, PlantedBug bug)
      : dice_(seed), bug_(bug), has_classes_(seed % 4 < 2), has_coursework_(seed % 8 < 2) {
    for (int count = 2 + dice_.below(5); count > 0; --count)
      seats_.push_back({Actor("p" + std::to_string(count), dice_, ledger_, seed % 2 == 0)});
    seats_.push_back({.actor = Actor("greedy", dice_, ledger_, false), .is_greedy = true});
    start();
    if (has_classes_) make_classes();
    if (has_coursework_) set_an_assignment();
  }

  Activity run() {
    for (int step = 0; step < 1500; ++step) {
      try {
        take_step();
        check_invariants(*hub_);
      } catch (const FaultyStorage::CommitFailed&) {
        crash();
      }
    }
    wind_down();
    const std::vector<std::string> faults = server::back_up({folder_ / "sim.db"}, folder_ / "copy.db").faults;
    insist(faults.empty(), "backup finds fault with a sound file: " + Json(faults).dump());
    return {.positions = ledger_.positions(),
            .crashes = crashes_,
            .power_cuts = power_cuts_,
            .greedy_requests = seats_.back().actor.answers(),
            .tournament_games = ledger_.check_tournaments(*storage_),
            .rated_games = ledger_.check_rated_games(*storage_),
            .repeated_openings = Ledger::check_openings(*storage_),
            .paced_moves = pace_.checked(),
            .stopped_clocks = pause_.checked(),
            .deleted_games = ledger_.deleted_games(),
            .readmissions = ledger_.readmissions(),
            .hand_ins = promises_.hand_ins,
            .lost_jobs = promises_.lost_jobs,
            .league_pairings = promises_.pairings};
  }

 private:
  struct Seat {
    Actor actor;
    ConnectionId connection = ConnectionId::none;
    bool is_greedy = false;
  };

  struct Desk {
    std::unique_ptr<CourseworkActor> actor;
    ConnectionId connection = ConnectionId::none;
  };

  void take_step() {
    Seat& seat = seats_[static_cast<std::size_t>(dice_.below(seats_.size()))];
    // Connecting while connected is a takeover: the old connection's bytes, and its close, may still arrive.
    if (!wires_.contains(seat.connection) || dice_.one_in(80)) connect(seat);
    Wire& wire = wires_.at(seat.connection);
    wire.to_client.arrive(dice_, [&](std::string_view line) { seat.actor.hear(Json::parse(line)); });
    if (!dice_.one_in(3))
      wire.to_server.in_flight += seat.is_greedy && dice_.one_in(8) ? seat.actor.flood() : seat.actor.act();
    if (dice_.one_in(200) && !std::exchange(wire.has_hung_up, true)) hub_->end_input(seat.connection, now_);
    if (has_classes_ && dice_.one_in(6)) ask_as_outsider();
    if (has_coursework_) work_at(desks_[static_cast<std::size_t>(dice_.below(desks_.size()))]);

    for (auto& entry : wires_) {
      const auto receive = [&](std::string_view line) { hub_->receive(entry.first, line, now_.steady, now_); };
      if (!dice_.one_in(3) && !entry.second.has_hung_up && hub_->wants_input(entry.first))
        entry.second.to_server.arrive(dice_, receive);
    }
    // A slice may end with requests still waiting.
    for (int turns = dice_.below(8); turns > 0 && hub_->serve_next(now_);) --turns;
    if (dice_.one_in(30)) drop(std::next(wires_.begin(), dice_.below(wires_.size()))->first);
    if (dice_.one_in(400)) return crash();
    if (has_classes_ && dice_.one_in(600)) return compare_ratings_across_a_crash();
    if (dice_.one_in(400)) {
      using enum FaultyStorage::Fault;
      constexpr std::array faults{before_the_write, before_the_sync, after_the_write};
      storage_->next_commit = faults.at(static_cast<std::size_t>(dice_.below(faults.size())));
    }
    if (dice_.one_in(3)) return;  // The batch grows.
    pass(Millis(dice_.below(dice_.one_in(100) ? 20'000 : 150)));
  }

  void connect(Seat& seat) {
    seat.connection = ConnectionId{++last_connection_};
    hub_->connect(seat.connection, "", now_);
    wires_[seat.connection].to_server.in_flight = seat.actor.greet();
  }

  void ask_as_outsider() {
    if (!wires_.contains(outsider_)) {
      outsider_ = ConnectionId{++last_connection_};
      hub_->connect(outsider_, "outsider", now_);
      wires_[outsider_].to_server.in_flight = outsider::greeting(bug_ == PlantedBug::trust_an_outsider);
    }
    wires_[outsider_].to_server.in_flight += outsider::question(dice_);
  }

  void work_at(Desk& desk) {
    if (!wires_.contains(desk.connection)) {
      desk.connection = ConnectionId{++last_connection_};
      hub_->connect(desk.connection, "desk", now_);
      wires_[desk.connection].to_server.in_flight = desk.actor->greet();
    }
    Wire& wire = wires_.at(desk.connection);
    wire.to_client.arrive(dice_, [&](std::string_view line) { desk.actor->hear(Json::parse(line)); });
    wire.to_server.in_flight += desk.actor->act();
  }

  void drop(ConnectionId connection) {
    hub_->disconnect(connection, now_);
    wires_.erase(connection);
  }

  void pass(Millis time) {
    now_.steady += time;
    now_.wall += time.count() / (bug_ == PlantedBug::move_too_soon ? 2 : 1);
    while (hub_->expire_next(now_.steady, now_)) {
    }
    pace_.committing(now_.wall);
    server::Outbox& outbox = hub_->commit();
    ledger_.committed();
    hub_->sent(now_);
    deliver(outbox);
    pause_.batch_sent();
    for (const ConnectionId closed : outbox.closes()) wires_.erase(closed);
    for (server::Job& job : outbox.take_jobs()) jobs_.push_back(std::move(job));
    // Some jobs end now, and some have run but are not reported until later. Even a cancelled one may still run.
    while (!jobs_.empty() && !dice_.one_in(5)) {
      jobs_.front().work(*tools_);
      finished_.push_back(jobs_.front().ticket);
      jobs_.pop_front();
    }
    for (; !finished_.empty() && !dice_.one_in(5); finished_.pop_front())
      hub_->job_finished(finished_.front(), Millis(dice_.below(5)), now_);
  }

  // Once a message is sent, it may have been read, whatever becomes of the connection.
  void deliver(const server::Outbox& outbox) {
    std::set<ConnectionId> welcomed;
    for (const auto& delivery : outbox.deliveries()) {
      const std::string line = std::string(outbox.text(delivery.body)).append(outbox.text(delivery.ending));
      if (line.starts_with(R"({"type":"welcome")")) welcomed.insert(delivery.to);
      if (line.starts_with(R"({"type":"clocks")")) pause_.sent(Json::parse(line));
      if (line.starts_with(R"({"type":"state")")) {
        const Json state = Json::parse(line);
        ledger_.told(state);
        pause_.sent(state);
        // An answer or a greeting may tell of an ending that is long past.
        const bool is_news = !state.contains("id") && !welcomed.contains(delivery.to);
        if (is_news && !state["result"].is_null() && !state["you"].is_null())
          ledger_.note_present_at_end(state["game"], state["you"] == "O" ? NOUGHT : CROSS);
      }
      if (delivery.to == outsider_) {
        outsider::check(line);
      } else if (const auto wire = wires_.find(delivery.to); wire != wires_.end()) {
        wire->second.to_client.in_flight += line + '\n';
      }
    }
  }

  Cell choose_for_bot(const server::Search& search) {
    const std::vector<Cell> moves = search.board.legal_moves();
    const Cell cell = moves[static_cast<std::size_t>(dice_.below(moves.size()))];
    ledger_.sent_move({{"game", search.game}, {"ply", search.board.ply()}, {"row", cell.row}, {"col", cell.col}});
    return cell;
  }

  void start() {
    storage_ = std::make_unique<FaultyStorage>(folder_ / "sim.db", disk_, ledger_, pace_, pause_, bug_);
    ledger_.restarted(*storage_);
    ledger_.check_against(*storage_);
    promises_.check_against(storage_->coursework());
    pace_.restarted(*storage_);
    pause_.restarted(*storage_);
    tools_.emplace(*storage_, [this](const server::Search& search) { return choose_for_bot(search); });
    now_.steady = Instant(Millis(dice_.below(1'000'000)));
    const auto new_token = [this] { return "token" + std::to_string(++last_token_); };
    hub_ = std::make_unique<server::Hub>(
        server::Settings{.grace = 10s, .admin_key = "key", .worker_key = SimulatedWorker::key, .new_token = new_token},
        *storage_, now_);
  }

  // The server is stopped, or killed, or the power fails.
  void crash() {
    ++crashes_;
    const bool is_sudden = disk_.stopped() || !dice_.one_in(4);
    if (is_sudden) disk_.stop();
    wires_.clear();
    hub_.reset();
    jobs_.clear();
    finished_.clear();
    tools_.reset();
    storage_.reset();
    disk_.stop();
    if (is_sudden && !dice_.one_in(3)) {
      ++power_cuts_;
      // How many writes are waiting depends on the checkpoints' thread, so they have dice of their own.
      Dice luck(static_cast<unsigned>(dice_.below(1'000'000)));
      disk_.come_back_from_power_cut([&luck, some = luck.one_in(2)] { return some && luck.one_in(2); });
    } else {
      disk_.come_back_from_kill();
    }
    start();
  }

  /// Sends a request on a connection of its own, and waits for the answer without moving the clock.
  Json order(Json request) {
    const ConnectionId teacher{++last_connection_};
    hub_->connect(teacher, "teacher", now_);
    request["id"] = "order";
    const Json hello{{"type", "hello"}, {"name", "teacher"}, {"guest", true}, {"admin_key", "key"}};
    for (const Json& each : {hello, request}) hub_->receive(teacher, each.dump(), now_.steady, now_);
    const std::string& heard = wires_[teacher].to_client.in_flight;
    while (!has(heard, R"("id":"order")")) {
      while (hub_->serve_next(now_)) {
      }
      pass({});
    }
    const Json answer = Json::parse(heard.substr(heard.find('\n')));
    drop(teacher);
    return answer;
  }

  std::function<Json()> card_of(server::PlayerId person) {
    return [this, person] {
      const std::vector<server::MemberRecord> now = storage_->members();
      const auto own = std::ranges::find(now, person, &server::MemberRecord::person_id);
      return own != now.end() ? Json(own->code) : Json();
    };
  }

  // Everyone but the greedy client is in the first.
  void make_classes() {
    std::vector<std::string> names;
    for (std::size_t seat = 0; seat + 1 < seats_.size(); ++seat) names.push_back("m" + std::to_string(seat));
    order({{"type", "create_class"}, {"class", "c0"}, {"names", names}});
    order({{"type", "create_class"}, {"class", "c1"}});
    const std::vector<server::MemberRecord> members = storage_->members();
    for (std::size_t seat = 0; seat < members.size(); ++seat) {
      const bool restless = seat == 2;
      seats_[seat].actor.join_class(card_of(members[seat].person_id), restless);
      if (!restless) ledger_.note_lasting_member(members[seat].person_id);
    }
  }

  // The first member has two tabs open.
  void set_an_assignment() {
    order({{"type", "create_assignment"}, {"class", "c0"}, {"assignment", "A"}});
    for (const std::size_t member : {0U, 0U, 1U}) {
      const server::PlayerId person = storage_->members().at(member).person_id;
      desks_.push_back({std::make_unique<SimulatedPupil>(person, card_of(person), dice_, promises_)});
    }
    for (int count = 0; count < 2; ++count)
      desks_.push_back({std::make_unique<SimulatedWorker>(dice_, promises_, false)});
  }

  // One worker that stays must be enough, whatever became of the others.
  void finish_the_coursework() {
    Desk desk{std::make_unique<SimulatedWorker>(dice_, promises_, true)};
    for (int step = 0; step < 5'000; ++step) {
      work_at(desk);
      const auto receive = [&](std::string_view line) { hub_->receive(desk.connection, line, now_.steady, now_); };
      wires_.at(desk.connection).to_server.arrive(dice_, receive);
      while (hub_->serve_next(now_)) {
      }
      pass({});
      if (step % 50 != 49) continue;
      const Json results = order({{"type", "assignment_results"}, {"assignment", "A"}});
      if (results["waiting"] == 0 && results["pairings_left"] == 0)
        return promises_.check_against(storage_->coursework());
    }
    insist(false, "a hand-in was never marked, or a league never finished");
  }

  void send_everyone_away() {
    storage_->next_commit = FaultyStorage::Fault::none;
    while (!wires_.empty()) drop(wires_.begin()->first);
  }

  // Before it, they are worked out game by game, through corrections. After it, all at once.
  void compare_ratings_across_a_crash() {
    send_everyone_away();
    const auto ladders = [this] {
      return Json{order({{"type", "ladder"}, {"class", "c0"}}),
                  order({{"type", "ladder"}, {"class", "c0"}, {"rows", 4}})};
    };
    const Json before = ladders();
    insist(before[0]["type"] == "ladder", "there is no ladder: " + before.dump());
    crash();
    insist(ladders() == before, "a crash changed the ratings from " + before.dump());
  }

  void wind_down() {
    send_everyone_away();
    // A tournament that is paused, or asleep after a restart, waits for ever unless someone comes.
    for (const auto& unfinished : storage_->tournament_headings({.admin = true}, 0))
      order({{"type", "resume_tournament"}, {"tournament", unfinished.tournament}});
    for (int minute = 0; minute < 25 * 60; ++minute) pass(1min);
    for (const auto& unfinished : storage_->tournament_headings({.admin = true}, 0))
      insist(unfinished.status == Status::open, "a tournament never ended");
    insist(hub_->running_games() == 0 && storage_->games({.finished = false, .with_private = true}).empty(),
           "a game never ended");
    if (has_coursework_) finish_the_coursework();
    if (has_classes_) compare_ratings_across_a_crash();
    ledger_.check_against(*storage_);
  }

  Dice dice_;
  PlantedBug bug_;
  bool has_classes_;
  bool has_coursework_;
  TempFolder folder_;
  MockDisk disk_;
  Ledger ledger_;
  PaceCheck pace_;
  PauseCheck pause_;
  ConnectionId outsider_ = ConnectionId::none;
  std::vector<Seat> seats_;
  Promises promises_;
  std::vector<Desk> desks_;
  std::map<ConnectionId, Wire> wires_;
  server::Now now_;
  std::unique_ptr<FaultyStorage> storage_;
  std::optional<TestTools> tools_;
  std::deque<server::Job> jobs_;
  std::deque<server::Ticket> finished_;
  std::unique_ptr<server::Hub> hub_;
  std::uint64_t last_connection_ = 0;
  int last_token_ = 0;
  std::size_t crashes_ = 0;
  std::size_t power_cuts_ = 0;
};

}  // namespace

Activity simulate(unsigned seed, PlantedBug bug) { return World(seed, bug).run(); }

}  // namespace ttt::test
