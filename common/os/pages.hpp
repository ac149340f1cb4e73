// Memory straight from the system, which hands each page over only when it is first touched.
#pragma once

#include <cstddef>
#include <memory>

namespace ttt::os {

struct FreePages {
  std::size_t bytes;
  void operator()(void* pages) const;
};

using Pages = std::unique_ptr<void, FreePages>;

/// Null if there is not that much. Unlike calloc, it never stops to clear them, which can take many milliseconds.
Pages zeroed_pages(std::size_t bytes);

}  // namespace ttt::os
