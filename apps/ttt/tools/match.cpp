// `ttt match`: plans a match from what the user typed, plays it, and prints its results.
#include <fmt/core.h>

#include <iostream>
#include <random>
#include <sstream>

#include "apps/ttt/commands.hpp"
#include "apps/ttt/flags/output_flags.hpp"
#include "apps/ttt/flags/terms_flags.hpp"
#include "common/os/files.hpp"
#include "common/protocol/names.hpp"
#include "common/sheets/encoding.hpp"
#include "tools/match/book.hpp"
#include "tools/match/match_files.hpp"
#include "tools/match/match_report.hpp"
#include "tools/runner/bots/tasks.hpp"
#include "tools/runner/languages/source_players.hpp"

namespace ttt::commands {
namespace {

using namespace tools;

constexpr int most_games_of_an_sprt = 1'000'000;
constexpr std::size_t longest_book = std::size_t{64} << 20U;

struct MatchOptions {
  MatchPlan plan{.jobs = core_count()};  ///< Some flags go straight into it, and `plan_of` adds the rest.
  std::vector<std::string> players;
  std::optional<int> games;  ///< For each pair of players.
  std::optional<std::uint64_t> seed;
  std::optional<Millis> start_time;
  std::string book;
  std::string sprt;
  std::vector<std::string> info;
  MatchPaths files;
  bool sandbox = false;
};

std::optional<Sprt> sprt_of(const MatchOptions& options) {
  if (options.sprt.empty()) return std::nullopt;
  if (options.players.size() != 2) throw std::invalid_argument("--sprt compares two players");
  Sprt sprt;
  char comma = 0;
  std::istringstream text(options.sprt);
  if (!(text >> sprt.elo0 >> comma >> sprt.elo1) || !text.eof() || comma != ',' || sprt.elo0 >= sprt.elo1 ||
      std::max(-sprt.elo0, sprt.elo1) > 1000) {
    throw std::invalid_argument(fmt::format(
        R"(--sprt must be ELO0,ELO1, the smaller first and within 1000 of 0, such as 0,10; not "{}")", options.sprt));
  }
  return sprt;
}

std::vector<Opening> book_in(const std::string& path, const Rules& rules) {
  // Openings are ASCII, so other bytes may safely be replaced.
  const std::string text = sheets::decode_with_substitutes(os::read_file(path, longest_book), "UTF-8");
  try {
    return read_book(text, rules);
  } catch (const std::runtime_error& error) {
    throw std::runtime_error(path + ": " + error.what());
  }
}

/// "KEY=VALUE" is for every engine, and "WHO:KEY=VALUE" for the one with that name or place.
void give_info(const std::string& option, std::vector<Spec>& players) {
  const auto equals = option.find('=');
  const auto colon = option.substr(0, equals).find(':');
  const std::string who = colon == std::string::npos ? "" : option.substr(0, colon);
  const std::string key = option.substr(0, equals).substr(colon + 1);
  if (equals == std::string::npos || key.empty() || key.find(' ') != std::string::npos || printable(option) != option)
    throw std::invalid_argument(fmt::format(R"(--info must be KEY=VALUE or NAME:KEY=VALUE, not "{}")", option));
  bool given = false;
  for (std::size_t i = 0; i < players.size(); ++i) {
    const bool meant = who.empty() || players[i].name == who || std::to_string(i + 1) == who;
    if (!meant || players[i].kind != Spec::Kind::gomocup) continue;
    players[i].info[key] = option.substr(equals + 1);
    given = true;
  }
  if (!given) throw std::invalid_argument(fmt::format("--info {} is for no gomocup: player of this match", option));
}

MatchPlan plan_of(const MatchOptions& options, const Terms& terms) {
  MatchPlan plan = options.plan;
  plan.seed = options.seed.value_or(std::random_device()());
  plan.bot_options.repeatable = options.seed.has_value();
  if (options.start_time) plan.bot_options.start_time = plan.bot_options.load_time = *options.start_time;
  plan.terms = terms;
  plan.terms.games = options.games.value_or(options.sprt.empty() ? 2 : most_games_of_an_sprt);

  if (options.players.size() < 2) throw std::invalid_argument("a match needs at least two players");
  std::map<std::string, int> namesakes;
  for (const std::string& player : options.players) {
    const Spec& spec = plan.players.emplace_back(parse_spec(player));
    check_can_play(spec, plan.terms.rules);
    const std::string name = spec.name.value_or(player);
    const int number = ++namesakes[name];
    plan.names.push_back(printable(number == 1 ? name : fmt::format("{} ({})", name, number)));
  }
  for (const std::string& option : options.info) give_info(option, plan.players);
  if (!options.book.empty()) plan.book = book_in(options.book, plan.terms.rules);
  return plan;
}

void run_match(const MatchOptions& options, const Terms& terms, const client::Output& output) {
  if (options.files.resume && options.files.save.empty())
    throw std::invalid_argument("--resume needs the --save FILE that the match was started with");
  const std::optional<Sprt> test = sprt_of(options);
  MatchPlan plan = plan_of(options, terms);
  ProgramBuilder builder(options.sandbox ? SandboxKind::bubblewrap : SandboxKind::none);
  for (Spec& spec : plan.players) make_runnable(spec, builder, plan.terms.rules, plan.bot_options);

  MatchGames games;
  MatchFiles files(options.files, plan, games);
  if (options.files.resume) std::cerr << fmt::format("Resuming after {} games.\n", games.size());

  std::optional<MatchSprt> sprt;
  if (test) sprt.emplace(*test, plan);
  const auto undecided = [&] {
    if (sprt) sprt->catch_up(games);
    return !sprt || !sprt->is_over();
  };
  MatchProgress progress(plan.total_games());
  MatchListener listener{.on_game = [&](const MatchGame& game) {
    files.add_game(game);
    const bool is_undecided = undecided();
    progress.note(game, games.size(), sprt);
    return is_undecided;
  }};
  if (files.has_log()) listener.on_line = std::bind_front(&MatchFiles::add_line, &files);
  try {
    if (undecided()) play_match(plan, games, listener);
  } catch (const std::runtime_error&) {
    if (!games.empty()) print_match(plan, games, sprt, output);
    throw;
  }
  if (undecided() && games.size() < plan.total_games()) {
    std::cerr << fmt::format("\nStopped after {}{} games.{}\n", games.size(),
                             sprt ? "" : fmt::format(" of {}", plan.total_games()),
                             options.files.save.empty() ? "" : " To go on, run the same command with --resume.");
  }
  print_match(plan, games, sprt, output);
}

}  // namespace

void add_match(cli::Command& ttt) {
  cli::Command& command = ttt.add_command("match", "Play bots against each other on this machine");
  auto& options = command.make<MatchOptions>();
  auto& terms = command.make<TermsFlags>();
  command
      .add_list("players", "TEXT", options.players,
                std::string(player_help) + ". NAME=PLAYER names one. hard:20 thinks as if it had 20 ms a move")
      .required();
  terms.add_board_to(command);
  terms.add_clock_to(command);
  command
      .add_option("--games", "N", options.games, "Games for each pair (default 2, or with --sprt as many as it needs)")
      .between(1, 10'000'000);
  command.add_flag("--gauntlet", options.plan.gauntlet, "The first player meets each of the others, who do not meet");
  command.add_option("--sprt", "ELO0,ELO1", options.sprt,
                     "Stop once it is clear which of these leads the first player has");
  command.add_option("--seed", "N", options.seed, "Makes the built-in bots and the openings repeat");
  command
      .add_option("--openings", "PLIES", options.plan.opening_plies,
                  "Start from this many random moves, played from both sides")
      .between(0, 20);
  command.add_option("--book", "FILE", options.book, "Start from the openings in this file instead")
      .excludes("--openings");
  command.add_list("--info", "[NAME:]KEY=VALUE", options.info,
                   "Send INFO KEY VALUE to every Gomocup engine, or to the one with that name or place");
  command
      .add_option("--start-ms", "N", options.start_time,
                  "Time for a program to start in (default 5000, or 60000 for a bot that is a function)")
      .between(0, 3'600'000);
  command
      .add_option("--overrun-ms", "N", options.plan.bot_options.engine_overrun,
                  "How late a Gomocup engine or built-in player may be (default 1000)")
      .between(0, 3'600'000);
  command.add_option("--jobs", "N", options.plan.jobs, "Games at once (default: one for each core)").between(1, 256);
  command.add_option("--save", "FILE", options.files.save,
                     "Write the games to a new file, for --resume and `ttt replay --file`");
  command.add_flag("--resume", options.files.resume,
                   "Play only the games that the --save file does not have, and add them to the match's files");
  command.add_option("--sgf", "FILE", options.files.sgf, "Write the games to a new SGF file");
  command.add_option("--log", "FILE", options.files.log, "Write each line to and from the programs to a new file");
  command.add_flag("--sandbox", options.sandbox, "Run the programs in a sandbox, as `ttt grade` does");
  command.add_flag("--verbose", options.plan.bot_options.echo_errors, "Show what the programs print for debugging");
  const client::Output& output = add_json_flag(command);

  command.on_run([&] {
    // Unlike a server, a match takes both clocks at once: --move-ms then limits each move.
    if (!terms.clock.empty() && terms.move_ms) {
      options.plan.move_limit = Millis(*terms.move_ms);
      terms.move_ms.reset();
    }
    run_match(options, terms.resolved(), output);
  });
}

}  // namespace ttt::commands
