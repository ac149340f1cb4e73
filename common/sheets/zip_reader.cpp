#include "common/sheets/zip_reader.hpp"

#include <fmt/core.h>
#include <minizip/unzip.h>

#include <algorithm>
#include <array>
#include <cctype>
#include <charconv>
#include <utility>

namespace ttt::sheets {
namespace {

ZipReader::Source& source_of(void* stream) { return *static_cast<ZipReader::Source*>(stream); }

uLong read_source(void* /*opaque*/, void* stream, void* buffer, uLong size) {
  auto& source = source_of(stream);
  const std::size_t count = source.bytes.copy(static_cast<char*>(buffer), size, source.position);
  source.position += count;
  return static_cast<uLong>(count);
}

long seek_source(void* /*opaque*/, void* stream, ZPOS64_T offset, int origin) {
  auto& source = source_of(stream);
  if (origin == ZLIB_FILEFUNC_SEEK_CUR) offset += source.position;
  if (origin == ZLIB_FILEFUNC_SEEK_END) offset += source.bytes.size();
  if (offset > source.bytes.size()) return -1;
  source.position = offset;
  return 0;
}

std::string unescaped_in_lower_case(std::string_view text) {
  std::string plain;
  for (std::size_t at = 0; at < text.size(); ++at) {
    auto byte = static_cast<unsigned char>(text[at]);
    const char* digits = text.data() + at + 1;
    unsigned char escaped = 0;
    if (byte == '%' && at + 2 < text.size() && std::from_chars(digits, digits + 2, escaped, 16).ptr == digits + 2) {
      byte = escaped;
      at += 2;
    }
    plain += static_cast<char>(byte < 0x80 ? std::tolower(byte) : byte);
  }
  return plain;
}

}  // namespace

std::string normal_part_path(std::string_view path) {
  std::string normal;
  while (!path.empty()) {
    const std::string_view step = path.substr(0, path.find_first_of("/\\"));
    path.remove_prefix(std::min(step.size() + 1, path.size()));
    if (step == "..") {
      normal.erase(normal.empty() ? 0 : normal.rfind('/'));
    } else if (!step.empty() && step != ".") {
      normal += '/' + unescaped_in_lower_case(step);
    }
  }
  return normal.erase(0, 1);
}

ZipReader::ZipReader(std::string_view bytes) : source_{bytes} {
  zlib_filefunc64_def functions{
      .zopen64_file = [](void* opaque, const void* /*path*/, int /*mode*/) { return opaque; },
      .zread_file = read_source,
      .ztell64_file = [](void* /*opaque*/, void* stream) -> ZPOS64_T { return source_of(stream).position; },
      .zseek64_file = seek_source,
      .zclose_file = [](void* /*opaque*/, void* /*stream*/) { return 0; },
      .zerror_file = [](void* /*opaque*/, void* /*stream*/) { return 0; },
      .opaque = &source_};
  archive_ = unzOpen2_64("", &functions);
}

ZipReader::~ZipReader() {
  if (is_open()) unzClose(archive_);
}

std::size_t ZipReader::entry_count() const {
  unz_global_info64 info{};
  return is_open() && unzGetGlobalInfo64(archive_, &info) == UNZ_OK ? info.number_entry : 0;
}

void ZipReader::index_parts() {
  going_through_ = false;
  for (std::size_t count = 0; count < most_parts; ++count) {
    const auto entry = next_entry();
    unz64_file_pos place{};
    if (!entry || unzGetFilePos64(archive_, &place) != UNZ_OK) break;
    parts_.try_emplace(normal_part_path(entry->path), Place{place.pos_in_zip_directory, place.num_of_file});
  }
  going_through_ = false;
}

bool ZipReader::has(const std::string& path) {
  if (parts_.empty()) index_parts();
  const auto found = parts_.find(normal_part_path(path));
  if (found == parts_.end()) return false;
  const unz64_file_pos place{found->second.offset, found->second.number};
  return unzGoToFilePos64(archive_, &place) == UNZ_OK;
}

Expected<std::string, Complaint> ZipReader::unpack(const std::string& path) {
  std::string content;
  content.reserve(most_unpacked_bytes);  // Only what is filled takes memory, where growing would hold two copies.
  const auto failure = has(path) ? unpack_into(content, most_unpacked_bytes - unpacked_) : Failure::damaged;
  if (failure == Failure::damaged)
    return Complaint{fmt::format("it is damaged: its part {} cannot be unpacked", excerpt(path))};
  if (failure) {
    return Complaint{fmt::format("it unpacks to more than {} MiB. Save the sheet with the names as CSV",
                                 most_unpacked_bytes >> 20U)};
  }
  unpacked_ += content.size();
  return content;
}

std::optional<ZipReader::Entry> ZipReader::next_entry() {
  if (!is_open()) return std::nullopt;
  if ((std::exchange(going_through_, true) ? unzGoToNextFile(archive_) : unzGoToFirstFile(archive_)) != UNZ_OK)
    return std::nullopt;
  unz_file_info64 info{};
  std::array<char, 4096> path{};
  if (unzGetCurrentFileInfo64(archive_, &info, path.data(), path.size() - 1, nullptr, 0, nullptr, 0) != UNZ_OK)
    return std::nullopt;
  constexpr uLong unix_link = 0xA;
  return Entry{
      .path = path.data(), .is_link = info.external_fa >> 28U == unix_link, .is_encrypted = (info.flag & 1U) != 0};
}

Expected<std::string, ZipReader::Failure> ZipReader::unpack_entry(std::size_t most_bytes) {
  std::string content;
  if (const auto failure = unpack_into(content, most_bytes)) return *failure;
  return content;
}

std::optional<ZipReader::Failure> ZipReader::unpack_into(std::string& content, std::size_t most_bytes) {
  if (unzOpenCurrentFile(archive_) != UNZ_OK) return Failure::damaged;
  std::array<char, 16'384> block{};
  int count = 0;
  while ((count = unzReadCurrentFile(archive_, block.data(), block.size())) > 0 &&
         content.size() + static_cast<std::size_t>(count) <= most_bytes)
    content.append(block.data(), static_cast<std::size_t>(count));
  const bool intact = unzCloseCurrentFile(archive_) == UNZ_OK && count >= 0;
  if (count > 0) return Failure::too_large;
  if (!intact) return Failure::damaged;
  return std::nullopt;
}

}  // namespace ttt::sheets
