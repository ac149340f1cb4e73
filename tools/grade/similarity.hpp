// Makes the fingerprint of a hand-in's code, which does not depend on its names, comments or layout.
#pragma once

#include "common/sheets/near_copies.hpp"
#include "tools/runner/languages/project.hpp"

namespace ttt::tools {

/// Of the files that the project uses. What the starters and the manual have is left out.
sheets::Fingerprint fingerprint_of(const Project& project);

}  // namespace ttt::tools
