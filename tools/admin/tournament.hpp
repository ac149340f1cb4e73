// `ttt tournament`.
#pragma once

#include "apps/ttt/options.hpp"
#include "tools/admin/export_file.hpp"
#include "tools/admin/names_given.hpp"

namespace ttt::client {

struct TournamentOptions {
  std::string name;
  std::string format = "swiss";
  std::optional<int> rounds;
  std::optional<double> minutes;
  std::optional<int> break_ms;
  std::optional<int> pace_ms;
  NamesOptions names;
  std::optional<std::string> class_name;
  bool cross = false;
  bool games = false;
  ExportOptions exported;
  std::string subject;  ///< A player, a level or a game.
  std::string value;    ///< A new name, or a result.
  bool sure = false;
};

class TournamentCommands {
 public:
  TournamentCommands(const ServerOptions& server, const TournamentOptions& options, const TermsOptions& terms,
                     const bool& json)
      : server_(server), options_(options), terms_(terms), json_(json) {}

  void create() const;
  void add() const;
  void list() const;
  void standings() const;
  void games() const;
  void who() const;
  void export_results() const;

  /// Sends a request that the standings answer, and prints them.
  void change(const Request& request) const;
  void rename() const;
  void reseat() const;
  void erase() const;

  /// The game that `subject` names: "17", or "4.2" for pairing 4's second.
  request::AtGame game() const;

 private:
  void warn_of_unfinished() const;
  message::Results all_results(Remote& server) const;
  std::optional<std::string> tournament_of_subject(Remote& server) const;
  void show(const message::Standings& standings) const;

  const ServerOptions& server_;
  const TournamentOptions& options_;
  const TermsOptions& terms_;
  const bool& json_;
};

}  // namespace ttt::client
