#include "server/http/offered_files.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "common/protocol/hex_escapes.hpp"
#include "common/protocol/json_writer.hpp"
#include "server/http/site.hpp"

namespace ttt::server {
namespace {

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

OfferedFile::OfferedFile(std::string its_name, std::string its_bytes)
    : name(std::move(its_name)),
      bytes(std::make_shared<const std::string>(std::move(its_bytes))),
      etag(etag_of(*bytes)) {}

WebResponse get_downloads(const Site& site, const WebRequest& /*request*/) {
  return respond(200, "application/json", json_of(site.offered_files));
}

WebResponse get_download(const Site& site, const WebRequest& request) {
  const std::string name = decode_hex_escapes(request.path().substr(download_folder.size()));
  const auto file = std::ranges::find(site.offered_files, name, &OfferedFile::name);
  if (file == site.offered_files.end()) return refusal(404, "This server offers no such file.");
  WebResponse response =
      respond(200, "application/octet-stream", "").with("Content-Disposition", attachment_called(name));
  response.download = file->bytes;
  return with_etag(request, std::move(response), file->etag);
}

}  // namespace ttt::server
