#include "client/session/token_file.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cctype>
#include <system_error>

#include "common/os/files.hpp"
#include "common/os/system.hpp"
#include "common/protocol/names.hpp"

namespace ttt::client {
namespace {

constexpr std::string_view mid_game_line = "\nplaying\n";
constexpr std::size_t longest_file = 1024;

std::string as_file_name(std::string_view text) {
  constexpr std::size_t longest = 200;
  std::string name;
  for (const char c : text) {
    const auto byte = static_cast<unsigned char>(c);
    const bool plain = byte >= 0x80 || std::isalnum(byte) != 0 || c == '-' || (c == '.' && !name.empty());
    name += plain ? std::string(1, static_cast<char>(std::tolower(byte))) : fmt::format("%{:02x}", byte);
  }
  if (!os::is_windows) return name.substr(0, longest);
  // Windows refuses a name that is cut inside a letter, drops a final dot, and keeps "con" and "aux" for devices.
  std::size_t end = std::min(name.size(), longest);
  while (end < name.size() && (name[end] & 0xC0) == 0x80) --end;
  return '_' + name.substr(0, end) + '_';
}

std::string path_for(const Address& server, const std::string& name) {
  // A token that was given over TLS is kept apart, so that leaving out tls:// does not send it in the clear.
  const std::string host = server.is_loopback() ? "localhost" : (server.tls ? "tls_" : "") + as_file_name(server.host);
  const std::string folder =
      os::path_in(os::path_in(os::state_folder(), "tokens"), fmt::format("{}_{}", host, server.port));
  return os::path_in(folder, as_file_name(name_key(name)));
}

std::string contents(const std::string& path) {
  try {
    return os::read_file(path, longest_file);
  } catch (const std::system_error&) {
    return {};
  }
}

std::optional<std::string> token_in(const std::string& path) {
  const std::string text = contents(path);
  const std::string line = text.substr(0, text.find('\n'));
  return line.empty() ? std::nullopt : std::optional(line);
}

}  // namespace

TokenFile::TokenFile(const Address& server, const std::string& name) : path_(path_for(server, name)) {
  try {
    lock_ = os::FileLock::try_lock(path_);
    held_elsewhere_ = !lock_;
  } catch (const std::system_error&) {
    path_.clear();
  }
  token_ = token_in(path_);
}

std::optional<std::string> TokenFile::read(const Address& server, const std::string& name) {
  return token_in(path_for(server, name));
}

bool TokenFile::left_mid_game(const Address& server, const std::string& name) {
  return contents(path_for(server, name)).ends_with(mid_game_line);
}

void TokenFile::set_token(const std::string& token) {
  token_ = token;
  save();
}

void TokenFile::set_mid_game(bool mid_game) {
  if (std::exchange(mid_game_, mid_game) != mid_game) save();
}

void TokenFile::erase() {
  token_.reset();
  if (!path_.empty()) os::remove_file(path_);
}

void TokenFile::save() {
  if (path_.empty() || !token_) return;
  try {
    // A client that took a seat over gets the lock once the one it replaced has gone.
    if (!lock_) lock_ = os::FileLock::try_lock(path_);
    os::write_private_file(path_, *token_ + std::string(mid_game_ ? mid_game_line : "\n"));
  } catch (const std::system_error&) {  // NOLINT(bugprone-empty-catch)
    // The token lives in memory, and the next save tries again.
  }
}

}  // namespace ttt::client
