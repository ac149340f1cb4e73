// Every limit that the server holds a client to. protocol.md lists them.
#pragma once

#include <chrono>
#include <cstddef>

namespace ttt {

inline constexpr int protocol_version = 1;
inline constexpr unsigned short default_port = 3339;

namespace limits {

using namespace std::chrono_literals;

/// How often something may happen: `burst` times at once, and then once each `interval`.
struct Rate {
  int burst = 0;
  std::chrono::milliseconds interval{};
};

// One message
inline constexpr std::size_t line_bytes = std::size_t{64} * 1024;
inline constexpr int nesting = 32;
inline constexpr std::size_t name_characters = 64;  ///< Not counting a suffix or " (bot)".
inline constexpr int series_games = 10'000;
inline constexpr std::chrono::milliseconds clock_time = 24h;
inline constexpr std::size_t listed_games = 100;

// One connection
inline constexpr int request_burst = 1'000;
inline constexpr int requests_a_second = 200;
inline constexpr std::size_t backlog_bytes = 2'048;  ///< Of requests that wait their turn, before it is read no more.
/// With more than this unread, its requests wait, and it is dropped once it has read nothing for `unread_time`.
inline constexpr std::size_t send_queue_bytes = std::size_t{1024} * 1024;
inline constexpr std::chrono::seconds unread_time = 3s;
inline constexpr std::size_t most_send_queue_bytes = 16 * send_queue_bytes;
/// How long a player's flag waits for requests that arrived in time and have not had their turn.
inline constexpr std::chrono::seconds flag_wait = 5s;
inline constexpr std::size_t watches = 256;
inline constexpr int wrong_secrets = 5;
inline constexpr std::chrono::seconds hello_time = 60s;
inline constexpr std::chrono::seconds closing_time = 5s;       ///< To read its last messages once it is being closed.
inline constexpr std::chrono::seconds silent_peer_time = 20s;  ///< Unanswered TCP probes or data, before a drop.

// One address. Past these rates nothing is refused: it waits.
inline constexpr Rate wrong_guesses{10, 5s};
inline constexpr std::chrono::seconds guess_delay = 3s;
inline constexpr Rate hellos{20'000, 1ms};
inline constexpr Rate games_given_up{500, 20ms};  ///< Casual games that are given up within `short_game`.
inline constexpr std::chrono::seconds short_game = 1s;
inline constexpr std::chrono::seconds churn_delay = 1s;

// HTTP
inline constexpr std::size_t http_header_bytes = std::size_t{16} * 1024;
inline constexpr std::size_t http_body_bytes = std::size_t{8} * 1024 * 1024;  ///< With the admin key. Without it, none.
inline constexpr std::chrono::seconds http_time = 15s;  ///< For each of a header, a body and a response.
inline constexpr std::size_t http_piece_bytes = std::size_t{32} * 1024;       ///< A download has `http_time` for each.
inline constexpr std::size_t offered_bytes = std::size_t{256} * 1024 * 1024;  ///< Of all files given with --offer.
inline constexpr std::size_t zipped_hand_ins_bytes = std::size_t{128} * 1024 * 1024;
inline constexpr std::chrono::minutes ticket_time = 5min;  ///< For the teacher to open a sign-in link.

// One tournament
inline constexpr std::size_t entrants = 1'000;
inline constexpr int rounds = 100;
inline constexpr int games_a_pairing = 1'000;
inline constexpr std::chrono::milliseconds pace = 10s;  ///< A mover's later requests wait for as long.
inline constexpr std::size_t arena_pairings = 200'000;
inline constexpr std::size_t cross_table_entrants = 64;
inline constexpr std::size_t listed_results = 1'000;
inline constexpr std::chrono::seconds absent_wait =
    15s;  ///< For a player who is away when a game starts, or the grace if less.
inline constexpr std::chrono::minutes reseat_time = 5min;
/// After this long away, a typed name is no longer held by an entry in a tournament that is not being played.
inline constexpr std::chrono::minutes waiting_entry_time = 30min;
inline constexpr std::size_t listed_attempts = 50;
inline constexpr std::size_t offered_names = 5;  ///< From a roster, to someone whose own is not on it.

// One player
/// How long a renamed player who is away may still be greeted by the old name.
inline constexpr std::chrono::minutes former_name_time = 30min;
inline constexpr std::size_t listed_rating_steps = 200;  ///< For each ladder.
inline constexpr std::size_t listed_opponents = 100;     ///< The latest, in `totals`.
inline constexpr std::size_t listed_levels_beaten = 100;
/// A running score starts afresh after this long with no game, and looks no further back than this many of the
/// player's.
inline constexpr std::chrono::minutes running_score_break = 60min;
inline constexpr std::size_t running_score_games = 500;
inline constexpr std::chrono::minutes transfer_time = 10min;
inline constexpr std::chrono::minutes challenge_time = 2min;
/// After a decline, or `unanswered_challenges`, the same challenger is refused for this long.
inline constexpr std::chrono::minutes silence_time = 5min;
inline constexpr int unanswered_challenges = 5;
inline constexpr int plies_after_a_declined_offer = 10;  ///< Before that player may offer the same again.

// One class
inline constexpr std::size_t members = 1'000;
inline constexpr std::size_t listed_ladders = 50;  ///< Those that most pupils use.
inline constexpr std::size_t exported_ladders = 200;

inline constexpr std::size_t assignments = 100;

// One assignment
inline constexpr std::size_t task_text_bytes = 16'000;
inline constexpr std::size_t adapter_bytes = 16'000;
inline constexpr std::size_t positions_bytes = 16'000;
inline constexpr int games_an_opponent = 200;
inline constexpr std::size_t listed_lost_games = 100;

// One member's work, for one assignment
inline constexpr std::size_t code_bytes = 50'000;
inline constexpr std::size_t code_versions = 100;  ///< Past this, the older ones are thinned out.
inline constexpr std::size_t hand_in_bytes = std::size_t{2} * 1024 * 1024;
inline constexpr std::size_t hand_in_versions = 100;
inline constexpr std::size_t all_versions_bytes = 10 * hand_in_bytes;
// These two count a member's requests for all assignments together.
inline constexpr Rate code_saves{200, 250ms};
inline constexpr Rate hand_ins{20, 30s};

// One worker
inline constexpr int worker_slots = 256;
inline constexpr std::chrono::seconds worker_silence = 60s;  ///< After this it has hung, and its jobs go to others.
inline constexpr std::chrono::minutes declined_job_wait = 10min;
inline constexpr std::chrono::seconds refused_seat_wait = 60s;
inline constexpr std::size_t fingerprint_runs = 3'000;
inline constexpr std::size_t piece_bytes = 45'000;  ///< Of a file. In base64, this many fit in a line.

// The whole server
inline constexpr std::size_t assignments_of_all_classes = 2'000;
inline constexpr std::size_t classes = 1'000;
inline constexpr std::size_t members_of_all_classes = 10'000;
inline constexpr std::size_t unfinished_tournaments = 100;
inline constexpr std::size_t listed_people = 1'000;
inline constexpr int discovery_answers_a_second = 500;
inline constexpr std::size_t connections = 20'000;
inline constexpr std::size_t connections_an_address = 1'024;
inline constexpr std::size_t remembered_challenges = 100'000;
inline constexpr std::size_t rooms = 10'000;
inline constexpr std::chrono::minutes private_room_time = 30min;  ///< That it stays so after its waiter has dropped.
inline constexpr std::size_t casual_games = 50'000;
inline constexpr std::size_t listed_finished_tournaments = 100;
inline constexpr std::size_t disk_reserve_bytes = std::size_t{64} * 1024 * 1024;  ///< Or a quarter of a small disk.
inline constexpr std::size_t all_send_queues_bytes = std::size_t{128} * 1024 * 1024;
inline constexpr std::chrono::seconds default_grace = 120s;
inline constexpr std::chrono::hours wait_after_restart = 24h;

}  // namespace limits
}  // namespace ttt
