// Checks the secrets in a `hello`, and makes an address wait if it guesses at them or comes and goes too fast.
// Nobody is refused for that, since a whole class may be behind the same address.
#pragma once

#include "server/classes/classes.hpp"
#include "server/sign_in/transfers.hpp"

namespace ttt::server {

class Admission {
 public:
  Admission(Context& context, Players& players, Classes& classes, const Transfers& transfers)
      : context_(context), players_(players), classes_(classes), transfers_(transfers) {}

  /// How long a `hello` must wait before it is looked at.
  Millis delay_for(const Session& session, const request::Hello& hello);

  /// Also decides whether the session is an admin's.
  Problem check_secrets(Session& session, const request::Hello& hello);

  Checked<Member*> check_code(Session& session, const std::string& code);

  struct Transferred {
    PlayerRecord player;
    std::string token;
  };
  Checked<Transferred> check_transfer(Session& session, const std::string& code);

  Problem check_worker_key(Session& session, const std::string& key);
  /// Refuses a name that is a member's code, which every screen would show.
  Problem check_is_no_code(const Session& session, const std::string& name);
  bool may_be_a_code(const std::string& name) const;

  /// How long any secret from `address` waits. A right one waits too, or a quick answer would give it away.
  Millis guess_delay(const std::string& address) const;
  void note_wrong_guess(const std::string& address, std::string_view secret);

 private:
  Error wrong_code(Session& session, Error why);
  bool returns_to_a_seat(const request::Hello& hello);

  Context& context_;
  Players& players_;
  Classes& classes_;
  const Transfers& transfers_;
  AddressRates wrong_guesses_{limits::wrong_guesses};
  AddressRates hellos_{limits::hellos};
};

}  // namespace ttt::server
