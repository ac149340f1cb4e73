#include "server/http/sign_in_route.hpp"

#include "server/http/site.hpp"

namespace ttt::server {
namespace {

// A browser leaves out its scheme's usual port. A server with a certificate may have redirected the link to https.
bool is_origin_at(const std::string& origin, const std::string& address) {
  return origin == "http://" + address || origin + ":80" == "http://" + address || origin == "https://" + address ||
         origin + ":443" == "https://" + address;
}

// The origin must be the link's own address. Matching the Host would not be enough, because any site can point its name
// at this machine.
bool may_use(const SignInLink& link, const WebRequest& request) {
  return request.from_this_machine && (!request.origin || is_origin_at(*request.origin, link.address));
}

}  // namespace

WebResponse post_sign_in(const Site& site, const WebRequest& request) {
  SignInLink* const link = site.sign_in_link.get();
  if (link == nullptr || !may_use(*link, request))
    return refusal(403,
                   "That sign-in link does not work here, so type the admin key. It is in the file that the server "
                   "named as it started, unless it was given with --admin-key.");
  if (!link->ticket.redeem(request.credentials("Ticket").value_or(""), SignInTicket::Clock::now())) {
    return refusal(
        403, "That sign-in link is used up, too old or not right, so type the admin key. " + link->where_the_key_is);
  }
  return respond(200, "text/plain; charset=utf-8", site.admin_key.value()).with("Cache-Control", "no-store");
}

}  // namespace ttt::server
