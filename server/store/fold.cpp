#include "server/store/fold.hpp"

#include "common/protocol/overloaded.hpp"
#include "server/store/game_table.hpp"
#include "server/store/journal.hpp"

namespace ttt::server {

void fold_journal(Database& database, std::string_view more_entries) {
  database.begin();
  std::map<GameId, GameRecord> changed;
  const auto record_of = [&](GameId id) -> GameRecord& {
    if (const auto known = changed.find(id); known != changed.end()) return known->second;
    auto stored = game_table::read(database, id);
    if (!stored) throw std::runtime_error("it is damaged: game " + std::to_string(id) + " is missing");
    return changed[id] = std::move(*stored);
  };
  const Overloaded apply{
      [&](const GameHeader& start) { changed[start.id].header = start; },
      [&](const journal::Moved& moved) { record_of(moved.game).moves.push_back(moved.move); },
      [&](const journal::Ended& ended) { record_of(ended.game).ending = ended.ending; },
  };
  const auto apply_all = [&](std::string_view bytes) {
    for (const journal::Entry& entry : journal::read(bytes)) std::visit(apply, entry);
  };
  for (Query rows = database.query("SELECT entries FROM journal ORDER BY id"); rows.next();) apply_all(rows.text());
  apply_all(more_entries);

  for (const auto& [id, record] : changed) game_table::write(database, record);
  database.run("DELETE FROM journal");
}

}  // namespace ttt::server
