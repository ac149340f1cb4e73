#include "server/store/names_in_file.hpp"

#include <algorithm>
#include <array>
#include <map>
#include <sstream>

#include "server/store/name_matcher.hpp"

namespace ttt::server {
namespace {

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
    {Named::Kind::set_aside,
     "SELECT DISTINCT value, item FROM set_aside_values "
     "WHERE column_name IN ('name', 'listed_key', 'roster', 'room', 'entries')"},
});

/// Such as "former player 7" or "former room 0a3f".
bool is_stand_in(std::string_view name) {
  name = without_suffixes(name);
  return std::ranges::any_of(
      std::array<std::string_view, 4>{"former player", "former room", "former tournament", "former class"},
      [&](std::string_view start) {
        return name.starts_with(start) &&
               name.find_first_not_of(" 0123456789abcdef", start.size()) == std::string_view::npos;
      });
}

}  // namespace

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

}  // namespace ttt::server
