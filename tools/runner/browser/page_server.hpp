// Serves the browser sandbox's page on a free port of 127.0.0.1, and takes the one WebSocket that the page opens.
#pragma once

#include <functional>
#include <memory>
#include <string>

namespace ttt::tools {

/// It works while its thread waits.
class PageServer {
 public:
  explicit PageServer(std::function<void(std::string_view)> on_message);
  PageServer(const PageServer&) = delete;
  PageServer& operator=(const PageServer&) = delete;
  ~PageServer();

  std::string url() const;

  /// Messages wait until the page has connected.
  void send(std::string message);

  /// Whether the page has gone, as when it has crashed.
  bool has_ended() const;

 private:
  struct Parts;
  std::shared_ptr<Parts> parts_;
};

}  // namespace ttt::tools
