// Erases one name, and all that leads to it, from a data file, and lists what may still name the same person.
#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <map>
#include <set>
#include <sstream>

#include "server/store/coursework_tables.hpp"
#include "server/store/maintenance.hpp"
#include "server/store/name_matcher.hpp"
#include "server/store/recovery.hpp"
#include "server/store/set_aside.hpp"
#include "server/store/tables.hpp"

namespace ttt::server {
namespace {

std::vector<PlayerId> players_ever_named(Database& database, const Name& name, const std::string& bots_key) {
  return database.values(
      "SELECT id FROM players WHERE bot IS NULL AND (name = ?3 OR name_key IN (?1, ?2) OR first_key IN (?1, ?2) "
      "OR id IN (SELECT player FROM former_names WHERE name_key IN (?1, ?2)) "
      "OR id IN (SELECT player FROM entrants WHERE name_key IN (?1, ?2) OR listed_key IN (?1, ?2)))",
      name.key, bots_key, name.text);
}

// Returns the player and, for a member of a class, the member's bot or the bot's member.
std::vector<PlayerId> with_partner(Database& database, PlayerId id) {
  return database.values(
      "SELECT ?1 UNION SELECT bot FROM members WHERE person = ?1 UNION SELECT person FROM members WHERE bot = ?1", id);
}

/// The names that the erased players have had, as keys, and the entries of rosters that they stood for.
struct OtherNames {
  std::set<std::string> keys;
  std::set<std::pair<TournamentId, std::string>> entries;

  void add_those_of(Database& database, PlayerId id) {
    const std::vector<std::string> own = database.texts(
        "SELECT name_key FROM players WHERE id = ?1 UNION SELECT name_key FROM former_names WHERE player = ?1 "
        "UNION SELECT listed_key FROM entrants WHERE player = ?1",
        id);
    keys.insert(own.begin(), own.end());
    for (Query rows = database.query("SELECT tournament, listed_key FROM entrants WHERE player = ?", id); rows.next();)
      entries.insert({rows.integer("tournament"), rows.text("listed_key")});
  }
};

bool someone_is_named(Database& database, const std::string& key) {
  return database.value("SELECT 1 FROM players WHERE name_key = ?", key).has_value();
}

void forget_player(Database& database, PlayerId id) {
  const Name stand_in = first_free_name(*parse_name("former player " + std::to_string(id)),
                                        [&](const Name& name) { return someone_is_named(database, name.key); });
  database.run("UPDATE players SET name = ?1, name_key = ?1, first_key = ?1, token_hash = x'' WHERE id = ?2",
               stand_in.key, id);
  database.run("UPDATE entrants SET name = ?1, name_key = ?1, listed_key = ?1 WHERE player = ?2", stand_in.key, id);
  database.run("DELETE FROM former_names WHERE player = ?", id);
  class_tables::erase_member(database, id);
  coursework_tables::erase_work_of(database, id);
}

// Wherever the name is a player's former one, that player's present name takes its place.
int forget_former_name(Database& database, const Name& name) {
  const std::string of_people = "player NOT IN (SELECT id FROM players WHERE bot IS NOT NULL) AND ";
  const std::string own = "FROM players WHERE id = player), 'former player')";
  int changed = database.run("UPDATE players SET first_key = name_key WHERE first_key = ? AND bot IS NULL", name.key);
  changed += database.run(fmt::format("UPDATE entrants SET name = ifnull((SELECT name {0}, name_key = ifnull((SELECT "
                                      "name_key {0} WHERE {1} (name_key = ? OR name = ?)",
                                      own, of_people),
                          name.key, name.text);
  changed +=
      database.run(fmt::format("UPDATE entrants SET listed_key = ifnull((SELECT name_key {} WHERE {} listed_key = ?",
                               own, of_people),
                   name.key);
  return changed + database.run("DELETE FROM former_names WHERE name_key = ?", name.key);
}

struct ErasedName : Forgotten {
  OtherNames others;
  int former_names = 0;
};

ErasedName erase_name(Database& database, const Name& name) {
  const std::string bots_key = name.key + std::string(bot_suffix);
  std::set<PlayerId> erased;
  std::set<PlayerId> kept;
  for (const PlayerId id : players_ever_named(database, name, bots_key)) {
    const Name own = player_table::read(database, id).name;
    const auto member = database.value("SELECT person FROM members WHERE ? IN (person, bot)", id);
    const bool is_theirs = member ? player_table::read(database, *member).name.key == name.key : own.key == bots_key;
    if (is_theirs || own.key == name.key || own.text == name.text) {
      for (const PlayerId each : with_partner(database, id)) erased.insert(each);
    } else {
      kept.insert(member.value_or(id));
    }
  }

  ErasedName done{{.players = static_cast<int>(erased.size())}};
  for (const PlayerId id : erased) {
    done.others.add_those_of(database, id);
    forget_player(database, id);
  }
  for (const Name& each : {name, Name{bots_key, bots_key}}) done.former_names += forget_former_name(database, each);
  for (const PlayerId id : kept) {
    if (!erased.contains(id)) done.once_had_it.push_back(player_table::read(database, id).name.text);
  }
  // The erased players may once have had someone else's name. So another name of theirs stays if a player has it now,
  // and stays on a roster that they did not enter under it, unless the roster is a class's.
  std::erase_if(done.others.keys, [&](const std::string& key) { return someone_is_named(database, key); });
  done.rosters = tournament_tables::erase_from_rosters(database, [&](TournamentId id, const Name& listed) {
    if (listed.key == name.key) return true;
    return done.others.keys.contains(listed.key) &&
           (done.others.entries.contains({id, listed.key}) ||
            database.value("SELECT 1 FROM tournaments WHERE id = ? AND class IS NOT NULL", id));
  });
  return done;
}

// A private room's name is its password, so the new one must not be easy to guess.
bool rename_room(Database& database, const Name& name) {
  const auto random = static_cast<std::uint64_t>(database.value("SELECT random()").value());
  return database.run("UPDATE games SET room = ?1, room_key = ?1 WHERE room_key = ?2 OR room = ?3",
                      fmt::format("former room {:016x}", random), name.key, name.text) > 0;
}

bool rename_row(Database& database, const std::string& table, const std::string& kind, const Name& name) {
  const auto ids = database.values("SELECT id FROM " + table + " WHERE name_key = ? OR name = ?", name.key, name.text);
  for (const std::int64_t id : ids) {
    const Name stand_in = first_free_name(*parse_name(fmt::format("former {} {}", kind, id)), [&](const Name& each) {
      return database.value("SELECT 1 FROM " + table + " WHERE name_key = ?", each.key).has_value();
    });
    database.run("UPDATE " + table + " SET name = ?1, name_key = ?1 WHERE id = ?2", stand_in.key, id);
  }
  return !ids.empty();
}

bool erase_named(Database& database, const Named& named) {
  // What is stored may be damaged, and so no name at all.
  const auto parsed = parse_name(named.name);
  const Name name = parsed ? *parsed : Name{named.name, named.name};
  switch (named.kind) {
    case Named::Kind::room: return rename_room(database, name);
    case Named::Kind::tournament: return rename_row(database, "tournaments", "tournament", name);
    case Named::Kind::school_class: return rename_row(database, "classes", "class", name);
    case Named::Kind::assignment: return rename_row(database, "assignments", "assignment", name);
    case Named::Kind::set_aside:
      return set_aside::erase(database, database.value("SELECT id FROM set_aside WHERE id = ?", name.text).value_or(0));
    case Named::Kind::person: break;
  }
  const ErasedName done = erase_name(database, name);
  return done.found() || done.former_names > 0;
}

/// `select` gives a text with a name on each line, and then what to erase, which is NULL for the name itself.
struct PlaceOfNames {
  Named::Kind kind;
  const char* select;
};

// A name as it was typed comes before its key, so that it is the one shown.
constexpr auto places_of_names = std::to_array<PlaceOfNames>({
    {Named::Kind::person,
     "SELECT name, (SELECT own.name FROM members AS m JOIN players AS own ON own.id = person WHERE m.bot = p.id) "
     "FROM players AS p WHERE bot IS NULL"},
    {Named::Kind::person, "SELECT roster, NULL FROM tournaments"},
    {Named::Kind::person,
     "WITH people AS (SELECT * FROM entrants WHERE player NOT IN (SELECT id FROM players WHERE bot IS NOT NULL)) "
     "SELECT DISTINCT name, NULL FROM people UNION ALL SELECT DISTINCT listed_key, NULL FROM people"},
    {Named::Kind::person,
     "SELECT name_key, NULL FROM former_names UNION SELECT first_key, NULL FROM players "
     "WHERE bot IS NULL AND first_key != name_key"},
    {Named::Kind::room, "SELECT DISTINCT room, NULL FROM games WHERE room IS NOT NULL"},
    {Named::Kind::tournament, "SELECT name, NULL FROM tournaments"},
    {Named::Kind::school_class, "SELECT name, NULL FROM classes"},
    {Named::Kind::assignment, "SELECT name, NULL FROM assignments"},
    {Named::Kind::set_aside,
     "SELECT DISTINCT value, item FROM set_aside_values "
     "WHERE column_name IN ('name', 'listed_key', 'roster', 'room', 'entries')"},
});

/// Such as "former player 7" or "former room 0a3f".
bool is_stand_in(std::string_view name) {
  name = without_suffixes(name);
  return std::ranges::any_of(std::array<std::string_view, 5>{"former player", "former room", "former tournament",
                                                             "former class", "former assignment"},
                             [&](std::string_view start) {
                               return name.starts_with(start) &&
                                      name.find_first_not_of(" 0123456789abcdef", start.size()) ==
                                          std::string_view::npos;
                             });
}

/// Lists everything whose name may refer to one of `names`, each once. The journal must be empty.
std::vector<Named> find_names_like(Database& database, const std::vector<std::string>& names) {
  const std::vector<NameMatcher> matchers(names.begin(), names.end());
  std::map<Named, std::string> by_key;
  for (const auto& [kind, select] : places_of_names) {
    const std::string sql = "WITH place (names, to_erase) AS (" + std::string(select) + ") SELECT * FROM place";
    for (Query rows = database.query(sql); rows.next();) {
      std::istringstream lines(rows.text("names"));
      const std::string to_erase = rows.text("to_erase");
      for (std::string line; std::getline(lines, line);) {
        const auto is_there = [&](const NameMatcher& matcher) { return matcher.is_found_in(line); };
        if (is_stand_in(line) || std::ranges::none_of(matchers, is_there)) continue;
        const std::string& text = to_erase.empty() ? line : to_erase;
        const auto name = parse_name(text);
        by_key.try_emplace({kind, name ? name->key : text}, text);
      }
    }
  }
  std::vector<Named> found;
  for (const auto& [key, text] : by_key) {
    // Erasing a person erases their bot's name too.
    const bool goes_with_another = key.kind == Named::Kind::person && key.name.ends_with(bot_suffix) &&
                                   by_key.contains({key.kind, key.name.substr(0, key.name.size() - bot_suffix.size())});
    if (!goes_with_another) found.push_back({key.kind, text});
  }
  return found;
}

template <class Erase>
std::invoke_result_t<Erase, Database&> erasing(const DataFile& file, const Erase& erase) {
  try {
    Database database(file, Database::Role::visitor);
    if (!database.alone()) throw std::runtime_error("a server is using it, and holds names in memory. Stop that first");
    recover(database);
    database.begin();
    auto result = erase(database);
    database.commit();
    database.leave_no_trace();
    return result;
  } catch (...) {
    rethrow_for(file);
  }
}

}  // namespace

Forgotten forget(const DataFile& file, const Name& name) {
  return erasing(file, [&](Database& database) -> Forgotten {
    ErasedName done = erase_name(database, name);
    std::vector<std::string> names(done.others.keys.begin(), done.others.keys.end());
    names.push_back(name.text);
    done.left = find_names_like(database, names);
    for (const std::string& present : done.once_had_it) {
      const Named player{Named::Kind::person, present};
      if (std::ranges::find(done.left, player) == done.left.end()) done.left.insert(done.left.begin(), player);
    }
    return done;
  });
}

bool forget_only(const DataFile& file, const Named& named) {
  return erasing(file, [&](Database& database) { return erase_named(database, named); });
}

}  // namespace ttt::server
