#include "common/sheets/zip_reader.hpp"

#include <fmt/core.h>
#include <minizip/unzip.h>

#include <array>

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

}  // namespace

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

bool ZipReader::has(const std::string& path) {
  constexpr int ignoring_case = 2;
  return is_open() && unzGoToFirstFile(archive_) == UNZ_OK &&
         unzLocateFile(archive_, path.c_str(), ignoring_case) == UNZ_OK;
}

Expected<std::string, Complaint> ZipReader::unpack(const std::string& path) {
  auto content = has(path) ? unpack_entry(most_unpacked_bytes - unpacked_) : Failure::damaged;
  if (!content && content.error() == Failure::damaged)
    return Complaint{fmt::format("it is damaged: its part {} cannot be unpacked", excerpt(path))};
  if (!content) {
    return Complaint{fmt::format("it unpacks to more than {} MiB. Save the sheet with the names as CSV",
                                 most_unpacked_bytes >> 20U)};
  }
  unpacked_ += content->size();
  return std::move(*content);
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
  if (unzOpenCurrentFile(archive_) != UNZ_OK) return Failure::damaged;
  std::string content;
  std::array<char, 16'384> block{};
  int count = 0;
  while (content.size() <= most_bytes && (count = unzReadCurrentFile(archive_, block.data(), block.size())) > 0)
    content.append(block.data(), static_cast<std::size_t>(count));
  const bool intact = unzCloseCurrentFile(archive_) == UNZ_OK && count >= 0;
  if (content.size() > most_bytes) return Failure::too_large;
  if (!intact) return Failure::damaged;
  return content;
}

}  // namespace ttt::sheets
