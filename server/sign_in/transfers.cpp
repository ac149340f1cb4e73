#include "server/sign_in/transfers.hpp"

#include "server/classes/codes.hpp"
#include "server/runtime/secrets.hpp"

namespace ttt::server {

Problem Transfers::handle(Session& session, const request::Transfer& asked) {
  if (session.member != 0)
    return Error{ErrorCause::transfer_of_member, "The code on your card signs you in on any computer."};
  const auto owner = context_.storage.player_with_token(hash_secret(asked.token));
  if (!owner || owner->id != session.viewer.player)
    return field_error(ErrorCause::wrong_value, "token", "is not the one that you signed in with");

  const PlayerId player = owner->id;
  end(player);
  const std::string code = transfer_code_from(context_.settings.new_token());
  Open& open = by_player_[player];
  open.key = key_of_code(code);
  open.token = asked.token;
  context_.after(limits::transfer_time, open.expiry, [this, player] { end(player); });
  by_key_[open.key] = player;
  return context_.answer(session, message::Transfer{code, limits::transfer_time});
}

std::optional<std::string> Transfers::token_for(const std::string& code) const {
  const auto found = by_key_.find(key_of_code(code));
  return found == by_key_.end() ? std::nullopt : std::optional(by_player_.at(found->second).token);
}

void Transfers::end(PlayerId player) {
  if (const auto open = by_player_.extract(player)) by_key_.erase(open.mapped().key);
}

}  // namespace ttt::server
