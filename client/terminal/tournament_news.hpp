// The part of the PlayMachine that tells an entrant how they stand, between the games of a tournament and at its end.
#pragma once

#include <utility>

#include "client/terminal/phrases.hpp"
#include "client/terminal/play_context.hpp"
#include "client/terminal/standings.hpp"
#include "common/protocol/limits.hpp"

namespace ttt::client {

class TournamentNews {
 public:
  explicit TournamentNews(PlayContext& context) : context_(context) {}

  void tell(const message::Placing& placing) {
    context_.say(describe(placing));
    needs_decisions_ = placing.format == Format::knockout && context_.terminal.attended;
    const bool fits = context_.terminal.full_screen && std::cmp_less_equal(placing.of, limits::cross_table_entrants);
    if (fits || needs_decisions_) context_.send(request::Standings{{placing.tournament}});
  }

  /// This and the next return whether the tournament is over, and all has been said about it.
  bool tell(const message::Standings& standings) {
    if (context_.terminal.full_screen) context_.add(standings);
    if (!last_words_.empty() && standings.status != Status::finished) return false;
    const message::State& last = context_.state;
    const std::string& own_name = last.you ? last.players[*last.you] : context_.name;
    const std::string decided = phrases::how_decided(standings, own_name);
    const bool is_news = !decided.empty() && std::exchange(decision_told_, decided) != decided;
    if (last_words_.empty()) {
      if (is_news) context_.say(decided);
      return false;
    }
    if (is_news) last_words_.insert(last_words_.begin(), decided);
    context_.conclude(last_words_);
    return true;
  }

  bool tell(const message::TournamentOver& over) {
    last_words_ = describe(over);
    if (needs_decisions_ && over.rank) {
      context_.send(request::Standings{{over.tournament}});
      return false;
    }
    context_.conclude(last_words_);
    return true;
  }

 private:
  PlayContext& context_;
  std::string decision_told_;
  std::vector<std::string> last_words_;  ///< Held back until the final standings have come.
  bool needs_decisions_ = false;         ///< Only the standings say how a level knockout pairing was settled.
};

}  // namespace ttt::client
