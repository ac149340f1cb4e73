#include "client/terminal/review.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "client/terminal/input_line.hpp"
#include "common/protocol/report.hpp"

namespace ttt::client {

// A cell shows its number from 1 to 9 only while it can be played, so a review does not name cells in that way.
Review::Review(message::Record record, std::optional<Mark> reader, Notation notation)
    : record_(std::move(record)),
      notation_(notation == Notation::one_to_nine ? Notation::row_and_column : notation),
      states_(states_of(record_)) {
  for (message::State& state : states_) state.you = reader;
}

bool Review::needs_analysis() const {
  return !analysis_ && record_.result.value_or(Result::aborted) != Result::aborted;
}

bool Review::step(std::string_view line) {
  const std::string typed = as_words(line);
  const InputLine meaning = parse_input_line(line);
  if (typed.empty() || typed == "next") {
    shown_ = std::min(shown_ + 1, states_.size() - 1);
  } else if (typed == "back") {
    shown_ = std::max<std::size_t>(shown_, 1) - 1;
  } else if (typed == "mistake" || typed == "m") {
    go_to_next_mistake();
  } else if (const auto* number = std::get_if<Column>(&meaning)) {
    go_to_move(number->col);
  } else {
    return false;
  }
  return true;
}

void Review::go_to_move(int ply) {
  shown_ = 0;
  while (shown_ + 1 < states_.size() && states_[shown_].ply < ply) ++shown_;
}

// After the last mistake it goes round to the first.
void Review::go_to_next_mistake() {
  if (!analysis_ || analysis_->mistakes.empty()) return;
  const auto& all = analysis_->mistakes;
  const auto later = std::ranges::find_if(all, [&](const auto& each) { return each.ply >= states_[shown_].ply; });
  go_to_move((later != all.end() ? *later : all.front()).ply + 1);
}

ReviewPage Review::page() const {
  const message::State& state = states_[shown_];
  ReviewPage page{.state = state,
                  .place = fmt::format("Move {} of {}.", state.ply, states_.back().ply),
                  .comment = needs_analysis() ? "Looking for mistakes..." : verdict(),
                  .has_earlier = shown_ > 0,
                  .has_later = shown_ + 1 < states_.size(),
                  .game_has_mistakes = analysis_ && !analysis_->mistakes.empty()};
  if (const message::Mistake* mistake = mistake_at(state.ply)) {
    page.comment = sentence_on(*mistake);
    page.better = mistake->better;
  }
  return page;
}

const message::Mistake* Review::mistake_at(int ply) const {
  if (!analysis_) return nullptr;
  const auto found = std::ranges::find(analysis_->mistakes, ply - 1, &message::Mistake::ply);
  return found != analysis_->mistakes.end() ? &*found : nullptr;
}

std::string Review::finding_at(int ply) const {
  const message::Mistake* mistake = mistake_at(ply);
  return mistake != nullptr ? sentence_on(*mistake) : "";
}

std::string Review::sentence_on(const message::Mistake& mistake) const {
  const Cell played = record_.moves.at(static_cast<std::size_t>(mistake.ply));
  const std::string move = fmt::format("move {} ({} {})", mistake.ply + 1, letter(mover_at(mistake.ply)),
                                       name_of(played, record_.rules, notation_));
  const std::string better = name_of(mistake.better, record_.rules, notation_);
  if (mistake.lost_from.value_or(false))
    return fmt::format("The game was lost from {}. The best defence was {}.", move, better);
  if (mistake.missed_win) return fmt::format("A win was missed at {}: {} wins by force.", move, better);
  return fmt::format("The game was thrown away at {}. Better was {}.", move, better);
}

std::string Review::verdict() const {
  if (!analysis_) return {};
  const Mark won = winner(record_.result.value_or(Result::tie));
  const auto& advantage = analysis_->advantage;
  if (won != EMPTY && advantage && !advantage->empty() && advantage->back() != -100 * won)
    return fmt::format("Verdict: {} had not yet lost on the board.", letter(other(won)));
  std::string sentence = "No move was found that changed the result.";
  for (const message::Mistake& mistake : analysis_->mistakes) {
    if (mover_at(mistake.ply) != won) sentence = sentence_on(mistake);
  }
  return "Verdict: " + sentence;
}

}  // namespace ttt::client
