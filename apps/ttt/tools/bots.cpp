// `ttt new`, `ttt check` and `ttt bot`.
#include <fmt/core.h>

#include <map>
#include <random>

#include "apps/ttt/commands.hpp"
#include "apps/ttt/flags/login_flags.hpp"
#include "apps/ttt/flags/output_flags.hpp"
#include "apps/ttt/flags/play_flags.hpp"
#include "apps/ttt/tools/exam_flags.hpp"
#include "client/session/seat.hpp"
#include "common/assets/assets.hpp"
#include "common/os/console.hpp"
#include "common/os/files.hpp"
#include "common/os/shell.hpp"
#include "tools/exam/check.hpp"
#include "tools/runner/bots/seated_bot.hpp"
#include "tools/runner/languages/source_players.hpp"

namespace ttt::commands {
namespace {

using tools::Spec;

void write_starter(const std::string& kind) {
  struct Starter {
    std::string file, function, to_play_on_a_server;
  };
  const std::map<std::string, Starter> starters{
      {"python", {"bot.py", "choose_move", os::python_command + std::string(" bot.py HOST:PORT NAME")}},
      {"java", {"Bot.java", "chooseMove", "java Bot.java HOST:PORT NAME"}},
      {"javascript", {"bot.js", "chooseMove", "node bot.js HOST:PORT NAME"}},
      {"c", {"bot.c", "choose_move", "ttt bot bot.c --server HOST:PORT"}},
      {"cpp", {"bot.cpp", "choose_move", "ttt bot bot.cpp --server HOST:PORT"}}};
  const auto& [file, function, to_play_on_a_server] = starters.at(kind);
  os::write_new_file(file, find_asset("starters/" + file).value());
  std::cout << fmt::format(
      "Wrote {0}. O moves first, and your bot plays as both O and X. Edit {1} in it, then:\n"
      "    ttt check {0}\n"
      "    ttt match {0} random --games 100\n"
      "    {2}\n",
      file, function, to_play_on_a_server);
}

void write_adapter() {
  os::write_new_file("adapter.py", find_asset("starters/adapter.py").value());
  std::cout << "Wrote adapter.py. It calls minimax(board) in a pupil's tictactoe.py. Fit it to your assignment, then:\n"
               "    ttt check tictactoe.py --adapter adapter.py\n"
               "    ttt grade hand-ins --adapter adapter.py\n";
}

tools::CheckResult check_source(const std::string& path, const tools::ProjectWish& wish, const Terms& terms,
                                const tools::BotOptions& options) {
  const auto failed_to_build = [&](const tools::BuildFailure& failure) {
    return tools::CheckResult{
        .diagnosis = {"build_failed", fmt::format("{} does not compile.", path), failure.message}};
  };
  tools::ProgramBuilder builder(tools::SandboxKind::none);
  const tools::Projects projects = projects_at(path, wish, false);
  try {
    if (wish.adapter) check_adapter(*wish.adapter, builder);
    if (wish.is_console_game) {
      const auto spec = builder.build(projects.program.value());
      return spec ? check_console_game(*spec, options) : failed_to_build(spec.error());
    }
    const auto ready = make_ready(projects, builder, terms.rules, options);
    return ready ? check_bot(*ready, terms, options) : failed_to_build(ready.error());
  } catch (const tools::ComputerError& error) {
    return {.diagnosis = {"not_installed", error.what()}};
  }
}

tools::CheckResult check_player(const std::string& player, ExamFlags flags) {
  Spec spec = tools::parse_spec(player);
  if (spec.kind == Spec::Kind::gomocup && flags.terms.size.empty()) flags.terms.size = "15x15";
  const tools::ExamSettings settings = flags.settings();
  const tools::ProjectWish wish = tools::wish_for(flags.adapter, settings.task == Task::game);
  const tools::BotOptions options = tools::options_for_pupils(settings.terms, settings.start_time);
  if (spec.kind == Spec::Kind::source) return check_source(spec.text, wish, settings.terms, options);

  if (wish.adapter || wish.is_console_game)
    throw std::invalid_argument("--adapter and --task game need a source file, a folder or a zip file");
  check_can_play(spec, settings.terms.rules);
  tools::ProgramBuilder builder(tools::SandboxKind::none);
  make_runnable(spec, builder, settings.terms.rules, options);
  return tools::check_bot({spec}, settings.terms, options);
}

void seat_bot(const std::string& player, client::Login login, const PlayFlags& flags) {
  Spec spec = tools::parse_spec(player);
  const Request first_request = flags.first_request();
  const bool knows_the_board = !flags.tournament && (!flags.room || !flags.terms.size.empty());
  const Rules rules = knows_the_board ? flags.terms.resolved().rules : Rules{};
  if (knows_the_board) check_can_play(spec, rules);
  tools::ProgramBuilder builder(tools::SandboxKind::none);
  tools::BotOptions options{.echo_errors = true};
  // The server keeps the clocks, so a program that ttt builds does its starting before it is seated.
  if (spec.kind == Spec::Kind::source) {
    options.start_time = tools::generous_start_time;
    options.warm_up_on = rules;
  }
  make_runnable(spec, builder, rules, options);
  const auto bot = make_bot(spec, options);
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
  const std::string& kind =
      command.add_argument("language", "python, java, javascript, c or cpp; or adapter, for a teacher's own assignment",
                           std::to_array<std::string_view>({"python", "java", "javascript", "c", "cpp", "adapter"}));
  command.on_run([&] {
    if (kind == "adapter") {
      write_adapter();
    } else {
      write_starter(kind);
    }
  });
}

void add_check(cli::Command& command) {
  const std::string& player = command.add_argument("player", player_help);
  auto& flags = command.make<ExamFlags>();
  flags.add_to(command);
  const client::Output& output = add_json_flag(command);
  command.on_run([&] {
    const tools::CheckResult result = check_player(player, flags);
    output.as_json(result.json());
    output.as_lines(result.text());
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
