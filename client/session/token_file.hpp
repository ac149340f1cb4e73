// The token for one name on one server, kept so that a client started again is the same player.
#pragma once

#include <optional>
#include <string>

#include "client/session/address.hpp"
#include "common/os/file_lock.hpp"

namespace ttt::client {

class TokenFile {
 public:
  /// Reads the file, and locks it unless a running client has. Where no file can be made, the token lives in memory.
  TokenFile(const Address& server, const std::string& name);

  /// The token for that name, for a client that only looks on, and so takes no lock.
  static std::optional<std::string> read(const Address& server, const std::string& name);

  /// Whether a file for that name says that its client stopped in the middle of a game.
  static bool left_mid_game(const Address& server, const std::string& name);

  bool held_by_running_client() const { return held_elsewhere_; }
  const std::optional<std::string>& token() const { return token_; }
  void set_token(const std::string& token);
  void set_mid_game(bool mid_game);
  /// Deletes the file, so that the next user of this computer is someone else.
  void erase();

 private:
  void save();

  std::string path_;
  std::optional<os::FileLock> lock_;
  std::optional<std::string> token_;
  bool held_elsewhere_ = false;
  bool mid_game_ = false;
};

}  // namespace ttt::client
