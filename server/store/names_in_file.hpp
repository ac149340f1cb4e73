// Looks through every name in a data file.
#pragma once

#include <vector>

#include "server/store/database.hpp"
#include "server/store/maintenance.hpp"

namespace ttt::server {

/// Lists everything whose name may refer to one of `names`, each once. The journal must be empty.
std::vector<Named> find_names_like(Database& database, const std::vector<std::string>& names);

}  // namespace ttt::server
