// The real hub and store, with clients that are only lists of messages and a clock that the test moves.
#pragma once

#include <deque>
#include <map>
#include <memory>

#include "server/hub/hub.hpp"
#include "tests/support/test.hpp"
#include "tests/support/test_tools.hpp"

namespace ttt::test {

class TestHub;

/// For a `hello`.
inline const Json as_guest{{"guest", true}};

struct Client {
  /// Sends a request and takes the next message, having thrown away all that came before.
  Json ask(const Json& request) { return ask_raw(request.dump()); }
  Json ask_raw(std::string_view line);
  /// Hands a request to the hub, which does nothing more until `deliver`.
  void send(const Json& request) const;
  Json move(int row, int col);

  /// Takes the next message, or the next of one type. Null if there is none.
  Json next();
  Json next(std::string_view type);
  void drop();

  TestHub& hub;
  server::ConnectionId connection;
  std::deque<Json> inbox;
  Json state;  ///< The last that arrived.
  std::string token;
  bool closed = false;
};

class TestHub {
 public:
  static constexpr const char* admin_key = "the-admin-key";
  static constexpr const char* worker_key = "the-worker-key";

  explicit TestHub(server::Settings settings = {}, std::string data = "");

  Client& connect(const std::string& address = "192.0.2.1");
  /// Connects and says hello, with any `more` fields.
  Client& join(const std::string& name, Json more = Json::object(), const std::string& address = "192.0.2.1");
  /// Ada as O and Bo as X, in a game on those terms.
  std::pair<Client&, Client&> pair(Json terms = Json::object());

  void pass(Millis time);
  /// Moves the clock without firing deadlines, as when input is waiting.
  void skip(Millis time) { now_.steady += time; }
  /// As after kill -9: only what was committed is left.
  void restart();

  server::Hub& hub() { return *hub_; }
  server::Now now() const { return now_; }
  server::Storage& storage() { return *storage_; }

  /// Serves all that is waiting, reads the history for it, and gives out the messages.
  void deliver();
  /// Only commits and gives out the messages, which takes `sending`.
  void commit(Millis sending = {});
  std::vector<std::string> log;

  /// The jobs that have been neither run nor cancelled.
  std::map<server::Ticket, server::Job> jobs;
  /// Runs one, and commits.
  void run_job(server::Ticket ticket, Millis took = Millis(1));
  /// Runs those that there are now. A built-in player takes the first free cell.
  void run_jobs();

 private:
  TempFolder folder_;
  std::string data_;
  server::Settings settings_;
  server::Now now_{Instant(Millis(1'000'000)), 1'800'000'000'000};
  std::unique_ptr<server::Storage> storage_;
  std::optional<TestTools> tools_;
  std::unique_ptr<server::Hub> hub_;
  std::map<server::ConnectionId, Client> clients_;
};

/// The player to move takes the top row, and so wins a 3x3 game that has not begun.
void win_top_row(Client& winner, Client& loser);

}  // namespace ttt::test
