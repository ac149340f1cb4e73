// The Windows API, with its handles owned, its errors thrown and its text in UTF-8.
#pragma once

#include <winsock2.h>
// It must follow winsock2.h.
#include <windows.h>

#include <memory>
#include <string>
#include <string_view>

namespace ttt::os {

struct HandleCloser {
  void operator()(HANDLE handle) const { CloseHandle(handle); }
};
using Handle = std::unique_ptr<void, HandleCloser>;

/// Throws std::system_error for the thread's last error.
[[noreturn]] void throw_last_error(const std::string& what);

/// Takes what a call returned, and throws if that says it failed.
Handle own(HANDLE handle, const std::string& what);

std::wstring to_utf16(std::string_view text);
std::string to_utf8(std::wstring_view text);

/// For the many calls that fill a buffer, and return either the text's length or the size that they need.
std::string text_from(const auto& call) {
  std::wstring text(32'768, L'\0');  // No path or variable is longer.
  const DWORD length = call(text.data(), static_cast<DWORD>(text.size()));
  text.resize(length < text.size() ? length : 0);
  return to_utf8(text);
}

}  // namespace ttt::os
