// `ttt play` and `ttt local`.
#include "apps/ttt/game/play.hpp"

#include <fmt/core.h>

#include <sstream>

#include "apps/ttt/commands.hpp"
#include "apps/ttt/flags/output_flags.hpp"
#include "apps/ttt/game/analysis.hpp"
#include "client/session/local_game.hpp"
#include "client/terminal/play.hpp"
#include "client/terminal/standings.hpp"
#include "client/terminal/view.hpp"
#include "common/os/interrupts.hpp"
#include "common/os/shell.hpp"
#include "engine/engine.hpp"
#include "engine/opening.hpp"

namespace ttt::commands {

using namespace client;

namespace {

std::string after_transfer(const Login& login, const Remote& server) {
  const std::string& name = server.name();
  if (!TokenFile::read(login.server, name))
    return fmt::format("You are {} until you quit. This computer has nowhere to keep the name.\n", name);
  const bool needs_flag = login.name || usual_name(login.server) != name;
  std::string text = fmt::format("This computer now knows you as {}. Next time, type: ttt play {}{}\n", name,
                                 login.server.text(), needs_flag ? " --name " + os::quoted_for_shell(name) : "");
  if (server.displaced_a_namesake()) text += "It had another player of that name, who comes back if you sign out.\n";
  return text;
}

}  // namespace

void play_on_server(Login login, const PlayFlags& options, const Invitation& invitation) {
  const Request wish = options.first_request();
  login.default_name = usual_name(login.server).value_or(login.default_name);
  Remote server(login);
  // It is printed before the full screen opens too, so that it is still there afterwards.
  const std::string transfer_news = login.transfer ? after_transfer(login, server) : "";
  std::cout << printable_lines(transfer_news) << std::flush;
  const auto view = open_view(options.plain, Role::player);
  // A pupil who asked for nothing in particular is not paired with a classmate before they can join the tournament.
  const bool asked_for_nothing = !options.tournament && options.bot.empty() && options.flags_to_join().empty();
  const auto& class_tournaments = server.welcome().class_tournaments;
  const bool chooses =
      asked_for_nothing && view->attended() && class_tournaments && tournament_to_offer(*class_tournaments);
  std::istringstream lines(view->is_full_screen() ? invitation.text + transfer_news : "");
  for (std::string line; std::getline(lines, line);) view->say(line);
  play(server, *view,
       {.first_request = chooses ? std::nullopt : std::optional(wish),
        .casual_game = options.play_request(),
        .tournament = options.tournament,
        .bell = !options.no_bell,
        .server = invitation.address.value_or(login.server)});
}

void play_locally(const PlayFlags& options) {
  std::random_device random;
  engine::Engine thinker(random());
  Computer computer;
  computer.move = [&](Level level, const Game& game, Millis time_left) {
    engine::Effort effort = engine::effort_for(game.control(), time_left, false);
    effort.stop = os::interrupted;
    return thinker.choose(level, game.board(), effort);
  };
  computer.hint = [&](const Board& board) {
    return thinker.choose(Level::hard, board, {.time = Millis(300), .stop = os::interrupted});
  };
  computer.opening = [&](const Terms& terms) { return engine::random_opening(terms.rules, terms.openings, random()); };
  computer.analyse = analysis_of;
  LocalGame game(options.terms.resolved(), from_word<Level>(options.bot), std::move(computer));
  play(game, *open_view(options.plain, Role::player),
       {.casual_game = {.terms = options.terms.fields(), .bot = from_word<Level>(options.bot)}});
}

void add_play(cli::Command& ttt) {
  cli::Command& command = ttt.add_command("play", "Play on a server");
  auto& login = command.make<LoginFlags>();
  auto& flags = command.make<PlayFlags>();
  flags.add_tournament_to(command);
  login.add_address_to(command);
  login.add_to(command);
  login.add_transfer_to(command);
  flags.add_room_to(command);
  flags.add_game_to(command);
  flags.add_view_to(command);
  command.on_run([&] {
    Login player = login.as_player();
    flags.take_from_link(login.address);
    flags.first_request();  // Wrong usage is reported before any search for a server.
    if (!login.names_a_server()) player.server = choose_server();
    play_on_server(std::move(player), flags);
  });
}

void add_local(cli::Command& ttt) {
  cli::Command& command = ttt.add_command("local", "Play on one keyboard, with no network");
  auto& flags = command.make<PlayFlags>();
  flags.add_game_to(command);
  add_plain_flag(command, flags.plain);
  command.on_run([&] { play_locally(flags); });
}

}  // namespace ttt::commands
