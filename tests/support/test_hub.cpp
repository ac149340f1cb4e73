#include "tests/support/test_hub.hpp"

#include "server/runtime/secrets.hpp"
#include "server/store/store.hpp"

namespace ttt::test {

Json Client::ask_raw(std::string_view line) {
  inbox.clear();
  hub.hub().receive(connection, line, hub.now().steady, hub.now());
  hub.deliver();
  return next();
}

void Client::send(const Json& request) const {
  hub.hub().receive(connection, request.dump(), hub.now().steady, hub.now());
}

Json Client::move(int row, int col) {
  return ask({{"type", "move"}, {"game", state["game"]}, {"row", row}, {"col", col}});
}

Json Client::next() {
  if (inbox.empty()) return nullptr;
  Json first = inbox.front();
  inbox.pop_front();
  return first;
}

Json Client::next(std::string_view type) {
  Json message = next();
  while (!message.is_null() && message["type"] != type) message = next();
  return message;
}

void Client::drop() {
  hub.hub().disconnect(connection, hub.now());
  hub.deliver();
}

TestHub::TestHub(server::Settings settings, std::string data)
    : data_(data.empty() ? folder_ / "test.db" : std::move(data)), settings_(std::move(settings)) {
  settings_.new_token = server::random_secret;
  settings_.admin_key = admin_key;
  settings_.worker_key = worker_key;
  restart();
}

void TestHub::restart() {
  jobs.clear();
  hub_.reset();
  tools_.reset();
  storage_.reset();
  now_.steady = Instant(Millis(5));  // A new process has a new monotonic clock.
  // Only a test that names its file can cut the power, so no other waits for the disk.
  storage_ = server::open_store({data_, !data_.starts_with(folder_.path())});
  tools_.emplace(*storage_);
  hub_ = std::make_unique<server::Hub>(settings_, *storage_, now_);
  deliver();
}

Client& TestHub::connect(const std::string& address) {
  const server::ConnectionId id{clients_.size() + 1};
  hub_->connect(id, address, now_);
  return clients_.try_emplace(id, Client{*this, id}).first->second;
}

Client& TestHub::join(const std::string& name, Json more, const std::string& address) {
  Client& client = connect(address);
  more.update({{"type", "hello"}, {"name", name}});
  Json welcome = client.ask(more);
  INFO(welcome);
  REQUIRE(welcome["type"] == "welcome");
  client.token = welcome.value("token", "");
  client.inbox.push_front(welcome);
  return client;
}

std::pair<Client&, Client&> TestHub::pair(Json terms) {
  Client& ada = join("Ada");
  Client& bo = join("Bo");
  terms["type"] = "play";
  REQUIRE(ada.ask(terms)["type"] == "waiting");
  REQUIRE(bo.ask(terms)["type"] == "state");
  ada.inbox.clear();
  return {ada, bo};
}

void TestHub::pass(Millis time) {
  const Instant until = now_.steady + time;
  do {
    const Instant next = std::clamp(hub_->next_deadline().value_or(until), now_.steady, until);
    now_.wall += (next - now_.steady).count();
    now_.steady = next;
    while (hub_->expire_next(now_.steady, now_)) {
    }
    deliver();
  } while (now_.steady < until || hub_->next_deadline().value_or(Instant::max()) <= until);
}

void TestHub::deliver() {
  const auto is_prompt = [](const auto& job) {
    return job.first.lane == server::Lane::history || job.first.lane == server::Lane::chores;
  };
  while (true) {
    while (hub_->serve_next(now_)) {
    }
    commit();
    const auto job = std::ranges::find_if(jobs, is_prompt);
    if (job == jobs.end()) return;
    run_job(job->first);
  }
}

void TestHub::commit(Millis sending) {
  server::Outbox& outbox = hub_->commit();
  now_.steady += sending;
  hub_->sent(now_);
  for (const server::Notice& notice : outbox.notices()) log.push_back(notice.text);
  for (const auto& delivery : outbox.deliveries()) {
    Client& client = clients_.at(delivery.to);
    Json message = Json::parse(std::string(outbox.text(delivery.body)).append(outbox.text(delivery.ending)));
    if (message["type"] == "state") client.state = message;
    client.inbox.push_back(std::move(message));
  }
  for (server::Job& job : outbox.take_jobs()) jobs.emplace(job.ticket, job);
  for (const server::Ticket& ticket : outbox.cancelled_jobs()) jobs.erase(ticket);
  for (const auto id : outbox.closes()) clients_.at(id).closed = true;
}

void TestHub::run_job(server::Ticket ticket, Millis took) {
  jobs.extract(ticket).mapped().work(*tools_);
  hub_->job_finished(ticket, took, now_);
  commit();
}

void TestHub::run_jobs() {
  for (const auto& [ticket, job] : std::map(jobs)) {
    if (jobs.contains(ticket)) run_job(ticket);
  }
  deliver();
}

void win_top_row(Client& winner, Client& loser) {
  for (int col = 0; col < 2; ++col) {
    winner.move(0, col);
    loser.move(1, col);
  }
  REQUIRE(winner.move(0, 2)["reason"] == "line");
}

}  // namespace ttt::test
