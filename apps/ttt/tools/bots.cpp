#include "apps/ttt/tools/bots.hpp"

#include <fmt/core.h>

#include <iostream>
#include <map>
#include <nlohmann/json.hpp>
#include <random>

#include "client/session/seat.hpp"
#include "client/terminal/text_grid.hpp"
#include "common/assets/assets.hpp"
#include "common/os/console.hpp"
#include "common/os/files.hpp"
#include "common/os/shell.hpp"
#include "common/protocol/names.hpp"
#include "tools/runner/bots/check.hpp"
#include "tools/runner/bots/seated.hpp"
#include "tools/runner/languages/source_players.hpp"

namespace ttt::client {

void seat_bot(const std::string& player, Login login, const PlayOptions& options) {
  Spec spec = parse_spec(player);
  const Request wish = wish_of(options);
  const bool knows_the_board = !options.tournament && (!options.room || !options.terms.size.empty());
  const Rules rules = knows_the_board ? full_terms(options.terms).rules : Rules{};
  if (knows_the_board) check_can_play(spec, rules);
  Workshop workshop(false);
  make_runnable(spec, workshop, rules, {});
  const auto bot = make_bot(spec, {.echo_errors = true});
  bot->new_game(0);  // A program that cannot be run is reported before anyone is paired with it.
  if (knows_the_board) bot->prepare(rules);

  if (!login.name) login.name = spec.name;
  login.default_name = spec.kind == Spec::Kind::built_in ? std::string(word(spec.level)) : login.default_name + "-bot";
  login.as_bot = true;
  os::Console::get().keep_output_flowing();
  Remote server(std::move(login));
  Seat seat(server, wish);
  play_seated(seat, *bot, {.seed = std::random_device()(), .on_news = say, .on_fault = [](const std::string& news) {
                             std::cerr << printable(news) << '\n';
                           }});
}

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

bool check(const std::string& player, const TermsOptions& terms, bool json) {
  Spec spec = parse_spec(player);
  TermsOptions chosen = terms;
  if (spec.kind == Spec::Kind::gomocup && chosen.size.empty()) chosen.size = "15x15";
  const Terms resolved = full_terms(chosen);
  check_can_play(spec, resolved.rules);
  Workshop workshop(false);
  CheckResult result;
  try {
    make_runnable(spec, workshop, resolved.rules, {});
    result = check_bot(spec, resolved.rules, resolved.clock ? resolved.clock->initial : Millis(1000));
  } catch (const CompileError& error) {
    result.diagnosis = {"build_failed", error.what()};
  }
  const Diagnosis& found = result.diagnosis;
  const std::string explanation = printable_lines(found.explanation);
  if (json) {
    nlohmann::ordered_json report{
        {"ok", found.problem.empty()}, {"problem", found.problem}, {"explanation", explanation}};
    for (const auto& [theme, tally] : result.puzzles)
      report["puzzles"][std::string(word(theme))] = {{"solved", tally.solved}, {"of", tally.of}};
    std::cout << report << '\n';
  } else {
    std::cout << trimmed(explanation) << '\n';
  }
  return found.problem.empty();
}

}  // namespace ttt::client
