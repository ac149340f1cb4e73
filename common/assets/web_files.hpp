// The built-in files that a browser may ask for, by their addresses. The server serves them, and so does the browser
// sandbox.
#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace ttt {

struct WebFile {
  std::string_view bytes;  ///< They last as long as the program.
  std::string type;
  /// One of Python's files. It is in gzip's form, and its address changes whenever it does.
  bool is_packed = false;
  const char* policy = nullptr;  ///< Its Content-Security-Policy, if it needs one of its own.
};

std::optional<WebFile> find_web_file(std::string_view path);

/// Such as "text/css; charset=utf-8".
std::string content_type_of(std::string_view name);

}  // namespace ttt
