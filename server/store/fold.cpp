#include "server/store/fold.hpp"

#include "common/protocol/overloaded.hpp"
#include "server/store/game_table.hpp"
#include "server/store/journal.hpp"

namespace ttt::server {
namespace {

/// What the journal holds of one game.
struct News {
  std::optional<GameHeader> start;
  std::vector<Move> moves;
  std::optional<Ending> ending;
  bool had_take_back = false;
  std::size_t older_moves_taken_back = 0;  ///< Of those that the table has already.

  void take_back(std::size_t plies) {
    const std::size_t newer = std::min(plies, moves.size());
    moves.resize(moves.size() - newer);
    older_moves_taken_back += plies - newer;
    had_take_back = true;
  }
};

}  // namespace

void fold_journal(Database& database, std::string_view more_entries) {
  database.begin();
  std::map<GameId, News> games;
  const Overloaded apply{
      [&](const GameHeader& start) { games[start.id].start = start; },
      [&](const journal::Moved& moved) { games[moved.game].moves.push_back(moved.move); },
      [&](const journal::TookBack& took_back) { games[took_back.game].take_back(took_back.plies); },
      [&](const journal::Ended& ended) { games[ended.game].ending = ended.ending; },
  };
  const auto apply_all = [&](std::string_view bytes) {
    journal::read(bytes, [&](const journal::Entry& entry) { std::visit(apply, entry); });
  };
  for (Query rows = database.query("SELECT entries FROM journal ORDER BY id"); rows.next();) apply_all(rows.text());
  apply_all(more_entries);

  for (const auto& [id, news] : games) {
    if (news.start) game_table::insert(database, *news.start, news.moves, news.ending);
    if (news.had_take_back) game_table::take_back(database, id, news.older_moves_taken_back);
    if (!news.start) game_table::extend(database, id, news.moves, news.ending);
  }
  database.run("DELETE FROM journal");
}

}  // namespace ttt::server
