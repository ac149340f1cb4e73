// Prints and downloads what the server answers to `ttt assignment`.
#pragma once

#include "client/session/remote.hpp"
#include "client/terminal/output.hpp"

namespace ttt::tools {

// These print nothing if the output is JSON.
void print_assignments(const message::Assignments& listed, const client::Output& output);
void print_results(const message::AssignmentResults& results, const client::Output& output);
void print_league(const message::League& league, const client::Output& output);

/// Writes each pupil's latest hand-in into a folder of their own, under `folder`, which must be new or empty. Returns
/// how many there are.
std::size_t download_hand_ins(client::Remote& server, const message::AssignmentResults& results,
                              const std::string& folder);

}  // namespace ttt::tools
