// Reads the files given with --offer, once, as the server starts.
#pragma once

#include <string>
#include <vector>

#include "server/http/offered_files.hpp"

namespace ttt::server {

/// In the order given, after the ttt.exe that is beside a Windows server. Throws std::runtime_error, naming the flag
/// and the file.
std::vector<OfferedFile> read_offered_files(const std::vector<std::string>& paths);

}  // namespace ttt::server
