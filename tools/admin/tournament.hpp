// What `ttt tournament` does: each function asks the server, and prints its answer.
#pragma once

#include "client/session/remote.hpp"
#include "tools/admin/export_file.hpp"

namespace ttt::tools {

class TournamentAdmin {
 public:
  TournamentAdmin(const client::Login& login, client::Output output) : server_(login), output_(output) {}

  void create(const request::CreateTournament& request);
  void add(const std::string& name, const std::vector<std::string>& names);
  /// Sends any request that the server answers with the standings.
  void change(const Request& request);
  /// Unless `sure`, it refuses to delete finished games.
  void erase(const std::string& name, bool sure);

  void list();
  void standings(const std::string& name, bool cross);
  void games(const std::string& name);
  /// Exports the standings, or with `of_games` the games.
  void export_results(const std::string& name, bool of_games, const ExportOptions& options);

  void who();
  /// `tournament` tells namesakes apart, and may be empty.
  void rename(const std::string& player, const std::string& new_name, const std::string& tournament);
  void reseat(const std::string& player);

 private:
  void show(const message::Standings& standings, bool cross = false) const;
  void warn_of_unfinished(std::string_view created);
  message::Results all_results(const std::string& name);
  std::optional<std::string> tournament_of(const std::string& player);

  client::Remote server_;
  client::Output output_;
};

}  // namespace ttt::tools
