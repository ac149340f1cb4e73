// Opens the view that suits the terminal. The full-screen one is private to screen_view.cpp.
#pragma once

#include <memory>

#include "client/terminal/view.hpp"

namespace ttt::client {

enum class Role : std::uint8_t { player, spectator };

/// Full-screen on a terminal that can do it, unless `plain`; otherwise the plain view.
std::unique_ptr<View> open_view(bool plain, Role role);

}  // namespace ttt::client
