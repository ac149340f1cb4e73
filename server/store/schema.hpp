// The tables, as numbered migrations. A file's `user_version` counts those that it has had.
#pragma once

#include <array>

namespace ttt::server::schema {

/// In the file's header, to tell it from other programs' SQLite files: "ttt!" in ASCII.
inline constexpr int application_id = 0x74747421;

/// Once released, a migration is never edited: add another. It does not see the games that are still in the journal.
inline constexpr std::array migrations{R"sql(
CREATE TABLE players (
  id          INTEGER PRIMARY KEY,
  name        TEXT NOT NULL,
  name_key    TEXT NOT NULL,
  token_hash  BLOB NOT NULL,
  seen_at     INTEGER NOT NULL,
  missed_game INTEGER,
  bot         TEXT,
  missed_tournament INTEGER,
  first_key   TEXT NOT NULL
) STRICT;
CREATE INDEX players_by_name ON players (name_key, seen_at);
CREATE INDEX players_by_token ON players (token_hash);

CREATE TABLE games (
  id            INTEGER PRIMARY KEY,
  nought_id     INTEGER NOT NULL,
  cross_id      INTEGER NOT NULL,
  started_at    INTEGER NOT NULL,
  rows          INTEGER NOT NULL,
  cols          INTEGER NOT NULL,
  k             INTEGER NOT NULL,
  exact         INTEGER NOT NULL,
  initial_ms    INTEGER,
  increment_ms  INTEGER,
  move_ms       INTEGER,
  number        INTEGER NOT NULL,
  games         INTEGER NOT NULL,
  nought_halves INTEGER NOT NULL,
  cross_halves  INTEGER NOT NULL,
  room          TEXT,
  room_key      TEXT,
  private       INTEGER NOT NULL,
  moves         BLOB NOT NULL,
  result        TEXT,
  reason        TEXT,
  last_turn_ms  INTEGER,
  tournament    INTEGER
) STRICT;
CREATE INDEX games_by_nought ON games (nought_id);
CREATE INDEX games_by_cross ON games (cross_id);
CREATE INDEX games_by_room ON games (room_key) WHERE room_key IS NOT NULL;
CREATE INDEX games_unfinished ON games (id) WHERE result IS NULL;

CREATE TABLE tournaments (
  id           INTEGER PRIMARY KEY,
  name         TEXT NOT NULL,
  name_key     TEXT NOT NULL UNIQUE,
  format       TEXT NOT NULL,
  rows         INTEGER NOT NULL,
  cols         INTEGER NOT NULL,
  k            INTEGER NOT NULL,
  exact        INTEGER NOT NULL,
  initial_ms   INTEGER,
  increment_ms INTEGER,
  move_ms      INTEGER,
  games        INTEGER NOT NULL,
  rounds       INTEGER NOT NULL,
  length_ms    INTEGER NOT NULL,
  break_ms     INTEGER NOT NULL,
  roster       TEXT NOT NULL,
  status       TEXT NOT NULL,
  round        INTEGER NOT NULL,
  elapsed_ms   INTEGER NOT NULL,
  created_at   INTEGER NOT NULL
) STRICT;

CREATE TABLE entrants (
  tournament INTEGER NOT NULL,
  number     INTEGER NOT NULL,
  player     INTEGER NOT NULL,
  withdrawn  INTEGER NOT NULL,
  removed    INTEGER NOT NULL,
  PRIMARY KEY (tournament, number)
) STRICT, WITHOUT ROWID;

CREATE TABLE pairings (
  tournament     INTEGER NOT NULL,
  number         INTEGER NOT NULL,
  round          INTEGER NOT NULL,
  first_entrant  INTEGER NOT NULL,
  second_entrant INTEGER,
  PRIMARY KEY (tournament, number)
) STRICT, WITHOUT ROWID;

CREATE TABLE legs (
  tournament INTEGER NOT NULL,
  pairing    INTEGER NOT NULL,
  number     INTEGER NOT NULL,
  game       INTEGER NOT NULL,
  result     TEXT,
  forfeit    INTEGER NOT NULL,
  corrected  INTEGER NOT NULL,
  nought_ms  INTEGER NOT NULL,
  cross_ms   INTEGER NOT NULL,
  PRIMARY KEY (tournament, pairing, number)
) STRICT, WITHOUT ROWID;

-- Outlives pruning, so that a game's number is never given to another.
CREATE TABLE last_ids (game INTEGER NOT NULL) STRICT;
INSERT INTO last_ids VALUES (0);

CREATE TABLE journal (
  id      INTEGER PRIMARY KEY,
  entries BLOB NOT NULL
) STRICT;
)sql",
                                       R"sql(
-- A built-in player is one row, where it was a row for each game and each tournament.
CREATE TEMP TABLE merged (id INTEGER PRIMARY KEY, kept INTEGER NOT NULL);
INSERT INTO merged (id, kept) SELECT id, min(id) OVER (PARTITION BY name_key) FROM players WHERE bot IS NOT NULL;
DELETE FROM merged WHERE id = kept;
UPDATE games SET nought_id = kept FROM merged WHERE merged.id = nought_id;
UPDATE games SET cross_id = kept FROM merged WHERE merged.id = cross_id;
UPDATE entrants SET player = kept FROM merged WHERE merged.id = player;
DELETE FROM players WHERE id IN (SELECT id FROM merged);
DROP TABLE merged;
CREATE INDEX built_in_players ON players (name_key) WHERE bot IS NOT NULL;

DROP INDEX games_by_nought;
DROP INDEX games_by_cross;
DROP INDEX games_by_room;
DROP INDEX games_unfinished;
CREATE INDEX games_by_state ON games (private, result IS NULL);
CREATE INDEX games_by_nought ON games (nought_id, private, result IS NULL);
CREATE INDEX games_by_cross ON games (cross_id, private, result IS NULL);
CREATE INDEX games_by_room ON games (room_key, private, result IS NULL) WHERE room_key IS NOT NULL;
CREATE INDEX games_by_room_nought ON games (room_key, nought_id, private, result IS NULL) WHERE room_key IS NOT NULL;
CREATE INDEX games_by_room_cross ON games (room_key, cross_id, private, result IS NULL) WHERE room_key IS NOT NULL;

-- It holds all that a list of tournaments shows, so no roster is read.
CREATE INDEX tournaments_by_status ON tournaments (status, id, name, format, round, rounds);
)sql",
                                       R"sql(
CREATE TABLE classes (
  id         INTEGER PRIMARY KEY,
  name       TEXT NOT NULL,
  name_key   TEXT NOT NULL UNIQUE,
  created_at INTEGER NOT NULL
) STRICT;

CREATE TABLE members (
  person       INTEGER PRIMARY KEY,
  bot          INTEGER NOT NULL,
  class        INTEGER NOT NULL,
  number       INTEGER NOT NULL,
  code         TEXT NOT NULL,
  person_token TEXT NOT NULL,
  bot_token    TEXT NOT NULL
) STRICT;

CREATE TABLE rated_games (
  number    INTEGER PRIMARY KEY,
  game      INTEGER NOT NULL UNIQUE,
  class     INTEGER NOT NULL,
  bots      INTEGER NOT NULL,
  rows      INTEGER NOT NULL,
  cols      INTEGER NOT NULL,
  k         INTEGER NOT NULL,
  exact     INTEGER NOT NULL,
  nought_id INTEGER NOT NULL,
  cross_id  INTEGER NOT NULL,
  result    TEXT NOT NULL,
  ended_at  INTEGER NOT NULL
) STRICT;
CREATE INDEX rated_games_by_class ON rated_games (class);

-- So that `forget` finds a player by any name that they have had.
CREATE TABLE former_names (
  player   INTEGER NOT NULL,
  name_key TEXT NOT NULL,
  PRIMARY KEY (player, name_key)
) STRICT, WITHOUT ROWID;
INSERT INTO former_names (player, name_key) SELECT id, first_key FROM players WHERE first_key != name_key AND bot IS NULL;

-- An entrant has a name of their own, so that a later renaming leaves a finished tournament as it was.
ALTER TABLE entrants ADD COLUMN name TEXT NOT NULL DEFAULT '';
ALTER TABLE entrants ADD COLUMN name_key TEXT NOT NULL DEFAULT '';
ALTER TABLE entrants ADD COLUMN listed_key TEXT NOT NULL DEFAULT '';
UPDATE entrants SET name = p.name, name_key = p.name_key, listed_key = p.first_key FROM players AS p WHERE p.id = player;
CREATE INDEX entrants_by_player ON entrants (player);

-- A tournament keeps the rules that it was ranked by.
ALTER TABLE tournaments ADD COLUMN tie_breaks TEXT NOT NULL DEFAULT 'simple';
ALTER TABLE tournaments ADD COLUMN round_called_off INTEGER NOT NULL DEFAULT 0;
ALTER TABLE tournaments ADD COLUMN class INTEGER;
DROP INDEX tournaments_by_status;
CREATE INDEX tournaments_by_status ON tournaments (status, id, name, format, round, rounds, class);
)sql",
                                       R"sql(
ALTER TABLE games ADD COLUMN openings INTEGER NOT NULL DEFAULT 0;
ALTER TABLE games ADD COLUMN repeats_opening INTEGER NOT NULL DEFAULT 0;
ALTER TABLE tournaments ADD COLUMN openings INTEGER NOT NULL DEFAULT 0;
ALTER TABLE tournaments ADD COLUMN pace_ms INTEGER NOT NULL DEFAULT 0;
ALTER TABLE legs ADD COLUMN fault TEXT;
)sql",
                                       R"sql(
ALTER TABLE games ADD COLUMN had_take_back INTEGER NOT NULL DEFAULT 0;
)sql",
                                       R"sql(
-- Who may see what. A person with no token was once a member of a class, unless their name has been erased.
ALTER TABLE players ADD COLUMN class INTEGER NOT NULL DEFAULT 0;
UPDATE players SET class = -1 WHERE token_hash = x'' AND bot IS NULL AND name_key NOT LIKE 'former player %';
UPDATE players SET class = m.class FROM members AS m WHERE m.person = players.id;
UPDATE players SET class = m.class FROM members AS m WHERE m.bot = players.id;

ALTER TABLE tournaments ADD COLUMN audience TEXT NOT NULL DEFAULT 'everyone';
UPDATE tournaments SET audience = 'entrants' WHERE roster != ''
  OR id IN (SELECT tournament FROM entrants JOIN players AS p ON p.id = player WHERE p.class != 0);
UPDATE tournaments SET audience = 'class' WHERE class IS NOT NULL OR (roster != '' AND status = 'finished'
  AND id IN (SELECT tournament FROM entrants JOIN players AS p ON p.id = player WHERE p.bot IS NULL
             GROUP BY tournament HAVING min(p.class) = -1 AND max(p.class) = -1));
DROP INDEX tournaments_by_status;
CREATE INDEX tournaments_by_status ON tournaments (status, id, name, format, round, rounds, class, audience);

-- A number that something may still refer to is not given to another.
ALTER TABLE last_ids ADD COLUMN tournament INTEGER NOT NULL DEFAULT 0;
ALTER TABLE last_ids ADD COLUMN player INTEGER NOT NULL DEFAULT 0;
-- Pruning used to leave a tournament's later games as if they were casual. None has a number above this.
ALTER TABLE last_ids ADD COLUMN detached_game INTEGER NOT NULL DEFAULT 0;
UPDATE last_ids SET detached_game = game;

-- Damaged rows, kept value by value where nothing takes them for records.
CREATE TABLE set_aside (
  id    INTEGER PRIMARY KEY AUTOINCREMENT,
  fault TEXT NOT NULL,
  at    INTEGER NOT NULL
) STRICT;

CREATE TABLE set_aside_values (
  item        INTEGER NOT NULL,
  table_name  TEXT NOT NULL,
  row_key     TEXT NOT NULL,
  column_name TEXT NOT NULL,
  value       ANY
) STRICT;
)sql",
                                       R"sql(
ALTER TABLE games ADD COLUMN variant TEXT NOT NULL DEFAULT 'plain';
ALTER TABLE tournaments ADD COLUMN variant TEXT NOT NULL DEFAULT 'plain';
ALTER TABLE rated_games ADD COLUMN variant TEXT NOT NULL DEFAULT 'plain';
)sql",
                                       R"sql(
CREATE TABLE assignments (
  id         INTEGER PRIMARY KEY AUTOINCREMENT,
  class      INTEGER NOT NULL,
  name       TEXT NOT NULL,
  name_key   TEXT NOT NULL,
  created_at INTEGER NOT NULL,
  due        INTEGER,
  closed     INTEGER NOT NULL,
  finals     INTEGER NOT NULL,
  scheme     TEXT NOT NULL,
  text       TEXT NOT NULL
) STRICT;

CREATE TABLE hand_ins (
  id            INTEGER PRIMARY KEY AUTOINCREMENT,
  assignment    INTEGER NOT NULL,
  player        INTEGER NOT NULL,
  version       INTEGER NOT NULL,
  at            INTEGER NOT NULL,
  file          TEXT NOT NULL,
  bytes         INTEGER NOT NULL,
  digest        BLOB NOT NULL,
  needs_marking INTEGER NOT NULL,
  status        TEXT NOT NULL,
  mark          INTEGER
) STRICT;
CREATE UNIQUE INDEX hand_ins_by_assignment ON hand_ins (assignment, player, version);

-- What is large is kept apart, so that a change to a hand-in's row does not write it again.
CREATE TABLE hand_in_files (
  hand_in  INTEGER PRIMARY KEY,
  contents BLOB NOT NULL
) STRICT;

CREATE TABLE markings (
  hand_in     INTEGER PRIMARY KEY,
  marks       TEXT NOT NULL,
  fingerprint BLOB NOT NULL,
  page        BLOB NOT NULL
) STRICT;

CREATE TABLE set_marks (
  assignment INTEGER NOT NULL,
  player     INTEGER NOT NULL,
  mark       INTEGER NOT NULL,
  PRIMARY KEY (assignment, player)
) STRICT, WITHOUT ROWID;

CREATE TABLE league_pairings (
  assignment INTEGER NOT NULL,
  first      INTEGER NOT NULL,
  second     INTEGER NOT NULL,
  wins       INTEGER NOT NULL,
  ties       INTEGER NOT NULL,
  losses     INTEGER NOT NULL,
  games      TEXT NOT NULL,
  PRIMARY KEY (assignment, first, second)
) STRICT;
CREATE INDEX league_pairings_by_second ON league_pairings (assignment, second);

CREATE TABLE drafts (
  player     INTEGER NOT NULL,
  assignment INTEGER NOT NULL,
  version    INTEGER NOT NULL,
  at         INTEGER NOT NULL,
  language   TEXT NOT NULL,
  bytes      INTEGER NOT NULL,
  text       TEXT NOT NULL,
  PRIMARY KEY (player, assignment, version)
) STRICT;
CREATE INDEX drafts_by_assignment ON drafts (assignment);
)sql",
                                       R"sql(
ALTER TABLE games ADD COLUMN chosen_opening INTEGER NOT NULL DEFAULT 0;
CREATE INDEX corrected_legs ON legs (game) WHERE corrected;
)sql"};

// The migration to format 2 merges built-in players, but cannot change the players' numbers in the journal's entries.
// So the first of these runs on format 1, and the second on the newest format, once the journal is in `games`.
inline constexpr const char* note_players_that_format_2_merges =
    "CREATE TEMP TABLE merging AS "
    "SELECT id, min(id) OVER (PARTITION BY name_key) AS kept FROM players WHERE bot IS NOT NULL";
inline constexpr const char* seat_merged_players =
    "UPDATE games SET nought_id = kept FROM merging WHERE merging.id = nought_id AND kept != nought_id; "
    "UPDATE games SET cross_id = kept FROM merging WHERE merging.id = cross_id AND kept != cross_id; "
    "DROP TABLE merging";

}  // namespace ttt::server::schema
