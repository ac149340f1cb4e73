// Unpacks files from a zip archive in memory, through minizip, up to a limit on their total size.
#pragma once

#include <cstdint>
#include <map>

#include "common/protocol/expected.hpp"
#include "common/sheets/sheet.hpp"

namespace ttt::sheets {

inline constexpr std::size_t most_unpacked_bytes = std::size_t{32} << 20U;
inline constexpr std::size_t most_parts = 10'000;

/// One spelling for the ways in which programs write a path: in lower case, with forward slashes and none at the start,
/// and with no ".", ".." or percent-encoding.
std::string normal_part_path(std::string_view path);

class ZipReader {
 public:
  /// The bytes must outlive the reader.
  explicit ZipReader(std::string_view bytes);
  ZipReader(const ZipReader&) = delete;
  ZipReader& operator=(const ZipReader&) = delete;
  ~ZipReader();

  bool is_open() const { return archive_ != nullptr; }
  std::size_t entry_count() const;

  /// `has` and `unpack` compare normal paths, and look among the first `most_parts` entries.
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
  struct Place {
    std::uint64_t offset = 0;
    std::uint64_t number = 0;
  };

  void index_parts();
  std::optional<Failure> unpack_into(std::string& content, std::size_t most_bytes);

  Source source_;
  std::map<std::string, Place> parts_;  ///< By normal path.
  void* archive_ = nullptr;
  std::size_t unpacked_ = 0;
  bool going_through_ = false;
};

}  // namespace ttt::sheets
