// Waits until what was written is on the disk, where a power cut cannot undo it. These throw std::system_error.
#pragma once

#include <string>

namespace ttt::os {

/// Syncs a file's contents and its name. Do not use it on a file that SQLite has open: it would release SQLite's locks.
void sync_file(const std::string& path);

/// Syncs the names in the folder that holds a file, and in each folder above, any of which may be new.
void sync_folders_above(const std::string& path);

}  // namespace ttt::os
