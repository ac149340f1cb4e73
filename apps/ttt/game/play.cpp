#include "apps/ttt/game/play.hpp"

#include <sstream>

#include "client/session/local_game.hpp"
#include "client/session/seat.hpp"
#include "client/terminal/play.hpp"
#include "client/terminal/room_preview.hpp"
#include "client/terminal/screen_view.hpp"
#include "client/terminal/tournament_prompt.hpp"
#include "common/os/interrupts.hpp"
#include "engine/engine.hpp"
#include "engine/opening.hpp"

namespace ttt::client {

void play_on_server(const Login& login, const PlayOptions& options, const std::string& printed) {
  const Request wish = wish_of(options);
  Remote server(login);
  const auto view = open_view(options.plain, Role::player);
  // A pupil who asked for nothing in particular is not paired with a classmate before they can join the tournament.
  const bool asked_for_nothing = !options.tournament && options.bot.empty() && flags_to_join(options).empty();
  const auto& class_tournaments = server.welcome().class_tournaments;
  const bool chooses =
      asked_for_nothing && view->attended() && class_tournaments && tournament_to_offer(*class_tournaments);
  RoomDoor door(server, *view);
  Seat seat(door, chooses ? std::nullopt : std::optional(wish));
  std::istringstream lines(view->is_full_screen() ? printed : "");
  for (std::string line; std::getline(lines, line);) view->say(line);
  try {
    play(seat, *view, {play_request(options), options.tournament, !options.no_bell});
  } catch (const RoomDoor::TurnedBack&) {
    view->conclude({"You did not join."});
  }
}

void play_locally(const PlayOptions& options) {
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
  LocalGame game(full_terms(options.terms), from_word<Level>(options.bot), std::move(computer));
  play(game, *open_view(options.plain, Role::player), {.another = {terms_fields(options.terms)}});
}

}  // namespace ttt::client
