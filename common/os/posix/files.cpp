#include "common/os/files.hpp"

#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>

#include <array>
#include <filesystem>

#include "common/os/file_lock.hpp"
#include "common/os/posix/descriptor.hpp"

namespace ttt::os {
namespace {

namespace fs = std::filesystem;

Descriptor open_private(const fs::path& path) {
  if (path.has_parent_path() && fs::create_directories(path.parent_path())) {
    fs::permissions(path.parent_path(), fs::perms::owner_all);
  }
  Descriptor file(open(path.c_str(), O_RDWR | O_CREAT | O_CLOEXEC, S_IRUSR | S_IWUSR));
  if (!file) throw_errno(path);
  return file;
}

}  // namespace

bool exists(const std::string& path) { return access(path.c_str(), F_OK) == 0; }
std::string absolute_path(const std::string& path) { return fs::absolute(path); }
std::string real_path(const std::string& path) { return fs::canonical(path); }
void remove_file(const std::string& path) { fs::remove(path); }
void try_to_remove_file(const std::string& path) { unlink(path.c_str()); }

FileStatus file_status(const std::string& path) {
  struct stat status{};
  if (stat(path.c_str(), &status) != 0) throw_errno(path);
  if (!S_ISREG(status.st_mode)) return {S_ISDIR(status.st_mode) ? FileKind::folder : FileKind::other};
  return {FileKind::ordinary, static_cast<std::uint64_t>(status.st_size)};
}

void ensure_private_file(const std::string& path) { open_private(path); }

// Written before it is cut to length, so that a crash in between does not leave it empty.
void write_private_file(const std::string& path, std::string_view text) {
  const Descriptor file = open_private(path);
  if (write(file.get(), text.data(), text.size()) != std::ssize(text) || ftruncate(file.get(), std::ssize(text)) != 0) {
    throw_errno(path);
  }
}

void write_new_file(const std::string& path, std::string_view text) {
  const Descriptor file(open(path.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666));
  if (!file && errno == EEXIST) throw std::runtime_error(path + " exists already, and was left as it is");
  if (!file) throw_errno(path);
  while (!text.empty()) {
    const auto count = write(file.get(), text.data(), text.size());
    if (count < 0) {
      const int cause = errno;
      try_to_remove_file(path);  // A part of the file could be taken for the whole, and would block the next try.
      throw std::system_error(cause, std::generic_category(), path);
    }
    text.remove_prefix(static_cast<std::size_t>(count));
  }
}

void sync_file(const std::string& path) {
  const Descriptor file(open(path.c_str(), O_RDONLY | O_CLOEXEC));
  if (!file || fsync(file.get()) != 0) throw_errno(path);
  sync_folders_above(path);
}

// A folder that this user may not read is not one that we made, and some file systems have no sync for folders.
void sync_folders_above(const std::string& path) {
  for (auto above = fs::canonical(path); above.has_relative_path();) {
    above = above.parent_path();
    const Descriptor folder(open(above.c_str(), O_RDONLY | O_DIRECTORY | O_CLOEXEC));
    if (folder && fsync(folder.get()) != 0 && (errno == EIO || errno == ENOSPC)) throw_errno(above);
  }
}

std::string read_file(const std::string& path, std::size_t max_bytes) {
  const Descriptor file(open(path.c_str(), O_RDONLY | O_CLOEXEC));
  if (!file) throw_errno(path);
  std::string text;
  std::array<char, 4096> chunk{};
  while (text.size() < max_bytes) {
    const auto count = read(file.get(), chunk.data(), std::min(chunk.size(), max_bytes - text.size()));
    if (count < 0) throw_errno(path);
    if (count == 0) break;
    text.append(chunk.data(), static_cast<std::size_t>(count));
  }
  return text;
}

std::optional<DiskSpace> disk_space(const std::string& path) {
  std::error_code error;
  const fs::space_info disk = fs::space(path, error);
  if (error) return std::nullopt;
  return DiskSpace{disk.capacity, disk.available};
}

std::optional<FileLock> FileLock::try_lock(const std::string& path) {
  const auto file = std::make_shared<Descriptor>(open_private(path));
  if (flock(file->get(), LOCK_EX | LOCK_NB) == 0) return FileLock(file);
  if (errno != EWOULDBLOCK) throw_errno(path);
  return std::nullopt;
}

// NFS and SMB turn a lock on the whole file into one on a range of it.
bool FileLock::is_on_network_drive(const std::string& path) {
  const Descriptor file = open_private(path);
  struct flock range{};
  range.l_type = F_WRLCK;
  range.l_whence = SEEK_SET;
  if (fcntl(file.get(), F_GETLK, &range) != 0) throw_errno(path);
  return range.l_type != F_UNLCK;
}

}  // namespace ttt::os
