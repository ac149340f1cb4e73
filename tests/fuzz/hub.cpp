// Each line of the input is one event: a digit that picks a connection, then a request, "drop", "wait" or "restart".
// The hub must never throw, and must send only messages that a client can read.
#include "server/hub/hub.hpp"

#include <cstdlib>
#include <sstream>

#include "common/protocol/codec.hpp"
#include "server/store/store.hpp"
#include "tests/support/invariants.hpp"
#include "tests/support/test_tools.hpp"

namespace {

using namespace ttt;
using namespace ttt::server;

class Driver {
 public:
  Driver() { restart(); }

  void handle(std::string_view event) {
    ConnectionId& connection = connections_.at(static_cast<unsigned char>(event.front()) % connections_.size());
    event.remove_prefix(1);
    if (connection == ConnectionId::none) hub_->connect(connection = ConnectionId{++last_connection_}, "", now_);
    if (event == "drop") {
      hub_->disconnect(std::exchange(connection, ConnectionId::none), now_);
    } else if (event == "restart") {
      restart();
    } else if (event == "wait") {
      now_.steady += std::chrono::seconds(40);
    } else {
      hub_->receive(connection, event, now_.steady, now_);
    }
    settle();
  }

 private:
  // Built-in players make one move an event, so a tournament of theirs cannot make an input slow.
  void settle() {
    while (hub_->expire_next(now_.steady, now_) || hub_->serve_next(now_)) {
    }
    check_invariants(*hub_);
    Outbox& outbox = hub_->commit();
    hub_->sent(now_);
    for (const Outbox::Delivery& delivery : outbox.deliveries()) {
      if (!decode_message(std::string(outbox.text(delivery.body)).append(outbox.text(delivery.ending)))) std::abort();
    }
    for (const Job& job : outbox.take_jobs()) {
      job.work(tools_);
      hub_->job_finished(job.ticket, {}, now_);
    }
  }

  void restart() {
    connections_ = {};
    if (hub_) hub_->commit();
    const auto new_token = [this] { return "t" + std::to_string(++last_token_); };
    hub_.emplace(Settings{.grace = std::chrono::seconds(60), .admin_key = "key", .new_token = new_token}, *storage_,
                 now_);
  }

  std::unique_ptr<Storage> storage_ = open_store({});
  test::TestTools tools_{*storage_};
  std::optional<Hub> hub_;
  std::array<ConnectionId, 4> connections_{};
  Now now_;
  std::uint64_t last_connection_ = 0;
  int last_token_ = 0;
};

}  // namespace

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer's name.
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  Driver driver;
  std::istringstream events(std::string(data, data + size));
  for (std::string event; std::getline(events, event);) {
    if (!event.empty()) driver.handle(event);
  }
  return 0;
}
