#include "common/os/memory.hpp"

#include <malloc.h>

namespace ttt::os {

void release_free_memory() { _heapmin(); }

}  // namespace ttt::os
