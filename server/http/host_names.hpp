// Which names a plain HTTP request may call the server by.
//
// Whoever owns a name on the internet can point it at an address inside a school (DNS rebinding). A browser there then
// lets that owner's page read whatever the server answers. The only sign of it is the name in the request's Host.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "server/http/web_message.hpp"

namespace ttt::server {

/// Whether `host`, with any port, is an address, a name that only a local network can resolve, or the name in one of
/// the operator's `origins`. An empty one is accepted too, since no browser leaves it out.
bool is_accepted_host(std::string_view host, const std::vector<std::string>& origins);

/// The page that says how to have the host accepted.
WebResponse refusal_of_host(std::string_view host);

}  // namespace ttt::server
