#include "common/os/memory.hpp"

#include <malloc.h>

namespace ttt::os {

void release_free_memory() { malloc_trim(0); }

}  // namespace ttt::os
