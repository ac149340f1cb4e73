// Names for files and folders that are made from what users have typed.
#pragma once

#include <string>
#include <vector>

namespace ttt::sheets {

/// One for each pupil, safe on every system, and no two the same in any case of letters.
std::vector<std::string> file_stems_for(const std::vector<std::string>& pupils);

/// A file's name that is safe on every system. It keeps its ending, and has no folder.
std::string safe_file_name(const std::string& name);

/// Whether a file or a folder of this name is no part of anyone's own work, as .git and node_modules are not.
bool is_made_by_a_tool(const std::string& name);

}  // namespace ttt::sheets
