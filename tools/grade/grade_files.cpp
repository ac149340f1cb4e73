#include "tools/grade/grade_files.hpp"

#include <fmt/core.h>

#include <stdexcept>

#include "common/os/files.hpp"
#include "engine/position.hpp"
#include "tools/grade/feedback_page.hpp"

namespace ttt::tools {
namespace {

/// A teacher may have pasted pictures into one.
constexpr std::size_t longest_page = std::size_t{64} << 20U;
constexpr std::string_view checksum_start = "<!-- checksum ";

std::string with_checksum(const std::string& page) {
  std::uint64_t sum = 0;
  for (const char c : page) sum = engine::scatter(sum + static_cast<unsigned char>(c));
  return fmt::format("{}{}{:016x} -->\n", page, checksum_start, sum);
}

bool is_as_written(const std::string& page) {
  return page == with_checksum(page.substr(0, page.rfind(checksum_start)));
}

/// "grades.csv" becomes "grades-earlier-1.csv", or takes the next number that is free.
std::string move_aside(const std::string& path) {
  const auto dot = path.rfind('.');
  std::string kept;
  for (int number = 1; kept.empty() || os::exists(kept); ++number)
    kept = fmt::format("{}-earlier-{}{}", path.substr(0, dot), number, path.substr(dot));
  os::rename_file(path, kept);
  return kept;
}

}  // namespace

void check_room_for_page(const std::string& path) {
  if (!os::exists(path)) return;
  if (os::file_status(path).kind == os::FileKind::ordinary) {
    const std::string text = os::read_file(path, longest_page);
    if (text.empty() || text.find(page_signature) != std::string::npos) return;
  }
  throw std::runtime_error(path +
                           " is not a page that ttt wrote, and was left as it is. Move it, or give another --output");
}

std::optional<std::string> write_page(const std::string& path, const std::string& page) {
  std::optional<std::string> kept;
  if (os::exists(path)) {
    const std::string earlier = os::read_file(path, longest_page);
    if (earlier.empty() || earlier == page || is_as_written(earlier)) {
      os::remove_file(path);
    } else {
      kept = move_aside(path);
    }
  }
  os::write_new_file(path, with_checksum(page));
  return kept;
}

std::optional<std::string> write_grades(const std::string& path, const std::string& csv) {
  std::optional<std::string> kept;
  if (os::exists(path)) {
    if (os::read_file(path, csv.size() + 1) == csv) return kept;
    kept = move_aside(path);
  }
  os::write_new_file(path, csv);
  return kept;
}

}  // namespace ttt::tools
