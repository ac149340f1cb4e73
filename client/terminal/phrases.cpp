#include "client/terminal/phrases.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <ctime>

#include "client/terminal/drawing.hpp"
#include "common/protocol/report.hpp"

namespace ttt::client::phrases {

std::vector<std::string> greeting(const message::Welcome& welcome, bool came_to_enter) {
  std::vector<std::string> lines{fmt::format("Connected as {}.", welcome.name)};
  if (welcome.class_name) lines.push_back(fmt::format("You are in the class {}.", *welcome.class_name));
  if (welcome.new_player && !came_to_enter) {
    lines.push_back(
        fmt::format("Someone has played here as {} before. You are a new player, without their games.", welcome.name));
  }
  if (welcome.tournament && !came_to_enter) {
    lines.push_back(fmt::format("You are still entered in {}{}, so you can play no casual game. quit leaves it.",
                                *welcome.tournament,
                                welcome.tournament_status == Status::paused ? ", which is paused" : ""));
  }
  return lines;
}

std::vector<std::string> rules(const Rules& of_game) {
  const RulesSummary summary = rule_set_of(of_game.variant).summary(of_game);
  return {summary.begin(), summary.end()};
}

std::string other_levels(Level level, const Rules& of_game) {
  const auto harder = harder_than(level, of_game);
  const auto easier = easier_than(level, of_game);
  if (harder && easier) return fmt::format("Type harder to play {}, or easier for {}.", word(*harder), word(*easier));
  return fmt::format("Type {} to play {}.", harder ? "harder" : "easier", word(harder ? *harder : easier.value()));
}

std::vector<std::string> help_for_script(const Rules& of_game, bool on_a_server) {
  std::vector<std::string> lines{
      drawing_for(of_game).how_to_move() + " rules explains the game.",
      "undo asks to take a move back. draw offers a draw. resign gives up. hint helps against the computer.",
      "After a game, rematch plays again, and board changes the game, as in board gomoku."};
  if (on_a_server)
    lines.emplace_back("bell turns the bell off or on. signout leaves, and this computer forgets who you were.");
  lines.emplace_back("quit leaves.");
  return lines;
}

std::string introduction(const message::State& state) {
  const auto& names = state.players;
  std::string text = state.series ? fmt::format("Game {} of {}. ", state.series->number, state.series->of) : "";
  if (const auto you = state.you) {
    text += fmt::format("You are {} ({}), playing against {}", letter(*you), names[*you], names[other(*you)]);
  } else {
    text += fmt::format("{} is O and {} is X", names.nought, names.cross);
  }
  Terms terms = terms_of(state);
  terms.games = 1;
  return fmt::format("{}: {}.", text, describe(terms));
}

std::string built_in_marks(const message::Heading& game) {
  if (!game.built_in) return {};
  if (game.built_in->nought && game.built_in->cross) return "O and X";
  return game.built_in->nought ? "O" : "X";
}

std::string verdict(Result result) {
  if (result == Result::tie) return "Tie.";
  if (result == Result::aborted) return "Game aborted.";
  return fmt::format("{} wins!", letter(winner(result)));
}

std::string cause(const message::State& state) {
  const Mark won = winner(state.result.value_or(Result::tie));
  const std::string loser = won == EMPTY ? "A player" : state.players[other(won)];
  switch (state.reason.value_or(Reason::other)) {
    case Reason::resign: return loser + " resigned.";
    case Reason::time: return loser + " ran out of time.";
    case Reason::abandoned: return loser + " left the game.";
    case Reason::cancelled:
      return state.result == Result::aborted ? "The organiser called the game off."
                                             : "The organiser decided the result.";
    case Reason::crash: return loser + " crashed.";
    case Reason::flood: return loser + " flooded its output.";
    case Reason::illegal: return loser + " made an illegal move.";
    case Reason::agreed: return "The players agreed to a draw.";
    default: return {};
  }
}

std::string verdict_for_person(const message::State& state) {
  const Result result = state.result.value_or(Result::aborted);
  return result == Result::aborted ? "No result." : verdict(result);
}

std::string cause_for_person(const message::State& state) {
  if (state.reason == Reason::cancelled && !state.tournament) return "The server called the game off.";
  return cause(state);
}

std::string ending(const message::State& state) {
  const Mark won = winner(state.result.value_or(Result::tie));
  if (won == EMPTY || !state.you) return verdict_for_person(state) + ' ' + cause_for_person(state);
  if (won == state.you) return "You win! " + cause_for_person(state);
  message::State as_told = state;
  as_told.players[*state.you] = "You";
  return "You lose. " + cause_for_person(as_told);
}

std::string last_game(const message::State& state) {
  const Mark won = winner(state.result.value_or(Result::aborted));
  if (won == EMPTY) return "Last game: " + verdict_for_person(state);
  return fmt::format("Last game: {} won. {}", won == state.you ? "you" : state.players[won], cause_for_person(state));
}

std::string terms(const TermsFields& fields) {
  const auto resolved = resolve(fields);
  return resolved ? describe(*resolved) : "a game that this version does not know";
}

std::string offer(const message::Offered& offered, const std::string& name, bool is_first) {
  const bool is_draw = offered.what == Offering::draw;
  const char* own_word = is_draw ? "draw" : "undo";
  return fmt::format("{} {}.{} Type {} or decline.", name, is_draw ? "offers a draw" : "asks to take back a move",
                     offered.makes_unrated ? " If you agree, the game will not be rated." : "",
                     is_first ? "accept" : own_word);
}

std::string declined(const message::Declined& declined) {
  const std::string& name = declined.player;
  if (declined.what)
    return name + (declined.what == Offering::draw ? " declines the draw." : " declines the take-back.");
  if (declined.lapse == Lapse::left) return name + " has left.";
  if (declined.lapse == Lapse::busy) return name + " has started another game.";
  return name + (declined.lapse ? " did not answer." : " declines your challenge.");
}

std::string record(const message::Score& score) {
  return fmt::format("Your record against {}: {} won, {} tied, {} lost.", score.opponent.value_or("everyone"),
                     score.wins, score.ties, score.losses);
}

std::string how_decided(const message::Standings& standings, const std::string& name) {
  const message::PairingLine* latest = nullptr;
  for (const message::PairingLine& line : standings.pairings) {
    if (line.finished && std::ranges::count(line.players, name) > 0) latest = &line;
  }
  if (latest == nullptr || !latest->winner) return {};
  const std::string level = fmt::format("Round {} ended level. {} won it", latest->round, *latest->winner);
  if (latest->decided_by == Decider::time) return level + " by using less thinking time.";
  if (latest->decided_by == Decider::entry_order) return level + " by having entered first.";
  return latest->decided_by == Decider::forfeit ? level + " by a forfeit." : "";
}

std::string series_score(const message::State& state, const Series& series) {
  return fmt::format("Score: {} {:g}, {} {:g}.", state.players.nought, series.score.nought.value(), state.players.cross,
                     series.score.cross.value());
}

std::string presence(const message::Presence& presence, const std::string& name) {
  if (presence.online) return name + " is back.";
  if (!presence.grace_ms) return name + " is not connected.";
  return fmt::format("{} has left or lost the connection. The seat is held for {} s.", name,
                     std::chrono::ceil<std::chrono::seconds>(*presence.grace_ms).count());
}

std::string pause(bool paused) {
  return paused ? "The tournament is paused, and the clocks stand still." : "The clocks are running again.";
}

std::string time_left(Millis time) {
  const auto seconds = time.count() / 1000;
  if (seconds < 10) return fmt::format("0:0{}.{}", seconds, time.count() % 1000 / 100);
  return fmt::format("{}:{:02}", seconds / 60, seconds % 60);
}

std::string date_and_time(std::int64_t unix_ms) {
  const std::time_t seconds = std::clamp<std::int64_t>(unix_ms / 1000, 0, std::int64_t{1} << 35);
  const std::tm* local = std::localtime(&seconds);
  std::array<char, 32> text{};
  if (local != nullptr) std::strftime(text.data(), text.size(), "%Y-%m-%d %H:%M", local);
  return text.data();
}

}  // namespace ttt::client::phrases
