// Who may send a request. Each request declares its `access`, and the hub does not compile with one that does not.
#pragma once

#include <cstdint>

namespace ttt {

enum class Access : std::uint8_t {
  anyone,   ///< Even before `hello`.
  greeted,  ///< A player or a guest.
  player,
  admin,
  worker,  ///< After `worker_hello`.
};

}  // namespace ttt
