#include "server/store/coursework_tables.hpp"

#include "common/protocol/codec.hpp"
#include "common/protocol/json_writer.hpp"

#include <sqlite3.h>

namespace ttt::server::coursework_tables {
namespace {

/// `where` is a condition on `hand_ins`, with one parameter.
void erase_hand_ins(Database& database, const std::string& where, std::int64_t value) {
  const std::string those = " IN (SELECT id FROM hand_ins WHERE " + where + ')';
  database.run("DELETE FROM league_pairings WHERE assignment IN (SELECT assignment FROM hand_ins WHERE " + where +
                   ") AND (first" + those + " OR second" + those + ')',
               value);
  database.run("DELETE FROM hand_in_files WHERE hand_in" + those, value);
  database.run("DELETE FROM markings WHERE hand_in" + those, value);
  database.run("DELETE FROM hand_ins WHERE " + where, value);
}

AssignmentRecord assignment_in(const Query& row) {
  const AssignmentId id = row.integer("id");
  const auto scheme = decode_scheme(row.text("scheme"));
  if (!scheme || !scheme->task || !scheme->seed || !resolve(scheme->terms))
    throw DamagedRecord("assignment", id, "has a marking scheme that makes no sense");
  return {.id = id,
          .class_id = row.integer("class"),
          .name = row.name(),
          .created_at = row.integer("created_at"),
          .due = row.integer_or_null("due"),
          .closed = row.flag("closed"),
          .text = row.text("text"),
          .scheme = *scheme,
          .finals = row.integer("finals")};
}

// A status that makes no sense costs nothing but marking it again.
HandInRecord hand_in_in(const Query& row) {
  const auto status = from_word<GradeStatus>(row.text("status"));
  const bool is_marked = status && *status <= GradeStatus::failed && !row.is_null("mark");
  return {.id = row.integer("id"),
          .assignment = row.integer("assignment"),
          .player = row.integer("player"),
          .version = row.int32("version"),
          .at = row.integer("at"),
          .file = row.text("file"),
          .bytes = row.int32("bytes"),
          .digest = row.text("digest"),
          .needs_marking = row.flag("needs_marking") || !is_marked,
          .status = is_marked ? *status : GradeStatus::waiting,
          .mark = is_marked ? std::optional(row.int32("mark")) : std::nullopt};
}

message::CodeVersion code_version_in(const Query& row) {
  return {.version = row.int32("version"),
          .language = from_word<LabLanguage>(row.text("language")).value_or(LabLanguage::python),
          .at = row.integer("at"),
          .bytes = row.int32("bytes")};
}

class CourseworkTables final : public CourseworkStorage {
 public:
  CourseworkTables(Database& database, Guard guard) : database_(database), guard_(std::move(guard)) {}

  std::optional<std::string> file(HandInId id) override {
    return first_of(rows(whole_text, "SELECT contents AS text FROM hand_in_files WHERE hand_in = ?", id));
  }

  std::optional<Marking> marking(HandInId id) override {
    const auto read = [id](const Query& row) {
      const auto marks = decode_marks(row.text("marks"));
      if (!marks) throw DamagedRecord("hand-in", id, "has marks that make no sense");
      return Marking{*marks, row.text("fingerprint")};
    };
    return first_of(rows(read, "SELECT marks, fingerprint FROM markings WHERE hand_in = ?", id));
  }

  std::optional<std::string> feedback_page(HandInId id) override {
    return first_of(rows(whole_text, "SELECT page AS text FROM markings WHERE hand_in = ?", id));
  }

  std::vector<LeagueGame> league_games(AssignmentId id, LeaguePair pair) override {
    const auto json = first_of(
        rows(whole_text, "SELECT games AS text FROM league_pairings WHERE assignment = ? AND first = ? AND second = ?",
             id, pair.first, pair.second));
    if (!json) return {};
    const auto games = decode_league_games(*json);
    if (!games) throw DamagedRecord("assignment", id, "has games in its league that make no sense");
    return games->games;
  }

  std::vector<message::CodeVersion> drafts(DraftPlace place) override {
    return rows(code_version_in,
                "SELECT version, language, at, bytes FROM drafts WHERE player = ? AND assignment = ? "
                "ORDER BY version DESC",
                place.player, place.assignment);
  }

  std::optional<message::Code> draft(DraftPlace place, std::optional<int> version) override {
    const auto read = [](const Query& row) { return message::Code{code_version_in(row), row.text("text")}; };
    return first_of(rows(read,
                         "SELECT * FROM drafts WHERE player = ?1 AND assignment = ?2 AND version = "
                         "ifnull(?3, (SELECT max(version) FROM drafts WHERE player = ?1 AND assignment = ?2))",
                         place.player, place.assignment, version));
  }

  std::vector<AssignmentId> assignments() override {
    return rows([](const Query& row) { return row.integer("id"); }, "SELECT id FROM assignments ORDER BY id");
  }

  // It is read outside the guard, so that damage to it stays a DamagedRecord.
  AssignmentRecord assignment(AssignmentId id) override {
    Query row = database_.query("SELECT * FROM assignments WHERE id = ?", id);
    if (!row.next()) throw DamagedRecord("assignment", id, "is missing");
    return assignment_in(row);
  }

  std::vector<HandInRecord> hand_ins(AssignmentId id) override {
    return rows(hand_in_in, "SELECT * FROM hand_ins WHERE assignment = ? ORDER BY player, version", id);
  }

  std::map<PlayerId, int> set_marks(AssignmentId id) override {
    const auto read = [](const Query& row) { return std::pair(row.integer("player"), row.int32("mark")); };
    const auto all = rows(read, "SELECT * FROM set_marks WHERE assignment = ?", id);
    return {all.begin(), all.end()};
  }

  std::map<LeaguePair, ResultCounts> league_results(AssignmentId id) override {
    const auto read = [](const Query& row) {
      return std::pair(LeaguePair(row.integer("first"), row.integer("second")),
                       ResultCounts{row.int32("wins"), row.int32("ties"), row.int32("losses")});
    };
    const auto all =
        rows(read, "SELECT first, second, wins, ties, losses FROM league_pairings WHERE assignment = ?", id);
    return {all.begin(), all.end()};
  }

  AssignmentId save_assignment(const AssignmentRecord& it) override {
    return write(
        "REPLACE INTO assignments (id, class, name, name_key, created_at, due, closed, finals, scheme, text) "
        "VALUES (nullif(?, 0),?,?,?,?, ?,?,?,?,?)",
        it.id, it.class_id, it.name.text, it.name.key, it.created_at, it.due, it.closed, it.finals, json_of(it.scheme),
        it.text);
  }

  void delete_assignment(AssignmentId id) override {
    guard_([&] {
      database_.begin();
      erase_assignment(database_, id);
    });
  }

  HandInId add_hand_in(const HandInRecord& it, std::string_view contents) override {
    const HandInId id = write(
        "INSERT INTO hand_ins (assignment, player, version, at, file, bytes, digest, needs_marking, status) "
        "VALUES (?,?,?,?,?, ?,?,1,?)",
        it.assignment, it.player, it.version, it.at, it.file, it.bytes, Blob{it.digest}, it.status);
    return write("REPLACE INTO hand_in_files (hand_in, contents) VALUES (?,?)", id, Blob{contents});
  }

  void save_marking(HandInId id, const Marking& marking, std::string_view page) override {
    write("UPDATE hand_ins SET needs_marking = 0, status = ?, mark = ? WHERE id = ?", marking.marks.status,
          marking.marks.mark, id);
    write("REPLACE INTO markings (hand_in, marks, fingerprint, page) VALUES (?,?,?,?)", id, json_of(marking.marks),
          Blob{marking.fingerprint}, Blob{page});
  }

  void mark_all_again(AssignmentId id) override {
    write("UPDATE hand_ins SET needs_marking = 1 WHERE assignment = ?", id);
  }

  void set_mark(AssignmentId id, PlayerId player, std::optional<int> mark) override {
    write("DELETE FROM set_marks WHERE assignment = ? AND player = ?", id, player);
    if (mark) write("INSERT INTO set_marks (assignment, player, mark) VALUES (?,?,?)", id, player, *mark);
  }

  void save_pairing(AssignmentId id, LeaguePair pair, const ResultCounts& counts, const LeagueGames& games) override {
    write("REPLACE INTO league_pairings (assignment, first, second, wins, ties, losses, games) VALUES (?,?,?,?,?,?,?)",
          id, pair.first, pair.second, counts.wins, counts.ties, counts.losses, json_of(games));
  }

  void delete_pairings_of(AssignmentId id, LeagueEntrant entrant) override {
    write("DELETE FROM league_pairings WHERE assignment = ? AND first = ?", id, entrant);
    write("DELETE FROM league_pairings WHERE assignment = ? AND second = ?", id, entrant);
  }

  void add_draft(DraftPlace place, const message::Code& code) override {
    write("INSERT INTO drafts (player, assignment, version, at, language, bytes, text) VALUES (?,?,?,?,?,?,?)",
          place.player, place.assignment, code.version, code.at, code.language, code.bytes, code.text);
  }

  void delete_draft(DraftPlace place, int version) override {
    write("DELETE FROM drafts WHERE player = ? AND assignment = ? AND version = ?", place.player, place.assignment,
          version);
  }

 private:
  static std::string whole_text(const Query& row) { return row.text("text"); }

  template <class Item>
  static std::optional<Item> first_of(std::vector<Item> items) {
    return items.empty() ? std::nullopt : std::optional(std::move(items.front()));
  }

  /// What `read` makes of each row.
  template <class Read>
  std::vector<std::invoke_result_t<const Read&, const Query&>> rows(const Read& read, std::string_view sql,
                                                                    const auto&... values) {
    std::vector<std::invoke_result_t<const Read&, const Query&>> all;
    guard_([&] {
      for (Query row = database_.query(sql, values...); row.next();) all.push_back(read(row));
    });
    return all;
  }

  /// Returns the number of the last row that was inserted.
  std::int64_t write(std::string_view sql, const auto&... values) {
    guard_([&] {
      database_.begin();
      database_.run(sql, values...);
    });
    return sqlite3_last_insert_rowid(database_.handle());
  }

  Database& database_;
  Guard guard_;
};

}  // namespace

std::unique_ptr<CourseworkStorage> open(Database& database, Guard guard) {
  return std::make_unique<CourseworkTables>(database, std::move(guard));
}

void erase_assignment(Database& database, AssignmentId id) {
  for (const std::string table : {"league_pairings", "set_marks", "drafts"})
    database.run("DELETE FROM " + table + " WHERE assignment = ?", id);
  erase_hand_ins(database, "assignment = ?1", id);
  database.run("DELETE FROM assignments WHERE id = ?", id);
}

void erase_work_of(Database& database, PlayerId player) {
  erase_hand_ins(database, "player = ?1", player);
  for (const std::string table : {"set_marks", "drafts"})
    database.run("DELETE FROM " + table + " WHERE player = ?", player);
}

}  // namespace ttt::server::coursework_tables
