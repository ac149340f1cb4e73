// Turns the request for a new tournament into its settings, and a tournament's settings back into such a request.
#pragma once

#include "server/records/tournament.hpp"

namespace ttt::server {

/// Checks the fields and fills in the defaults. The caller looks up the class.
Checked<TournamentHeader> header_of(const request::CreateTournament& create);

/// The request that would make another tournament like this one. It has no name yet.
Checked<request::CreateTournament> settings_of(const Tournament& tournament);

/// Refuses a request that has `like`, and also a setting that `like` would give.
Problem check_leaves_settings_to_like(const request::CreateTournament& create);

}  // namespace ttt::server
