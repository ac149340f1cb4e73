#include "common/os/files.hpp"

#include <cerrno>
#include <system_error>

#include "common/os/native_path.hpp"
#include "common/os/system.hpp"

namespace ttt::os {
namespace {

template <class File>
File open_stream(const std::string& path, std::ios::openmode mode) {
  File file(native_path(path), mode | std::ios::binary);
  if (!file) throw std::system_error(errno, std::generic_category(), path);
  return file;
}

}  // namespace

std::string path_in(const std::string& folder, const std::string& name) {
  const char separator = is_windows ? '\\' : '/';
  return folder.ends_with(separator) ? folder + name : folder + separator + name;
}

std::string file_name(const std::string& path) { return path.substr(path.find_last_of(is_windows ? "/\\:" : "/") + 1); }

bool is_same_file(const std::string& path, const std::string& other_path) {
  std::error_code missing;
  return std::filesystem::equivalent(native_path(path), native_path(other_path), missing);
}

std::ifstream open_to_read(const std::string& path) { return open_stream<std::ifstream>(path, std::ios::in); }
std::ofstream open_to_append(const std::string& path) { return open_stream<std::ofstream>(path, std::ios::app); }

void replace_file(const std::string& path, std::string_view text) {
  if (!(open_stream<std::ofstream>(path, std::ios::trunc) << text << std::flush))
    throw std::system_error(errno, std::generic_category(), path);
}

void rename_file(const std::string& path, const std::string& new_path) {
  std::error_code error;
  std::filesystem::rename(native_path(path), native_path(new_path), error);
  if (error) throw std::system_error(error, path);
}

void shorten_file(const std::string& path, std::uint64_t size) {
  std::error_code error;
  std::filesystem::resize_file(native_path(path), size, error);
  if (error) throw std::system_error(error, path);
}

}  // namespace ttt::os
