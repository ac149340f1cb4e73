// Checks and answers the teacher's requests to list, rename and reseat players.
#pragma once

#include "server/classes/classes.hpp"
#include "server/tournaments/entries.hpp"

namespace ttt::server {

class PlayerRequests {
 public:
  PlayerRequests(Context& context, Players& players, Classes& classes, Entries& entries)
      : context_(context), players_(players), classes_(classes), entries_(entries) {}

  Problem handle(Session& session, const request::Who& who);
  Problem handle(Session& session, const request::RenamePlayer& rename);
  Problem handle(Session& session, const request::Reseat& reseat);

 private:
  std::optional<PlayerId> player_to_reseat(const Name& name);

  Context& context_;
  Players& players_;
  Classes& classes_;
  Entries& entries_;
};

}  // namespace ttt::server
