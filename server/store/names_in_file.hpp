// Looks through every name in a data file.
#pragma once

#include <vector>

#include "server/store/database.hpp"
#include "server/store/maintenance.hpp"
#include "server/store/name_matcher.hpp"

namespace ttt::server {

/// All that has any of the mentions in it, each once. The journal must be empty.
std::vector<Named> find_mentions(Database& database, const std::vector<Mention>& mentions);

}  // namespace ttt::server
