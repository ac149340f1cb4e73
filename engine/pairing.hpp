// A defender who can give every window a pair of its cells, with no cell in two pairs, blocks them all: it answers
// either cell of a pair with the other.
#pragma once

#include "engine/open_windows.hpp"

namespace ttt::engine {

/// Whether it finds such pairs. It tries only one way of sharing pairs between windows, so false proves nothing.
bool has_pairing(const OpenWindows& windows);

}  // namespace ttt::engine
