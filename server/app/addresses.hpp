// The addresses at which people reach a server, as HOST:PORT, and the lines that tell them how to join.
#pragma once

#include "server/app/configuration.hpp"
#include "server/net/listener.hpp"

namespace ttt::server {

struct Addresses {
  std::string for_this_machine() const;
  std::vector<std::string> for_other_machines() const;
  /// `arguments` go at the end of each command.
  std::string how_to_join(const std::string& arguments) const;

  const Configuration& configuration;
  const Listener& listener;
};

}  // namespace ttt::server
