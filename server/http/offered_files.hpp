// GET /downloads and GET /download/NAME: the files that the operator offers, from memory.
#pragma once

#include <memory>
#include <string>
#include <string_view>

#include "server/http/web_message.hpp"

namespace ttt::server {

struct Site;

inline constexpr std::string_view download_folder = "/download/";

struct OfferedFile {
  OfferedFile(std::string its_name, std::string its_bytes);

  std::string name;  ///< In UTF-8.
  std::shared_ptr<const std::string> bytes;
  std::string etag;

  static void fields(auto& self, auto& field) {
    field("bytes", static_cast<std::int64_t>(self.bytes->size()));
    field("name", self.name);
  }
};

WebResponse get_downloads(const Site& site, const WebRequest& request);
WebResponse get_download(const Site& site, const WebRequest& request);

}  // namespace ttt::server
