#include "tests/support/mock_disk.hpp"

#include <sqlite3.h>

#include <limits>
#include <map>
#include <mutex>
#include <optional>
#include <string>
#include <thread>
#include <utility>
#include <vector>

#include "common/os/files.hpp"

namespace ttt::test {

using FileContents = std::optional<std::string>;

struct FileChange {
  enum class Kind : std::uint8_t { write, truncate, remove };
  Kind kind = Kind::write;
  std::size_t offset = 0;
  std::string bytes;

  void apply_to(FileContents& file) const {
    if (kind == Kind::remove) return file.reset();
    if (!file) file.emplace();
    if (kind == Kind::truncate || file->size() < offset + bytes.size()) file->resize(offset + bytes.size());
    file->replace(offset, bytes.size(), bytes);
  }
};

/// The real file has every write. This is what a disk would have of it.
struct FileOnDisk {
  FileContents synced;
  std::vector<FileChange> unsynced;

  void sync() {
    for (const FileChange& change : unsynced) change.apply_to(synced);
    unsynced.clear();
  }
};

namespace {

void put_in_place(const std::string& path, const FileContents& contents) {
  contents ? os::replace_file(path, *contents) : os::remove_file(path);
  os::remove_file(path + "-shm");
}

}  // namespace

struct MockDisk::State {
  struct OpenFile {
    FileOnDisk* on_disk = nullptr;
    const sqlite3_io_methods* real = nullptr;
    sqlite3_io_methods methods{};
  };

  static inline State* present = nullptr;

  static FileOnDisk& on_disk(const std::string& path) {
    const auto [file, is_new] = present->files.try_emplace(path);
    if (is_new && os::exists(path)) file->second.synced = os::read_file(path, std::numeric_limits<std::size_t>::max());
    return file->second;
  }

  static const sqlite3_io_methods& note(sqlite3_file* file, FileChange change) {
    const std::lock_guard lock(present->mutex);
    const OpenFile& open = present->open_files.at(file);
    if (!present->stopped) open.on_disk->unsynced.push_back(std::move(change));
    return *open.real;
  }

  static int write(sqlite3_file* file, const void* bytes, int count, sqlite3_int64 offset) {
    const FileChange change{FileChange::Kind::write,
                            static_cast<std::size_t>(offset),
                            {static_cast<const char*>(bytes), static_cast<std::size_t>(count)}};
    return note(file, change).xWrite(file, bytes, count, offset);
  }

  static int truncate(sqlite3_file* file, sqlite3_int64 size) {
    return note(file, {FileChange::Kind::truncate, static_cast<std::size_t>(size)}).xTruncate(file, size);
  }

  static int sync(sqlite3_file* file, int /*flags*/) {
    const std::lock_guard lock(present->mutex);
    if (present->stopping_thread == std::this_thread::get_id() && present->syncs_left-- == 0) present->stopped = true;
    if (!present->stopped) present->open_files.at(file).on_disk->sync();
    return SQLITE_OK;
  }

  static int open(sqlite3_vfs* /*vfs*/, const char* path, sqlite3_file* file, int flags, int* out_flags) {
    const std::lock_guard lock(present->mutex);
    FileOnDisk* kept = path != nullptr && (flags & SQLITE_OPEN_DELETEONCLOSE) == 0 ? &on_disk(path) : nullptr;
    const int result = present->real->xOpen(present->real, path, file, flags, out_flags);
    if (result != SQLITE_OK || kept == nullptr) return result;
    OpenFile& opened = present->open_files[file] = {kept, file->pMethods, *file->pMethods};
    opened.methods.xWrite = write;
    opened.methods.xTruncate = truncate;
    opened.methods.xSync = sync;
    file->pMethods = &opened.methods;
    return SQLITE_OK;
  }

  static int remove(sqlite3_vfs* /*vfs*/, const char* path, int syncs_folder) {
    const std::lock_guard lock(present->mutex);
    if (FileOnDisk& file = on_disk(path); !present->stopped) {
      file.unsynced.push_back({FileChange::Kind::remove});
      if (syncs_folder != 0) file.sync();
    }
    return present->real->xDelete(present->real, path, 0);
  }

  void start_again() {
    stopped = false;
    stopping_thread = {};
  }

  sqlite3_vfs* real = sqlite3_vfs_find(nullptr);
  sqlite3_vfs mock = *real;
  std::mutex mutex;
  std::map<std::string, FileOnDisk> files;
  std::map<sqlite3_file*, OpenFile> open_files;
  bool stopped = false;
  std::thread::id stopping_thread;
  int syncs_left = 0;
};

MockDisk::MockDisk() : state_(std::make_unique<State>()) {
  State::present = state_.get();
  state_->mock.zName = "mock disk";
  state_->mock.xOpen = State::open;
  state_->mock.xDelete = State::remove;
  sqlite3_vfs_register(&state_->mock, 1);
}

MockDisk::~MockDisk() {
  sqlite3_vfs_unregister(&state_->mock);
  sqlite3_vfs_register(state_->real, 1);
}

void MockDisk::stop() {
  const std::lock_guard lock(state_->mutex);
  state_->stopped = true;
}

void MockDisk::stop_at_sync(int syncs_before) {
  const std::lock_guard lock(state_->mutex);
  state_->stopping_thread = std::this_thread::get_id();
  state_->syncs_left = syncs_before;
}

bool MockDisk::stopped() const {
  const std::lock_guard lock(state_->mutex);
  return state_->stopped;
}

void MockDisk::come_back_from_power_cut(const std::function<bool()>& survives) {
  for (auto& [path, file] : state_->files) {
    // A log that is deleted and made again is another file, so the old one cannot get the new one's writes.
    for (const FileChange& change : std::exchange(file.unsynced, {})) {
      if (survives()) {
        change.apply_to(file.synced);
      } else if (change.kind == FileChange::Kind::remove) {
        break;
      }
    }
    put_in_place(path, file.synced);
  }
  state_->start_again();
}

void MockDisk::come_back_from_kill() {
  for (const auto& [path, file] : state_->files) {
    FileOnDisk written = file;
    written.sync();
    put_in_place(path, written.synced);
  }
  state_->start_again();
}

}  // namespace ttt::test
