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
  /// Takes the token of a player who was brought from another device. Returns whether the file had a namesake's, which
  /// is then put aside until `erase`.
  bool replace_token(const std::string& token);
  /// Deletes the token, so that the next user of this computer is someone else.
  void erase();
  bool has_namesake_aside() const;

 private:
  void save();

  std::string path_;
  std::optional<os::FileLock> lock_;
  std::optional<std::string> token_;
  bool held_elsewhere_ = false;
  bool mid_game_ = false;
};

/// The name that was brought to this computer for that server, and that is used there when no other is given.
std::optional<std::string> usual_name(const Address& server);
/// With no name, it forgets the one that there was.
void set_usual_name(const Address& server, const std::optional<std::string>& name);

}  // namespace ttt::client
