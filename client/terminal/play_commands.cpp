// What the PlayMachine does with typed lines.
#include <fmt/core.h>

#include <algorithm>
#include <stdexcept>

#include "client/terminal/phrases.hpp"
#include "client/terminal/play_machine.hpp"

namespace ttt::client {

void PlayMachine::on_line(std::string_view line) {
  if (!is_command(line, Command::sign_out)) was_warned_of_signing_out_ = false;
  if (mode_ == Mode::asking_script && is_command(line, Command::rematch)) {
    mode_ = Mode::running;
    next_game_.obey(Command::rematch);
  } else if (mode_ == Mode::asking_script || (context_.room_preview.asks_player() && is_command(line, Command::quit))) {
    finish();
  } else if (context_.room_preview.asks_player()) {
    context_.room_preview.take_line(line);
  } else if (review_.is_open()) {
    take_line_in_review(line);
  } else if (const auto entry = tournament_prompt_.answer(line); entry && !is_playing()) {
    next_game_.stop_waiting();
    context_.send(*entry);
  } else if (const auto picked = next_game_.lobby().meaning_of_number(line); picked && !is_playing()) {
    obey(*picked);
  } else {
    obey_line(line);
  }
}

// A command closes the review and is then obeyed, so a rematch or a challenge can be taken up from within it.
void PlayMachine::take_line_in_review(std::string_view line) {
  if (review_.take_line(line)) return;
  review_.close();
  if (as_words(line) == "done" || as_words(line) == "q") {
    say_choices();
  } else {
    obey_line(line);
  }
}

void PlayMachine::obey_line(std::string_view line) {
  if (const auto named = cell_named(line, context_.state.rules); named && is_playing()) {
    obey(*named);
  } else {
    std::visit([this](const auto& meaning) { obey(meaning); }, parse_input_line(line));
  }
  if (!is_leaving()) prompt_for_move();
}

void PlayMachine::on_end_of_input() {
  if (is_playing())
    throw std::runtime_error("the input ended before the game did: there is no line left for the next move");
  finish();
}

void PlayMachine::obey(NamedCell named) {
  const Rules& rules = context_.state.rules;
  if (could_be_misread(named)) return;
  use_notation(named.notation);
  if (named.notation == Notation::letter_and_number && !rules.contains(named.cell)) {
    context_.say(fmt::format("That cell is off the board, which runs from a1 to {}.",
                             name_of({rules.rows - 1, rules.cols - 1}, rules, named.notation)));
  } else {
    obey(named.cell);
  }
}

// If the player may have meant another cell, this tells them so. The full screen leaves no doubt, because its cursor
// goes to the cell as the name is typed.
bool PlayMachine::could_be_misread(NamedCell named) {
  if (context_.terminal.full_screen) return false;
  const Rules& rules = context_.state.rules;
  const Notation in_use = notation_on(rules, context_.notation);
  if (named.notation == in_use) return false;
  if (named.notation == Notation::one_to_nine) {
    // The number may be a row, with its column to come on the next line. A script cannot be asked which it meant.
    const bool could_be_a_row = named.cell.row == 0 && named.cell.col < 2;
    if (!attended()) {
      say_choices();
    } else if (could_be_a_row) {
      context_.say(
          fmt::format("That could be a row or a cell. Type the row and the column together, or {} for the cell.",
                      name_of(named.cell, rules, Notation::letter_and_number)));
    }
    return !attended() || could_be_a_row;
  }
  // A larger board has labels, and the row that is 1 beside letters is 0 beside numbers.
  if (!attended() || takes(rules, Notation::one_to_nine)) return false;
  use_notation(named.notation);
  context_.add(context_.state);
  context_.say("The board is now labelled in that way. Check your move, and type it again.");
  return true;
}

void PlayMachine::use_notation(Notation notation) {
  if (attended() && std::exchange(context_.notation, notation) != notation) context_.add(effect::UseNotation{notation});
}

void PlayMachine::obey(Cell cell) { send_move(cell.row, cell.col); }

void PlayMachine::obey(Column column) {
  if (is_playing() && takes_columns(context_.state.rules)) {
    send_move(std::nullopt, column.col);
  } else {
    say_choices();
  }
}

void PlayMachine::send_move(std::optional<int> row, int col) {
  const message::State& state = context_.state;
  if (!is_playing()) {
    context_.say("No game is going on. Type help for what you can do.");
  } else if (!is_my_turn()) {
    context_.say(explain(Refusal::not_your_turn, Board(state.rules), {}));
  } else {
    send_and_await(Awaiting::state, request::Move{.row = row, .col = col, .game = state.game, .ply = state.ply});
  }
}

void PlayMachine::obey(Command command) {
  switch (command) {
    case Command::help: say_help(); break;
    case Command::rules:
      if (!require(phase_ != Phase::before_first_game, "No game is going on yet.")) break;
      context_.add(effect::StartPage{});
      for (const std::string& line : phrases::rules(context_.state.rules)) context_.say(line);
      break;
    case Command::draw: offer(Offering::draw); break;
    case Command::undo: offer(Offering::takeback); break;
    case Command::hint:
      if (require(is_my_turn(), "A hint is for your turn in a game."))
        send_and_await(Awaiting::answer, request::Hint{context_.state.game});
      break;
    case Command::resign:
      if (require(is_playing(), "There is no game to resign."))
        send_and_await(Awaiting::state, request::Resign{context_.state.game});
      break;
    case Command::bell:
      bell_ = !bell_;
      context_.say(bell_ ? "The bell is on." : "The bell is off.");
      break;
    case Command::lobby:
      if (require_server() && require_free_to_choose()) next_game_.obey(command);
      break;
    case Command::harder:
    case Command::easier:
    case Command::rematch:
    case Command::play:
      if (require_free_to_choose()) next_game_.obey(command);
      break;
    case Command::review:
      if (require(!is_playing(), "That is for once the game is over.") &&
          require(context_.has_game_to_review(), "There is no game with a move to review."))
        review_.open();
      break;
    case Command::transfer:
      if (require_server()) identity_.ask_for_transfer();
      break;
    case Command::cancel: next_game_.obey(command); break;
    case Command::quit: leave(Mode::leaving); break;
    case Command::sign_out: sign_out(); break;
  }
}

void PlayMachine::say_help() {
  const Rules& rules = context_.state.rules;
  context_.add(effect::StartPage{});
  for (const std::string& line : attended() ? help_on(actions(), rules, context_.on_a_server())
                                            : phrases::help_for_script(rules, context_.on_a_server()))
    context_.say(line);
}

// A class or a tournament can give a player their name back. Nobody else can, so any other person is asked twice.
void PlayMachine::sign_out() {
  const bool loses_name = context_.on_a_server() && !identity_.is_in_a_class() && !entered_tournament_;
  if (!attended() || !loses_name || std::exchange(was_warned_of_signing_out_, true)) {
    leave(Mode::signing_out);
    return;
  }
  context_.add(effect::StartPage{});
  context_.say(
      fmt::format("This computer will forget {}, and you will lose your games and your record.", context_.name));
  context_.say("Type transfer to keep them on another device, or signout again to go on.");
}

void PlayMachine::obey(const VerbCommand& command) {
  if (command.verb == Verb::board || command.verb == Verb::computer) {
    if (is_unplayed_local_game() || require_free_to_choose()) next_game_.obey(command);
  } else if (!is_playing() || command.verb == Verb::join || command.verb == Verb::challenge) {
    if (require_server() && require_free_to_choose()) next_game_.obey(command);
  } else if (offers_.empty()) {
    context_.say("Nothing is on offer.");
  } else if (command.verb == Verb::accept) {
    // It answers the oldest offer, so that the opponent cannot slip in another while the word is being typed.
    offer(offers_.front());
  } else {
    offers_.clear();
    send_and_await(Awaiting::answer, request::Decline{context_.opponent()});
  }
}

void PlayMachine::say_choices() {
  if (tournament_prompt_.asks_for_name()) {
    tournament_prompt_.show();
  } else if (phase_ == Phase::before_first_game || phase_ == Phase::after_casual_game) {
    next_game_.say_choices();
    if (phase_ == Phase::after_casual_game) tournament_prompt_.show();
  } else if (is_playing()) {
    const Rules& rules = context_.state.rules;
    const bool has_letters = notation_on(rules, context_.notation) == Notation::letter_and_number;
    std::string_view move = has_letters ? "a cell, such as b2" : "a row and a column, such as 0 2";
    if (takes_columns(rules)) move = "a column, such as 2";
    context_.say(fmt::format("Type {}. Or: help, resign, quit.", move));
  } else {
    context_.advise({"Your next game comes by itself. Type help for what you can do."});
  }
}

// To offer what the opponent has offered is to accept it.
void PlayMachine::offer(Offering what) {
  if (!require(is_playing(), "No game is going on.")) return;
  if (context_.against_a_person() && attended() && std::ranges::count(offers_, what) == 0)
    context_.say(fmt::format("Asking {}...", context_.opponent()));
  send_and_await(Awaiting::answer, request::Offer{what, context_.state.game, context_.state.ply});
}

void PlayMachine::send_and_await(Awaiting what, const Request& request) {
  awaiting_ = what;
  context_.send(request);
}

void PlayMachine::leave(Mode how) {
  mode_ = how;
  if (entered_tournament_) context_.send(request::Leave{{.tournament = entered_tournament_}});
  context_.send(request::Leave{});
}

bool PlayMachine::require(bool condition, const char* otherwise) {
  if (!condition) context_.say(otherwise);
  return condition;
}

bool PlayMachine::require_server() { return require(context_.on_a_server(), "That needs a server. See ttt play."); }

bool PlayMachine::require_free_to_choose() {
  return require(!entered_tournament_, "In a tournament, your next game comes by itself.") &&
         require(!is_playing(), "That is for once the game is over.");
}

}  // namespace ttt::client
