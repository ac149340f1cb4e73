// POST /sign-in: the admin key, for the ticket in the teacher's sign-in link.
#pragma once

#include <string>

#include "server/http/sign_in_ticket.hpp"
#include "server/http/web_message.hpp"

namespace ttt::server {

struct Site;

struct SignInLink {
  std::string address;           ///< HOST:PORT. No page from another may use the ticket.
  std::string where_the_key_is;  ///< A sentence for someone on this machine whose ticket is refused.
  SignInTicket ticket{SignInTicket::Clock::now()};

  std::string url() const { return "http://" + address + "/#/ticket/" + ticket.secret(); }
};

WebResponse post_sign_in(const Site& site, const WebRequest& request);

}  // namespace ttt::server
