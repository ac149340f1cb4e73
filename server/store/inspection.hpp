// Reads all of a data file, to find what is damaged.
#pragma once

#include <string>
#include <vector>

namespace ttt::server {

struct Damage {
  std::vector<std::string> faults;   ///< A sentence for each.
  bool has_set_aside_items = false;  ///< Whether any of the faults is one that a server has set aside in the file.
};

/// It works on a temporary copy of the file, which nobody else may have open.
Damage find_damage(const std::string& path);

}  // namespace ttt::server
