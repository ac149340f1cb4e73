#include "common/assets/web_files.hpp"

#include "common/assets/assets.hpp"
#include "common/assets/python_files.hpp"

namespace ttt {
namespace {

// Pupils' code runs in a web worker, which has no page and no localStorage. This policy also keeps it from the network.
// The only scripts that it may load are those that it makes itself.
constexpr const char* sandbox_policy = "default-src 'none'; script-src 'unsafe-eval' blob:; worker-src 'none'";

std::string python_folder() { return "python/" + std::string(pyodide_version()) + '/'; }

std::string python_index() {
  std::string files;
  for (const PythonFile& file : python_files()) {
    files += files.empty() ? "" : ",";
    files += R"({"name":")" + std::string(file.name) + R"(","bytes":)" + std::to_string(file.size) + '}';
  }
  return files.empty() ? "null" : R"({"folder":")" + python_folder() + R"(","files":[)" + files + "]}";
}

std::string asset_name(std::string_view path) {
  if (path == "/") return "web/index.html";
  if (path.starts_with("/starters/")) return std::string(path.substr(1));
  return (path.starts_with("/harness/") ? "runner" : "web") + std::string(path);
}

}  // namespace

std::string content_type_of(std::string_view name) {
  std::string type = "text/plain";
  if (name.ends_with(".js") && !name.starts_with("starters/")) type = "text/javascript";
  if (name.ends_with(".html")) type = "text/html";
  if (name.ends_with(".css")) type = "text/css";
  if (name.ends_with(".svg")) type = "image/svg+xml";
  return type + "; charset=utf-8";
}

std::optional<WebFile> find_web_file(std::string_view path) {
  if (path == "/python.json") {
    static const std::string index = python_index();
    return WebFile{index, "application/json"};
  }
  for (const PythonFile& file : python_files()) {
    if (path == '/' + python_folder() + std::string(file.name))
      return WebFile{.bytes = file.gzipped, .type = "application/octet-stream", .is_packed = true};
  }
  const std::string name = asset_name(path);
  const auto bytes = find_asset(name);
  if (!bytes) return std::nullopt;
  return WebFile{
      .bytes = *bytes, .type = content_type_of(name), .policy = name == "web/sandbox.js" ? sandbox_policy : nullptr};
}

}  // namespace ttt
