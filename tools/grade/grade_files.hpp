// Writes the files of `ttt grade`, into a folder that may hold an earlier run's, and the teacher's own.
#pragma once

#include <optional>
#include <string>

namespace ttt::tools {

/// Throws std::runtime_error if something that was never a pupil's page is at `path`.
void check_room_for_page(const std::string& path);

// If one of these moves an earlier file out of its way, it returns where that now is.

/// An earlier page is replaced only if nobody has changed it.
std::optional<std::string> write_page(const std::string& path, const std::string& page);

/// Earlier grades are kept if they differ.
std::optional<std::string> write_grades(const std::string& path, const std::string& csv);

}  // namespace ttt::tools
