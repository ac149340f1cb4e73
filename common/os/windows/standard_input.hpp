// Standard input. Windows cannot wait for a typed line, or for a plain pipe, along with sockets, so a thread reads it.
#pragma once

#include <array>
#include <boost/asio/io_context.hpp>
#include <boost/asio/post.hpp>
#include <memory>
#include <mutex>
#include <thread>
#include <utility>

#include "common/os/console.hpp"
#include "common/os/event_loop.hpp"
#include "common/os/streams.hpp"
#include "common/os/windows/win32.hpp"

namespace ttt::os {

class StandardInput final : public Input {
 public:
  ~StandardInput() override {
    const std::lock_guard lock(mailbox_->mutex);
    mailbox_->loop = nullptr;
  }

  bool ready() override {
    const std::lock_guard lock(mailbox_->mutex);
    if (mailbox_->stage == Mailbox::Stage::idle) {
      mailbox_->stage = Mailbox::Stage::reading;
      std::thread([mailbox = mailbox_] { mailbox->fill(); }).detach();
    }
    return mailbox_->stage == Mailbox::Stage::full;
  }

  std::optional<std::string> read() override {
    std::optional<std::string> bytes = "";
    if (const std::lock_guard lock(mailbox_->mutex); mailbox_->stage == Mailbox::Stage::full) {
      mailbox_->stage = Mailbox::Stage::idle;
      bytes = std::move(mailbox_->bytes);
    }
    // A script's next line must be there when it is asked for. The keys may be wanted by a full-screen view.
    if (bytes && !mailbox_->typed) ready();
    return bytes;
  }

 private:
  // Ctrl-C ends the read with nothing in it. Ctrl-Z at the start of a line is how Windows ends typed input.
  static std::optional<std::string> read_typed_line(HANDLE console) {
    std::array<wchar_t, 4096> line{};
    DWORD count = 0;
    if (ReadConsoleW(console, line.data(), line.size(), &count, nullptr) == 0 &&
        GetLastError() != ERROR_OPERATION_ABORTED)
      return std::nullopt;
    if (count > 0 && line.front() == L'Z' - L'@') return std::nullopt;
    return to_utf8({line.data(), count});
  }

  static std::optional<std::string> read_redirected(HANDLE input) {
    std::array<char, 16'384> chunk{};
    DWORD count = 0;
    if (ReadFile(input, chunk.data(), chunk.size(), &count, nullptr) == 0 || count == 0) return std::nullopt;
    return std::string(chunk.data(), count);
  }

  /// Shared with the thread, which cannot be stopped in a read.
  struct Mailbox {
    enum class Stage : std::uint8_t { idle, reading, full };

    void fill() {
      HANDLE input = GetStdHandle(STD_INPUT_HANDLE);
      std::optional<std::string> result = typed ? read_typed_line(input) : read_redirected(input);
      const std::lock_guard lock(mutex);
      bytes = std::move(result);
      stage = Stage::full;
      if (loop != nullptr) boost::asio::post(*loop, [] {});
    }

    const bool typed = Console::is_terminal(Standard::input);
    std::mutex mutex;
    boost::asio::io_context* loop = &EventLoop::context();
    Stage stage = Stage::idle;
    std::optional<std::string> bytes;
  };

  std::shared_ptr<Mailbox> mailbox_ = std::make_shared<Mailbox>();
};

}  // namespace ttt::os
