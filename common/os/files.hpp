// Files, by paths in UTF-8. Only this folder uses std::filesystem, which on Windows garbles a path made from a string.
#pragma once

#include <cstdint>
#include <fstream>
#include <optional>
#include <string>
#include <string_view>

namespace ttt::os {

/// Joins the two with this system's separator.
std::string path_in(const std::string& folder, const std::string& name);
std::string file_name(const std::string& path);

bool exists(const std::string& path);
/// False unless both exist.
bool is_same_file(const std::string& path, const std::string& other_path);

// The rest throw std::system_error, which names the path.

enum class FileKind : std::uint8_t { ordinary, folder, other };

struct FileStatus {
  FileKind kind = FileKind::other;
  std::uint64_t size = 0;
};

FileStatus file_status(const std::string& path);

std::string absolute_path(const std::string& path);
/// The same, with links followed. The file must be there.
std::string real_path(const std::string& path);

/// Creates the file, and its folders, for the user's eyes only. On Windows they are as private as the folder above.
void write_private_file(const std::string& path, std::string_view text);

/// Creates the file and its folders in the same way, if it is not there.
void ensure_private_file(const std::string& path);

/// Creates an ordinary file, and refuses to replace one. Throws std::runtime_error.
void write_new_file(const std::string& path, std::string_view text);

/// The same, but one that is there is replaced.
void replace_file(const std::string& path, std::string_view text);

void rename_file(const std::string& path, const std::string& new_path);
void shorten_file(const std::string& path, std::uint64_t size);

/// Waits until a file's contents and its name are on the disk, where a power cut cannot undo them. Do not use it on a
/// file that SQLite has open: it would release SQLite's locks.
void sync_file(const std::string& path);

/// The same for the names in the folder that holds a file, and in each folder above, any of which may be new.
void sync_folders_above(const std::string& path);

/// At most `max_bytes` from the start of a file.
std::string read_file(const std::string& path, std::size_t max_bytes);

std::ifstream open_to_read(const std::string& path);
std::ofstream open_to_append(const std::string& path);

/// It is no error if the file is not there.
void remove_file(const std::string& path);
/// For cleaning up after another failure, which is the one to report.
void try_to_remove_file(const std::string& path);

struct DiskSpace {
  std::uint64_t capacity = 0;
  std::uint64_t available = 0;
};

/// The space on the disk that a file is on, or nothing if the disk does not say.
std::optional<DiskSpace> disk_space(const std::string& path);

}  // namespace ttt::os
