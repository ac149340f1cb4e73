// POST /roster: the names in a class list, or a preview of how its rows and columns are read.
#pragma once

#include "server/http/web_message.hpp"

namespace ttt::server {

/// The query may have `columns`, `encoding` and `preview=1`.
WebResponse post_roster(const WebRequest& request);

}  // namespace ttt::server
