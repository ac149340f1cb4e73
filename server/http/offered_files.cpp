#include "server/http/offered_files.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <stdexcept>
#include <system_error>

#include "common/os/desktop.hpp"
#include "common/os/files.hpp"
#include "common/protocol/hex_escapes.hpp"
#include "common/protocol/json_writer.hpp"
#include "common/protocol/names.hpp"
#include "server/http/site.hpp"
#include "server/net/log.hpp"

namespace ttt::server {
namespace {

std::runtime_error cannot_offer(const std::string& given, const std::string& why) {
  return std::runtime_error(fmt::format("--offer {}: {}", printable(given), why));
}

void check_is_file(const std::string& given) {
  const os::FileKind kind = os::file_status(given).kind;
  if (kind == os::FileKind::folder)
    throw cannot_offer(given, "it is a folder. Offer each of its files, or a zip of it");
  if (kind != os::FileKind::ordinary) throw cannot_offer(given, "it is not an ordinary file");
}

std::string read_within(const std::string& given, std::size_t room) {
  if (os::file_status(given).size <= room) {
    std::string bytes = os::read_file(given, room + 1);  // It may have grown.
    bytes.shrink_to_fit();
    if (bytes.size() <= room) return bytes;
  }
  throw cannot_offer(given, fmt::format("it is too large. Offered files are kept in memory, and may have {} MiB in all",
                                        limits::offered_bytes / 1024 / 1024));
}

// Adds the ttt.exe that is beside a Windows server. Nobody asked for that file, so the server starts without it if it
// cannot be read, as when a virus scanner holds it.
std::vector<std::string> with_the_client(std::vector<std::string> paths) {
  const auto client = os::program_beside_this("ttt");
  if (!client || std::ranges::find(paths, os::file_name(*client), os::file_name) != paths.end()) return paths;
  try {
    os::read_file(*client, 1);
    paths.insert(paths.begin(), *client);
  } catch (const std::system_error& error) {
    write_log(LogLevel::warn, printable(*client) + " is not offered to pupils: " + error.code().message());
  }
  return paths;
}

bool needs_no_escape(char c) {
  return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || (c >= '0' && c <= '9') || c == '-' || c == '.' || c == '_';
}

// `filename` is for clients, such as curl, that do not read RFC 8187's `filename*`.
std::string attachment_called(std::string_view name) {
  std::string plain;
  std::string encoded;
  for (const char c : name) {
    plain += needs_no_escape(c) ? c : '_';
    encoded += needs_no_escape(c) ? std::string(1, c) : fmt::format("%{:02X}", static_cast<unsigned char>(c));
  }
  return fmt::format("attachment; filename=\"{}\"; filename*=UTF-8''{}", plain, encoded);
}

}  // namespace

std::vector<OfferedFile> read_offered_files(const std::vector<std::string>& paths) {
  std::vector<OfferedFile> files;
  std::map<std::string, std::string> given_by_name;
  std::size_t room = limits::offered_bytes;
  for (const std::string& given : with_the_client(paths)) {
    try {
      check_is_file(given);
      const std::string name = os::file_name(given);
      if (printable(name) != name)
        throw cannot_offer(given, "its name has a control character or is not in UTF-8. Rename it");
      if (const auto [earlier, is_new] = given_by_name.emplace(name, given); !is_new) {
        if (os::real_path(earlier->second) == os::real_path(given)) continue;
        throw cannot_offer(given, fmt::format("it has the same name as {}. Rename one", printable(earlier->second)));
      }
      const auto bytes = std::make_shared<const std::string>(read_within(given, room));
      files.push_back({.name = name, .bytes = bytes, .etag = etag_of(*bytes)});
      room -= bytes->size();
    } catch (const std::system_error& error) {
      throw cannot_offer(given, error.code().message());
    }
  }
  return files;
}

WebResponse get_downloads(const Site& site, const WebRequest& /*request*/) {
  return respond(200, "application/json", json_of(site.offered_files));
}

WebResponse get_download(const Site& site, const WebRequest& request) {
  const std::string name = decode_hex_escapes(request.path().substr(download_folder.size()));
  const auto file = std::ranges::find(site.offered_files, name, &OfferedFile::name);
  if (file == site.offered_files.end()) return refusal(404, "This server offers no such file.");
  WebResponse response =
      respond(200, "application/octet-stream", "").with("Content-Disposition", attachment_called(name));
  response.download = Download{*file->bytes, file->bytes};
  return with_etag(request, std::move(response), file->etag);
}

}  // namespace ttt::server
