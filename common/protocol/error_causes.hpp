// The codes and causes of errors. A cause is finer than a code, and belongs to exactly one. protocol.md explains each.
#pragma once

#include "common/game/types.hpp"

namespace ttt {

/// `other` stands for a code from a newer server.
enum class ErrorCode : std::uint8_t {
  bad_json,
  unknown_type,
  bad_request,
  hello_first,
  bad_protocol,
  bad_name,
  name_taken,
  bad_password,
  forbidden,
  not_playing,
  stale,
  not_your_turn,
  out_of_range,
  occupied,
  busy,
  room_full,
  terms_differ,
  not_found,
  over_limit,
  too_long,
  rate_limited,
  replaced,
  server_full,
  hello_timeout,
  tls_required,
  damaged,
  bad_code,
  signed_out,
  not_allowed,
  other,
};

constexpr auto words(ErrorCode) {
  return std::to_array<std::string_view>(
      {"bad_json",     "unknown_type", "bad_request",  "hello_first", "bad_protocol", "bad_name",
       "name_taken",   "bad_password", "forbidden",    "not_playing", "stale",        "not_your_turn",
       "out_of_range", "occupied",     "busy",         "room_full",   "terms_differ", "not_found",
       "over_limit",   "too_long",     "rate_limited", "replaced",    "server_full",  "hello_timeout",
       "tls_required", "damaged",      "bad_code",     "signed_out",  "not_allowed",  "other"});
}

/// Whether the server closes the connection after an error with this code.
constexpr bool closes(ErrorCode code) {
  using enum ErrorCode;
  return code == too_long || code == rate_limited || code == replaced || code == server_full || code == hello_timeout ||
         code == tls_required || code == signed_out;
}

/// Every cause, with its code. The enum and the two tables below are made from this list, so they cannot disagree.
/// `other` stands for a cause that this version does not know.
#define TTT_EACH_ERROR_CAUSE(ROW)        \
  ROW(not_json, bad_json)                \
  ROW(not_utf8, bad_json)                \
  ROW(nested_too_deeply, bad_json)       \
  ROW(unknown_type, unknown_type)        \
  ROW(missing_field, bad_request)        \
  ROW(wrong_type, bad_request)           \
  ROW(field_out_of_range, bad_request)   \
  ROW(invalid_name, bad_request)         \
  ROW(wrong_value, bad_request)          \
  ROW(already_greeted, bad_request)      \
  ROW(nothing_to_take_back, bad_request) \
  ROW(reseat_of_member, bad_request)     \
  ROW(transfer_of_member, bad_request)   \
  ROW(already_named, bad_request)        \
  ROW(class_has_tournament, bad_request) \
  ROW(wrong_status, bad_request)         \
  ROW(too_few_entrants, bad_request)     \
  ROW(no_roster, bad_request)            \
  ROW(knockout_settled, bad_request)     \
  ROW(no_certificate, bad_request)       \
  ROW(which_class, bad_request)          \
  ROW(upload_broken, bad_request)        \
  ROW(hello_first, hello_first)          \
  ROW(bad_protocol, bad_protocol)        \
  ROW(bad_name, bad_name)                \
  ROW(name_is_a_code, bad_name)          \
  ROW(name_held, name_taken)             \
  ROW(name_of_member, name_taken)        \
  ROW(name_in_tournament, name_taken)    \
  ROW(name_of_entrant, name_taken)       \
  ROW(class_exists, name_taken)          \
  ROW(tournament_exists, name_taken)     \
  ROW(assignment_exists, name_taken)     \
  ROW(name_in_finals, name_taken)        \
  ROW(password_missing, bad_password)    \
  ROW(password_wrong, bad_password)      \
  ROW(bad_code, bad_code)                \
  ROW(bad_transfer, bad_code)            \
  ROW(guest_cannot_play, forbidden)      \
  ROW(needs_admin_key, forbidden)        \
  ROW(not_for_outsiders, forbidden)      \
  ROW(game_not_over, forbidden)          \
  ROW(not_in_tournaments, forbidden)     \
  ROW(hint_needs_built_in, forbidden)    \
  ROW(recently_declined, forbidden)      \
  ROW(tournament_over, forbidden)        \
  ROW(no_late_entries, forbidden)        \
  ROW(was_removed, forbidden)            \
  ROW(not_in_class, forbidden)           \
  ROW(not_on_roster, forbidden)          \
  ROW(not_in_matches, forbidden)         \
  ROW(needs_worker_key, forbidden)       \
  ROW(only_for_its_seat, forbidden)      \
  ROW(needs_code, forbidden)             \
  ROW(assignment_closed, forbidden)      \
  ROW(not_playing, not_playing)          \
  ROW(wrong_game, stale)                 \
  ROW(wrong_ply, stale)                  \
  ROW(opening_not_ready, stale)          \
  ROW(already_moved, stale)              \
  ROW(code_changed, stale)               \
  ROW(not_your_turn, not_your_turn)      \
  ROW(off_the_board, out_of_range)       \
  ROW(occupied, occupied)                \
  ROW(not_allowed, not_allowed)          \
  ROW(in_a_game, busy)                   \
  ROW(in_a_tournament, busy)             \
  ROW(already_waiting, busy)             \
  ROW(player_busy, busy)                 \
  ROW(analysis_running, busy)            \
  ROW(room_full, room_full)              \
  ROW(terms_differ, terms_differ)        \
  ROW(no_such_game, not_found)           \
  ROW(no_such_tournament, not_found)     \
  ROW(no_such_class, not_found)          \
  ROW(no_such_player, not_found)         \
  ROW(full_name_needed, not_found)       \
  ROW(not_a_member, not_found)           \
  ROW(nothing_offered, not_found)        \
  ROW(no_rematch, not_found)             \
  ROW(no_such_assignment, not_found)     \
  ROW(no_such_version, not_found)        \
  ROW(not_marked_yet, not_found)         \
  ROW(no_such_job, not_found)            \
  ROW(too_many_watches, over_limit)      \
  ROW(too_many_rooms, over_limit)        \
  ROW(too_many_games, over_limit)        \
  ROW(too_many_tournaments, over_limit)  \
  ROW(too_many_entrants, over_limit)     \
  ROW(too_many_classes, over_limit)      \
  ROW(class_full, over_limit)            \
  ROW(too_many_members, over_limit)      \
  ROW(too_many_assignments, over_limit)  \
  ROW(too_many_versions, over_limit)     \
  ROW(too_large, over_limit)             \
  ROW(too_soon, over_limit)              \
  ROW(disk_full, over_limit)             \
  ROW(damaged, damaged)                  \
  ROW(too_long, too_long)                \
  ROW(too_many_requests, rate_limited)   \
  ROW(too_many_guesses, rate_limited)    \
  ROW(hello_timeout, hello_timeout)      \
  ROW(tls_required, tls_required)        \
  ROW(replaced, replaced)                \
  ROW(signed_out, signed_out)            \
  ROW(server_full, server_full)          \
  ROW(address_full, server_full)         \
  ROW(other, other)

// NOLINTBEGIN(bugprone-macro-parentheses): the arguments are names, and not expressions.
#define TTT_CAUSE_NAME(cause, code) cause,
#define TTT_CAUSE_WORD(cause, code) #cause,
#define TTT_CAUSE_CODE(cause, code) ErrorCode::code,
// NOLINTEND(bugprone-macro-parentheses)

enum class ErrorCause : std::uint8_t { TTT_EACH_ERROR_CAUSE(TTT_CAUSE_NAME) };
constexpr auto words(ErrorCause) { return std::to_array<std::string_view>({TTT_EACH_ERROR_CAUSE(TTT_CAUSE_WORD)}); }

constexpr ErrorCode code_of(ErrorCause cause) {
  return std::to_array({TTT_EACH_ERROR_CAUSE(TTT_CAUSE_CODE)})[static_cast<std::size_t>(cause)];
}

}  // namespace ttt
