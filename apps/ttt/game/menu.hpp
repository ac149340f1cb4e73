// `ttt menu`, which is what a double click runs: it asks what to do, in place of flags.
#pragma once

#include "apps/ttt/options.hpp"
#include "server/app/options.hpp"

namespace ttt::client {

/// Comes back to the question after each game or failure, until told to quit.
void run_menu(const server::Options& hosted, const PlayOptions& play_options);

}  // namespace ttt::client
