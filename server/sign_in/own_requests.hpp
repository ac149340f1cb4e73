// Answers what players ask about themselves: where their seat is, and for a first name of their own.
#pragma once

#include "server/lobby/lobby.hpp"
#include "server/sign_in/admission.hpp"

namespace ttt::server {

class OwnRequests {
 public:
  OwnRequests(Context& context, Players& players, Admission& admission)
      : context_(context), players_(players), admission_(admission) {}

  Problem handle(Session& session, const request::Whereabouts& /*asked*/) {
    const PlayerHold player = players_.held_as(session.viewer);
    return context_.answer(session, message::Whereabouts{.connected = player && player->online(),
                                                         .playing = player && player->is_engaged()});
  }

  Problem handle(Session& session, const request::TakeName& asked) {
    if (!Players::is_unnamed(*session.player))
      return Error{ErrorCause::already_named, "You have a name already. Connect again to be someone else."};
    if (auto problem = check_free(*session.player)) return problem;
    const auto name = parse_name_field("name", asked.name);
    if (!name) return name.error();
    // Only a `hello` is slowed down for guessing, so this must not say whether the name is really a code.
    if (admission_.may_be_a_code(asked.name))
      return field_error(ErrorCause::wrong_value, "name", R"(looks like a code. Give it in a "hello")");
    if (auto problem = players_.rename(session.player, *name)) return problem;
    return context_.answer(session, message::Done{});
  }

 private:
  Context& context_;
  Players& players_;
  Admission& admission_;
};

}  // namespace ttt::server
