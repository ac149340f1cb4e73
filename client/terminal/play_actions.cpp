// Which moves and commands the PlayMachine offers at each moment.
#include "client/terminal/play_machine.hpp"

namespace ttt::client {

Actions PlayMachine::actions() const {
  Actions actions;
  if (context_.room_preview.asks_player() || tournament_prompt_.asks_for_name()) return actions;
  if (is_playing()) {
    add_actions_in_game(actions);
  } else if (!entered_tournament_) {
    next_game_.add_to(actions);
  } else if (context_.has_game_to_review()) {
    actions.commands = {"review"};
  }
  if (context_.on_a_server()) {
    actions.rarer_commands.insert(actions.rarer_commands.end(), {"bell", "signout"});
    if (!identity_.is_in_a_class()) (is_playing() ? actions.rarer_commands : actions.commands).emplace_back("transfer");
  }
  return actions;
}

void PlayMachine::add_actions_in_game(Actions& actions) const {
  const auto add = [&](bool is_possible, std::string_view command) {
    if (is_possible) actions.commands.push_back(command);
  };
  const message::State& state = context_.state;
  const bool is_casual = !state.tournament && !state.result;
  const int own_plies = state.ply - state.openings.value_or(0);
  // On one keyboard, the last move can be taken back whoever made it.
  const bool has_moved = own_plies > 1 || (own_plies == 1 && (!state.you || mover_at(state.ply - 1) == state.you));

  actions.can_move = is_my_turn();
  add(!offers_.empty(), "accept");
  add(!offers_.empty(), "decline");
  add(is_unplayed_local_game(), "computer");
  add(is_unplayed_local_game(), "board");
  add(is_casual && has_moved, "undo");
  add(is_casual && is_my_turn() && !context_.against_a_person(), "hint");
  add(is_casual && !context_.against_the_computer(), "draw");
  add(!state.result, "resign");
  (state.rules.is_plain() ? actions.rarer_commands : actions.commands).emplace_back("rules");
}

}  // namespace ttt::client
