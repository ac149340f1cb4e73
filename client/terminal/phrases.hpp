// How the terminal puts a game into words. Names come out as they were sent: the views make them safe to print.
#pragma once

#include <string>

#include "common/protocol/messages.hpp"

namespace ttt::client::phrases {

/// Who the player is, and anything about that which may surprise them.
std::vector<std::string> greeting(const message::Welcome& welcome, bool came_to_enter);

/// Three sentences.
std::vector<std::string> rules(const Rules& of_game);

/// Offers the levels next to one that has just been played.
std::string other_levels(Level level, const Rules& of_game);

/// What a script can type in a game. Scripts compare what is printed, so these words must not change.
std::vector<std::string> help_for_script(const Rules& of_game, bool on_a_server);

/// Who plays whom, with which mark, on what terms.
std::string introduction(const message::State& state);

/// The marks that built-in players have: "O", "X", "O and X" or nothing. Show it only where a player's name, which
/// can be anything, could not be mistaken for it.
std::string built_in_marks(const message::Heading& game);

/// "O wins!", "X wins!", "Tie." or "Game aborted.", which are the words that scripts look for.
std::string verdict(Result result);
/// The same, but with "No result." for the last.
std::string verdict_for_person(const message::State& state);

/// How a game ended and why, as the player is told it: "You win! Bo resigned."
std::string ending(const message::State& state);

/// Why a game ended, where the board does not show it; otherwise empty.
std::string cause(const message::State& state);
/// The same, but it speaks of an organiser only in a tournament.
std::string cause_for_person(const message::State& state);

/// Who won the game before this one. It gives a name, because the players have swapped marks since.
std::string last_game(const message::State& state);

std::string terms(const TermsFields& fields);
/// `accept` answers only the first of two offers.
std::string offer(const message::Offered& offered, const std::string& name, bool is_first);
std::string declined(const message::Declined& declined);
std::string record(const message::Score& score);

/// How the latest knockout pairing of `name` was settled. Empty unless it ended level.
std::string how_decided(const message::Standings& standings, const std::string& name);

std::string series_score(const message::State& state, const Series& series);
std::string presence(const message::Presence& presence, const std::string& name);

std::string pause(bool paused);

/// Such as "2:05", or "0:09.4" under ten seconds.
std::string time_left(Millis time);

/// Local time, such as "2026-03-01 09:30", from milliseconds since 1970.
std::string date_and_time(std::int64_t unix_ms);

}  // namespace ttt::client::phrases
