#include "server/runtime/outbox.hpp"

namespace ttt::server {

void Outbox::expect_answer(ConnectionId asker, std::string id) {
  asker_ = id.empty() ? ConnectionId::none : asker;
  request_id_ = std::move(id);
}

void Outbox::echo_request_id(ConnectionId to) {
  if (to != asker_) return;
  text_.append(R"(,"id":)").append(std::exchange(request_id_, {}));
  asker_ = ConnectionId::none;
}

void Outbox::send_encoded(ConnectionId to, std::string_view json) {
  const std::size_t offset = text_.size();
  text_ += json.substr(0, json.size() - 1);  // The closing brace belongs to the ending.
  send(to, since(offset));
}

void Outbox::cancel_job(const Ticket& ticket) {
  if (std::erase_if(jobs_, [&](const Job& job) { return job.ticket == ticket; }) == 0)
    cancelled_jobs_.push_back(ticket);
}

void Outbox::clear() {
  text_.clear();
  deliveries_.clear();
  closes_.clear();
  jobs_.clear();
  cancelled_jobs_.clear();
  notices_.clear();
  bytes_to_send_ = 0;
  asker_ = ConnectionId::none;
}

}  // namespace ttt::server
