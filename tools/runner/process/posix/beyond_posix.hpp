// What the runner needs that POSIX has no call for. linux.cpp has these, and another Unix needs a file like it.
#pragma once

#include "tools/runner/process/process.hpp"

namespace ttt::os {

// These two are of a process and its descendants.
ProcessorUse processor_use_under(int process);
std::uint64_t memory_use_under(int process);
bool is_asleep_under(int process);

// These three allocate nothing and take no lock, for the child reaper's sake.
void close_descriptors_from(int first);
/// From now on, a descendant whose parent dies becomes this process's child.
void adopt_orphans();
/// False if they cannot be listed.
bool kill_children();

}  // namespace ttt::os
