// The short-lived codes that take a player's name to another device. They are never stored, so a restart ends them.
#pragma once

#include <map>

#include "server/runtime/context.hpp"

namespace ttt::server {

class Transfers {
 public:
  explicit Transfers(Context& context) : context_(context) {}

  /// A player has one code at a time, so this ends any earlier one.
  Problem handle(Session& session, const request::Transfer& asked);

  /// The token that a code stands for. Nothing if the code is wrong, spent or too old.
  std::optional<std::string> token_for(const std::string& code) const;
  void end(PlayerId player);

 private:
  struct Open {
    std::string key;
    std::string token;
    Timer expiry;
  };

  Context& context_;
  std::map<PlayerId, Open> by_player_;
  std::map<std::string, PlayerId> by_key_;
};

}  // namespace ttt::server
