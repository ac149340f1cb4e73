// The part of the PlayMachine that reviews the game which has just ended. Nothing in it waits, so offers still arrive
// during a review, and a new game ends it.
#pragma once

#include <utility>

#include "client/terminal/play_context.hpp"
#include "client/terminal/review.hpp"

namespace ttt::client {

class ReviewPrompt {
 public:
  explicit ReviewPrompt(PlayContext& context) : context_(context) {}

  bool is_open() const { return review_.has_value(); }
  bool awaits_record() const { return awaits_record_; }

  void open() {
    awaits_record_ = true;
    context_.send(request::Replay{last_game()});
  }

  void close() {
    if (std::exchange(review_, std::nullopt)) context_.add(effect::CloseReview{});
  }

  /// Returns whether the line was a step through the game.
  bool take_line(std::string_view line) {
    if (!review_ || !review_->step(line)) return false;
    context_.add(review_->page());
    return true;
  }

  /// A new connection answers nothing that was asked on the old one.
  void forget_requests() {
    close();
    awaits_record_ = false;
    analysis_stage_ = AnalysisStage::idle;
  }

  /// Returns whether the message was about a review, and so is of no use to anything else.
  bool take_answer(const Message& message) {
    if (const auto* record = message.as<message::Record>()) {
      awaits_record_ = false;
      if (context_.has_game_to_review() && record->game == context_.state.game)
        review_.emplace(*record, context_.state.you, context_.spoken_notation());
      show_and_analyse();
    } else if (const auto* analysis = message.as<message::Analysis>()) {
      analysis_stage_ = AnalysisStage::idle;
      analysis_ = *analysis;
      show_and_analyse();
    } else if (message.is<message::Waiting>() && analysis_stage_ == AnalysisStage::asked) {
      analysis_stage_ = AnalysisStage::running;
    } else if (const auto* refused = message.as<message::Refused>(); refused != nullptr && is_about_review(*refused)) {
      if (!std::exchange(awaits_record_, false)) analysis_stage_ = AnalysisStage::idle;
      close();
      context_.say("The server cannot review that game.");
    } else {
      return false;
    }
    return true;
  }

 private:
  enum class AnalysisStage : std::uint8_t { idle, asked, running };

  request::Target last_game() const { return {.game = context_.state.game}; }

  bool is_about_review(const Error& error) const {
    const bool is_of_a_game = error.cause == ErrorCause::no_such_game || error.cause == ErrorCause::damaged ||
                              error.cause == ErrorCause::not_for_outsiders ||
                              error.cause == ErrorCause::analysis_running;
    return is_of_a_game && (awaits_record_ || analysis_stage_ == AnalysisStage::asked);
  }

  // The server runs one analysis for a player at a time, so that of an earlier game must end first.
  void show_and_analyse() {
    if (!review_) return;
    if (analysis_ && analysis_->game == review_->game()) review_->set_analysis(*analysis_);
    context_.add(review_->page());
    if (!review_->needs_analysis() || analysis_stage_ != AnalysisStage::idle) return;
    analysis_stage_ = AnalysisStage::asked;
    context_.send(request::Analyse{last_game()});
  }

  PlayContext& context_;
  std::optional<Review> review_;
  std::optional<message::Analysis> analysis_;  ///< The latest, which a second review of that game uses again.
  AnalysisStage analysis_stage_ = AnalysisStage::idle;
  bool awaits_record_ = false;
};

}  // namespace ttt::client
