// Reads all of a data file, to find what is damaged.
#pragma once

#include <string>
#include <vector>

namespace ttt::server {

/// A sentence for each fault. It works on a temporary copy, of a file that nobody else has open.
std::vector<std::string> find_damage(const std::string& path);

}  // namespace ttt::server
