// Files that are built into the programs: the bot starters, and the browser client.
#pragma once

#include <optional>
#include <string_view>

namespace ttt {

/// The file at `path` under client/ or tools/, such as "starters/bot.py".
std::optional<std::string_view> find_asset(std::string_view path);

}  // namespace ttt
