// A whole server, put together from its store, hub and sockets.
#pragma once

#include <memory>
#include <optional>
#include <string>

#include "server/app/options.hpp"

namespace ttt::server {

/// The file that --data names, or else the usual one.
std::string data_path(const Options& options);

class Server {
 public:
  /// Binds the port and opens the data file. Throws with a message for the operator.
  explicit Server(const Options& options);
  ~Server();

  unsigned short port() const;

  /// HOST:PORT for a client on this machine.
  std::string local_address() const;

  /// [tls://]HOST:PORT for a client on another machine, or for this one if no other can connect.
  std::string address_for_others() const;

  /// A few lines that tell people on other machines how to join. `arguments` go at the end of their command.
  std::string how_to_join(const std::string& arguments = {}) const;

  /// A line that names the admin key's file, if the key came from one.
  std::string where_the_key_is() const;

  /// A link that opens the teacher's page signed in: once, within `limits::ticket_time`, on this machine. Nothing if
  /// there is no admin key. Call it once, before `run`.
  std::optional<std::string> teacher_link();

  /// Makes SIGINT and SIGTERM end `run`, and SIGHUP read the certificate again.
  void obey_signals();

  /// Serves until stopped. Throws if the store fails.
  void run();

  // These two may be called from another thread while `run` is running.
  void stop();
  /// Counts the games that both players are connected to.
  std::size_t attended_games();

 private:
  struct Parts;
  std::unique_ptr<Parts> parts_;
};

}  // namespace ttt::server
