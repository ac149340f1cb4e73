// The commands and flags of `ttt tournament` and `ttt class`.
#include "apps/ttt/command_line.hpp"

namespace ttt::client {

CLI::App& CommandLine::teachers_command(CLI::App& parent, const std::string& name, const std::string& help,
                                        std::function<void()> action) {
  CLI::App& app = command(parent, name, help, std::move(action));
  add_server(app);
  add_json(app);
  return app;
}

void CommandLine::add_roster(CLI::App& app, RosterOptions& roster, const std::string& help) {
  app.add_option("--roster", roster.file, help + ": CSV, .xlsx, or one name a line")->type_name("FILE");
  app.add_flag("--dry-run", roster.dry_run, "Only print the roster's names");
  app.add_option("--columns", roster.columns, "The columns to join into a name, by heading or number, such as 2,1")
      ->type_name("LIST");
  app.add_option("--encoding", roster.encoding, "The roster's encoding, such as windows-1250")->type_name("NAME");
}

void CommandLine::add_export(CLI::App& app, ExportOptions& exported) {
  app.add_option("--output,-o", exported.output, "Write a new file instead")->type_name("FILE");
  cli::flag(app, "--semicolons", exported.semicolons, "For a spreadsheet that uses semicolons and decimal commas");
}

void CommandLine::add_tournaments() {
  CLI::App& all = *app_.add_subcommand("tournament", "Run a tournament")->require_subcommand(1);
  TournamentOptions& options = tournament_;
  const auto add = [&](const std::string& verb, const std::string& help, std::function<void()> action) -> CLI::App& {
    return teachers_command(all, verb, help, std::move(action));
  };
  const auto named = [&](const std::string& verb, const std::string& help, std::function<void()> action) -> CLI::App& {
    CLI::App& app = add(verb, help, std::move(action));
    app.add_option("tournament", options.name, "The tournament's name")->required();
    return app;
  };
  const auto changing = [&](const std::string& verb, const std::string& help,
                            const std::function<Request()>& request) -> CLI::App& {
    return named(verb, help, [this, request] { teacher_.change(request()); });
  };

  CLI::App& create = named("create", "Open a tournament for entries", [this] { teacher_.create(); });
  create.add_option("--format", options.format, "swiss (the default), round_robin, knockout or arena")
      ->type_name("FORMAT")
      ->transform([](std::string text) { return text == "round-robin" ? "round_robin" : std::move(text); })
      ->check(cli::one_of(words(Format{})));
  add_terms(create, "Games that each pairing plays (default 2)", limits::games_a_pairing);
  create.add_option("--rounds", options.rounds, "Rounds of a Swiss (default: enough to find a winner)")
      ->type_name("N")
      ->check(cli::between(1, limits::rounds));
  create.add_option("--minutes", options.minutes, "Length of an arena (default 15)")
      ->type_name("N")
      ->check(cli::between(0, 1440));
  create.add_option("--break-ms", options.break_ms, "Pause between games (default 5000)")
      ->type_name("N")
      ->check(cli::between(0, 3'600'000));
  create
      .add_option("--pace-ms", options.pace_ms,
                  "Least time between moves, on nobody's clock, so that bots can be watched")
      ->type_name("N")
      ->check(cli::between(0, static_cast<int>(limits::pace.count())));
  add_roster(create, options.names.roster, "Admit only the names in this class list");
  create.add_option("--class", options.class_name, "Admit only the members of this class, and their bots")
      ->type_name("CLASS")
      ->excludes("--roster");
  CLI::App& adding = named("add", "Add names to its roster", [this] { teacher_.add(); });
  adding.add_option("names", options.names.typed, "The names");
  add_roster(adding, options.names.roster, "Add the names in this class list");

  changing("start", "Start it", [&] { return request::StartTournament{{options.name}}; });
  changing("pause", "Stop the clocks, and start no more games",
           [&] { return request::PauseTournament{{options.name}}; });
  changing("resume", "Carry on after a pause", [&] { return request::ResumeTournament{{options.name}}; });
  changing("end", "End it now; running games do not count", [&] { return request::EndTournament{{options.name}}; });
  named("delete", "Delete a false start, with its games", [this] {
    teacher_.erase();
  }).add_flag("--yes", options.sure, "Confirm it, if games have been finished");
  named("standings", "Show the standings, and whom the round is waiting for", [this] {
    teacher_.standings();
  }).add_flag("--cross", options.cross, "As a cross table");
  named("games", "List its games", [this] { teacher_.games(); });
  CLI::App& exporting = named("export", "Print the standings as CSV", [this] { teacher_.export_results(); });
  exporting.add_flag("--games", options.games, "The games instead");
  add_export(exporting, options.exported);

  changing("add-bot", "Enter a built-in bot",
           [&] { return request::AddBot{{options.name}, from_word<Level>(options.subject).value()}; })
      .add_option("level", options.subject, "random, easy, medium or hard")
      ->required()
      ->check(cli::one_of(words(Level{})));
  changing("remove", "Take a player out; their name is then free for its owner",
           [&] { return request::RemovePlayer{{{options.name}, options.subject}}; })
      .add_option("player", options.subject, "The player's name")
      ->required();
  changing("readmit", "Undo a removal", [&] { return request::ReadmitPlayer{{{options.name}, options.subject}}; })
      .add_option("player", options.subject, "The player's name")
      ->required();
  CLI::App& correct = changing("correct", "Change a game's result", [&] {
    return request::CorrectResult{teacher_.game(), from_word<Result>(options.value).value()};
  });
  CLI::App& again = changing("replay", "Have a game played again", [&] { return request::PlayAgain{teacher_.game()}; });
  for (CLI::App* each : {&correct, &again})
    each->add_option("game", options.subject, "Its number, or PAIRING.NUMBER")->required();
  correct.add_option("result", options.value, "O, X, tie or aborted")->required()->check(cli::one_of(words(Result{})));

  CLI::App& rename = add("rename", "Give a player another name", [this] { teacher_.rename(); });
  CLI::App& reseat = add("reseat", "Give a seat back to a player who changed computers", [this] { teacher_.reseat(); });
  for (CLI::App* each : {&rename, &reseat})
    each->add_option("player", options.subject, "The player's name")->required();
  rename.add_option("new-name", options.value, "The new name")->required();
  rename.add_option("--tournament", options.name, "The one that they are in, if several have that name")
      ->type_name("NAME");
  add("who", "List who is connected", [this] { teacher_.who(); });
  add("list", "List the tournaments", [this] { teacher_.list(); });
}

void CommandLine::add_classes() {
  CLI::App& all = *app_.add_subcommand("class", "Keep a class for a term, with a ladder")->require_subcommand(1);
  const auto add = [&](const std::string& verb, const std::string& help,
                       void (ClassCommands::*action)() const) -> CLI::App& {
    return teachers_command(all, verb, help, [this, action] { (classes_.*action)(); });
  };
  const auto named = [&](const std::string& verb, const std::string& help, auto action) -> CLI::App& {
    CLI::App& app = add(verb, help, action);
    app.add_option("class", class_.name, "The class's name")->required();
    return app;
  };
  const auto of_member = [&](const std::string& verb, const std::string& help, auto action) -> CLI::App& {
    CLI::App& app = named(verb, help, action);
    app.add_option("player", class_.player, "The member's name")->required();
    return app;
  };

  for (CLI::App* each : {&named("create", "Make a class, and give each member a code", &ClassCommands::create),
                         &named("add", "Add members", &ClassCommands::add)}) {
    each->add_option("names", class_.names.typed, "The members' names");
    add_roster(*each, class_.names.roster, "Take the names from this class list");
  }
  named("show", "Show the members, their codes, and who is here", &ClassCommands::show);
  of_member("remove", "Take a member out, and end their code", &ClassCommands::remove);
  of_member("new-code", "Give a member a new code, and sign out whoever has the old one", &ClassCommands::new_code);
  of_member("rename", "Give a member another name", &ClassCommands::rename)
      .add_option("new-name", class_.value, "The new name")
      ->required();
  of_member("move", "Move a member to another class", &ClassCommands::move)
      .add_option("to", class_.value, "The other class")
      ->required();

  CLI::App& ladder = named("ladder", "Show the ratings on one board", &ClassCommands::ladder);
  add_rules(ladder);
  ladder.add_flag("--bots", class_.bots, "Of the members' bots");
  add("rating", "Show your ratings and latest games, with your --code", &ClassCommands::rating)
      .add_option("player", class_.player, "For the teacher: a member's name");
  add_export(named("export", "Print each pupil's ratings, games and places as CSV", &ClassCommands::export_term),
             class_.exported);
  add("list", "List the classes", &ClassCommands::list);
  named("delete", "Delete a class, with its codes and ladders", &ClassCommands::erase)
      .add_flag("--yes", class_.sure, "Confirm it");
}

}  // namespace ttt::client
