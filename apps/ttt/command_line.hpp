// ttt's commands and their flags. Those for bots and for teachers each have a file of their own.
#pragma once

#include "apps/ttt/tools/bots.hpp"
#include "tools/grade/grade_folder.hpp"
#include "tools/match/run_match.hpp"
#include "server/app/flags.hpp"
#include "tools/admin/classes.hpp"
#include "tools/admin/tournament.hpp"

namespace ttt::client {

class CommandLine {
 public:
  CommandLine();
  /// `program` is the path that it was started by.
  int run(const std::string& program, std::vector<std::string> arguments);

 private:
  CLI::App& command(CLI::App& parent, const std::string& name, const std::string& help, std::function<void()> action);
  void add_name(CLI::App& app);
  void add_server(CLI::App& app);
  void add_address(CLI::App& app);
  void add_rules(CLI::App& app);
  void add_clock(CLI::App& app);
  void add_terms(CLI::App& app, const std::string& games_help = "Play a series, swapping marks each game",
                 int most_games = limits::series_games);
  void add_bot(CLI::App& app);
  void add_tournament(CLI::App& app);
  void add_json(CLI::App& app);
  void add_room(CLI::App& app);
  static void add_plain(CLI::App& app, bool& plain);
  void add_playing();
  void add_looking();
  void add_finding();

  void add_bots();
  void add_match();
  void add_grade();
  void add_solve();
  void add_threads(CLI::App& command);

  CLI::App& teachers_command(CLI::App& parent, const std::string& name, const std::string& help,
                             std::function<void()> action);
  static void add_roster(CLI::App& app, RosterOptions& roster, const std::string& help);
  static void add_export(CLI::App& app, ExportOptions& exported);
  void add_tournaments();
  void add_classes();

  CLI::App app_{"Tic-Tac-Toe and its larger relatives, over a network.", "ttt"};
  std::function<void()> chosen_;
  bool failed_ = false;
  std::string subject_;
  MatchOptions match_;
  GradeOptions grade_;
  SolveOptions solve_;
  int threads_ = 1;
  ServerOptions server_;
  PlayOptions play_;
  LookOptions look_;
  TournamentOptions tournament_;
  TournamentCommands teacher_{server_, tournament_, play_.terms, look_.json};
  ClassOptions class_;
  ClassCommands classes_{server_, class_, play_.terms, look_.json};
  server::Options hosted_;
};

}  // namespace ttt::client
