// `ttt tournament`, and the commands under it.
#include "tools/admin/tournament.hpp"

#include "apps/ttt/flags/terms_flags.hpp"
#include "apps/ttt/tools/admin_flags.hpp"
#include "apps/ttt/tools/commands.hpp"

namespace ttt::commands {
namespace {

using tools::TournamentAdmin;

/// A command whose first argument names a tournament.
struct TournamentCommand : AdminCommand {
  TournamentCommand(cli::Command& parent, const char* verb, const char* help)
      : AdminCommand(add_admin_command(parent, verb, help)),
        name(command.add_argument("tournament", "The tournament's name")) {}

  TournamentAdmin as_admin() const { return {login.as_admin(), output}; }
  TournamentAdmin as_viewer() const { return {login.as_viewer(), output}; }

  const std::string& name;
};

void add_create_tournament(const TournamentCommand& it) {
  cli::Command& command = it.command;
  auto& create = command.make<request::CreateTournament>();
  auto& format = command.make<std::optional<std::string>>();
  auto& terms = command.make<TermsFlags>();
  auto& names = command.make<tools::NamesOptions>();
  command.add_option("--format", "FORMAT", format, "swiss (the default), round_robin, knockout or arena")
      .synonym("round-robin", "round_robin")
      .one_of(words(Format{}));
  terms.add_to(command, "Games that each pairing plays (default 2)", limits::games_a_pairing);
  command.add_option("--rounds", "N", create.rounds, "Rounds of a Swiss (default: enough to find a winner)")
      .between(1, limits::rounds);
  command.add_option("--minutes", "N", create.minutes, "Length of an arena (default 15)").between(0, 1440);
  command.add_option("--break-ms", "N", create.break_ms, "Pause between games (default 5000)").between(0, 3'600'000);
  command
      .add_option("--pace-ms", "N", create.pace_ms,
                  "Least time between moves, on nobody's clock, so that bots can be watched")
      .between(0, static_cast<int>(limits::pace.count()));
  add_roster_flags(command, names.roster, "Admit only the names in this class list");
  command.add_option("--class", "CLASS", create.class_name, "Admit only the members of this class, and their bots")
      .excludes("--roster");
  command.on_run([&, it] {
    terms.resolved();  // Wrong terms are reported by their flags, which the server does not know.
    create.tournament = it.name;
    create.format = from_word<Format>(format.value_or("swiss")).value();
    create.terms = terms.fields();
    const auto roster = names_given(names);
    if (!roster) return;
    if (!names.roster.file.empty()) create.roster = roster;
    it.as_admin().create(create);
  });
}

void add_extend_roster(const TournamentCommand& it) {
  auto& options = it.command.make<tools::NamesOptions>();
  it.command.add_list("names", "TEXT", options.typed, "The names");
  add_roster_flags(it.command, options.roster, "Add the names in this class list");
  it.command.on_run([&, it] {
    if (const auto names = names_to_add(options)) it.as_admin().add(it.name, *names);
  });
}

/// For a request that has only the tournament's name.
template <class Change>
void add_change(const TournamentCommand& it) {
  it.command.on_run([it] { it.as_admin().change(Change{{it.name}}); });
}

/// For a request that has a player's name too.
template <class Change>
void add_change_of_player(const TournamentCommand& it) {
  const std::string& player = it.command.add_argument("player", "The player's name");
  it.command.on_run([&, it] { it.as_admin().change(Change{{{it.name}, player}}); });
}

void add_delete_tournament(const TournamentCommand& it) {
  const bool& sure = add_switch(it.command, "--yes", "Confirm it, if games have been finished");
  it.command.on_run([&, it] { it.as_admin().erase(it.name, sure); });
}

void add_standings(const TournamentCommand& it) {
  const bool& cross = add_switch(it.command, "--cross", "As a cross table");
  it.command.on_run([&, it] { it.as_viewer().standings(it.name, cross); });
}

void add_export_tournament(const TournamentCommand& it) {
  const bool& games = add_switch(it.command, "--games", "The games instead");
  const tools::ExportOptions& options = add_export_flags(it.command);
  it.command.on_run([&, it] { it.as_viewer().export_results(it.name, games, options); });
}

void add_enter_bot(const TournamentCommand& it) {
  const std::string& level = it.command.add_argument("level", "random, easy, medium or hard", words(Level{}));
  it.command.on_run([&, it] { it.as_admin().change(request::AddBot{{it.name}, from_word<Level>(level).value()}); });
}

/// Reads "17", or "4.2" for the second game of pairing 4.
request::AtGame game_in(const std::string& tournament, std::string_view text) {
  request::AtGame at{{tournament}};
  const auto dot = text.find('.');
  const bool is_read = dot == std::string_view::npos ? cli::read_value(text, at.game) && at.game > 0
                                                     : cli::read_value(text.substr(0, dot), at.pairing) &&
                                                           cli::read_value(text.substr(dot + 1), at.number);
  if (is_read) return at;
  throw std::invalid_argument(
      "a game is its number, such as 17, or PAIRING.NUMBER, such as 4.2. `ttt tournament games` lists both");
}

void add_correct(const TournamentCommand& it) {
  const std::string& game = it.command.add_argument("game", "Its number, or PAIRING.NUMBER");
  const std::string& result = it.command.add_argument("result", "O, X, tie or aborted", words(Result{}));
  it.command.on_run([&, it] {
    const request::CorrectResult correct{game_in(it.name, game), from_word<Result>(result).value()};
    it.as_admin().change(correct);
  });
}

void add_play_again(const TournamentCommand& it) {
  const std::string& game = it.command.add_argument("game", "Its number, or PAIRING.NUMBER");
  it.command.on_run([&, it] {
    const request::PlayAgain again{game_in(it.name, game)};
    it.as_admin().change(again);
  });
}

void add_rename_player(const AdminCommand& it) {
  const std::string& player = it.command.add_argument("player", "The player's name");
  const std::string& new_name = it.command.add_argument("new-name", "The new name");
  auto& tournament = it.command.make<std::string>();
  it.command.add_option("--tournament", "NAME", tournament, "The one that they are in, if several have that name");
  it.command.on_run([&, it] { TournamentAdmin(it.login.as_admin(), it.output).rename(player, new_name, tournament); });
}

void add_reseat(const AdminCommand& it) {
  const std::string& player = it.command.add_argument("player", "The player's name");
  it.command.on_run([&, it] { TournamentAdmin(it.login.as_admin(), it.output).reseat(player); });
}

}  // namespace

void add_tournament(cli::Command& ttt) {
  cli::Command& all = ttt.add_command("tournament", "Run a tournament");
  add_create_tournament({all, "create", "Open a tournament for entries"});
  add_extend_roster({all, "add", "Add names to its roster"});
  add_change<request::StartTournament>({all, "start", "Start it"});
  add_change<request::PauseTournament>({all, "pause", "Stop the clocks, and start no more games"});
  add_change<request::ResumeTournament>({all, "resume", "Carry on after a pause"});
  add_change<request::EndTournament>({all, "end", "End it now; running games do not count"});
  add_delete_tournament({all, "delete", "Delete a false start, with its games"});
  add_standings({all, "standings", "Show the standings, and whom the round is waiting for"});
  const TournamentCommand games(all, "games", "List its games");
  games.command.on_run([games] { games.as_viewer().games(games.name); });
  add_export_tournament({all, "export", "Print the standings as CSV"});
  add_enter_bot({all, "add-bot", "Enter a built-in bot"});
  add_change_of_player<request::RemovePlayer>(
      {all, "remove", "Take a player out; their name is then free for its owner"});
  add_change_of_player<request::ReadmitPlayer>({all, "readmit", "Undo a removal"});
  add_correct({all, "correct", "Change a game's result"});
  add_play_again({all, "replay", "Have a game played again"});
  add_rename_player(add_admin_command(all, "rename", "Give a player another name"));
  add_reseat(add_admin_command(all, "reseat", "Give a seat back to a player who changed computers"));
  const AdminCommand who = add_admin_command(all, "who", "List who is connected");
  who.command.on_run([who] { TournamentAdmin(who.login.as_admin(), who.output).who(); });
  const AdminCommand list = add_admin_command(all, "list", "List the tournaments");
  list.command.on_run([list] { TournamentAdmin(list.login.as_viewer(), list.output).list(); });
}

}  // namespace ttt::commands
