// Seats a folder's hand-ins in a server's tournament. Each plays on a thread and a connection of its own.
#pragma once

#include "client/session/remote.hpp"
#include "tools/grade/grade_folder.hpp"

namespace ttt::tools {

/// Plays until the tournament is over. `admin` has the server's admin key.
void seat_hand_ins(const GradeOptions& options, const std::string& tournament, const client::Login& admin);

}  // namespace ttt::tools
