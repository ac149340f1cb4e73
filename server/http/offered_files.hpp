// The files given with --offer. They are read as the server starts, and GET /download/NAME serves them from memory.
#pragma once

#include <memory>
#include <string>
#include <string_view>

#include "server/http/web_message.hpp"

namespace ttt::server {

struct Site;

inline constexpr std::string_view download_folder = "/download/";

struct OfferedFile {
  std::string name;  ///< In UTF-8.
  std::shared_ptr<const std::string> bytes;
  std::string etag;

  static void fields(auto& self, auto& field) {
    field("bytes", static_cast<std::int64_t>(self.bytes->size()));
    field("name", self.name);
  }
};

/// In the order given, after the ttt.exe that is beside a Windows server. Throws std::runtime_error, naming the flag
/// and the file.
std::vector<OfferedFile> read_offered_files(const std::vector<std::string>& paths);

WebResponse get_downloads(const Site& site, const WebRequest& request);
WebResponse get_download(const Site& site, const WebRequest& request);

}  // namespace ttt::server
