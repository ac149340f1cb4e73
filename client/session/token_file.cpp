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

std::string folder_for(const Address& server) {
  // A token that was given over TLS is kept apart, so that leaving out tls:// does not send it in the clear.
  const std::string host = server.is_loopback() ? "localhost" : (server.tls ? "tls_" : "") + as_file_name(server.host);
  return os::path_in(os::path_in(os::state_folder(), "tokens"), fmt::format("{}_{}", host, server.port));
}

std::string path_for(const Address& server, const std::string& name) {
  return os::path_in(folder_for(server), as_file_name(name_key(name)));
}

// No player's file has a plus sign in its name, so these two cannot be mistaken for one.
std::string usual_name_path(const Address& server) { return os::path_in(folder_for(server), "+usual-name"); }
std::string aside_path(const std::string& path) { return path + "+earlier"; }

std::string contents(const std::string& path) {
  try {
    return os::read_file(path, longest_file);
  } catch (const std::system_error&) {
    return {};
  }
}

std::optional<std::string> first_line_of(const std::string& path) {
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
  token_ = first_line_of(path_);
}

std::optional<std::string> TokenFile::read(const Address& server, const std::string& name) {
  return first_line_of(path_for(server, name));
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

bool TokenFile::replace_token(const std::string& token) {
  const bool has_namesake = token_ && token_ != token && !path_.empty();
  if (has_namesake) os::write_private_file(aside_path(path_), *token_ + '\n' + contents(aside_path(path_)));
  set_token(token);
  return has_namesake;
}

bool TokenFile::has_namesake_aside() const { return !path_.empty() && !contents(aside_path(path_)).empty(); }

// The file that is put aside has a token on each line, the latest first. Windows keeps a removed file for as long as
// its lock is open, and makes no other of that name meanwhile. So a token that comes back is written over this one.
void TokenFile::erase() {
  token_.reset();
  if (path_.empty()) return;
  const std::string aside = contents(aside_path(path_));
  if (aside.empty()) {
    os::remove_file(path_);
    return;
  }
  const std::size_t second_line = std::min(aside.find('\n'), aside.size() - 1) + 1;
  os::write_private_file(path_, aside.substr(0, second_line));
  if (second_line < aside.size()) {
    os::write_private_file(aside_path(path_), aside.substr(second_line));
  } else {
    os::remove_file(aside_path(path_));
  }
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

std::optional<std::string> usual_name(const Address& server) { return first_line_of(usual_name_path(server)); }

void set_usual_name(const Address& server, const std::optional<std::string>& name) {
  try {
    if (name) {
      os::write_private_file(usual_name_path(server), *name + '\n');
    } else {
      os::remove_file(usual_name_path(server));
    }
  } catch (const std::system_error&) {  // NOLINT(bugprone-empty-catch)
    // The player can still play. Whoever needs to know whether the name was kept asks `usual_name`.
  }
}

}  // namespace ttt::client
