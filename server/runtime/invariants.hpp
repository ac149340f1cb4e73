// For the checks that each part of the hub makes of itself. Only tests call them: they look at everything.
#pragma once

#include <stdexcept>

namespace ttt::server {

inline void invariant(bool holds, const char* what) {
  if (!holds) throw std::logic_error(std::string("broken invariant: ") + what);
}

}  // namespace ttt::server
