// The program's own memory.
#pragma once

namespace ttt::os {

/// Returns to the system what the program has freed. The allocator would keep it, in pieces that later work may not
/// fit.
void release_free_memory();

}  // namespace ttt::os
