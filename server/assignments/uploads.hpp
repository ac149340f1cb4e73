// Files that are on their way in. A file is longer than a line may be, so it comes in pieces.
#pragma once

#include "common/protocol/base64.hpp"
#include "server/assignments/finder.hpp"

namespace ttt::server {

class Uploads {
 public:
  explicit Uploads(Context& context) : context_(context) {}

  Problem handle(Session& session, const request::Upload& upload) {
    if (session.member == 0 && !session.is_worker) return needs_a_code();
    if (auto problem = add(session, upload)) return problem;
    return context_.answer(session, message::Done{});
  }

  /// Adds the last piece, and gives the whole file.
  Checked<std::string> finish(const Session& session, const request::Piece& last) {
    if (auto problem = add(session, last)) return *problem;
    return std::move(unfinished_.extract(session.party).mapped().bytes);
  }

  void connection_closed(const Session& session) {
    const Unfinished* own = find_in(unfinished_, session.party);
    if (own != nullptr && own->connection == session.connection) unfinished_.erase(session.party);
  }

 private:
  struct Unfinished {
    ConnectionId connection = ConnectionId::none;
    std::string bytes;
  };

  Problem add(const Session& session, const request::Piece& piece) {
    const auto bytes = from_base64(piece.data);
    if (!bytes) return field_error(ErrorCause::wrong_value, "data", "must be in base64");
    const int offset = piece.offset.value_or(0);
    if (offset == 0) unfinished_[session.party] = {session.connection};
    Unfinished* file = find_in(unfinished_, session.party);
    if (file == nullptr || file->connection != session.connection || offset != std::ssize(file->bytes))
      return Error{ErrorCause::upload_broken, "A part of the file is missing. Send it again from its start."};
    if (file->bytes.size() + bytes->size() > limits::hand_in_bytes) {
      unfinished_.erase(session.party);
      return limit_error(ErrorCause::too_large, limits::hand_in_bytes, "A hand-in may have {} bytes.");
    }
    file->bytes += *bytes;
    return std::nullopt;
  }

  Context& context_;
  /// A member has one at a time, however many connections they open.
  std::unordered_map<Party, Unfinished> unfinished_;
};

}  // namespace ttt::server
