// For a request that cannot be answered at once. Its connection's later requests wait, so answers stay in order.
#pragma once

#include "server/runtime/context.hpp"

namespace ttt::server {

/// The answer to a request that could not read something stored.
inline Error damaged(const std::runtime_error& error) {
  return {ErrorCause::damaged, std::string("The server's data file is damaged: ") + error.what() + '.'};
}

/// The caller must see that `answer_due` is called later. Until then, messages to the session are events.
inline void postpone_answer(Context& context, Session& session) {
  session.postponed_id = context.outbox.take_request_id();
}

inline void answer_due(Context& context, ConnectionId asker, Answer answer) {
  context.events.emplace_back(event::AnswerDue{asker, std::move(answer)});
}

/// Runs `read(Archive&)`, which returns a Checked value, off the hub's thread. Then `answer(Session&, result)` is the
/// Answer. `read` starts after the next commit, so it finds all that the asker has been told. A read that is
/// known to be slow has a `handicap`. The result, for a handler to return, says that there is no problem so far.
template <class Read, class Then>
Problem read_history(Context& context, Session& session, Read read, const Then& answer, Nanos handicap = {}) {
  using Result = std::invoke_result_t<Read, Archive&>;
  const auto work = [read = std::move(read)](JobTools& tools) {
    try {
      return std::make_shared<const Result>(read(tools.archive()));
    } catch (const std::runtime_error& error) {
      return std::make_shared<const Result>(damaged(error));
    }
  };
  const auto done = [&context, asker = session.connection, answer](const std::shared_ptr<const Result>& result) {
    if (!*result && result->error().code == ErrorCode::damaged)
      context.outbox.log(Notice::Kind::damage, result->error().message);
    answer_due(context, asker, [answer, result](Session& same) { return answer(same, *result); });
  };
  postpone_answer(context, session);
  context.jobs.start_in_turn(session.history, Lane::history, {session.party, handicap}, work, done);
  return std::nullopt;
}

/// Messages as JSON text. A large one is slow to encode, so that is part of the job.
using Encoded = std::vector<std::string>;
using EncodedRead = std::function<Checked<Encoded>(Archive&)>;

/// The usual case: what `read` returns is the answer.
inline Problem answer_from_history(Context& context, Session& session, EncodedRead read, Nanos handicap = {}) {
  const auto send = [&context](Session& asker, const Checked<Encoded>& found) -> Problem {
    if (!found) return found.error();
    for (const std::string& json : *found) context.outbox.send_encoded(asker.connection, json);
    return std::nullopt;
  };
  return read_history(context, session, std::move(read), send, handicap);
}

}  // namespace ttt::server
