#include "client/terminal/tournament_news.hpp"

#include <utility>

#include "client/terminal/phrases.hpp"
#include "client/terminal/standings.hpp"
#include "common/protocol/limits.hpp"

namespace ttt::client {

void TournamentNews::tell(const message::Placing& placing) {
  view_.say(describe(placing));
  needs_decisions_ = placing.format == Format::knockout && view_.attended();
  const bool fits = view_.is_full_screen() && std::cmp_less_equal(placing.of, limits::cross_table_entrants);
  if (fits || needs_decisions_) channel_.send(request::Standings{{placing.tournament}});
}

bool TournamentNews::tell(const message::Standings& standings, const std::string& own_name) {
  if (view_.is_full_screen()) view_.show(standings);
  if (!last_words_.empty() && standings.status != Status::finished) return false;
  const std::string decided = phrases::how_decided(standings, own_name);
  const bool is_news = !decided.empty() && std::exchange(decision_told_, decided) != decided;
  if (last_words_.empty()) {
    if (is_news) view_.say(decided);
    return false;
  }
  if (is_news) last_words_.insert(last_words_.begin(), decided);
  view_.conclude(last_words_);
  return true;
}

bool TournamentNews::tell(const message::TournamentOver& over) {
  last_words_ = describe(over);
  if (needs_decisions_ && over.rank) {
    channel_.send(request::Standings{{over.tournament}});
    return false;
  }
  view_.conclude(last_words_);
  return true;
}

}  // namespace ttt::client
