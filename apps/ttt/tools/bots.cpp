// `ttt new`, `ttt check` and `ttt bot`.
#include <fmt/core.h>

#include <map>
#include <random>

#include "apps/ttt/commands.hpp"
#include "apps/ttt/flags/login_flags.hpp"
#include "apps/ttt/flags/output_flags.hpp"
#include "apps/ttt/flags/play_flags.hpp"
#include "client/session/seat.hpp"
#include "common/assets/assets.hpp"
#include "common/os/console.hpp"
#include "common/os/files.hpp"
#include "common/os/shell.hpp"
#include "tools/runner/bots/check.hpp"
#include "tools/runner/bots/seated_bot.hpp"
#include "tools/runner/languages/source_players.hpp"

namespace ttt::commands {
namespace {

using tools::Spec;

void write_starter(const std::string& language) {
  struct Starter {
    std::string file, runner, function;
  };
  const std::map<std::string, Starter> starters{{"python", {"bot.py", os::python_command, "choose_move"}},
                                                {"java", {"Bot.java", "java", "chooseMove"}},
                                                {"javascript", {"bot.js", "node", "chooseMove"}}};
  const auto& [file, runner, function] = starters.at(language);
  os::write_new_file(file, find_asset("starters/" + file).value());
  std::cout << fmt::format(
      "Wrote {0}. Edit {2} in it, then:\n"
      "    ttt check {0}\n"
      "    ttt match {0} random --games 100\n"
      "    {1} {0} HOST:PORT NAME\n",
      file, runner, function);
}

tools::CheckResult check_player(const std::string& player, TermsFlags flags) {
  Spec spec = tools::parse_spec(player);
  if (spec.kind == Spec::Kind::gomocup && flags.size.empty()) flags.size = "15x15";
  const Terms terms = flags.resolved();
  check_can_play(spec, terms.rules);
  tools::ProgramBuilder builder(false);
  try {
    make_runnable(spec, builder, terms.rules, {});
  } catch (const tools::CompileError& error) {
    return {.diagnosis = {.problem = "build_failed", .verdict = error.what()}};
  }
  return check_bot(spec, terms.rules, terms.clock ? terms.clock->initial : Millis(1000));
}

void seat_bot(const std::string& player, client::Login login, const PlayFlags& flags) {
  Spec spec = tools::parse_spec(player);
  const Request first_request = flags.first_request();
  const bool knows_the_board = !flags.tournament && (!flags.room || !flags.terms.size.empty());
  const Rules rules = knows_the_board ? flags.terms.resolved().rules : Rules{};
  if (knows_the_board) check_can_play(spec, rules);
  tools::ProgramBuilder builder(false);
  make_runnable(spec, builder, rules, {});
  const auto bot = make_bot(spec, {.echo_errors = true});
  bot->new_game(0);  // A program that cannot be run is reported before anyone is paired with it.
  if (knows_the_board) bot->prepare(rules);

  if (!login.name) login.name = spec.name;
  login.default_name = spec.kind == Spec::Kind::built_in ? std::string(word(spec.level)) : login.default_name + "-bot";
  login.as_bot = true;
  os::Console::get().keep_output_flowing();
  client::Remote server(std::move(login));
  client::Seat seat(server, first_request);
  play_seated(seat, *bot, {.seed = std::random_device()(), .on_news = client::say, .on_fault = client::warn});
}

void add_new(cli::Command& command) {
  const std::string& language = command.add_argument("language", "python, java or javascript",
                                                     std::to_array<std::string_view>({"python", "java", "javascript"}));
  command.on_run([&] { write_starter(language); });
}

void add_check(cli::Command& command) {
  const std::string& player = command.add_argument("player", player_help);
  auto& terms = command.make<TermsFlags>();
  terms.add_board_to(command);
  terms.add_clock_to(command);
  const client::Output& output = add_json_flag(command);
  command.on_run([&] {
    const tools::CheckResult result = check_player(player, terms);
    output.as_json(result.json());
    output.as_lines(trimmed(printable_lines(result.diagnosis.explanation())));
    if (!result.diagnosis.problem.empty()) throw cli::Failed();
  });
}

void add_bot(cli::Command& command) {
  const std::string& player = command.add_argument("player", player_help);
  const LoginFlags& login = add_login_flags(command);
  auto& flags = command.make<PlayFlags>();
  flags.add_room_to(command);
  flags.add_tournament_to(command);
  flags.add_game_to(command);
  command.on_run([&] { seat_bot(player, login.as_player(), flags); });
}

}  // namespace

void add_new_check_and_bot(cli::Command& ttt) {
  add_new(ttt.add_command("new", "Write a bot to start from"));
  add_check(ttt.add_command("check", "Try a bot, and say what is wrong with it"));
  add_bot(ttt.add_command("bot", "Seat a bot at a server"));
}

}  // namespace ttt::commands
