// The part of the PlayMachine that knows who the player is, and takes their name to another device.
#pragma once

#include <fmt/core.h>

#include <utility>

#include "client/session/address.hpp"
#include "client/terminal/play_context.hpp"

namespace ttt::client {

class IdentityPrompt {
 public:
  IdentityPrompt(PlayContext& context, Address server) : context_(context), server_(std::move(server)) {}

  void on(const message::Welcome& welcome) {
    token_ = welcome.token.value_or("");
    class_name_ = welcome.class_name;
    set_name(welcome.name);
  }

  void on(const message::ClassTournaments& news) {
    class_name_ = news.class_name;
    show();
  }

  void set_name(const std::string& name) {
    context_.name = name;
    show();
  }

  /// A member of a class has a code, which signs them in anywhere.
  bool is_in_a_class() const { return class_name_.has_value(); }

  void ask_for_transfer() { context_.send(request::Transfer{token_}); }

  void on(const message::Transfer& transfer) {
    context_.add(effect::StartPage{});
    context_.say(fmt::format("The code {} takes your name to another device, once, for {} minutes.", transfer.code,
                             std::chrono::round<std::chrono::minutes>(transfer.expires_in_ms).count()));
    context_.say("In a browser:  " + transfer_link(server_, transfer.code));
    context_.say(fmt::format("In a terminal: ttt play {} --transfer {}", server_.text(), transfer.code));
  }

 private:
  void show() {
    context_.add(
        effect::ShowIdentity{context_.name + (class_name_ ? ", " + *class_name_ : "") + " | not you? signout"});
  }

  PlayContext& context_;
  Address server_;
  std::string token_;
  std::optional<std::string> class_name_;
};

}  // namespace ttt::client
