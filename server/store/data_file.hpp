// Where a server keeps its data, and how that can fail.
#pragma once

#include <stdexcept>
#include <string>

namespace ttt::server {

struct DataFile {
  static constexpr const char* in_memory = ":memory:";

  std::string path = in_memory;
  bool fsync = true;  ///< Whether each commit waits for the disk, and so survives a power cut.
};

/// Its text names the file and the cause.
struct DataError : std::runtime_error {
  using std::runtime_error::runtime_error;
};

struct DataInUse : DataError {
  using DataError::DataError;
};

/// Throws the exception that is being handled again, as a DataError about `file`.
[[noreturn]] void rethrow_for(const DataFile& file);

}  // namespace ttt::server
