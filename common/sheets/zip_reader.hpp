// Unpacks files from a zip archive in memory, through minizip, up to a limit on their total size.
#pragma once

#include "common/protocol/expected.hpp"
#include "common/sheets/sheet.hpp"

namespace ttt::sheets {

inline constexpr std::size_t most_unpacked_bytes = std::size_t{32} << 20U;

class ZipReader {
 public:
  /// The bytes must outlive the reader.
  explicit ZipReader(std::string_view bytes);
  ZipReader(const ZipReader&) = delete;
  ZipReader& operator=(const ZipReader&) = delete;
  ~ZipReader();

  bool is_open() const { return archive_ != nullptr; }
  bool has(const std::string& path);

  /// The limit counts the bytes that come out, whatever size the archive claims for them.
  Expected<std::string, Complaint> unpack(const std::string& path);

  struct Entry {
    std::string path;  ///< As the archive has it, which may be anything.
    bool is_link = false;
    bool is_encrypted = false;
  };

  /// Goes through the archive, from its first entry.
  std::optional<Entry> next_entry();

  enum class Failure : std::uint8_t { damaged, too_large };
  Expected<std::string, Failure> unpack_entry(std::size_t most_bytes);

  /// What minizip takes for its file.
  struct Source {
    std::string_view bytes;
    std::size_t position = 0;
  };

 private:
  Source source_;
  void* archive_ = nullptr;
  std::size_t unpacked_ = 0;
  bool going_through_ = false;
};

}  // namespace ttt::sheets
