// `ttt games`, `ttt watch` and `ttt replay`.
#pragma once

#include "apps/ttt/options.hpp"

namespace ttt::client {

void list_games(const Login& login, const LookOptions& options);
void watch(const Login& login, const LookOptions& options);
void replay(const Login& login, const LookOptions& options);

}  // namespace ttt::client
