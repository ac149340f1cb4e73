// What the command line says, before it is checked.
#pragma once

#include <optional>
#include <string>

#include "client/session/remote.hpp"

namespace ttt::client {

struct ServerOptions {
  std::string server;
  std::string address;  ///< The same as `server`, given without its flag. It wins.
  std::optional<std::string> name;
  std::string code;
  std::string password;
  std::string admin_key;
  std::string ca_file;
  int retry_seconds = 600;

  bool names_a_server() const { return !server.empty() || !address.empty(); }
};

struct TermsOptions {
  std::string preset;
  std::string size;
  std::optional<int> k;
  bool exact = false;
  std::string clock;
  std::optional<int> move_ms;
  std::optional<int> games;
  std::optional<int> openings;
};

struct PlayOptions {
  TermsOptions terms;
  std::optional<std::string> room;
  bool is_private = false;
  std::string bot;
  std::optional<std::string> tournament;
  bool plain = false;
  bool no_bell = false;
};

struct LookOptions {
  std::optional<GameId> game;
  std::optional<std::string> room;
  std::optional<std::string> player;
  std::optional<GameId> before;
  std::optional<int> limit;
  std::optional<std::string> tournament;
  std::string file;
  bool running = false;
  bool json = false;
  bool plain = false;
};

// These throw std::invalid_argument, naming the flag.
Login player_login(const ServerOptions& options);
Login guest_login(const ServerOptions& options);
/// With the admin key of a server on this machine, if none was given.
Login admin_login(const ServerOptions& options);
/// The same, and as whoever `--code` or `--name` says, so that a class or a roster shows what it would to them.
Login viewer_login(const ServerOptions& options);
TermsFields terms_fields(const TermsOptions& options);
Terms full_terms(const TermsOptions& options);
request::Play play_request(const PlayOptions& options);

/// What a player asks a server for: a game, or a place in a tournament.
Request wish_of(const PlayOptions& options);

/// `--code ask` reads it from the keyboard, so that a shared computer's history does not keep it.
std::optional<std::string> code_of(const ServerOptions& options);

/// The flags that a second player needs to be paired with the first, each after a space.
std::string flags_to_join(const PlayOptions& options);

}  // namespace ttt::client
