// What `ttt replay` says about a game: where it was won and lost.
#pragma once

#include "client/terminal/view.hpp"

namespace ttt::commands {

/// It may take a few seconds. Nothing is said of a game that has no result. The record's moves must be legal.
client::Review review_of(const message::Record& record);

}  // namespace ttt::commands
