// The flags that say which game a player wants, and how it is shown.
#pragma once

#include "apps/ttt/flags/terms_flags.hpp"
#include "common/protocol/requests.hpp"

namespace ttt::commands {

struct PlayFlags {
  TermsFlags terms;
  std::optional<std::string> room;
  bool is_private = false;
  std::string bot;
  std::optional<std::string> tournament;
  bool plain = false;
  bool no_bell = false;

  void add_tournament_to(cli::Command& command);
  void add_room_to(cli::Command& command);
  /// Adds the terms, without --preset, and --bot.
  void add_game_to(cli::Command& command);
  /// Adds --plain and --no-bell.
  void add_view_to(cli::Command& command);

  /// Sets the flags that a browser's link to a room or a tournament stands for. Any other address changes nothing.
  void take_from_link(std::string_view link);

  // These throw std::invalid_argument, naming the flag that is wrong.
  request::Play play_request() const;
  /// What the player asks a server for: a game, or a place in a tournament.
  Request first_request() const;

  /// The flags that a second player needs to be paired with the first, each after a space.
  std::string flags_to_join() const;
};

}  // namespace ttt::commands
