// The code that ttt itself hands to pupils, which is nobody's own work.
#pragma once

#include <string_view>
#include <vector>

#include "tools/runner/languages/languages.hpp"

namespace ttt::tools {

/// The starter, and for Python and JavaScript the lab's sample too.
std::vector<std::string_view> starters_in(Language language);

/// The examples in the manual's pages on writing a bot.
std::vector<std::string_view> manual_examples_in(Language language);

/// A file that began as a starter, without the part that the starter says need not be changed.
std::string_view without_starters_plumbing(std::string_view text);

/// Whether it is a starter, of this release or an earlier one, in which at most comments and layout were changed.
bool is_untouched_starter(std::string_view text, Language language);

}  // namespace ttt::tools
