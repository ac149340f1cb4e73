// Checks a data file's records against each other.
#pragma once

#include <string>
#include <vector>

#include "server/store/database.hpp"

namespace ttt::server {

/// Returns a sentence for each disagreement. The journal must be empty.
std::vector<std::string> find_disagreements(Database& database);

}  // namespace ttt::server
